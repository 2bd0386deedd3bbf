//! The lines of an OBJ file, read a piece at a time. Its text is larger than the mesh that it
//! holds, and getting that much memory from the system can take as long as parsing it.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use crate::Error;
use crate::file::{self, MIB};

/// Gives each line to `take`. One that ends in a backslash is joined to the next.
pub fn each_line(
    path: &Path,
    mut take: impl FnMut(&str) -> Result<(), String>,
) -> crate::Result<()> {
    let unreadable = |error| Error::bad_file(path, error);
    let mut reader = BufReader::new(file::open(path, 2048 * MIB)?);
    // Only the first piece has the byte-order mark that tells how to decode the rest.
    let has_mark = encoding_rs::Encoding::for_bom(reader.fill_buf().map_err(unreadable)?).is_some();
    let piece_bytes = if has_mark { u64::MAX } else { MIB };
    let (mut bytes, mut joined, mut number) = (Vec::new(), String::new(), 0);
    let mut take = |number, line: &str| {
        take(line).map_err(|reason| Error::bad_file(path, format!("line {number}: {reason}")))
    };
    while reader.by_ref().take(piece_bytes).read_to_end(&mut bytes).map_err(unreadable)? > 0 {
        reader.read_until(b'\n', &mut bytes).map_err(unreadable)?;
        let text = file::text_of(path, bytes)?;
        for line in text.lines() {
            number += 1;
            match line.strip_suffix('\\') {
                Some(start) => joined.extend([start, " "]),
                None if joined.is_empty() => take(number, line)?,
                None => take(number, &(std::mem::take(&mut joined) + line))?,
            }
        }
        bytes = text.into_bytes();
        bytes.clear();
    }
    take(number, &joined)
}
