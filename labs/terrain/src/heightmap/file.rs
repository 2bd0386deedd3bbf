//! Reading heights from a picture, and choosing how large its land is.

use std::path::Path;

use common::glm::vec2;
use common::{Error, Result};
use image::DynamicImage;

use super::{Heightmap, MAX_SIDE, SEA_FLOOR};

/// The side of the stock island's map, and the height of its summit, in metres.
const STOCK_SIDE: f32 = 512.0;
const STOCK_SUMMIT: f32 = 88.0;
/// Any other map has land up to its corners, so it is made small enough to fit where the island is.
const OTHER_DIAGONAL: f32 = 470.0;
const OTHER_HEIGHTS: [f32; 2] = [-10.0, 30.0];
/// A picture does not say how high its land is. One of a whole mountain range would be a bed of
/// needles at the height that suits a single hill, so it is flattened to this ruggedness.
const OTHER_RUGGEDNESS: f32 = 0.45;

impl Heightmap {
    /// The island that comes with the lab.
    pub fn stock(path: &Path) -> Result<Self> {
        let (size, levels) = read(path)?;
        Ok(Self::new(size, STOCK_SIDE / (size[0] - 1) as f32, levels, [SEA_FLOOR, STOCK_SUMMIT]))
    }

    /// Any picture as a map, seen from above with north up. The lighter a pixel, the higher it is.
    pub fn load(path: &Path) -> Result<Self> {
        let (size, levels) = read(path)?;
        let diagonal_cells = ((size[0] - 1) as f32).hypot((size[1] - 1) as f32);
        let mut map = Self::new(size, OTHER_DIAGONAL / diagonal_cells, levels, OTHER_HEIGHTS);
        let scale = (OTHER_RUGGEDNESS / map.ruggedness()).clamp(0.25, 1.0);
        map.metres_at_zero *= scale;
        map.metres_a_level *= scale;
        Ok(map)
    }

    /// How far the ground typically is from the straight line between its points a few metres to
    /// either side, in metres. A larger picture of the same land gives the same.
    fn ruggedness(&self) -> f32 {
        const PLACES: usize = 64;
        let step = vec2(2.0, 2.0);
        let squared_bump = |i: usize| {
            let share = vec2(i % PLACES, i / PLACES).map(|n| (n as f32 + 0.5) / PLACES as f32);
            let at = share.component_mul(&self.extent());
            (self.ground(at) - (self.ground(at - step) + self.ground(at + step)) / 2.0).powi(2)
        };
        (0..PLACES * PLACES).map(squared_bump).sum::<f32>().sqrt() / PLACES as f32
    }
}

/// The size of a picture and how light each pixel is. Transparency is ignored.
fn read(path: &Path) -> Result<([usize; 2], Vec<u16>)> {
    let picture = common::texture::decode(path, MAX_SIDE)?;
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    if width.min(height) < 2 {
        let reason = format!("a heightmap needs at least 2x2 pixels, and this is {width}x{height}");
        return Err(Error::bad_file(path, reason));
    }
    let channels = usize::from(picture.color().channel_count());
    let colors = if picture.color().has_color() { 3 } else { 1 };
    let levels = match picture {
        DynamicImage::ImageLuma16(grey) => grey.into_raw(),
        picture => match picture.as_flat_samples_u16() {
            Some(deep) => (deep.samples.chunks_exact(channels))
                .map(|pixel| pixel[..colors].iter().map(|&value| u32::from(value)).sum::<u32>())
                .map(|sum| (sum / colors as u32) as u16)
                .collect(),
            None => (picture.as_bytes().chunks_exact(channels))
                .map(|pixel| pixel[..colors].iter().map(|&value| u16::from(value)).sum::<u16>())
                // Spread over all sixteen bits, which leaves room for resampling.
                .map(|sum| sum * (257 / colors as u16))
                .collect(),
        },
    };
    Ok(([width, height], levels))
}
