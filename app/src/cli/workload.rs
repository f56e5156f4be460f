//! What the long computations share: their threads, and their progress bar.

use anyhow::Context;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const MAX_THREADS: i64 = 1024;

#[derive(Debug, Args)]
pub struct Threads {
    /// Threads to use, which never changes the result [default: one for each core]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl Threads {
    /// Runs `work` with its parallel loops on these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        Ok(pool
            .build()
            .context("cannot start the threads")?
            .install(work))
    }
}

/// A bar on standard error, drawn only if that is a terminal, and cleared when it is dropped.
pub fn progress_bar(length: u64) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left")?;
    Ok(ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear))
}
