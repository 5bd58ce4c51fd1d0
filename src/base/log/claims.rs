//! Opens a file that only one run at a time may add to, and that other commands may read meanwhile.

use std::fs::File;
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use crate::base::files::private_options;

/// A run that was just killed may hold its file for a moment longer.
const TRIES: usize = 25;
const TIME_BETWEEN_TRIES: Duration = Duration::from_millis(10);

/// A file that is open for reading and writing.
pub struct Claim {
    pub file: File,
    /// Why its file system cannot keep other runs out, if it cannot.
    pub lock_failure: Option<io::Error>,
}

/// Creates the file if need be. Returns `None` if another run has it.
pub fn claim(path: &Path) -> io::Result<Option<Claim>> {
    for _ in 0..TRIES {
        if let Some(claim) = try_claim(path)? {
            return Ok(Some(claim));
        }
        thread::sleep(TIME_BETWEEN_TRIES);
    }
    Ok(None)
}

#[cfg(unix)]
fn try_claim(path: &Path) -> io::Result<Option<Claim>> {
    use std::fs::TryLockError;

    let file = private_options().read(true).append(true).create(true).open(path)?;
    Ok(match file.try_lock() {
        Ok(()) => Some(Claim { file, lock_failure: None }),
        Err(TryLockError::WouldBlock) => None,
        Err(TryLockError::Error(error)) => Some(Claim { file, lock_failure: Some(error) }),
    })
}

/// On Windows a lock would keep readers out too, and a file that is opened to append cannot be
/// shortened.
#[cfg(windows)]
fn try_claim(path: &Path) -> io::Result<Option<Claim>> {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};

    let mut options = private_options();
    options.read(true).write(true).create(true).truncate(false);
    match options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Ok(file) => Ok(Some(Claim { file, lock_failure: None })),
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION.cast_signed()) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// Whether a file system cannot do what was asked, as opposed to having failed at it.
pub fn is_not_offered(error: &io::Error) -> bool {
    // The standard library does not know what macOS and Windows answer for some network disks.
    #[cfg(unix)]
    let codes = [libc::ENOTSUP];
    #[cfg(windows)]
    let codes = {
        use windows_sys::Win32::Foundation::{ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED};
        [ERROR_NOT_SUPPORTED, ERROR_INVALID_FUNCTION].map(u32::cast_signed)
    };
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}
