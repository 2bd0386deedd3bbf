//! All that is worked out from a path when it changes: its flight, its meshes and its problems.

use common::glm::Vec3;
use common::{Gl, Mesh};
use route::PathFile;
use route::rules::{self, Survey};

use super::marks::{self, Marks};
use crate::flight::{Flight, Pace};
use crate::{Exercise, editor};

/// Beads mark equal steps of the clock, so they crowd where the ship is slow.
const BEADS: usize = 80;
/// A longer path shows only some of its control points and tangents.
const MOST_DOTS: usize = 200;
const MOST_ARROWS: usize = 32;
const ARROW_LENGTH: f32 = 2.2;

const WHITE: Vec3 = Vec3::new(1.0, 1.0, 1.0);
pub const GREEN: Vec3 = Vec3::new(0.15, 1.0, 0.35);
const MINT: Vec3 = Vec3::new(0.45, 0.95, 0.9);
const RED: Vec3 = Vec3::new(1.0, 0.03, 0.02);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whose {
    Stock,
    Yours,
}

/// One path, ready to draw. Nothing in a frame loops over its points on the CPU.
pub struct Shown {
    pub whose: Whose,
    pub pace: Pace,
    pub flight: Flight,
    /// What keeps it from being a snake, in words.
    pub problems: Vec<String>,
    pub ribbon: Mesh,
    /// Control points, tangents and beads.
    pub marks: Mesh,
    pub problem_marks: Mesh,
}

impl Shown {
    pub fn new(
        gl: &Gl,
        exercise: Exercise,
        file: &PathFile,
        whose: Whose,
        pace: Pace,
    ) -> common::Result<Self> {
        let flight = Flight::new(exercise, file.points());
        let survey = (whose == Whose::Yours).then(|| rules::survey(file.points()));
        let problems = survey.as_ref().map_or(&[][..], |survey| &survey.problems);
        let mut problem_marks = Marks::default();
        for problem in problems {
            problem_marks.ring(problem.place, 13.0, RED);
            problem_marks.dot(problem.place, 2.0, RED);
        }
        Ok(Self {
            problems: problems.iter().map(|problem| problem.describe(file)).collect(),
            ribbon: Mesh::upload(gl, "ribbon", &marks::ribbon(file.points()))?,
            marks: Mesh::upload(gl, "marks", &path_marks(&flight, pace, survey.as_ref()).0)?,
            problem_marks: Mesh::upload(gl, "problems", &problem_marks.0)?,
            whose,
            pace,
            flight,
        })
    }
}

fn path_marks(flight: &Flight, pace: Pace, survey: Option<&Survey>) -> Marks {
    let (mut marks, points) = (Marks::default(), flight.points());
    let at_most = |most: usize| (0..points.len()).step_by(points.len().div_ceil(most));
    for bead in 0..BEADS {
        let clock = flight.duration() * bead as f32 / BEADS as f32;
        marks.dot(flight.position(flight.time(clock, pace)), 1.5, WHITE);
    }
    for index in at_most(MOST_ARROWS) {
        let tip = points[index] + flight.heading(index as f32) * ARROW_LENGTH;
        marks.arrow([points[index], tip], MINT);
    }
    if let Some(survey) = survey {
        survey.passes.iter().for_each(|&ends| marks.line(ends, GREEN));
        editor::middles(points).into_iter().for_each(|middle| marks.ring(middle, 5.0, WHITE));
    }
    let radius = if points.len() > 4 * MOST_ARROWS { 2.5 } else { 5.0 };
    at_most(MOST_DOTS).for_each(|index| marks.dot(points[index], radius, WHITE));
    marks.ring(points[0], 9.0, WHITE);
    marks
}
