//! Shares pieces of work among threads. Each piece owns what it writes, so no result depends on their number.

use std::sync::{Mutex, PoisonError};

use crate::algebra::Result;

/// Does `work` on every piece, with `helpers` more threads, while this thread first does `meanwhile`.
pub fn share<P>(
    pieces: impl Iterator<Item = P> + Send,
    helpers: usize,
    meanwhile: impl FnOnce() -> Result<()>,
    work: impl Fn(P) -> Result<()> + Sync,
) -> Result<()> {
    let waiting = Mutex::new(pieces);
    let take = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_on = || std::iter::from_fn(take).try_for_each(&work);
    if helpers == 0 {
        return meanwhile().and_then(|()| work_on());
    }
    std::thread::scope(|scope| {
        // A thread that cannot be started only leaves more pieces for the others.
        let started: Vec<_> =
            (0..helpers).flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, work_on)).collect();
        let own = meanwhile().and_then(|()| work_on());
        let finished = started
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        finished.fold(own, Result::and)
    })
}
