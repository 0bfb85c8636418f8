//! The hidden file that becomes a real one by a rename. Terraform does not load hidden files.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, TempPath};

const PREFIX: &str = ".tfmod-";

/// `bytes` beside `path`, with the permissions that any new file gets there. It makes the directory if need be.
pub fn new_file(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let directory = path.parent().unwrap_or(path);
    fs::create_dir_all(directory)?;
    let mut staged = Builder::new().prefix(PREFIX).make_in(directory, |name| fs::File::create_new(name))?;
    staged.write_all(bytes)?;
    Ok(staged.into_temp_path())
}

/// `bytes` beside the file at `path`, with its owner, mode, access list and extended attributes.
pub fn replacement(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let metadata = fs::metadata(path)?;
    if metadata.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    let mut staged = Builder::new().prefix(PREFIX).tempfile_in(path.parent().unwrap_or(path))?;
    // There an access list is not among the extended attributes, but a copy carries it.
    if cfg!(target_os = "macos") {
        fs::copy(path, staged.path())?;
        staged.as_file().set_len(0)?;
    }
    staged.write_all(bytes)?;
    #[cfg(unix)]
    {
        unix::copy_owner(&metadata, staged.as_file())?;
        unix::copy_attributes(path, staged.path())?;
    }
    staged.as_file().set_permissions(metadata.permissions())?;
    Ok(staged.into_temp_path())
}

#[cfg(unix)]
mod unix {
    use std::collections::BTreeSet;
    use std::ffi::OsString;
    use std::os::unix::fs::{MetadataExt, fchown};
    use std::path::Path;
    use std::{fs, io};

    /// Checksums of the old text, which the kernel keeps by itself.
    const OF_THE_CONTENT: [&str; 2] = ["security.ima", "security.evm"];

    /// Only root may give a file away. For anyone else it becomes their own, as after saving from an editor.
    pub fn copy_owner(original: &fs::Metadata, staged: &fs::File) -> io::Result<()> {
        let group = Some(original.gid());
        let kept = fchown(staged, Some(original.uid()), group).or_else(|_| fchown(staged, None, group));
        let (of_group, of_others) = (original.mode() >> 3 & 0o7, original.mode() & 0o7);
        match kept.is_err() && of_group != of_others && staged.metadata()?.gid() != original.gid() {
            true => Err(io::Error::other("you are not in the file's group, so its access would pass to another")),
            false => Ok(()),
        }
    }

    /// Also takes away what `staged` inherited from its directory. On Linux an access list is one of these.
    pub fn copy_attributes(original: &Path, staged: &Path) -> io::Result<()> {
        let copy = |name: &OsString| match xattr::get(original, name)? {
            wanted if wanted == xattr::get(staged, name)? => Ok(()),
            Some(value) => xattr::set(staged, name, &value),
            None => xattr::remove(staged, name),
        };
        for name in names(original)?.union(&names(staged)?) {
            copy(name).map_err(|error| {
                io::Error::other(format!("its extended attribute `{}` cannot be kept: {error}", name.display()))
            })?;
        }
        Ok(())
    }

    fn names(path: &Path) -> io::Result<BTreeSet<OsString>> {
        match xattr::list(path) {
            Ok(names) => Ok(names.filter(|name| !OF_THE_CONTENT.iter().any(|skipped| name == skipped)).collect()),
            Err(error) if error.kind() == io::ErrorKind::Unsupported || error.raw_os_error() == Some(libc::ENOTSUP) => {
                Ok(BTreeSet::new())
            }
            Err(error) => Err(error),
        }
    }
}
