//! The clock and the memory of this process.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::memory::default_limit;
use crate::budget::{Limits, Monitor};

/// This monitor has the clock and the memory of the process. It never interrupts.
#[derive(Debug, Clone, Copy, Default)]
pub struct Process;

impl Monitor for Process {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn memory_in_use(&self) -> usize {
        memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
    }
}

impl Limits {
    /// Returns the limits of the `ekd` command without its flags, which bound only memory.
    pub fn usual() -> Self {
        static MEMORY: LazyLock<usize> = LazyLock::new(default_limit);
        Self { memory: Some(*MEMORY), ..Self::default() }
    }
}
