//! Triangles that never move, in square chunks so that only those in sight are drawn.

use std::collections::BTreeMap;

use common::glm::Vec3;
use common::{Gl, Result};

use super::batch::Batch;
use super::buffers::Buffers;
use super::viewpoint::Viewpoint;
use crate::Aabb;
use crate::grid::cell;

const CHUNK_METRES: f32 = 32.0;

/// Triangles on the CPU, by chunk.
#[derive(Default)]
pub struct Plan(BTreeMap<[i32; 2], Batch>);

/// The same on the GPU, each chunk with the box round it.
pub struct Chunks(Vec<(Aabb, Buffers)>);

impl Plan {
    /// The batch for something small that stands at `point`.
    pub fn at(&mut self, point: Vec3) -> &mut Batch {
        self.0.entry(cell(point, CHUNK_METRES)).or_default()
    }

    pub fn upload(&self, gl: &Gl, label: &str) -> Result<Chunks> {
        let chunk = |batch: &Batch| {
            let points = batch.corners.iter().map(|corner| corner.position);
            Ok((Aabb::holding(points), Buffers::new(gl, label, batch)?))
        };
        self.0.values().map(chunk).collect::<Result<_>>().map(Chunks)
    }
}

impl Chunks {
    pub fn draw(&self, viewpoint: &Viewpoint) {
        for (bounds, buffers) in &self.0 {
            if viewpoint.sees(bounds.centre(), bounds.size().norm() / 2.0) {
                buffers.draw();
            }
        }
    }
}
