//! The street lamps.

use std::collections::HashMap;

use common::glm::{Vec3, Vec4, vec3};
use common::{Gl, Program, Result};

use super::buffers::Buffers;
use super::scenery::lamp_post;
use super::viewpoint::Viewpoint;
use crate::grid::{Grid, cell};
use crate::{Aabb, Pose, Spot};

pub const HEIGHT: f32 = 8.0;
/// From the post to the head.
pub const ARM: f32 = 4.0;
pub const RANGE: f32 = 26.0;
pub const COLOR: Vec3 = Vec3::new(1.0, 0.68, 0.36);
/// The lamps beyond this many are drawn as points of light, so that a crowd costs little more.
pub const MOST_POSTS: usize = 96;
const STRENGTH: f32 = 8.0;
/// Lamps closer together than about this share their strength, or a crowd would be blinding.
const CROWD_METRES: f32 = 6.0;

pub struct Lamps {
    pub spots: Vec<Spot>,
    near: Grid<usize>,
    posts: Vec<Pose>,
    /// A post for each way that one can face.
    meshes: Vec<(Vec3, Buffers)>,
}

impl Lamps {
    pub fn new(gl: &Gl, posts: &[Pose]) -> Result<Self> {
        let mut counts = HashMap::<_, f32>::new();
        for post in posts {
            *counts.entry(cell(post.position, CROWD_METRES)).or_default() += 1.0;
        }
        let spot = |post: &Pose| {
            let [x, z] = cell(post.position, CROWD_METRES);
            let crowd: f32 =
                (0..9).filter_map(|at| counts.get(&[x + at % 3 - 1, z + at / 3 - 1])).sum();
            Spot {
                position: post.position + post.forward * ARM + Vec3::y() * (HEIGHT - 0.2),
                direction: (post.forward * 0.3 - Vec3::y()).normalize(),
                color: COLOR * (STRENGTH / crowd),
                range: RANGE,
                cos_inner: 0.97,
                cos_outer: 0.6,
            }
        };
        let spots: Vec<_> = posts.iter().map(spot).collect();
        let area = |spot: &Spot| Aabb::around(spot.position, Vec3::repeat(RANGE));
        let mesh = |facing| Ok((facing, Buffers::new(gl, "lamp", &lamp_post(facing))?));
        let meshes = [Vec3::x(), Vec3::z(), -Vec3::x(), -Vec3::z()].into_iter().map(mesh);
        let near = Grid::new(spots.iter().map(area).zip(0..));
        Ok(Self { near, spots, posts: posts.to_vec(), meshes: meshes.collect::<Result<_>>()? })
    }

    /// The indices of the lamps that are in sight, the nearest first.
    pub fn in_sight(&self, viewpoint: &Viewpoint) -> Vec<usize> {
        let places = self.spots.iter().map(|spot| spot.position).enumerate();
        let seen = places.filter(|&(_, place)| viewpoint.sees(place, 1.5 * HEIGHT));
        let mut seen: Vec<_> =
            seen.map(|(index, place)| (viewpoint.distance(place), index)).collect();
        seen.sort_by(|a, b| a.0.total_cmp(&b.0));
        seen.into_iter().map(|(_, index)| index).collect()
    }

    /// Draws the nearest posts with `program`, which is in use and includes `fixed-vertex.glsl`.
    pub fn draw_posts(&self, program: &Program, in_sight: &[usize]) {
        for post in in_sight.iter().take(MOST_POSTS).map(|&index| self.posts[index]) {
            program.set("shift", post.position);
            let fitting = self.meshes.iter().filter(|(facing, _)| *facing == post.forward);
            fitting.for_each(|(_, mesh)| mesh.draw());
        }
    }

    /// The two lamps that are nearest to `point`, as `thing-vertex.glsl` takes them.
    pub fn nearest(&self, point: Vec3) -> [Vec4; 6] {
        let mut best = [(f32::INFINITY, None); 2];
        for &index in self.near.at(point) {
            let lamp = ((self.spots[index].position - point).norm_squared(), Some(index));
            if lamp.0 < best[1].0 {
                best = if lamp.0 < best[0].0 { [lamp, best[0]] } else { [best[0], lamp] };
            }
        }
        let (position, direction, color) = (vec3(0.0, 1e3, 0.0), Vec3::y(), Vec3::zeros());
        let off = Spot { position, direction, color, range: 1.0, cos_inner: 0.9, cos_outer: 0.8 };
        let packed = best.map(|(_, index)| index.map_or(off, |index| self.spots[index]).packed());
        std::array::from_fn(|index| packed[index / 3][index % 3])
    }
}
