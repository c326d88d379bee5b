/// This is a union-find structure. The largest member of each set is its representative.
pub struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn unite(&mut self, a: usize, b: usize) {
        let a = self.find(a);
        let b = self.find(b);
        self.0[a.min(b)] = a.max(b);
    }
}
