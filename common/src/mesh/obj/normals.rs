//! The normals that an OBJ file gives, and those that it leaves out.

use nalgebra_glm::Vec3;

use super::vertices::{Corner, MAX_LINKS, NONE};
use crate::mesh::tangents::unit;

/// What the `s` line says of faces without normals.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Smoothing {
    #[default]
    Unsaid,
    Off,
    Group(u32),
}

/// Faces at one position that share a normal. Those of a position form a chain.
struct Fan {
    first_face: Vec3,
    smoothing: Smoothing,
    normal: u32,
    earlier: u32,
}

#[derive(Default)]
pub struct Normals {
    /// Given and computed ones, as they came up. The computed ones are still sums.
    all: Vec<Vec3>,
    /// For each `vn` line, its index in `all`, or [`NONE`] if it has no direction.
    pub given: Vec<u32>,
    /// For each position, its latest fan.
    latest: Vec<u32>,
    fans: Vec<Fan>,
}

impl Normals {
    /// Takes a `vn` line.
    pub fn give(&mut self, normal: Vec3) {
        let is_usable = unit(normal).is_some();
        self.given.push(if is_usable { self.all.len() as u32 } else { NONE });
        self.all.extend(is_usable.then_some(normal));
    }

    /// Gives a normal to each corner without one: the mean, by area, of the faces that meet
    /// smoothly there.
    pub fn complete(&mut self, corners: &mut [Corner; 3], positions: &[Vec3], smooth: Smoothing) {
        if corners.iter().all(|corner| corner.normal != NONE) {
            return;
        }
        self.latest.resize(positions.len(), NONE);
        let point = |corner: usize| positions[corners[corner].position as usize];
        let by_area = (point(1) - point(0)).cross(&(point(2) - point(0)));
        let face = unit(by_area).unwrap_or(Vec3::y());
        for corner in corners.iter_mut().filter(|corner| corner.normal == NONE) {
            corner.normal = self.shared_normal(corner.position as usize, face, smooth);
            self.all[corner.normal as usize] += by_area;
        }
    }

    /// The index of the normal that a face along `face` shares with others at `position`.
    fn shared_normal(&mut self, position: usize, face: Vec3, smoothing: Smoothing) -> u32 {
        let least_cosine = match smoothing {
            Smoothing::Unsaid => 0.7, // An edge of more than 45° stays sharp.
            Smoothing::Off => 0.9999,
            Smoothing::Group(_) => -2.0,
        };
        let (fan, earlier) = (|at: u32| self.fans.get(at as usize), self.latest[position]);
        let found = std::iter::successors(fan(earlier), |later| fan(later.earlier))
            .take(MAX_LINKS)
            .find(|fan| fan.smoothing == smoothing && fan.first_face.dot(&face) > least_cosine);
        if let Some(fan) = found {
            return fan.normal;
        }
        let normal = self.all.len() as u32;
        self.all.push(Vec3::zeros());
        self.latest[position] = self.fans.len() as u32;
        self.fans.push(Fan { first_face: face, smoothing, normal, earlier });
        normal
    }

    /// The unit vectors that the corners index.
    pub fn finish(mut self) -> Vec<Vec3> {
        self.all.iter_mut().for_each(|normal| *normal = unit(*normal).unwrap_or(Vec3::y()));
        self.all
    }
}
