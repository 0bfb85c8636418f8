//! The threads that planning and writing run on.

use std::sync::OnceLock;

/// Evaluation and hcl-edit recurse, within stated limits that need more than a thread's usual stack.
const STACK_BYTES: usize = 64 << 20;

pub fn on_workers<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: OnceLock<rayon::ThreadPool> = OnceLock::new();
    let build =
        || rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().expect("the system can start threads");
    POOL.get_or_init(build).install(work)
}

/// Writing mostly waits for the disk, which takes many files at once about as quickly as one.
const MOST_WRITERS: usize = 16;

pub fn on_writers<T: Send>(files: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(files.clamp(1, MOST_WRITERS)).build();
    pool.expect("the system can start threads").install(work)
}
