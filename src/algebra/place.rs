/// A place says where in an expression a rule applies.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    /// The path gives the index of the child to enter at each level, from the root down.
    pub path: Vec<usize>,
    /// These children of that part are meant, and they ascend. The list is empty where the rule applies to the
    /// whole part. The set of an EKD counts as its child. So does each position in the walks of a graph, laid end
    /// to end: two neighbours there mean the edge between them.
    pub children: Vec<usize>,
}
