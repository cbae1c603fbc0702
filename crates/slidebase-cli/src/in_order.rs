//! Works on all cores, and delivers in order.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
};

/// Hands `work(task)` to `deliver` for each task in turn, as soon as it is ready. The first error ends
/// it, once the tasks under way have finished.
pub fn in_order<T: Sync, R: Send, E>(
    tasks: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut deliver: impl FnMut(&T, R) -> Result<(), E>,
) -> Result<(), E> {
    // One task is the usual run, and is not worth starting threads for.
    if tasks.len() < 2 || !slidebase_input::has_threads() {
        return tasks.iter().try_for_each(|task| deliver(task, work(task)));
    }
    let (next, work) = (&AtomicUsize::new(0), &work);
    let (sender, receiver) = mpsc::channel();
    rayon::in_place_scope(|scope| {
        for sender in vec![sender; rayon::current_num_threads().min(tasks.len())] {
            scope.spawn(move |_| {
                let claimed = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .take_while(|&at| at < tasks.len());
                // Sending fails once nobody wants the results.
                let _ = claimed
                    .map(|at| (at, work(&tasks[at])))
                    .try_for_each(|done| sender.send(done).map_err(drop));
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (at, result) in receiver {
            early.insert(at, result);
            while let Some(result) = early.remove(&due) {
                deliver(&tasks[due], result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
