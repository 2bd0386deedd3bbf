//! The programs that shine `spot.glsl` on a surface.

use std::rc::Rc;

use common::glm::Vec4;
use common::glow::HasContext;
use common::{Gl, Program};
use harness::{Result, Setup, Shader};

use super::render::Shot;
use crate::Spot;

/// One fragment shader, after a vertex shader that leaves the lighting to it or one that does not.
pub struct Lit {
    per_pixel: Shader,
    per_vertex: Shader,
}

impl Lit {
    /// The two vertex shaders are `VERTEX.vert` and `VERTEX-lit.vert`.
    pub fn new(setup: &Setup, vertex: &str, fragment: &str) -> Result<Self> {
        Ok(Self {
            per_pixel: setup.shader(&format!("{vertex}.vert"), fragment)?,
            per_vertex: setup.shader(&format!("{vertex}-lit.vert"), fragment)?,
        })
    }

    /// Starts to use the program that `shot` asks for.
    pub fn begin(&self, gl: &Gl, shot: &Shot, car_lights: &[Spot]) -> Rc<Program> {
        let is_per_vertex = shot.frame.is_on("per_vertex");
        let program = if is_per_vertex { &self.per_vertex } else { &self.per_pixel }.program();
        let packed: Vec<Vec4> = car_lights.iter().flat_map(Spot::packed).collect();
        unsafe { gl.use_program(Some(program.raw)) };
        program.set("viewProjection", shot.viewpoint.view_projection);
        program.set("cameraPos", shot.viewpoint.eye);
        program.set("carLights", &packed[..]);
        program.set("perVertex", is_per_vertex);
        program
    }
}
