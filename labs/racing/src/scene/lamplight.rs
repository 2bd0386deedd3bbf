//! A map of the ground from above: the light of all street lamps, and where the road is.

use std::rc::{Rc, Weak};

use common::glm::{Mat4, Vec3, Vec4, vec3, vec4};
use common::glow::{self, HasContext};
use common::{Framebuffer, Gl, Program, set_active_texture};
use harness::{Frame, Result, Setup, Shader};

use super::batch::{Batch, Corner, SQUARE};
use super::buffers::Buffers;
use super::lamps::{self, Lamps};
use crate::track::Track;

const METRES_A_TEXEL: f32 = 0.5;
const MOST_TEXELS: f32 = 2048.0;

pub struct Lamplight {
    map: Framebuffer,
    /// A scale and an offset, from x and z to texture coordinates.
    world_to_map: Vec4,
    shader: Shader,
    /// The program that the map was last drawn with. Saving `spot.glsl` makes another.
    drawn_with: Weak<Program>,
    pools: Buffers,
    road: Buffers,
}

impl Lamplight {
    pub fn new(setup: &Setup, track: &Track, lamps: &Lamps) -> Result<Self> {
        let (gl, area) = (setup.gl, super::ground::area(track));
        let [width, depth] = [area.size().x, area.size().z];
        let size = [width, depth].map(|metres| (metres / METRES_A_TEXEL).min(MOST_TEXELS) as u32);
        let map = Framebuffer::new(gl, size, glow::RGBA16F)?;
        unsafe {
            gl.bind_texture(glow::TEXTURE_2D, Some(map.color.raw));
            for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, filter, glow::LINEAR as _);
            }
        }
        Ok(Self {
            map,
            world_to_map: vec4(1.0 / width, 1.0 / depth, -area.min.x / width, -area.min.z / depth),
            shader: setup.shader("lamplight.vert", "lamplight.frag")?,
            drawn_with: Weak::new(),
            pools: Buffers::new(gl, "pools of light", &pools(lamps))?,
            road: Buffers::new(gl, "road", &road(track))?,
        })
    }

    /// Draws the map, unless it is up to date. `sprite` is the program of `sprite.frag`.
    pub fn refresh(&mut self, gl: &Gl, frame: &Frame, sprite: &Program) {
        let program = self.shader.program();
        if self.drawn_with.as_ptr() == Rc::as_ptr(&program) {
            return;
        }
        self.drawn_with = Rc::downgrade(&program);
        let to_clip = self.world_to_map * 2.0;
        let from_above = Mat4::from_columns(&[
            vec4(to_clip.x, 0.0, 0.0, 0.0),
            Vec4::zeros(),
            vec4(0.0, to_clip.y, 0.0, 0.0),
            vec4(to_clip.z - 1.0, to_clip.w - 1.0, 0.0, 1.0),
        ]);
        self.map.bind();
        unsafe {
            gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0; 4]);
            gl.disable(glow::DEPTH_TEST);
            gl.disable(glow::CULL_FACE);
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE);
        }

        unsafe { gl.use_program(Some(sprite.raw)) };
        sprite.set("viewProjection", from_above);
        sprite.set("isSoft", false);
        self.road.draw();

        unsafe { gl.use_program(Some(program.raw)) };
        program.set("viewProjection", from_above);
        program.set("range", lamps::RANGE);
        self.pools.draw();

        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(frame.target));
            gl.viewport(0, 0, frame.size[0] as i32, frame.size[1] as i32);
        }
    }

    /// Lets `program`, which is in use and includes `fixed.glsl`, read the map.
    pub fn bind(&self, gl: &Gl, program: &Program) {
        set_active_texture(gl, &self.map.color, "lamplight", program, 0);
        program.set("worldToMap", self.world_to_map);
    }
}

/// A square under each lamp, whose corners carry the lamp to `lamplight.vert`.
fn pools(lamps: &Lamps) -> Batch {
    let mut batch = Batch::default();
    for lamp in &lamps.spots {
        let [_, pattern, color] = lamp.packed();
        batch.quad(SQUARE.map(|(x, z)| {
            let corner = lamp.position + vec3(x, 0.0, z) * lamps::RANGE;
            Corner {
                position: Vec3::new(corner.x, 0.0, corner.z),
                normal: lamp.position,
                color,
                pattern,
            }
        }));
    }
    batch
}

/// The road as rectangles, in bands from north to south.
fn road(track: &Track) -> Batch {
    let mut batch = Batch::default();
    let mut bounds: Vec<_> = track.edges.iter().flat_map(|edge| [edge.from.z, edge.to.z]).collect();
    bounds.sort_by(f32::total_cmp);
    bounds.dedup();
    for band in bounds.windows(2) {
        let mut crossings: Vec<_> = track.crossings(band[0]).collect();
        crossings.sort_by(f32::total_cmp);
        for sides in crossings.chunks_exact(2) {
            batch.quad(SQUARE.map(|(x, z)| Corner {
                position: vec3(sides[usize::from(x > 0.0)], 0.0, band[usize::from(z > 0.0)]),
                color: Vec4::w(),
                pattern: Vec4::w(),
                ..Corner::default()
            }));
        }
    }
    batch
}
