//! The draw calls of a frame: their order, and the state that each one sets.

use common::glow::{self, HasContext};
use common::{Gl, Program};
use formats::{AlphaMode, Material};

use super::primitive::GpuPrimitive;
use crate::camera::Eye;
use crate::exhibit::{Exhibit, Place};

/// One primitive at one node.
pub struct Item<'a> {
    pub exhibit: &'a Exhibit,
    pub primitive: &'a GpuPrimitive,
    pub material: &'a Material,
    place: &'a Place,
}

/// All that a frame draws, by the pass that draws it.
#[derive(Default)]
pub struct Passes<'a> {
    /// Solid, from near to far, so that hidden pixels are not shaded.
    pub textured: Vec<Item<'a>>,
    /// The same, with materials of factors alone.
    pub plain: Vec<Item<'a>>,
    /// Glass and what is blended, from far to near, so that each shows those behind it.
    pub clear: Vec<Item<'a>>,
}

impl<'a> Passes<'a> {
    pub fn sort(exhibits: &'a [Exhibit], eye: &Eye) -> Self {
        let (mut items, ahead) = (Vec::new(), -eye.view.row(2).transpose().xyz());
        for exhibit in exhibits {
            for (node, place) in exhibit.model.nodes.iter().zip(&exhibit.places) {
                for primitive in exhibit.gpu.primitives(node) {
                    let Some(material) = exhibit.model.parts.get(primitive.part) else { continue };
                    let centre_world = (place.world * primitive.centre.push(1.0)).xyz();
                    let item = Item { exhibit, primitive, material, place };
                    items.push((centre_world.dot(&ahead), item));
                }
            }
        }
        items.sort_by(|(a, _), (b, _)| a.total_cmp(b));

        let mut passes = Self::default();
        for (_, item) in items {
            let Material { maps, specular_glossiness, alpha_mode, .. } = item.material;
            let is_plain = maps.is_empty() && specular_glossiness.is_none();
            match alpha_mode {
                _ if item.is_glass() || item.is_blended() => passes.clear.push(item),
                AlphaMode::Opaque if is_plain => passes.plain.push(item),
                _ => passes.textured.push(item),
            }
        }
        passes.clear.reverse();
        passes
    }
}

impl Item<'_> {
    pub fn is_glass(&self) -> bool {
        self.material.transmission > 0.0
    }

    pub fn is_blended(&self) -> bool {
        self.material.alpha_mode == AlphaMode::Blend
    }

    /// Sets the uniforms that depend on the node and the primitive, and which side is the front.
    pub fn set_place(&self, gl: &Gl, program: &Program) {
        let Place { world, normals, is_mirrored } = *self.place;
        program.set("worldMatrix", world);
        program.set("normalMatrix", normals);
        program.set("mirroring", if is_mirrored { -1.0 } else { 1.0 });
        // Points and lines may come without normals, and are then not lit.
        program.set("isUnlit", self.material.unlit || !self.primitive.has_normals);
        // A mirror turns counter-clockwise into clockwise.
        unsafe { gl.front_face(if is_mirrored { glow::CW } else { glow::CCW }) };
    }

    /// The side to cull, if any, for each time that it has to be drawn.
    pub fn culled_sides(&self) -> &'static [Option<u32>] {
        match (self.material.double_sided, self.is_blended()) {
            (false, _) => &[Some(glow::BACK)],
            (true, false) => &[None],
            (true, true) => &[Some(glow::FRONT), Some(glow::BACK)], // The far side first.
        }
    }
}
