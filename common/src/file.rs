//! Reading files, with errors that name them.

use std::fs;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, nearest};

/// One mebibyte, the unit of the size limits.
pub const MIB: u64 = 1 << 20;

/// The bytes of a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path, limit)?.read_to_end(&mut bytes).map_err(|error| Error::bad_file(path, error))?;
    Ok(bytes)
}

/// Opens a file of at most `limit` bytes.
pub(crate) fn open(path: &Path, limit: u64) -> Result<fs::File> {
    let metadata = fs::metadata(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => missing(path),
        _ => Error::bad_file(path, error),
    })?;
    if !metadata.is_file() {
        return Err(Error::bad_file(path, "this is not a file"));
    }
    if metadata.len() > limit {
        let reason = format!("the file is larger than the limit of {} MiB", limit / MIB);
        return Err(Error::bad_file(path, reason));
    }
    fs::File::open(path).map_err(|error| Error::bad_file(path, error))
}

/// The text of a file, with `\n` at the end of each line. See [`decode`].
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    text_of(path, read(path, limit)?)
}

/// The text in `bytes`, which came from the file at `path`.
pub(crate) fn text_of(path: &Path, bytes: Vec<u8>) -> Result<String> {
    let text = into_text(bytes);
    if text.contains('\0') {
        let reason = "this is not text, or is UTF-16 without a byte-order mark; save it as UTF-8";
        return Err(Error::bad_file(path, reason));
    }
    Ok(text)
}

/// UTF-8, or UTF-16 with a byte-order mark, as text with `\n` line ends. Letters in any other
/// encoding become `�`, which does no harm in a comment.
pub fn decode(bytes: &[u8]) -> String {
    into_text(bytes.to_vec())
}

/// As [`decode`], without a copy of what is clean already.
fn into_text(bytes: Vec<u8>) -> String {
    let text = match String::from_utf8(bytes) {
        Ok(text) => text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text),
        Err(error) => encoding_rs::UTF_8.decode(error.as_bytes()).0.into(),
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Refuses a name in the wrong letter case. Windows and macOS would open the file and Linux
/// would not, so the program would work on one machine and fail on the next.
pub fn require_exact_case(path: &Path) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let names = neighbours(path);
    let in_other_case = names.iter().any(|other| other.eq_ignore_ascii_case(&name));
    if in_other_case && !names.iter().any(|other| *other == name) {
        return Err(missing(path));
    }
    Ok(())
}

/// Where the file is that `owner` calls `name`, which may have been written on another system:
/// with backslashes, in another letter case, or with folders that only its author has.
pub fn beside(owner: &Path, name: &str) -> PathBuf {
    let name = name.replace('\\', "/");
    let exact = owner.with_file_name("").join(name.trim_start_matches("./"));
    if exact.is_file() {
        return exact;
    }
    let in_any_case = |name: &str| {
        let found = name.split('/').fold(owner.with_file_name(""), |folder, part| {
            let names = neighbours(&folder.join("any"));
            let same = names.iter().find(|other| other.to_lowercase() == part.to_lowercase());
            folder.join(same.map_or(part, String::as_str))
        });
        found.is_file().then_some(found)
    };
    in_any_case(&name).or_else(|| in_any_case(name.rsplit('/').next()?)).unwrap_or(exact)
}

fn missing(path: &Path) -> Error {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let names = neighbours(path);
    let nearest = nearest(&name, names.iter().map(String::as_str)).map(str::to_owned);
    Error::Missing { path: path.to_owned(), nearest }
}

fn neighbours(path: &Path) -> Vec<String> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}
