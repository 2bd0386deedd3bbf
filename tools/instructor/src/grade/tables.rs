//! Finding the roster and the adjustments. One that is passed over is never so in silence.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Options;
use super::store::Settings;

/// The roster's file and that of the adjustments, if there are any. `settings` remembers them.
pub fn find(options: &Options, settings: &mut Settings) -> Result<[Option<PathBuf>; 2]> {
    Ok([
        choose(
            options,
            "roster",
            &options.roster,
            &mut settings.roster,
            &mut settings.found_roster,
        )?,
        choose(
            options,
            "adjustments",
            &options.adjustments,
            &mut settings.adjustments,
            &mut settings.found_adjustments,
        )?,
    ])
}

/// The table that is `asked` for, or was `named` last time, or else the `NAME.csv` that lies about,
/// or was `found` last time among submissions that have since been exported anew.
fn choose(
    options: &Options,
    name: &str,
    asked: &Option<PathBuf>,
    named: &mut Option<PathBuf>,
    found: &mut Option<PathBuf>,
) -> Result<Option<PathBuf>> {
    if let Some(path) = asked {
        *named = Some(std::path::absolute(path)?);
    } else if let Some(gone) = named.as_ref().filter(|path| !path.exists()) {
        bail!(
            "{} was used last time and is gone; say with --{name} where it is now",
            gone.display()
        );
    }
    let [out, submissions] = [&options.out, &options.submissions].map(std::path::absolute);
    let (out, submissions) = (out?, submissions?);
    if named.is_none() {
        let about = [&out, &submissions].map(|folder| folder.join(format!("{name}.csv")));
        let before = found.take();
        *found = about.into_iter().chain(before.clone()).find(|path| path.is_file());
        if let (Some(gone), None) = (before, &found) {
            eprintln!("note: {} was used last time, and is gone", gone.display());
        }
    }
    let chosen = named.clone().or(found.clone());

    let beside = if submissions.is_file() { submissions.parent() } else { Some(&*submissions) };
    let mut others =
        Vec::from_iter(beside.into_iter().chain([&*out]).flat_map(|folder| called(name, folder)));
    others.dedup();
    let real = chosen.as_ref().and_then(|path| path.canonicalize().ok());
    for other in others.iter().filter(|other| other.canonicalize().ok() != real) {
        match &chosen {
            Some(chosen) => {
                eprintln!("note: {} is used, and {} is not", chosen.display(), other.display())
            }
            None => eprintln!(
                "note: {} is not used; name it with --{name} if it should be",
                other.display()
            ),
        }
    }
    Ok(chosen)
}

/// The files in `folder` that are called `name`, in any letter case and with any ending.
fn called(name: &str, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(move |path| {
        path.file_prefix().is_some_and(|start| start.eq_ignore_ascii_case(name))
    })
}
