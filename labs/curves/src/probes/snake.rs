//! The probe of your path. It runs none of your code: the file alone decides.

use harness::anyhow::{anyhow, bail};
use harness::{Case, Probe, Result, Rule};
use route::{PathFile, Trouble};

use crate::PATH_FILE;

pub fn rules(probe: &mut Probe) -> Result<()> {
    // Only the words are passed on: a bad file fails this step, and the others are still checked.
    let file = PathFile::load(probe.editable(PATH_FILE)?).map_err(|error| anyhow!("{error}"))?;
    if file.points() == route::stock().points() {
        bail!("{PATH_FILE} still holds the stock path. Press M in the window and drag its points.");
    }
    let problems = route::rules::survey(file.points()).problems;
    let first = problems.first().map(|problem| problem.trouble);
    // The knot at a repeated point breaks other rules, which need no mending of their own.
    let told = if matches!(first, Some(Trouble::Repeated { .. })) { 1 } else { problems.len() };
    problems.iter().take(told).for_each(|problem| probe.note(problem.describe(&file)));
    let what = "the kind of the first problem (0 for none)";
    probe.record(what, Rule::EXACT, &[Case::new()], &[first.map_or(0, kind)]);
    Ok(())
}

/// A number by which the check knows the mistake.
fn kind(trouble: Trouble) -> u32 {
    match trouble {
        Trouble::NotOneLap { .. } => 1,
        Trouble::HitsPlanet { .. } => 2,
        Trouble::HitsAsteroid { .. } => 3,
        Trouble::TurnsBack { .. } => 4,
        Trouble::TooFar { .. } => 5,
        Trouble::SameSide { .. } => 6,
        Trouble::Repeated { .. } => 7,
        Trouble::TightTurn { .. } => 8,
    }
}
