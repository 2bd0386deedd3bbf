//! The land: its heights, and the chunks of it that a pass draws.

use std::panic::resume_unwind;
use std::path::Path;
use std::thread;

use common::Gl;
use common::glm::{Vec2, Vec3, Vec4};
use harness::{Frame, Result, Setup};

use super::ground::Ground;
use super::pass::Pass;
use super::pictures::{self, Pictures};
use crate::chunks::{CHUNK_CELLS, Choice, Meshes};
use crate::heightmap::SEA_FLOOR;
use crate::survey::Survey;
use crate::{Bounds, Chunk, Exercise, Heightmap, Patch};

/// The full mesh goes down this many levels, which is every sample of a map of 2049 a side.
const FULL_DEPTH: u32 = 7;
/// The colours of the strides 1, 2, 4 and so on.
const LEVEL_COLORS: [[f32; 3]; 6] = [
    [1.0, 0.25, 0.2],
    [1.0, 0.65, 0.1],
    [0.95, 0.95, 0.2],
    [0.2, 0.85, 0.35],
    [0.25, 0.5, 1.0],
    [0.8, 0.35, 1.0],
];

pub struct Land {
    pub map: Heightmap,
    exercise: Exercise,
    root: Chunk,
    meshes: Meshes,
    ground: Ground,
    /// How many chunks the last pass drew.
    chunks_drawn: usize,
    /// The error that it allowed, in pixels.
    tolerance: f32,
}

impl Land {
    pub fn load(setup: &Setup, exercise: Exercise, pictures: &Pictures) -> Result<Self> {
        let heightmap = setup.option("heightmap");
        let stock_colors = heightmap.is_none().then(|| pictures::stock("colors.jpg"));
        let colors = setup.option("colour-map").map(Path::to_owned).or(stock_colors);
        let colors = colors.map(|path| thread::spawn(move || pictures::colors(&path)));

        let map = match heightmap {
            Some(path) => Heightmap::load(path)?,
            None => Heightmap::stock(&pictures::stock("heights.png"))?,
        };
        let (survey, root) = thread::scope(|scope| {
            let tree = scope.spawn(|| Chunk::tree(&map));
            (Survey::of(&map, &exercise, colors.is_none()), tree.join())
        });
        let colors = match colors {
            Some(decoding) => decoding.join().unwrap_or_else(|panic| resume_unwind(panic))?,
            None => survey.colors.expect("the survey was asked for them"),
        };
        Ok(Self {
            map,
            exercise,
            root: root.unwrap_or_else(|panic| resume_unwind(panic)),
            meshes: Meshes::new(&exercise),
            ground: Ground::load(setup, colors, survey.light, pictures)?,
            chunks_drawn: 0,
            tolerance: 0.0,
        })
    }

    pub fn bounds(&self) -> Bounds {
        self.root.bounds
    }

    pub fn height_under(&self, point: Vec3) -> f32 {
        let is_over_map = point.xz() >= Vec2::zeros() && point.xz() <= self.map.extent();
        if is_over_map { self.map.ground(point.xz()) } else { SEA_FLOOR }
    }

    pub fn begin_frame(&mut self) {
        self.meshes.begin_frame();
    }

    pub fn draw(&mut self, gl: &Gl, frame: &Frame, pass: &Pass) {
        let lookout = pass.lookout();
        let Choice { chunks, tolerance } = if frame.is_on("full_mesh") {
            let chunks = lookout.in_view(&self.map, self.root.at_depth(FULL_DEPTH));
            Choice { chunks, tolerance: 0.0 }
        } else {
            lookout.choose(&self.map, &self.root, &self.exercise, pass.tolerance)
        };
        (self.chunks_drawn, self.tolerance) = (chunks.len(), tolerance);

        let (program, shows_levels) = (self.ground.begin(gl, frame, pass), frame.is_on("levels"));
        program.set("mapShape", self.map.extent() / self.map.extent().max());
        program.set("levelColor", Vec4::zeros());
        let tint = |chunk: &Chunk| {
            if shows_levels {
                program.set("levelColor", level_color(chunk.patch).push(0.75));
            }
        };
        let stitch_for = frame.is_on("stitch").then_some(pass.camera.position);
        self.meshes.draw(gl, &self.map, &chunks, stitch_for, &tint);
    }

    pub fn summary(&self) -> Vec<String> {
        let Self { map: Heightmap { columns, rows, .. }, chunks_drawn, tolerance, .. } = self;
        vec![
            format!("{columns}×{rows} samples, {tolerance:.1} pixels of error allowed"),
            format!("{chunks_drawn} chunks drawn, {} built", self.meshes.count()),
        ]
    }
}

/// Light and dark like a chessboard, so that two chunks of one level can be told apart.
fn level_color(Patch { first: [column, row], stride, .. }: Patch) -> Vec3 {
    let color = Vec3::from(LEVEL_COLORS[stride.ilog2() as usize % LEVEL_COLORS.len()]);
    let is_dark = (column + row) / (stride * CHUNK_CELLS) % 2 == 1;
    if is_dark { 0.8 * color } else { color }
}
