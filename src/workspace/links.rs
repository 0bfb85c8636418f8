//! Making symbolic links, on any platform.

use std::io;
use std::path::Path;

pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    link_as(target, path, cfg!(windows) && target.is_dir())
}

#[cfg(unix)]
pub fn link_as(target: &Path, path: &Path, _is_folder: bool) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(windows)]
pub fn link_as(target: &Path, path: &Path, is_folder: bool) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if is_folder { symlink_dir(target, path) } else { symlink_file(target, path) }
}
