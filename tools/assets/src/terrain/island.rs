//! The island's heights: a coast, and behind it hills that rivers have carved.

use fastrand::Rng;
use image::{ImageBuffer, Luma};
use nalgebra_glm::{Vec2, vec2};

use super::colours;
use super::erosion::Land;
use super::field::Field;
use crate::asset::{Asset, png};
use crate::math::{bell, mix, ramp};
use crate::noise::Noise;

/// The side of the map in metres, and the heights that its black and its white stand for. The lab
/// has the same three numbers, in its `heightmap` module.
pub const EXTENT: f32 = 512.0;
const SEA_FLOOR: f32 = -16.0;
const SUMMIT: f32 = 88.0;
/// In metres. From where the lab starts, this is less than the two pixels of error that it allows.
const SHARPEST: f32 = 0.45;

/// The island is the union of these discs: x, z and radius.
const LOBES: [[f32; 3]; 8] = [
    [-25.0, -40.0, 150.0],
    [90.0, -30.0, 105.0],
    [-125.0, 30.0, 82.0],
    [150.0, 65.0, 52.0],
    [-20.0, 30.0, 84.0],
    [-140.0, 120.0, 40.0],
    [160.0, 160.0, 17.0],
    [-100.0, 186.0, 10.0],
];

/// The side of each grid that is eroded, its rounds, and their length.
const STAGES: [(usize, u32, f32); 5] =
    [(65, 200, 0.8), (129, 40, 0.5), (257, 24, 0.16), (513, 20, 0.07), (1025, 12, 0.03)];

/// Makes the heightmap and the colour map.
pub fn build() -> Asset {
    let (noise, mut rng) = (Noise::new(21), Rng::with_seed(4));
    let mut hills = Field::new(33, |_, _| rng.f32() * 4.0);
    let mut drained = hills.clone();
    // Each finer grid gets less time, and so cuts smaller gullies into the flanks of the last.
    for (side, rounds, time) in STAGES {
        let over = |value: &dyn Fn(Vec2) -> f32| Field::new(side, |x, y| value(place(side, x, y)));
        let uplift = over(&|at| uplift(&noise, at));
        let heights = Field::new(side, |x, y| {
            let rough = 1.0 + (rng.f32() - 0.5) * 14.0 / side as f32;
            let rises = f32::from(uplift[[x, y]] > 0.0);
            hills.between(x as f32 / 2.0, y as f32 / 2.0) * rough * rises
        });
        let steepest = over(&|at| 1.3 + 0.9 * noise.fractal(at.push(300.0) / 16.0, 3));
        let mut land = Land { heights, uplift, steepest, cell: EXTENT / (side - 1) as f32 };
        drained = land.erode(&mut rng, rounds, time);
        hills = land.heights;
    }

    // Soil creeps, so the low ground is smooth, and only the heights keep their edges.
    let (sharp, soft) = (hills.blurred(2), hills.blurred(6));
    let mut heights = Field::new(hills.side, |x, y| {
        let hill = mix(soft[[x, y]], sharp[[x, y]], ramp(1.0, 9.0, soft[[x, y]]));
        let at = place(hills.side, x, y);
        let crags = noise.ridges((at / 11.0).push(hill / 6.0), 4) - 0.5;
        shore(&noise, at) + hill + 1.3 * crags * ramp(3.0, 35.0, hill) + outcrop(&noise, at)
    });
    let highest = heights.values.iter().copied().fold(0.0, f32::max);
    heights.values.iter_mut().for_each(|h| *h *= if *h > 0.0 { SUMMIT / highest } else { 1.0 });

    // Every second sample is kept. More would cost triangles that a software driver is slow to draw.
    let mut kept = Field::new(heights.side.div_ceil(2), |x, y| heights[[2 * x, 2 * y]]);
    blunt(&mut kept);
    let picture = ImageBuffer::from_fn(kept.side as u32, kept.side as u32, |x, y| {
        let share = (kept[[x as usize, y as usize]] - SEA_FLOOR) / (SUMMIT - SEA_FLOOR);
        Luma([(share * 65535.0).round() as u16])
    });
    let heightmap = png(picture.into()).expect("the picture is small, and goes to memory");
    Asset::Files(vec![
        ("textures/terrain/heights.png".into(), heightmap),
        colours::paint(&heights, &drained, &|at| inland(&noise, at)),
    ])
}

/// Brings every sample to within [`SHARPEST`] of the mesh that has only every second one. A chunk's
/// error is that of its worst sample, so a few knife edges would keep all the hills at full detail.
fn blunt(heights: &mut Field) {
    const ROUNDS: usize = 60;
    let side = heights.side;
    for i in (0..ROUNDS).flat_map(|_| 0..side * side) {
        // The coarse mesh's edge over this sample. Across a cell it runs from south-west to north-east.
        let (x, y) = (i % side, i / side);
        let (from, to) = ([x - x % 2, y + y % 2], [x + x % 2, y - y % 2]);
        let off = heights[[x, y]] - (heights[from] + heights[to]) / 2.0;
        // Shared out so that the three move as little as they can.
        let third = (off - off.clamp(-SHARPEST, SHARPEST)) / 3.0;
        heights[[x, y]] -= 2.0 * third;
        heights[from] += third;
        heights[to] += third;
    }
}

/// Where a sample lies, in metres from the middle.
pub fn place(side: usize, x: usize, y: usize) -> Vec2 {
    (vec2(x as f32, y as f32) / (side - 1) as f32).add_scalar(-0.5) * EXTENT
}

/// About how far inland `at` is, in metres; negative at sea.
fn inland(noise: &Noise, at: Vec2) -> f32 {
    const BLEND: f32 = 9.0;
    let inside = |[x, z, radius]: [f32; 3]| ((radius - (at - vec2(x, z)).norm()) / BLEND).exp();
    let discs = LOBES.into_iter().map(inside).sum::<f32>().ln() * BLEND;
    let ragged = mix(3.0, 9.0, rocky(at)) * noise.fractal(at.push(90.0) / 24.0, 3);
    discs
        + 17.0 * noise.at(at.push(0.0) / 75.0)
        + 13.0 * rocky(at) * noise.at(at.push(400.0) / 38.0)
        + ragged
}

/// 1 where the hills fall straight into the sea, and 0 in the bay, where they leave a beach.
fn rocky(at: Vec2) -> f32 {
    1.0 - bell((at - vec2(25.0, 110.0)).norm(), 115.0).max(bell((at.x + 200.0).hypot(at.y), 70.0))
}

fn uplift(noise: &Noise, at: Vec2) -> f32 {
    let beyond_beach = inland(noise, at) - mix(36.0, -3.0, rocky(at));
    let peak = |x, z, width| bell((at - vec2(x, z)).norm(), width);
    let massif = 0.7
        + 2.7 * peak(-45.0, -50.0, 62.0)
        + 1.7 * peak(85.0, -35.0, 46.0)
        + 1.1 * peak(-130.0, 45.0, 40.0)
        + 0.9 * peak(155.0, 70.0, 26.0)
        + 0.7 * peak(160.0, 160.0, 22.0)
        + 0.4 * peak(-100.0, 186.0, 16.0);
    let in_map = ramp(250.0, 240.0, at.abs().max());
    4.2 * massif * ramp(0.0, mix(45.0, 9.0, rocky(at)), beyond_beach) * in_map
}

/// Rocks that stand out of the ground along the coast, and out of the shallows.
fn outcrop(noise: &Noise, at: Vec2) -> f32 {
    let inland = inland(noise, at);
    let by_the_coast = bell(inland + 4.0, 12.0) * rocky(at);
    let lump = noise.fractal(at.push(700.0) / 13.0, 3) - 1.0 + 0.9 * by_the_coast;
    1.3 * ramp(0.0, 0.12, lump) + 2.0 * lump.max(0.0)
}

/// The height of the sea bed, the beach and the plain behind it.
fn shore(noise: &Noise, at: Vec2) -> f32 {
    let inland = inland(noise, at);
    if inland > 0.0 {
        let dunes = 0.35 * noise.fractal(at.push(50.0) / 14.0, 3) * ramp(8.0, 30.0, inland);
        return 3.6 * (1.0 - (-inland / 36.0).exp()) + dunes;
    }
    let shelf = mix(0.075, 0.14, rocky(at).max(ramp(150.0, 230.0, at.norm()))) * -inland;
    let depth = (shelf + 9.0 * ramp(5.0, 12.0, shelf)).min(-SEA_FLOOR);
    mix(SEA_FLOOR, -depth, ramp(255.0, 235.0, at.abs().max()))
}
