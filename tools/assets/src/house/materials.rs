//! The house's materials. Between them they use every step of the lab.

use formats::Encoding::{self, Etc1s, Uastc};
use serde_json::{Value, json};

use super::gltf::{Gltf, plain};
use super::textures::{self, Layer, Surface};
use crate::math::rgb;

/// The index of each material.
pub struct Materials {
    pub stone: usize,
    pub roof: usize,
    pub timber: usize,
    pub shutters: usize,
    pub fence: usize,
    pub lawn: usize,
    pub glass: usize,
    pub brass: usize,
    pub iron: usize,
    pub glow: usize,
    pub smoke: usize,
    /// White, for what has vertex colours.
    pub painted: usize,
}

/// Adds the materials to `gltf`, and their textures to `files`.
pub fn add(gltf: &mut Gltf, files: &mut Vec<(String, Vec<u8>)>) -> Materials {
    let mut texture = |name: &str, surface: Surface, layer, encoding: Encoding, metres: f64| {
        let uri = format!("{name}.ktx2");
        let source = gltf.add("images", json!({ "uri": uri, "mimeType": "image/ktx2" }));
        files.push((uri, textures::bake(surface, layer, encoding)));
        let texture = json!({ "extensions": { "KHR_texture_basisu": { "source": source } } });
        let scale = json!({ "KHR_texture_transform": { "scale": [1.0 / metres, 1.0 / metres] } });
        json!({ "index": gltf.add("textures", texture), "extensions": scale })
    };
    let mut relief = |name: &str, surface, metres| {
        let stem = name.to_lowercase();
        let finish = texture(&format!("{stem}-finish"), surface, Layer::Finish, Etc1s, metres);
        json!({
            "name": name,
            "pbrMetallicRoughness": {
                "baseColorTexture": texture(&stem, surface, Layer::Colour, Uastc, metres),
                "metallicRoughnessTexture": finish,
            },
            "normalTexture": texture(&format!("{stem}-normals"), surface, Layer::Normals, Uastc, metres),
            "occlusionTexture": finish,
        })
    };
    let (stone, roof) =
        (relief("Stone", textures::stone, 1.25), relief("Roof", textures::tiles, 1.25));

    let textured = |mut material: Value, texture: &Value| {
        material["pbrMetallicRoughness"]["baseColorTexture"] = texture.clone();
        material
    };
    let planks = texture("planks", textures::planks, Layer::Colour, Etc1s, 1.0);
    let grooves = texture("planks-normals", textures::planks, Layer::Normals, Uastc, 1.0);
    let [timber, shutters] =
        [("Timber", 0x7d5436, 0.7), ("Shutters", 0x2f8c94, 0.4)].map(|(name, hex, roughness)| {
            with(
                textured(plain(name, rgb(hex), 0.0, roughness), &planks),
                json!({ "normalTexture": grooves }),
            )
        });
    let white = |name, roughness| plain(name, rgb(0xffffff), 0.0, roughness);
    let pickets = texture("fence", textures::pickets, Layer::Colour, Uastc, 1.0);
    let fence = with(
        textured(white("Fence", 0.6), &pickets),
        json!({ "alphaMode": "MASK", "doubleSided": true }),
    );
    let shade = texture("lawn-shade", textures::lawn_shade, Layer::Finish, Uastc, 1.0);
    let lawn = with(
        textured(white("Lawn", 1.0), &texture("lawn", textures::grass, Layer::Colour, Etc1s, 2.5)),
        json!({ "occlusionTexture": { "index": shade["index"], "texCoord": 1 } }),
    );
    let clear =
        json!({ "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 } } });
    let glowing = json!({
        "emissiveFactor": [1, 0.62, 0.25],
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 6 } },
    });
    let mut smoke = with(white("Smoke", 1.0), json!({ "alphaMode": "BLEND" }));
    smoke["pbrMetallicRoughness"]["baseColorFactor"][3] = 0.4.into();

    // Repeating would bring the foot of the pickets round to their top, as a line of specks.
    let clamped = gltf.add("samplers", json!({ "wrapT": common::glow::CLAMP_TO_EDGE }));
    let index = pickets["index"].as_u64().expect("`texture` gives an index") as usize;
    gltf.json["textures"][index]["sampler"] = clamped.into();

    let mut add = |material| gltf.add("materials", material);
    Materials {
        stone: add(stone),
        roof: add(roof),
        timber: add(timber),
        shutters: add(shutters),
        fence: add(fence),
        lawn: add(lawn),
        glass: add(with(plain("Glass", rgb(0xf2fbff), 0.0, 0.05), clear)),
        brass: add(plain("Brass", rgb(0xf5cf85), 1.0, 0.22)),
        iron: add(plain("Iron", rgb(0x555a66), 1.0, 0.4)),
        glow: add(with(white("Lamplight", 0.5), glowing)),
        smoke: add(smoke),
        painted: add(white("Painted", 0.85)),
    }
}

/// `material` with the members of `more`.
fn with(mut material: Value, more: Value) -> Value {
    for (key, value) in more.as_object().into_iter().flatten() {
        material[key] = value.clone();
    }
    material
}
