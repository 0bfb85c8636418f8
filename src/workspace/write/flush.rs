//! Waiting until staged files are on the disk.

use std::path::Path;
use std::{fs, io};

use rayon::prelude::*;

/// From this many files on, one flush of their file system is quicker than one of each.
pub const MANY: usize = 32;

pub fn to_disk(paths: &[&Path]) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if paths.len() >= MANY {
        return flush_file_systems(paths);
    }
    paths.par_iter().try_for_each(|path| fs::File::options().read(true).write(cfg!(windows)).open(path)?.sync_data())
}

#[cfg(target_os = "linux")]
fn flush_file_systems(paths: &[&Path]) -> io::Result<()> {
    use std::collections::HashMap;
    use std::os::unix::fs::MetadataExt;

    let by_device = paths.par_iter().map(|path| Ok((path.metadata()?.dev(), path)));
    let by_device: HashMap<_, _> = by_device.collect::<io::Result<_>>()?;
    by_device.values().try_for_each(|path| Ok(rustix::fs::syncfs(fs::File::open(path)?)?))
}
