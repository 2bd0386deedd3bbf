//! Spot lights, and the four that the car carries.

use common::glm::{Vec3, Vec4, vec3};

/// A light as it is bolted to the car.
#[derive(Clone, Copy, Debug)]
pub struct Mount {
    /// Where it is, in the car's own space.
    pub position: Vec3,
    /// The way it shines: a unit vector in the car's own space.
    pub direction: Vec3,
    /// Linear red, green and blue, which may be above 1.
    pub color: Vec3,
    /// The distance at which its light has died away.
    pub range: f32,
    /// The angle from one side to the other of the cone that is fully lit.
    pub inner_degrees: f32,
    /// The angle from one side to the other of the cone outside which it is dark.
    pub outer_degrees: f32,
}

/// A light as the shaders take it. `shaders/racing/types.glsl` has the same in GLSL.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// Where it is, in world space.
    pub position: Vec3,
    /// The way it shines, in world space.
    pub direction: Vec3,
    /// Linear red, green and blue, which may be above 1.
    pub color: Vec3,
    /// The distance at which its light has died away.
    pub range: f32,
    /// The cosine of the angle between `direction` and the edge of the fully lit cone.
    pub cos_inner: f32,
    /// The cosine of the angle between `direction` and the edge of the dark.
    pub cos_outer: f32,
}

impl Spot {
    /// The three uniforms that `unpack` in `types.glsl` puts together again.
    pub(crate) fn packed(&self) -> [Vec4; 3] {
        [
            self.position.push(self.range),
            self.direction.normalize().push(self.cos_inner),
            self.color.push(self.cos_outer),
        ]
    }
}

/// Two white lights ahead, and two red behind. The shaders rely on the two of a pair having one
/// colour and one outer cone.
pub fn car_mounts(is_braking: bool) -> [Mount; 4] {
    let head = |side: f32| Mount {
        position: vec3(0.6 * side, 0.58, -2.1),
        direction: vec3(0.06 * side, -0.05, -1.0).normalize(),
        color: vec3(8.0, 8.3, 8.3),
        range: 48.0,
        inner_degrees: 14.0,
        outer_degrees: 46.0,
    };
    let tail = |side: f32| Mount {
        position: vec3(0.56 * side, 0.7, 2.1),
        direction: vec3(0.1 * side, -0.55, 1.0).normalize(),
        color: vec3(5.0, 0.05, 0.035) * if is_braking { 3.0 } else { 1.0 },
        range: 5.5,
        inner_degrees: 10.0,
        outer_degrees: 150.0,
    };
    [head(-1.0), head(1.0), tail(-1.0), tail(1.0)]
}
