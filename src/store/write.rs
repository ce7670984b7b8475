//! The one place that writes a user's file.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use tempfile::NamedTempFile;

/// A draft is named this and six more characters.
const DRAFT: &str = ".tmp";
/// A copy of the program holds the lock only to check a file and rename another.
const LOCK_TRIES: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(5);
/// On Windows a virus scanner may hold a file for a moment. These add up to about a second.
const RENAME_PAUSES_MS: [u64; 7] = [10, 20, 40, 80, 160, 320, 400];
const MOST_LINKS: usize = 40;

/// New text that is safely on the disk, beside the file that it is to replace.
/// Only its owner can read it.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// If `path` is a symbolic link, the file that it leads to is the one replaced.
    pub fn new(path: &Path, text: &str, modified: SystemTime) -> io::Result<Draft> {
        let target = follow_links(path);
        if target.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other(format!("{} is not a regular file", path.display())));
        }
        let folder = folder_of(&target);
        let in_folder = |error| with_place(error, folder);
        make_folder(folder).map_err(in_folder)?;
        let mut file =
            tempfile::Builder::new().prefix(DRAFT).tempfile_in(folder).map_err(in_folder)?;
        // The lock tells `sweep` that this draft is not one that a kill left behind.
        let _ = file.as_file().try_lock();
        file.as_file_mut().write_all(text.as_bytes()).map_err(in_folder)?;
        // Games are ordered by this time, and a file server's clock may not be ours.
        let _ = file.as_file().set_modified(modified);
        sync(file.as_file()).map_err(in_folder)?;
        Ok(Draft { file, target })
    }

    /// A kill or a power cut at any moment leaves the old text or the new.
    /// `lock` is let go before the wait for the disk.
    pub fn commit(self, lock: Option<File>) -> io::Result<()> {
        let (file, draft) = self.file.keep()?;
        // On Windows a lock keeps readers out, and would still be on the file under its new name.
        if cfg!(windows) {
            drop(file);
        }
        if let Err(error) = patiently(|| fs::rename(&draft, &self.target)) {
            let _ = fs::remove_file(draft);
            return Err(with_place(error, &self.target));
        }
        drop(lock);
        // Not every system can open a folder, or sync one.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Waits for the disk, on a file system that can. Some network shares cannot.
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
pub(super) fn patiently(mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let is_held = |error: &io::Error| {
        // ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION
        cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33))
            || matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy)
    };
    for pause in RENAME_PAUSES_MS {
        match rename() {
            Err(error) if is_held(&error) => thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    rename()
}

/// The error as `cause: PLACE`, without the system's number or the name of a draft.
fn with_place(error: io::Error, mut place: &Path) -> io::Error {
    let cause = match error.kind() {
        io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => {
            place = place.ancestors().find(|it| it.is_file()).unwrap_or(place);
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
    io::Error::new(error.kind(), format!("{cause}: {}", place.display()))
}

pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    Draft::new(path, text, SystemTime::now())?.commit(None)
}

/// Keeps other copies out between the check of a file and its replacement. It
/// gives up on a holder that does not let go, since a save matters more.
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

/// Removes the drafts that killed copies left in `folder`.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft = name.len() == DRAFT.len() + 6
            && name.to_string_lossy().starts_with(DRAFT)
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_draft && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// New folders are the owner's alone, as the XDG specification asks.
fn make_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A name that no other copy will choose.
pub fn new_path(folder: &Path) -> PathBuf {
    folder.join(new_name())
}

/// The same, in a folder that is not this program's.
pub fn new_path_among_others(folder: &Path) -> PathBuf {
    folder.join(format!("inarow-{}", new_name()))
}

fn new_name() -> String {
    let now = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S");
    format!("{now}-{:08x}.toml", rand::random::<u32>())
}
