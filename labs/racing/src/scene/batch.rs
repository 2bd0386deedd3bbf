//! Triangles that are made by code, on the CPU.

use common::glm::{Vec3, Vec4, vec3, vec4};

use crate::Aabb;

/// A vertex. `shaders/racing/corner.glsl` has the same in GLSL.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub color: Vec4,
    /// Up to the fragment shader. In scenery, x and y count squares that are `color` and white in
    /// turn, z runs from −1 to 1 across a strip of paint, and a w of 1 leaves out the white.
    pub pattern: Vec4,
}

// SAFETY: a corner is fourteen `f32` with no padding.
unsafe impl bytemuck::Zeroable for Corner {}
unsafe impl bytemuck::Pod for Corner {}

/// The pattern of scenery that is all of one colour.
pub const PLAIN: Vec4 = Vec4::new(0.5, 0.5, 0.0, 0.0);

/// The corners of a square from −1 to 1, anticlockwise.
pub const SQUARE: [(f32, f32); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

/// For each face of a cube: out of it, to its right and up it, seen from outside.
pub fn cube_faces() -> [[Vec3; 3]; 6] {
    let (x, y, z) = (Vec3::x(), Vec3::y(), Vec3::z());
    [[z, x, y], [x, -z, y], [-z, -x, y], [-x, z, y], [y, x, -z], [-y, x, z]]
}

#[derive(Default)]
pub struct Batch {
    pub corners: Vec<Corner>,
    pub indices: Vec<u32>,
}

impl Batch {
    /// Adds four corners that are anticlockwise seen from the front.
    pub fn quad(&mut self, corners: [Corner; 4]) {
        let first = self.corners.len() as u32;
        self.corners.extend(corners);
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }

    /// Adds a sheet of quads, as `corner` places it. Both of its arguments go from 0 to 1: to the
    /// right and upwards, seen from the front.
    pub fn sheet(&mut self, [columns, rows]: [u32; 2], corner: &dyn Fn(f32, f32) -> Corner) {
        let first = self.corners.len() as u32;
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |at| (row, at))) {
            self.corners.push(corner(column as f32 / columns as f32, row as f32 / rows as f32));
            if row < rows && column < columns {
                let low = first + row * (columns + 1) + column;
                let high = low + columns + 1;
                self.indices.extend([low, low + 1, high + 1, low, high + 1, high]);
            }
        }
    }

    /// Adds a box of one colour.
    pub fn block(&mut self, block: Aabb, color: Vec4) {
        self.patterned_block(block, color, &|_, _| PLAIN);
    }

    /// Adds a box whose `pattern` depends on position and normal. No face is wasted on the ground.
    pub fn patterned_block(
        &mut self,
        block: Aabb,
        color: Vec4,
        pattern: &dyn Fn(Vec3, Vec3) -> Vec4,
    ) {
        let (centre, reach) = (block.centre(), block.size() / 2.0);
        let faces = if block.min.y == 0.0 { 5 } else { 6 };
        for &[normal, right, up] in &cube_faces()[..faces] {
            self.quad(SQUARE.map(|(x, y)| {
                let position = centre + (normal + right * x + up * y).component_mul(&reach);
                Corner { position, normal, color, pattern: pattern(position, normal) }
            }));
        }
    }

    /// Adds a shape for `sprite.frag` in the plane of the unit vectors `along` and `across`: all
    /// that is within `radius` of a spine through `centre`.
    pub fn sprite(
        &mut self,
        centre: Vec3,
        [along, across]: [Vec3; 2],
        shape: Capsule,
        color: Vec4,
    ) {
        let Capsule { half_spine, radius, margin } = shape;
        self.quad(SQUARE.map(|(x, y)| {
            let (x, y) = (x * (half_spine + radius + margin), y * (radius + margin));
            let (position, pattern) =
                (centre + along * x + across * y, vec4(x, y, half_spine, radius));
            Corner { position, normal: vec3(0.0, 1.0, 0.0), color, pattern }
        }));
    }
}

/// A stroke with round ends.
#[derive(Clone, Copy, Default)]
pub struct Capsule {
    pub half_spine: f32,
    pub radius: f32,
    /// Room round it for a smooth edge.
    pub margin: f32,
}
