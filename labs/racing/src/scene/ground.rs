//! The ground: square tiles, each cut as finely as the level of detail says.

use common::glm::{Vec3, vec3};
use common::glow::{self, HasContext};
use common::{Gl, Image, Program, Result, Texture, TextureKind, set_active_texture};
use harness::Random;

use super::batch::{Batch, Corner};
use super::buffers::Buffers;
use super::viewpoint::Viewpoint;
use crate::Aabb;
use crate::track::Track;

const TILE: f32 = 32.0;
/// The choices of the control `detail`. Each halves the side of a square.
pub const LEVELS: usize = 6;
/// The least ground that there is round the circuit.
pub const MARGIN: f32 = 90.0;

pub struct Ground {
    area: Aabb,
    tiles: Vec<Buffers>,
    grain: Texture,
}

/// The ground under and round `track`, in whole tiles.
pub fn area(track: &Track) -> Aabb {
    let Aabb { min, max } = track.area().grown(MARGIN);
    Aabb { min: (min / TILE).map(f32::floor) * TILE, max: (max / TILE).map(f32::ceil) * TILE }
}

impl Ground {
    pub fn new(gl: &Gl, track: &Track) -> Result<Self> {
        let tile = |level: usize| {
            let mut batch = Batch::default();
            batch.sheet([1_u32 << level; 2], &|u, v| Corner {
                position: vec3(u - 0.5, 0.0, 0.5 - v) * TILE,
                normal: Vec3::y(),
                ..Corner::default()
            });
            Buffers::new(gl, "ground", &batch)
        };
        let grain = Texture::from_image(gl, "grain", &grain(), TextureKind::Data)?;
        let filter = glow::LINEAR_MIPMAP_NEAREST as _;
        unsafe { gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, filter) };
        Ok(Self { area: area(track), tiles: (0..LEVELS).map(tile).collect::<Result<_>>()?, grain })
    }

    /// Draws the tiles that are in sight with `program`, which is in use.
    pub fn draw(&self, gl: &Gl, program: &Program, viewpoint: &Viewpoint, level: usize) {
        set_active_texture(gl, &self.grain, "grain", program, 1);
        let [columns, rows] =
            [self.area.size().x, self.area.size().z].map(|side| (side / TILE) as u32);
        let first = vec3(self.area.min.x + TILE / 2.0, 0.0, self.area.min.z + TILE / 2.0);
        for tile in 0..columns * rows {
            let centre = first + vec3((tile % columns) as f32, 0.0, (tile / columns) as f32) * TILE;
            if viewpoint.sees(centre, 0.71 * TILE) {
                program.set("shift", centre);
                self.tiles[level.min(LEVELS - 1)].draw();
            }
        }
    }
}

/// Grit and stains about a middle grey, in a picture that repeats without a seam.
fn grain() -> Image {
    const SIDE: usize = 512;
    let mut random = Random::new(0, "grain");
    // From one texel up: each round doubles the side, smoothly, and adds finer noise.
    let (mut side, mut greys) = (1, vec![128.0_f32]);
    for roughness in [0.0, 9.0, 12.0, 11.0, 9.0, 8.0, 8.0, 10.0, 20.0] {
        let doubled = (0..4 * side * side).map(|index| {
            let beside = |at: usize| [at / 2, (at / 2 + side + at % 2 * 2 - 1) % side];
            let ([x, x2], [y, y2]) = (beside(index % (2 * side)), beside(index / (2 * side)));
            let row = |y: usize| 0.75 * greys[y * side + x] + 0.25 * greys[y * side + x2];
            0.75 * row(y) + 0.25 * row(y2) + random.between(-roughness, roughness)
        });
        (side, greys) = (2 * side, doubled.collect());
    }
    Image { size: [SIDE as u32; 2], rgba: greys.iter().flat_map(|&grey| [grey as u8; 4]).collect() }
}
