//! Drawing a path: its ribbon, control points, tangents and beads, and the marks of step 8.

use common::glow::{self, HasContext};
use common::{Gl, Mesh};
use harness::{Frame, Result, Setup, Shader};

use super::marks::Marks;
use super::shown::{GREEN, Shown};
use super::view_projection;

pub struct Guides {
    ribbon: Shader,
    mark: Shader,
}

impl Guides {
    pub fn load(setup: &Setup) -> Result<Self> {
        let ribbon = setup.shader("ribbon.vert", "ribbon.frag")?;
        Ok(Self { ribbon, mark: setup.shader("mark.vert", "mark.frag")? })
    }

    pub fn draw_ribbon(&self, gl: &Gl, frame: &Frame, shown: &Shown) {
        let program = self.ribbon.program();
        unsafe { gl.use_program(Some(program.raw)) };
        program.set("viewProjectionMatrix", view_projection(frame));
        program.set("cameraPos", frame.camera.position);
        program.set("meanSpeed", shown.flight.mean_speed());
        blend(gl, &shown.ribbon);
    }

    pub fn draw_marks(&self, gl: &Gl, frame: &Frame, shown: &Shown, hovered: Option<usize>) {
        self.use_marks(gl, frame);
        blend(gl, &shown.marks);
        if let Some(&point) = hovered.and_then(|index| shown.flight.points().get(index)) {
            let mut halo = Marks::default();
            halo.dot(point, 7.5, GREEN);
            if let Ok(mesh) = Mesh::upload(gl, "hovered point", &halo.0) {
                on_top(gl, &mesh);
            }
        }
    }

    /// These show through everything, since a problem is often inside an asteroid.
    pub fn draw_problems(&self, gl: &Gl, frame: &Frame, shown: &Shown) {
        if !shown.problems.is_empty() {
            self.use_marks(gl, frame);
            on_top(gl, &shown.problem_marks);
        }
    }

    fn use_marks(&self, gl: &Gl, frame: &Frame) {
        let program = self.mark.program();
        unsafe { gl.use_program(Some(program.raw)) };
        program.set("viewProjectionMatrix", view_projection(frame));
        program.set("aspect", frame.aspect());
    }
}

fn on_top(gl: &Gl, mesh: &Mesh) {
    unsafe { gl.disable(glow::DEPTH_TEST) };
    blend(gl, mesh);
    unsafe { gl.enable(glow::DEPTH_TEST) };
}

/// Draws both sides of `mesh` over the picture, with premultiplied alpha.
fn blend(gl: &Gl, mesh: &Mesh) {
    unsafe {
        gl.enable(glow::BLEND);
        gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        gl.disable(glow::CULL_FACE);
        gl.depth_mask(false);
        gl.bind_vertex_array(Some(mesh.vertex_array));
        gl.draw_elements(glow::TRIANGLES, mesh.index_count, glow::UNSIGNED_INT, 0);
        gl.depth_mask(true);
        gl.enable(glow::CULL_FACE);
        gl.disable(glow::BLEND);
    }
}
