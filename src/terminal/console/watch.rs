//! Ctrl-C, the memory in use, and the line that shows progress.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::device;
use super::outlet::Outlet;
use crate::budget::{Monitor, Progress};
use crate::system::Process;

const QUIET_FOR: Duration = Duration::from_millis(500);
const REDRAWN_EVERY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Watch {
    interrupted: Arc<AtomicBool>,
    /// Waiting for input that is no terminal, so there is no computation for Ctrl-C to stop.
    idle: Arc<AtomicBool>,
    status: Mutex<StatusLine>,
    outlet: Mutex<Outlet>,
}

#[derive(Default)]
struct StatusLine {
    news: String,
    /// How long the statement had run when the line was last drawn, if it is showing.
    drawn_at: Option<Duration>,
}

impl Watch {
    /// With no prompt to go back to, a second Ctrl-C ends the process even where it is stuck on a full pipe.
    pub fn install(has_prompt: bool) -> Arc<Self> {
        let watch = Arc::new(Self::default());
        // Without a handler Ctrl-C ends the process, which loses nothing that was answered.
        let _ = flag::register_conditional_default(SIGINT, watch.idle.clone());
        if !has_prompt {
            let _ = flag::register_conditional_default(SIGINT, watch.interrupted.clone());
        }
        let _ = flag::register(SIGINT, watch.interrupted.clone());
        watch
    }

    /// Forgets a Ctrl-C that has been answered.
    pub fn rearm(&self) {
        self.interrupted.store(false, Relaxed);
    }

    /// Notes a Ctrl-C that was read as a key.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Relaxed);
    }

    /// Ends the process by the signal and not with a status, which is what stops a shell's loop too.
    pub fn end_by_signal(&self) {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }

    /// Ctrl-C during the wait, or just before it, ends the process.
    pub fn while_idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.outlet().flush();
        self.idle.store(true, Relaxed);
        if self.interrupted() {
            self.end_by_signal();
        }
        let result = wait();
        self.idle.store(false, Relaxed);
        result
    }

    pub fn clear_progress(&self) {
        if std::mem::take(&mut *self.status()).drawn_at.is_some() {
            draw("");
        }
    }

    pub fn outlet(&self) -> MutexGuard<'_, Outlet> {
        self.outlet.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn status(&self) -> MutexGuard<'_, StatusLine> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Monitor for Watch {
    fn now(&self) -> Duration {
        Process.now()
    }

    fn interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    fn memory_in_use(&self) -> usize {
        Process.memory_in_use()
    }

    fn progress(&self, elapsed: Duration, progress: Option<Progress<'_>>) {
        self.outlet().flush();
        let mut status = self.status();
        match progress {
            Some(Progress { task, total: 0, .. }) => status.news = task.into(),
            Some(Progress { task, done, total }) => status.news = format!("{task}: {done} of {total}"),
            None => {}
        }
        let is_due = elapsed > QUIET_FOR
            && status.drawn_at.is_none_or(|drawn| elapsed.abs_diff(drawn) > REDRAWN_EVERY);
        if is_due {
            let news = if status.news.is_empty() { "working" } else { &status.news };
            draw(&format!("  {news}, {:.1} s (Ctrl-C stops it)", elapsed.as_secs_f64()));
            status.drawn_at = Some(elapsed);
        }
    }
}

/// Rewrites the current line of standard error, where that is a terminal.
fn draw(line: &str) {
    let Some((columns, _)) = terminal_size::terminal_size_of(std::io::stderr()) else { return };
    let width = usize::from(columns.0).saturating_sub(1);
    let text = match device::is_dumb() {
        true => format!("\r{line:width$.width$}\r"),
        false => format!("\r{line:.width$}\x1b[K"),
    };
    // Progress is not worth failing for.
    let _ = anstream::AutoStream::always(std::io::stderr()).write_all(text.as_bytes());
}
