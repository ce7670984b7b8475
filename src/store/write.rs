//! The one place that writes a user's file. Each write is atomic: the text goes into a
//! temporary file, the draft, which is then renamed over the file.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use tempfile::NamedTempFile;

/// A draft's name is this prefix and six random characters.
const DRAFT_PREFIX: &str = ".tmp";
/// A few tries are enough, since a copy of the program holds the lock only to check one
/// file and rename another.
const LOCK_TRIES: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(5);
/// The pauses between tries at a rename, which add up to about a second. On Windows a virus
/// scanner may hold a file for a moment.
const RENAME_PAUSES_MS: [u64; 7] = [10, 20, 40, 80, 160, 320, 400];
/// A chain of symbolic links is followed no further than this, since it may be a loop.
const MOST_LINKS: usize = 40;

/// New text that is safely on the disk, beside the file that it is to replace.
/// Unless it is made public, only its owner can read it.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// Writes a draft for `path`. If `path` is a symbolic link, the draft will replace the
    /// file that the link leads to.
    pub fn new(path: &Path, text: &str, modified: SystemTime) -> io::Result<Draft> {
        Draft::built_by(tempfile::Builder::new(), path, text, modified)
    }

    /// Like [`new`](Draft::new), but as open to others as any file that the user makes.
    fn public(path: &Path, text: &str) -> io::Result<Draft> {
        let builder = tempfile::Builder::new();
        #[cfg(unix)]
        let builder = {
            let mut builder = builder;
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
            builder
        };
        Draft::built_by(builder, path, text, SystemTime::now())
    }

    fn built_by(
        mut builder: tempfile::Builder<'_, '_>,
        path: &Path,
        text: &str,
        modified: SystemTime,
    ) -> io::Result<Draft> {
        let target = follow_links(path);
        if target.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other(format!("{} is not a regular file", path.display())));
        }
        let folder = folder_of(&target);
        let in_folder = |error| with_path(error, folder);
        make_folder(folder).map_err(in_folder)?;
        let mut file = builder.prefix(DRAFT_PREFIX).tempfile_in(folder).map_err(in_folder)?;
        // The lock tells `remove_stale_drafts` that this draft is not one that a kill left behind.
        let _ = file.as_file().try_lock();
        file.as_file_mut().write_all(text.as_bytes()).map_err(in_folder)?;
        // Games are ordered by their files' times, and a file server's clock may differ from ours.
        let _ = file.as_file().set_modified(modified);
        sync(file.as_file()).map_err(in_folder)?;
        Ok(Draft { file, target })
    }

    /// Lets those read the new text who could read the file that it replaces.
    pub fn with_permissions_of_target(self) -> Draft {
        if let Ok(target) = self.target.metadata() {
            // Some file systems have no permissions to set.
            let _ = self.file.as_file().set_permissions(target.permissions());
        }
        self
    }

    /// Renames the draft over its target. A kill or a power cut at any moment leaves the old
    /// text or the new. `lock` is released after the rename, and before the wait for the disk.
    pub fn commit(self, lock: Option<File>) -> io::Result<()> {
        let (file, draft) = self.file.keep()?;
        // On Windows a lock keeps readers out, and would still be on the file under its new name.
        if cfg!(windows) {
            drop(file);
        }
        if let Err(error) = retry_while_held(|| fs::rename(&draft, &self.target)) {
            let _ = fs::remove_file(draft);
            return Err(with_path(error, &self.target));
        }
        drop(lock);
        // Not every system can open a folder, or sync one.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Waits until `file` is on the disk. Some network shares cannot sync a file, and that
/// is no error.
pub(super) fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    let unsupported = {
        use rustix::io::Errno;
        [Errno::INVAL, Errno::NOSYS, Errno::NOTSUP, Errno::NOTTY, Errno::OPNOTSUPP]
            .map(Errno::raw_os_error)
    };
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED
    #[cfg(not(unix))]
    let unsupported = [1, 50];
    match file.sync_all() {
        Err(error) if error.raw_os_error().is_some_and(|code| unsupported.contains(&code)) => {
            Ok(())
        }
        result => result,
    }
}

/// Tries `rename` again while another program seems to hold one of its files.
pub(super) fn retry_while_held(mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in RENAME_PAUSES_MS {
        match rename() {
            Err(error) if is_held(&error) => thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    rename()
}

/// Whether `error` may mean that another program has the file open.
fn is_held(error: &io::Error) -> bool {
    // ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION
    let is_held_on_windows = cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33));
    is_held_on_windows
        || matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy)
}

/// The error as `cause: PATH`, without the system's error number or the name of a draft.
fn with_path(error: io::Error, mut path: &Path) -> io::Error {
    let cause = match error.kind() {
        io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => {
            path = path.ancestors().find(|ancestor| ancestor.is_file()).unwrap_or(path);
            "a file is in the way of the folder".to_owned()
        }
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        kind @ (io::ErrorKind::FileTooLarge
        | io::ErrorKind::NotFound
        | io::ErrorKind::PermissionDenied
        | io::ErrorKind::QuotaExceeded
        | io::ErrorKind::ReadOnlyFilesystem) => kind.to_string(),
        _ => error.to_string(),
    };
    io::Error::new(error.kind(), format!("{cause}: {}", path.display()))
}

/// Replaces or creates the file at `path`, atomically and with no lock.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    Draft::new(path, text, SystemTime::now())?.commit(None)
}

/// Like [`replace`], for a file of the user's own. Its folder must exist, since a missing one is
/// likely to be a slip of the finger.
pub fn replace_users_file(path: &Path, text: &str) -> io::Result<()> {
    let folder = folder_of(path);
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    let draft = if path.exists() {
        Draft::new(path, text, SystemTime::now())?.with_permissions_of_target()
    } else {
        Draft::public(path, text)?
    };
    draft.commit(None)
}

/// Locks the file at `path`, to keep other copies of the program out between the check of a
/// record and its replacement. Returns `None` if another holder does not let go in time,
/// since the save matters more than the lock.
pub fn lock(path: &Path) -> io::Result<Option<File>> {
    // Windows cannot lock a file that is open only for appending.
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    Ok(None)
}

/// Removes the drafts that were left in `folder` when a copy of the program was killed.
pub fn remove_stale_drafts(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let name = entry.file_name();
        let is_draft = name.len() == DRAFT_PREFIX.len() + 6
            && name.to_string_lossy().starts_with(DRAFT_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_draft && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Creates `folder` and its parents. Only the owner can open a new folder, as the XDG
/// specification asks.
fn make_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// The file that `path` leads to. Unlike `canonicalize`, this function also follows a link to
/// a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 1..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path in `folder` that no other copy of the program will choose.
pub fn unique_path(folder: &Path) -> PathBuf {
    folder.join(unique_name())
}

/// Like [`unique_path`], for a folder that is not this program's. The name starts with `inarow-`.
pub fn unique_prefixed_path(folder: &Path) -> PathBuf {
    folder.join(format!("inarow-{}", unique_name()))
}

fn unique_name() -> String {
    let now = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S");
    format!("{now}-{:08x}.toml", rand::random::<u32>())
}
