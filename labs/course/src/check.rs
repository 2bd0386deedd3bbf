//! `course check`: a check that does not depend on the student's Rust compiling.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use anyhow::{Result, anyhow};
use harness::check::reference::Reference;
use harness::check::{Check, Report, Runner};
use harness::project::LabFiles;
use harness::ready::Ready;
use harness::work::Work;

/// Checks with a worker that has the student's Rust or, failing that, the stub's.
/// Also gives the name of the driver.
pub fn run(lab: &LabFiles, pictures: Option<&Path>) -> Result<(Report, String)> {
    let (work, reference) = (Work::of_student(lab), Reference::load(lab)?);
    for path in work.0.values() {
        let advice = || {
            anyhow!(
                "{} is missing; `course reset {}` brings the stubs back",
                path.display(),
                lab.name
            )
        };
        lab.project.root.join(path).metadata().map_err(|_| advice())?;
    }
    let installed =
        std::env::current_exe()?.with_file_name(format!("lab-{}{EXE_SUFFIX}", lab.name));
    let ready = Ready::for_student(lab, &installed)?;
    let check =
        Check { lab, reference: &reference, work: &work, rust_error: ready.rust_error.as_deref() };
    let mut runner = Runner::new(ready.launcher.clone());
    let driver = runner.worker()?.driver.renderer.clone();
    Ok((check.all(&mut runner, pictures)?, driver))
}
