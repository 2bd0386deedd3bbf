//! The sea: a disc that follows the camera and reaches the horizon.

use std::f32::consts::TAU;

use common::glm::{Vec2, vec3};
use common::glow::{self, HasContext};
use common::{Framebuffer, Gl, Mesh, MeshData, Texture, Vertex, set_active_texture};
use harness::{Frame, Result, Setup, Shader};

use super::pass::Pass;
use super::pictures::Pictures;
use super::textures;

/// Rings keep the triangles near the eye small, where one huge one would lose precision.
const RADII: [f32; 7] = [0.0, 20.0, 100.0, 500.0, 2500.0, 12_000.0, 60_000.0];
const SECTORS: u32 = 8;

pub struct Water {
    shader: Shader,
    disc: Mesh,
    waves: Texture,
    reflection: Option<Framebuffer>,
}

impl Water {
    pub fn load(setup: &Setup, pictures: &Pictures) -> Result<Self> {
        Ok(Self {
            shader: setup.shader("water.vert", "water.frag")?,
            disc: Mesh::upload(setup.gl, "water", &disc())?,
            waves: textures::mipmapped(setup.gl, "water", &pictures.take("water.jpg")?)?,
            reflection: None,
        })
    }

    /// Sends drawing to the reflection, and gives its size. The waves blur it anyway, so it has a
    /// quarter of the frame's pixels.
    pub fn bind_reflection(&mut self, gl: &Gl, frame: &Frame) -> Option<[u32; 2]> {
        let size = frame.size.map(|pixels| pixels.div_ceil(2));
        if self.reflection.as_ref().is_none_or(|reflection| reflection.size != size) {
            let made = Framebuffer::new(gl, size, glow::RGBA8);
            self.reflection = made.inspect_err(|e| common::warnings::warn(&e.to_string())).ok();
            textures::filter_linearly(gl);
        }
        self.reflection.as_ref()?.bind();
        Some(size)
    }

    pub fn draw(&self, gl: &Gl, pass: &Pass) {
        let Some(reflection) = &self.reflection else { return };
        let program = pass.begin(gl, &self.shader);
        set_active_texture(gl, &self.waves, "waterMap", &program, 0);
        set_active_texture(gl, &reflection.color, "reflectionMap", &program, 1);
        program.set("pixelSize", Vec2::from(pass.size.map(|n| 1.0 / n as f32)));
        program.set("zoom", pass.projection[(1, 1)]);
        unsafe {
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            gl.bind_vertex_array(Some(self.disc.vertex_array));
            gl.draw_elements(glow::TRIANGLES, self.disc.index_count, glow::UNSIGNED_INT, 0);
            gl.disable(glow::BLEND);
            // The next frame draws to this texture, which no sampler should hold meanwhile.
            gl.bind_texture(glow::TEXTURE_2D, None);
        }
    }
}

fn disc() -> MeshData {
    let mut disc = MeshData::default();
    for (ring, radius) in (0..).zip(RADII) {
        for sector in 0..SECTORS {
            let (sin, cos) = (sector as f32 / SECTORS as f32 * TAU).sin_cos();
            let position = vec3(cos, 0.0, sin) * radius;
            disc.vertices.push(Vertex { position, ..Vertex::default() });
            if ring > 0 {
                let [a, b] = [sector, (sector + 1) % SECTORS].map(|at| ring * SECTORS + at);
                disc.indices.extend([a, a - SECTORS, b, b, a - SECTORS, b - SECTORS]);
            }
        }
    }
    disc
}
