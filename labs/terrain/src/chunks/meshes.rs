//! The meshes of the chunks, each built by step 1 when it is first drawn.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use common::glm::Vec3;
use common::glow::{self, HasContext};
use common::warnings::warn;
use common::{Gl, Mesh, MeshData, Result};

use super::skirts::{self, Side};
use super::{Chunk, Patch};
use crate::{Exercise, Heightmap};

/// Meshes that the last frame did not draw are kept until there are this many of them.
const MOST_IDLE: usize = 2048;
/// A software driver fills no pixel until it is flushed, and holds all the triangles till then.
const CHUNKS_A_FLUSH: usize = 32;

/// The meshes that have been built.
pub struct Meshes {
    grid: fn(&Heightmap, Patch) -> MeshData,
    built: HashMap<Patch, Built>,
}

struct Built {
    mesh: Mesh,
    surface: Range<usize>,
    skirts: [Range<usize>; 4],
    is_in_use: bool,
}

impl Meshes {
    pub fn new(exercise: &Exercise) -> Self {
        Self { grid: exercise.grid, built: HashMap::new() }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.built.len()
    }

    /// Frees what has gone out of use, if there is much of it.
    pub fn begin_frame(&mut self) {
        if self.built.values().filter(|built| !built.is_in_use).count() > MOST_IDLE {
            self.built.retain(|_, built| built.is_in_use);
        }
        self.built.values_mut().for_each(|built| built.is_in_use = false);
    }

    /// Draws `chunks` with the program in use, and calls `prepare` before each. With the position
    /// of the eye in `stitch_for`, it draws the skirts that could be seen from there too.
    pub fn draw(
        &mut self,
        gl: &Gl,
        map: &Heightmap,
        chunks: &[&Chunk],
        stitch_for: Option<Vec3>,
        prepare: &dyn Fn(&Chunk),
    ) {
        let drawn: HashSet<_> =
            chunks.iter().map(|chunk| (chunk.patch.first, chunk.patch.stride)).collect();
        for (number, chunk) in (1..).zip(chunks) {
            if number % CHUNKS_A_FLUSH == 0 {
                unsafe { gl.flush() };
            }
            let Ok(built) = self.mesh(gl, map, chunk).inspect_err(|error| warn(&error.to_string()))
            else {
                return;
            };
            let shows_skirt = |side: Side| {
                stitch_for.is_some_and(|eye| side.faces(chunk.bounds, eye))
                    && !drawn.contains(&(side.neighbour(chunk.patch), chunk.patch.stride))
            };
            let skirts = Side::ALL.into_iter().zip(&built.skirts);
            let skirts = skirts.filter(|&(side, _)| shows_skirt(side)).map(|(_, range)| range);

            prepare(chunk);
            unsafe { gl.bind_vertex_array(Some(built.mesh.vertex_array)) };
            for indices in [&built.surface].into_iter().chain(skirts) {
                let (count, offset) = (indices.len(), indices.start * size_of::<u32>());
                unsafe {
                    gl.draw_elements(glow::TRIANGLES, count as _, glow::UNSIGNED_INT, offset as _)
                };
            }
        }
    }

    fn mesh(&mut self, gl: &Gl, map: &Heightmap, chunk: &Chunk) -> Result<&Built> {
        let built = match self.built.entry(chunk.patch) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut data = (self.grid)(map, chunk.patch);
                if data.indices.iter().any(|&index| index as usize >= data.vertices.len()) {
                    // A driver may crash on such an index.
                    warn("`grid` gave an index past its last vertex, so that chunk is not drawn");
                    data = MeshData::default();
                }
                let (surface, skirts) = (0..data.indices.len(), skirts::add(&mut data, map, chunk));
                let mesh = Mesh::upload(gl, "chunk", &data)?;
                entry.insert(Built { mesh, surface, skirts, is_in_use: true })
            }
        };
        built.is_in_use = true;
        Ok(built)
    }
}
