//! `course status`: how far each lab has come.

use std::time::SystemTime;

use anyhow::{Context, Result};
use common::file::{MIB, read_text};
use harness::cli::say;
use harness::manifest::file_name;
use harness::project::{LabFiles, Project};

/// Prints a line for each lab. One that is untouched is not built.
pub fn print(project: &Project) -> Result<()> {
    for lab in project.labs()? {
        let state = match last_change(&lab).map(|_| crate::check::run(&lab, None)) {
            None => format!("not started; begin with labs/{}/README.md", lab.name),
            Some(Err(error)) => format!("cannot be checked: {error:#}"),
            Some(Ok((report, _))) => {
                let next = report.steps.iter().find(|step| !step.passed);
                let next = next.map_or("done".into(), |step| format!("next is \"{}\"", step.title));
                format!("{} of {} points; {next}", report.score, report.max_score)
            }
        };
        say(format_args!("{:<16} {state}", lab.name));
    }
    Ok(())
}

/// The lab that was worked on last, or the first if none has been.
pub fn changed_last(project: &Project) -> Result<LabFiles> {
    project.labs()?.into_iter().rev().max_by_key(last_change).context("there are no labs")
}

/// When a file that differs from its stub was last saved.
fn last_change(lab: &LabFiles) -> Option<SystemTime> {
    let changed = |editable: &String| {
        let path = lab.project.root.join(editable);
        let is_stub = read_text(&path, MIB).ok()
            == read_text(&lab.stub_folder().join(file_name(editable)), MIB).ok();
        (!is_stub).then(|| {
            path.metadata().and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
        })
    };
    lab.manifest.editable.iter().filter_map(changed).max()
}
