//! What one statement may spend. Every long loop polls the same [`Budget`].

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// Ticks between two looks at the clock. A tick stands for well under a microsecond of work.
const TICKS_PER_CHECK: usize = 2048;
/// Asking the system for the memory in use costs a system call, so short statements never do.
const MEMORY_CHECK_MICROS: u64 = 4000;

/// Why a computation gave up.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("interrupted")]
    Interrupted,
    #[error("stopped at the time limit of {} s", .0.as_secs_f64())]
    OutOfTime(Duration),
    #[error("stopped at the memory limit of {} MiB", .0 >> 20)]
    OutOfMemory(usize),
    /// Only from a budget made by [`Budget::allowing`].
    #[error("stopped at the limit of its steps")]
    OutOfSteps,
}

/// How far a long computation has come.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What it is doing, in words that may change.
    pub task: &'a str,
    /// How many parts of that are finished.
    pub done: u64,
    /// Zero where the total is not known.
    pub total: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct MethodUsed {
    pub name: &'static str,
    /// In the part that it summed.
    pub variables: usize,
}

/// The outside world, as a computation sees it. Any thread of the computation may call it.
pub trait Monitor: Send + Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Whether the statement is to stop, which then changes nothing.
    fn interrupted(&self) -> bool {
        false
    }

    /// The bytes that the process holds. Without it, a memory limit refuses only single large allocations.
    fn memory_in_use(&self) -> usize {
        0
    }

    /// Called every few milliseconds of a long computation, with `None` where there is no news.
    fn progress(&self, _elapsed: Duration, _progress: Option<Progress<'_>>) {}
}

/// What each statement may spend. The default is no limit.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Limits {
    /// By the clock of the [`Monitor`].
    pub time: Option<Duration>,
    /// In bytes, beyond what was in use when the statement began.
    pub memory: Option<usize>,
    /// `None` means one thread for each core, or just one where the platform has no threads.
    pub threads: Option<usize>,
}

pub struct Budget {
    limits: Limits,
    monitor: Option<Arc<dyn Monitor>>,
    started: Duration,
    allowed_ticks: u64,
    spent_ticks: AtomicU64,
    next_memory_check: AtomicU64,
    memory_at_start: OnceLock<usize>,
    memory_spent: AtomicUsize,
    methods: Mutex<Vec<MethodUsed>>,
    left_out: OnceLock<&'static str>,
}

thread_local! {
    // Counted by thread, so that workers do not fight over one cache line.
    static TICKS: Cell<usize> = const { Cell::new(0) };
}

impl Budget {
    /// Without a monitor there is no clock, and so no time limit.
    pub fn new(limits: Limits, monitor: Option<Arc<dyn Monitor>>) -> Self {
        Self {
            limits,
            started: monitor.as_ref().map_or(Duration::ZERO, |monitor| monitor.now()),
            monitor,
            allowed_ticks: u64::MAX,
            spent_ticks: AtomicU64::new(0),
            next_memory_check: AtomicU64::new(MEMORY_CHECK_MICROS),
            memory_at_start: OnceLock::new(),
            memory_spent: AtomicUsize::new(0),
            methods: Mutex::default(),
            left_out: OnceLock::new(),
        }
    }

    pub fn unlimited() -> Self {
        Self::new(Limits::default(), None)
    }

    /// The same budget, which also stops after so many steps. It has one thread, so it always stops at the same place.
    pub fn allowing(&self, ticks: u64) -> Self {
        TICKS.set(0);
        Self {
            started: self.started,
            allowed_ticks: ticks.min(self.allowed_ticks),
            memory_at_start: self.memory_at_start.clone(),
            ..Self::new(Limits { threads: Some(1), ..self.limits }, self.monitor.clone())
        }
    }

    /// Returns about how many ticks a budget from `allowing` has spent.
    pub fn spent(&self) -> u64 {
        self.spent_ticks.load(Relaxed)
    }

    /// Since the statement began. Without a clock it stays at zero.
    pub fn elapsed(&self) -> Duration {
        self.monitor.as_ref().map_or(Duration::ZERO, |monitor| monitor.now().saturating_sub(self.started))
    }

    pub fn has_time_limit(&self) -> bool {
        self.limits.time.is_some()
    }

    /// Counts one small step of work.
    #[inline]
    pub fn tick(&self) -> Result<(), Stop> {
        self.spend(1)
    }

    /// Counts `ticks` small steps of work.
    #[inline]
    pub fn spend(&self, ticks: usize) -> Result<(), Stop> {
        let total = TICKS.get().saturating_add(ticks);
        if total < TICKS_PER_CHECK {
            TICKS.set(total);
            return Ok(());
        }
        TICKS.set(0);
        if self.allowed_ticks < u64::MAX
            && self.spent_ticks.fetch_add(total as u64, Relaxed) > self.allowed_ticks
        {
            return Err(Stop::OutOfSteps);
        }
        self.check()
    }

    /// Looks at Ctrl-C and the clock now, and at memory if that is due.
    #[cold]
    pub fn check(&self) -> Result<(), Stop> {
        let Some(monitor) = &self.monitor else { return Ok(()) };
        let elapsed = monitor.now().saturating_sub(self.started);
        if let Some(limit) = self.limits.time.filter(|&limit| elapsed > limit) {
            return Err(Stop::OutOfTime(limit));
        }
        if monitor.interrupted() {
            return Err(Stop::Interrupted);
        }
        let micros = elapsed.as_micros() as u64;
        if micros >= self.next_memory_check.load(Relaxed) {
            self.next_memory_check.store(micros + MEMORY_CHECK_MICROS, Relaxed);
            monitor.progress(elapsed, None);
            let in_use = monitor.memory_in_use();
            let at_start = *self.memory_at_start.get_or_init(|| in_use);
            self.memory_spent.store(in_use.saturating_sub(at_start), Relaxed);
        }
        self.reserve(0)
    }

    /// Asks before one large allocation, which polling would notice too late.
    pub fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        match self.limits.memory {
            Some(limit) if self.memory_spent.load(Relaxed).saturating_add(bytes) > limit => {
                Err(Stop::OutOfMemory(limit))
            }
            _ => Ok(()),
        }
    }

    pub fn progress(&self, task: &str, done: u64, total: u64) {
        if let Some(monitor) = &self.monitor {
            monitor.progress(self.elapsed(), Some(Progress { task, done, total }));
        }
    }

    /// The methods that the statement has counted by, for whoever asks.
    pub fn methods(&self) -> MutexGuard<'_, Vec<MethodUsed>> {
        self.methods.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the rest of the statement count without one method.
    pub fn leave_out(&self, method: &'static str) {
        self.left_out.get_or_init(|| method);
    }

    pub fn may_use(&self, method: &str) -> bool {
        self.left_out.get() != Some(&method)
    }

    pub fn threads(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.limits.threads.unwrap_or_else(|| *CORES)
    }
}

/// The stack that an expression nested to the limit can need, with room to spare in a debug build.
pub const STACK_NEEDED: usize = 16 << 20;

/// Runs one level of a recursion through names or calls, at any of which a deep expression may be met.
pub fn with_room<T>(run: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_NEEDED, 4 * STACK_NEEDED, run)
}

/// Runs one level of a recursion whose depth the input decides.
pub fn with_stack<T>(run: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, run)
}
