/// Where in an expression a rule applies.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    /// From the root down: which child to enter at each level.
    pub path: Vec<usize>,
    /// The children of that part which are meant, ascending. None means the part as a whole.
    /// The set of an EKD counts as its child.
    pub children: Vec<usize>,
}
