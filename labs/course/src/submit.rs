//! `course submit`: the zip to hand in.

use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use harness::check::reference::Reference;
use harness::cli::say;
use harness::project::LabFiles;
use harness::submission::{OwnCheck, STAMP_FILE, Stamp};
use harness::work::stray_includes;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Checks `lab` and writes its zip, whatever the score. A check that cannot run, for want of a
/// driver say, must not keep anybody from a deadline.
pub fn run(lab: &LabFiles, out: Option<PathBuf>) -> Result<()> {
    lab.project.require_workplace()?;
    let out = out.unwrap_or_else(|| format!("{}.zip", lab.name).into());
    let is_zip = out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    ensure!(is_zip, "--out {}: the name must end in .zip", out.display());
    if let Some(stray) = stray_includes(lab, &Reference::load(lab)?.given_shaders).first() {
        bail!(
            "your shaders include {}, which is not handed in, so they would not compile when graded; \
             move its code into the shader that includes it",
            stray.display()
        );
    }
    let (files, mut stamp) = (editable_files(lab)?, Stamp::of(lab));
    let outcome = match crate::check::run(lab, None) {
        Ok((report, driver)) => {
            stamp.check = Some(OwnCheck::new(&report, driver));
            say(&report);
            format!("It would score {} of {}.", report.score, report.max_score)
        }
        Err(error) => format!("Its score is not known, because the check could not run: {error:#}"),
    };
    harness::files::write(&out, zip(&stamp, &files)?)?;
    say(format_args!("\nHand in {}. {outcome}", std::path::absolute(out)?.display()));
    Ok(())
}

/// Each file's path in the project, and its bytes.
fn editable_files(lab: &LabFiles) -> Result<Vec<(String, Vec<u8>)>> {
    let read = |path: &String| {
        let bytes = std::fs::read(lab.project.root.join(path)).with_context(|| {
            format!("cannot read {path} (`course reset {} {path}` brings its stub back)", lab.name)
        })?;
        Ok((path.clone(), bytes))
    };
    lab.manifest.editable.iter().map(read).collect()
}

fn zip(stamp: &Stamp, files: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stamp = (STAMP_FILE.to_owned(), serde_json::to_vec_pretty(stamp)?);
    for (path, bytes) in [&stamp].into_iter().chain(files) {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
