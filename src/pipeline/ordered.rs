//! Work on all threads whose results are taken in order, with no barrier and in bounded memory.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use super::stop::{JobError, unless_stopped};

const PATIENCE: Duration = Duration::from_millis(250);

/// Runs `work` on each item, and hands the results to `take` on this thread, which must not be one of the pool's.
/// While a result is slow to come, `take` gets `None` now and then.
///
/// Each item comes with a weight. The items that are handed out but not yet taken weigh at most `window` for each
/// thread, or else are two a thread.
pub(super) fn in_order<T: Send, R: Send>(
    items: impl IntoIterator<Item = Result<(u64, T), JobError>>,
    window: u64,
    work: impl Fn(T) -> Result<R, JobError> + Sync,
    mut take: impl FnMut(Option<R>) -> Result<(), JobError>,
) -> Result<(), JobError> {
    let (has_ended, limit) = (AtomicBool::new(false), window * rayon::current_num_threads() as u64);
    let mut take_from = |result: Receiver<Result<R, JobError>>| loop {
        match result.recv_timeout(PATIENCE) {
            Ok(result) => return take(Some(result?)),
            Err(RecvTimeoutError::Timeout) => take(None)?,
            // The work has panicked, and the scope passes that on.
            Err(RecvTimeoutError::Disconnected) => return Err(JobError::Stopped),
        }
    };
    rayon::in_place_scope_fifo(|scope| {
        let (mut queue, mut load) = (VecDeque::new(), 0);
        let outcome = items.into_iter().try_for_each(|item| {
            let ((weight, item), (sender, receiver)) = (item?, bounded(1));
            let weight = weight.clamp(1, window / 2);
            while load + weight > limit
                && let Some((weight, result)) = queue.pop_front()
            {
                take_from(result)?;
                load -= weight;
            }
            let (work, has_ended) = (&work, &has_ended);
            scope.spawn_fifo(move |_| {
                if !has_ended.load(Relaxed) {
                    sender.send(unless_stopped().and_then(|()| work(item))).ok();
                }
            });
            queue.push_back((weight, receiver));
            load += weight;
            Ok(())
        });
        let outcome = outcome.and_then(|()| queue.into_iter().try_for_each(|(_, result)| take_from(result)));
        has_ended.store(true, Relaxed);
        outcome
    })
}
