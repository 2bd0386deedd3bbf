//! Cutting a polygon, convex or not, into triangles.

use nalgebra_glm::{Vec2, Vec3, vec2};

/// Clipping ears takes time with the square of the number of corners.
pub const MAX_CORNERS: usize = 20_000;

/// Gives `emit` the `count` − 2 triangles of a polygon, which turn the same way as it does.
pub fn triangulate(count: usize, point: impl Fn(usize) -> Vec3, mut emit: impl FnMut([usize; 3])) {
    let from_first = |corner| point(corner) - point(0);
    let fan = || (2..count).map(|corner| from_first(corner - 1).cross(&from_first(corner)));
    let normal: Vec3 = if count > 3 { fan().sum() } else { Vec3::zeros() };
    if count <= 3 || fan().all(|slice| slice.dot(&normal) >= 0.0) {
        return (2..count).for_each(|corner| emit([0, corner - 1, corner]));
    }
    // Seen along the axis nearest to the normal, the polygon runs counter-clockwise.
    let axis = normal.iamax();
    let flatten = |p: Vec3| vec2(p[(axis + 1) % 3] * normal[axis].signum(), p[(axis + 2) % 3]);
    let points: Vec<_> = (0..count).map(|corner| flatten(from_first(corner))).collect();
    clip_ears(&points, &mut emit);
}

fn clip_ears(points: &[Vec2], emit: &mut dyn FnMut([usize; 3])) {
    let turn = |a: Vec2, b: Vec2, c: Vec2| (b - a).perp(&(c - a));
    let mut left: Vec<usize> = (0..points.len()).collect();
    let (mut at, mut misses, mut is_tangled) = (0, 0, false);
    while left.len() >= 3 {
        let ear = [0, 1, 2].map(|step| left[(at + step) % left.len()]);
        let [a, b, c] = ear.map(|corner| points[corner]);
        // An outline with a hole visits two points twice, and those block nothing.
        let blocks = |p: Vec2| {
            let is_inside = turn(c, a, p) >= 0.0 && turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0;
            is_inside && ![a, b, c].contains(&p)
        };
        // An outline that crosses itself may have no ear at all.
        is_tangled |= misses == left.len();
        if is_tangled || turn(a, b, c) > 0.0 && !left.iter().any(|&other| blocks(points[other])) {
            emit(ear);
            let tip = (at + 1) % left.len();
            left.remove(tip);
            // Only the tip's neighbours can have become ears, and a long ribbon has no others.
            (at, misses) = ((tip + left.len() - 2) % left.len(), 0);
        } else {
            (at, misses) = ((at + 1) % left.len(), misses + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_winding_ribbon_is_covered_once() {
        let on_spiral = |outwards: f32| {
            move |i: usize| {
                let (radius, angle) = (outwards + 0.01 * i as f32, 0.02 * i as f32);
                Vec3::new(angle.cos(), angle.sin(), 0.0) * radius
            }
        };
        let outline: Vec<_> =
            (0..500).map(on_spiral(2.5)).chain((0..500).rev().map(on_spiral(1.0))).collect();
        let mut areas = Vec::new();
        let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(&(c - a)).z;
        triangulate(1000, |i| outline[i], |corners| areas.push(area(corners.map(|i| outline[i]))));
        assert!(areas.len() == 998 && areas.iter().all(|&area| area >= 0.0));
    }

    #[test]
    fn the_triangles_of_a_star_cover_it_once() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (count, way) = (random.usize(4..40), if random.bool() { 1.0 } else { -1.0 });
            let spike = |i| {
                let angle = way * std::f32::consts::TAU * i as f32 / count as f32;
                Vec3::new(angle.cos(), 0.0, angle.sin()) * (0.1 + random.f32())
            };
            let star: Vec<_> = (0..count).map(spike).collect();
            let area: f32 = (0..count).map(|i| star[i].cross(&star[(i + 1) % count]).y).sum();
            let mut areas = Vec::new();
            triangulate(
                count,
                |i| star[i],
                |[a, b, c]| areas.push((star[b] - star[a]).cross(&(star[c] - star[a])).y / area),
            );
            assert_eq!(areas.len(), count - 2);
            assert!(areas.iter().all(|&share| share > -1e-5), "seed {seed}");
            assert!((areas.iter().sum::<f32>() - 1.0).abs() < 1e-4, "seed {seed}");
        }
    }
}
