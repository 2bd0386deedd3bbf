//! `instructor bless`: recording a lab's `reference/`.

use anyhow::{Result, bail};
use harness::check::reference::{KnownMistake, PUBLIC_SEED, Reference, StepReference};
use harness::cli::say;
use harness::files;
use harness::manifest::Step;
use harness::probe::Recording;
use harness::project::LabFiles;
use picture::Effort;

use crate::answers::{Answer, Answers, Stage};
use crate::parallel;

/// Writes the recordings, the screenshots and a copy of the stubs.
pub fn run(lab: &LabFiles) -> Result<()> {
    let answers = Answers::load(lab)?;
    // First, because probes look at the stubs.
    answers.stub.write(&lab.stub_folder())?;
    let stage = Stage::new(lab, &answers.solution)?;
    let (mut solution, mut stub) = (stage.put(&answers.solution)?, stage.put(&answers.stub)?);

    let mut reference = Reference { given_shaders: given_shaders(lab), ..Reference::default() };
    for step in &lab.manifest.steps {
        let expected = solution.runner.record(&solution.work, step, PUBLIC_SEED, false)?;
        if let Some(note) = expected.notes.first() {
            bail!(
                "`{}` would say this of every wrong answer, as it is true of the solution: {note}",
                step.id
            );
        }
        match &expected.fault {
            Some(fault) => bail!("the solution fails `{}`: {fault}", step.id),
            None if expected.measures.is_empty() => {
                bail!("the probe of `{}` records nothing", step.id)
            }
            None => {}
        }
        let untouched = stub.runner.record(&stub.work, step, PUBLIC_SEED, false)?;
        let untouched = Recording { notes: untouched.notes.clone(), ..fingerprint(untouched) };
        reference
            .steps
            .insert(step.id.clone(), StepReference { expected, untouched, mistakes: Vec::new() });
    }
    for found in parallel::map(&answers.mistakes, |mistake| fingerprints(&stage, mistake)) {
        for (id, mistake) in found? {
            reference.steps.entry(id).or_default().mistakes.push(mistake);
        }
    }
    let pictures = solution.runner.pictures(lab, &solution.work, &lab.manifest.views)?;

    // Only now, when nothing can fail but the disk, are the old recordings replaced.
    files::write(&Reference::path(lab), serde_json::to_string_pretty(&reference)? + "\n")?;
    for (view, picture) in lab.manifest.views.iter().zip(pictures) {
        files::write(&lab.reference_picture(&view.name), picture.to_png(Effort::Thorough))?;
    }
    say(format_args!(
        "{}: recorded with {}. Look at the pictures, then run `instructor verify`.",
        lab.name,
        solution.runner.worker()?.driver.renderer
    ));
    Ok(())
}

/// The names of the files in the lab's shader folder that are not editable.
pub fn given_shaders(lab: &LabFiles) -> Vec<String> {
    let entries =
        lab.project.root.join("shaders").join(&lab.name).read_dir().into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut names: Vec<_> = names
        .filter(|name| !lab.manifest.editable_names().any(|editable| editable == name))
        .collect();
    names.sort();
    names
}

/// Just the part of a wrong recording that tells it from others.
fn fingerprint(mut recording: Recording) -> Recording {
    recording.measures.iter_mut().for_each(|measure| measure.tries.truncate(1));
    recording.fault.clone().map_or(recording, |fault| fault.without_place().into())
}

fn fingerprints(stage: &Stage, mistake: &Answer) -> Result<Vec<(String, KnownMistake)>> {
    let mut staged = stage.put(mistake)?;
    let known = |step: &Step| {
        let (name, explanation) = (mistake.name.clone(), mistake.explanation.clone());
        let recording = staged.runner.record(&staged.work, step, PUBLIC_SEED, false)?;
        Ok((
            step.id.clone(),
            KnownMistake {
                name,
                explanation,
                fingerprint: fingerprint(Recording { notes: Vec::new(), ..recording }),
            },
        ))
    };
    stage
        .lab
        .manifest
        .steps
        .iter()
        .filter(|step| mistake.fails.contains(&step.id))
        .map(known)
        .collect()
}
