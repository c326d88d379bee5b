//! What ekd needs of a computer with a disk and a terminal.

pub mod disk;
