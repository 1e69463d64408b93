//! Threads with room for the prover's recursion, and work in parallel whose results come in order.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, TryRecvError};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Context, Failure};
use crate::trusted::limits::{STACK_BYTES, THREADS};

/// Work that ends sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Results are fetched this often. To wake the writer for each would cost more than an easy proof does.
const TICK: Duration = Duration::from_millis(4);

pub fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T, Failure> + Send) -> Result<T, Failure> {
    thread::scope(|scope| {
        let thread = Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map_err(no_thread)?;
        thread.join().unwrap_or_else(|_| Err(Failure::new("stopped by a fault in sissa itself")))
    })
}

fn no_thread(error: std::io::Error) -> Failure {
    Failure::new(format!("cannot start a thread: {error}"))
}

impl Context {
    /// Works on the items in parallel and hands over each result in their order, with a progress bar on a terminal.
    pub fn in_order<'a, Item: Sync, Done: Send>(
        &self,
        items: &'a [Item],
        work: impl Fn(&'a Item) -> Done + Sync,
        mut take: impl FnMut(&'a Item, Done) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if items.len() <= 1 {
            return items.iter().try_for_each(|item| take(item, work(item)));
        }
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for started in 0..self.jobs().min(items.len()).min(THREADS) {
                let (sender, next, work, writer) = (sender.clone(), &next, &work, thread::current());
                let claim_next = move || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|at| *at < items.len());
                let worker = move || {
                    std::iter::from_fn(claim_next).try_for_each(|at| sender.send((at, work(&items[at]))).ok());
                    drop(sender);
                    writer.unpark();
                };
                match Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker) {
                    Err(error) if started == 0 => return Err(no_thread(error)),
                    Err(_) => break,
                    Ok(_) => {}
                }
            }
            drop(sender);
            let (mut progress, mut waiting, mut taken) = (Progress::new(items.len()), BTreeMap::new(), 0);
            loop {
                match results.try_recv() {
                    Ok((at, done)) => drop(waiting.insert(at, done)),
                    Err(TryRecvError::Empty) => thread::park_timeout(TICK),
                    Err(TryRecvError::Disconnected) => return Ok(()),
                }
                progress.show(taken + waiting.len());
                while let Some(done) = waiting.remove(&taken) {
                    progress.hidden_during(|| take(&items[taken], done))?;
                    taken += 1;
                }
            }
        })
    }
}

/// Does one long piece of work with a sign of life on a terminal.
pub fn with_spinner<T>(message: String, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(message);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(PATIENCE);
    }
    let done = work();
    spinner.finish_and_clear();
    done
}

struct Progress {
    start: Instant,
    total: usize,
    bar: Option<ProgressBar>,
}

impl Progress {
    fn new(total: usize) -> Self {
        Self { start: Instant::now(), total, bar: None }
    }

    fn show(&mut self, done: usize) {
        if self.bar.is_none() && self.start.elapsed() >= PATIENCE && std::io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{bar:40} {pos} of {len}");
            self.bar = style.ok().map(|style| ProgressBar::new(self.total as u64).with_style(style));
        }
        if let Some(bar) = &self.bar {
            bar.set_position(done as u64);
        }
    }

    fn hidden_during<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
