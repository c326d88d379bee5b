use smallvec::SmallVec;

/// A variable's number in its model.
pub type VarId = usize;
/// A short list of variables, or of the indices of constraints.
pub type IdList = SmallVec<[VarId; 4]>;
