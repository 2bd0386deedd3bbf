//! A truck, which shows how large everything else is.

use common::glm::{self, Mat3, Mat4, Vec2, Vec3, vec2, vec3};
use common::glow::{self, HasContext};
use common::{FlyCamera, Gl, Image, Mesh, Texture, load_obj, set_active_texture};
use harness::{Result, Setup, Shader};

use super::pass::Pass;
use super::{pictures, textures};
use crate::{Heightmap, survey};

/// Where it would like to stand, as a share of the map's extent: behind the island's beach.
const FAVOURITE: Vec2 = Vec2::new(0.56, 0.665);
/// The way that it faces, and where its wheels are: ahead of its middle, and to its side.
const HEADING: Vec2 = Vec2::new(-0.28, 0.96);
const WHEEL: Vec2 = Vec2::new(1.45, 0.85);

pub struct Truck {
    shader: Shader,
    mesh: Mesh,
    palette: Texture,
    model_matrix: Mat4,
}

impl Truck {
    pub fn load(setup: &Setup, map: &Heightmap) -> Result<Self> {
        let gl = setup.gl;
        Ok(Self {
            shader: setup.shader("truck.vert", "truck.frag")?,
            mesh: Mesh::upload(gl, "truck", &load_obj("models/terrain/truck.obj")?.merged())?,
            palette: textures::plain(gl, "truck", &Image::load(&pictures::stock("truck.png"))?)?,
            model_matrix: standing_at(map, parking_place(map)),
        })
    }

    /// A camera a few steps from the truck.
    pub fn close_view(&self) -> FlyCamera {
        let at = glm::column(&self.model_matrix, 3).xyz();
        FlyCamera::looking_at(at + vec3(-10.0, 3.2, 3.0), at + vec3(0.0, 2.2, -1.2), 0.9)
    }

    pub fn draw(&self, gl: &Gl, pass: &Pass) {
        self.draw_as(gl, pass, self.model_matrix, false);
    }

    /// The truck again, pressed flat along the sun's rays onto the plane that it stands on.
    pub fn draw_shadow(&self, gl: &Gl, pass: &Pass) {
        const LIFT: f32 = 0.06;
        let to_sun = glm::mat4_to_mat3(&self.model_matrix).transpose() * survey::to_sun();
        let slant = -to_sun / to_sun.y.max(0.2);
        let flatten = Mat3::from_columns(&[Vec3::x(), vec3(slant.x, 0.0, slant.z), Vec3::z()]);
        let flatten = glm::translation(&(Vec3::y() * LIFT)) * glm::mat3_to_mat4(&flatten);
        unsafe {
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ZERO, glow::SRC_COLOR);
            // The stencil lets each pixel be darkened once, however many triangles cover it.
            gl.enable(glow::STENCIL_TEST);
            gl.stencil_func(glow::EQUAL, 0, !0);
            gl.stencil_op(glow::KEEP, glow::KEEP, glow::INCR);
        }
        self.draw_as(gl, pass, self.model_matrix * flatten, true);
        unsafe {
            gl.disable(glow::STENCIL_TEST);
            gl.disable(glow::BLEND);
        }
    }

    fn draw_as(&self, gl: &Gl, pass: &Pass, model_matrix: Mat4, is_shadow: bool) {
        let program = pass.begin(gl, &self.shader);
        program.set("modelMatrix", model_matrix);
        program.set("isShadow", is_shadow);
        set_active_texture(gl, &self.palette, "paletteMap", &program, 0);
        unsafe {
            gl.bind_vertex_array(Some(self.mesh.vertex_array));
            gl.draw_elements(glow::TRIANGLES, self.mesh.index_count, glow::UNSIGNED_INT, 0);
        }
    }
}

/// The points on the ground under the wheels: front right, front left, back right, back left.
fn wheels(map: &Heightmap, at: Vec2) -> [Vec3; 4] {
    [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|[ahead, right]| {
        let wheel = at + HEADING * WHEEL.x * ahead + vec2(-HEADING.y, HEADING.x) * WHEEL.y * right;
        vec3(wheel.x, map.ground(wheel), wheel.y)
    })
}

/// Dry, level ground, as near to [`FAVOURITE`] as may be.
fn parking_place(map: &Heightmap) -> Vec2 {
    const TRIES: usize = 80;
    let cost = |share: Vec2| {
        let at = share.component_mul(&map.extent());
        let height = map.ground(at);
        let uneven: f32 = wheels(map, at).iter().map(|wheel| (wheel.y - height).abs()).sum();
        uneven + 10.0 * (1.5 - height).max(0.0) + 20.0 * (share - FAVOURITE).norm()
    };
    let shares = (0..TRIES * TRIES)
        .map(|i| vec2((i % TRIES) as f32, (i / TRIES) as f32).add_scalar(0.5) / TRIES as f32);
    let best = shares.map(|share| (cost(share), share)).min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(FAVOURITE, |(_, share)| share).component_mul(&map.extent())
}

fn standing_at(map: &Heightmap, at: Vec2) -> Mat4 {
    let [a, b, c, d] = wheels(map, at);
    let ahead = (a + b - c - d).normalize();
    let up = (a + c - b - d).cross(&ahead).normalize();
    let turn = Mat3::from_columns(&[ahead, up, ahead.cross(&up)]);
    glm::translation(&((a + b + c + d) / 4.0)) * glm::mat3_to_mat4(&turn)
}
