//! The files that the models lab is measured on.

use std::f32::consts::TAU;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use picture::{Effort, Picture};
use serde_json::{Value, json};

/// The corpus's two bottles with their PNGs of 2048², packed into one file.
pub fn textured_glb(corpus: &Path, folder: &Path) -> PathBuf {
    let source = corpus.join("SpecGlossVsMetalRough/glTF");
    let read = |name: &str| std::fs::read(source.join(name)).unwrap();
    let mut json: Value = serde_json::from_slice(&read("SpecGlossVsMetalRough.gltf")).unwrap();
    let (mut buffer, mut starts) = (Vec::new(), Vec::new());
    let mut append = |owner: &mut Value| {
        let uri = owner.as_object_mut().unwrap().remove("uri").unwrap();
        let (start, bytes) = (buffer.len(), read(uri.as_str().unwrap()));
        buffer.extend(&bytes);
        buffer.resize(buffer.len().next_multiple_of(4), 0);
        json!({ "buffer": 0, "byteOffset": start, "byteLength": bytes.len() })
    };
    for owner in json["buffers"].as_array_mut().unwrap() {
        starts.push(append(owner)["byteOffset"].as_u64().unwrap());
    }
    let mut views = json["bufferViews"].as_array().unwrap().clone();
    for view in &mut views {
        let start = starts[view["buffer"].as_u64().unwrap() as usize];
        (view["byteOffset"], view["buffer"]) =
            ((start + view["byteOffset"].as_u64().unwrap_or(0)).into(), 0.into());
    }
    for image in json["images"].as_array_mut().unwrap() {
        views.push(append(image));
        (image["bufferView"], image["mimeType"]) = ((views.len() - 1).into(), "image/png".into());
    }
    json["bufferViews"] = views.into();
    json["buffers"] = json!([{ "byteLength": buffer.len() }]);
    let path = folder.join("bottles.glb");
    std::fs::write(&path, formats::to_glb(&json, buffer)).unwrap();
    path
}

/// With positions, UVs and normals, as Blender writes them.
pub fn torus_obj(folder: &Path) -> PathBuf {
    const ROUND: usize = 1000;
    const THROUGH: usize = 500;
    let grid = || (0..ROUND).flat_map(|i| (0..THROUGH).map(move |j| (i, j)));
    let mut text = String::new();
    for (i, j) in grid() {
        let (u, v) = (i as f32 / ROUND as f32, j as f32 / THROUGH as f32);
        let ((su, cu), (sv, cv)) = ((u * TAU).sin_cos(), (v * TAU).sin_cos());
        writeln!(text, "v {:.6} {:.6} {sv:.6}", (3.0 + cv) * cu, (3.0 + cv) * su).unwrap();
        writeln!(text, "vt {u:.6} {v:.6}\nvn {:.4} {:.4} {sv:.4}", cv * cu, cv * su).unwrap();
    }
    for (i, j) in grid() {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(di, dj)| (i + di) % ROUND * THROUGH + (j + dj) % THROUGH + 1)
            .map(|index| format!("{index}/{index}/{index}"));
        writeln!(text, "f {a} {b} {c}\nf {a} {c} {d}").unwrap();
    }
    let path = folder.join("torus.obj");
    std::fs::write(&path, text).unwrap();
    path
}

/// The vertices along each row of the hills.
const ROW: usize = 1001;

/// Gives the position of each vertex, and then the corners of each triangle.
fn hills(triangles: usize, mut vertex: impl FnMut([f32; 3]), mut face: impl FnMut([usize; 3])) {
    let rows = triangles / 2 / (ROW - 1);
    for index in 0..(rows + 1) * ROW {
        let (x, z) = ((index % ROW) as f32, (index / ROW) as f32);
        vertex([x, 40.0 * (x / 70.0).sin() * (z / 90.0).cos(), z]);
    }
    for at in (0..rows * ROW).filter(|at| at % ROW != ROW - 1) {
        face([at, at + ROW, at + 1]);
        face([at + 1, at + ROW, at + ROW + 1]);
    }
}

/// Positions alone, as a scanner writes them.
pub fn hills_obj(path: &Path, triangles: usize) {
    let (mut vertices, mut faces) = (String::new(), String::new());
    hills(
        triangles,
        |[x, y, z]| writeln!(vertices, "v {x} {y} {z}").unwrap(),
        |[a, b, c]| writeln!(faces, "f {} {} {}", a + 1, b + 1, c + 1).unwrap(),
    );
    std::fs::write(path, vertices + &faces).unwrap();
}

/// One primitive, with its normals interleaved.
pub fn hills_glb(path: &Path, triangles: usize) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    hills(
        triangles,
        |[x, y, z]| vertices.push([x, y, z, 0.0, 1.0, 0.0]),
        |[a, b, c]| indices.push([a as u32, b as u32, c as u32]),
    );
    let (count, [vertices, indices]): (_, [&[u8]; 2]) =
        (vertices.len(), [bytemuck::cast_slice(&vertices), bytemuck::cast_slice(&indices)]);
    let json = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1 }, "indices": 2 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": count, "type": "VEC3" },
            { "bufferView": 0, "componentType": 5126, "count": count, "type": "VEC3", "byteOffset": 12 },
            { "bufferView": 1, "componentType": 5125, "count": indices.len() / 4, "type": "SCALAR" },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": vertices.len(), "byteStride": 24 },
            { "buffer": 0, "byteLength": indices.len(), "byteOffset": vertices.len() },
        ],
        "buffers": [{ "byteLength": vertices.len() + indices.len() }],
    });
    std::fs::write(path, formats::to_glb(&json, [vertices, indices].concat())).unwrap();
}

/// A square in each group, and a material for every hundred.
pub fn groups_obj(path: &Path, groups: usize) {
    let (mut obj, mut mtl, materials) = (String::new(), String::new(), groups / 100);
    for group in 0..groups {
        let (x, y) = (group % groups.isqrt() * 2, group / groups.isqrt() * 2);
        writeln!(obj, "mtllib groups.mtl\ng square{group}\nusemtl paint{}", group % materials)
            .unwrap();
        for (x, y) in [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] {
            writeln!(obj, "v {x} {y} 0").unwrap();
        }
        obj += "f -4 -3 -2 -1\n";
    }
    for material in 0..materials {
        writeln!(mtl, "newmtl paint{material}\nKd 0.5 0.{material} 0.2").unwrap();
    }
    std::fs::write(path, obj).unwrap();
    std::fs::write(path.with_file_name("groups.mtl"), mtl).unwrap();
}

/// Each node has a triangle, an accessor and a material of its own, and every hundred an image.
pub fn crowd_glb(path: &Path, nodes: usize) {
    let png = Picture { size: [8, 8], rgb: (0..8 * 8 * 3).collect() }.to_png(Effort::Quick);
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let each = |count, entry: &dyn Fn(usize) -> Value| (0..count).map(entry).collect::<Value>();
    let (side, images) = (nodes.isqrt(), nodes / 100);
    let json = json!({
        "asset": { "version": "2.0" },
        "nodes": each(nodes, &|i| json!({ "mesh": i, "translation": [i % side, i / side, 0] })),
        "meshes": each(nodes, &|i| json!({ "primitives": [{ "attributes": { "POSITION": i }, "material": i }] })),
        "accessors": each(nodes, &|_| json!({ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" })),
        "materials": each(nodes, &|i| json!({ "name": "Paint", "pbrMetallicRoughness": { "baseColorTexture": { "index": i % images } } })),
        "textures": each(images, &|i| json!({ "source": i })),
        "images": each(images, &|_| json!({ "bufferView": 1, "mimeType": "image/png" })),
        "bufferViews": [
            { "buffer": 0, "byteLength": 36 },
            { "buffer": 0, "byteLength": png.len(), "byteOffset": 36 },
        ],
        "buffers": [{ "byteLength": 36 + png.len() }],
    });
    let buffer = [bytemuck::cast_slice(&corners), &png[..]].concat();
    std::fs::write(path, formats::to_glb(&json, buffer)).unwrap();
}

/// Waves of colour under a fine grain. No block of it is flat, which encoders would skip.
pub fn photograph_png(path: &Path, side: u32) {
    let mut rgb = Vec::new();
    for index in 0..side * side {
        let (x, y) = (index % side, index / side);
        let grain = (index.wrapping_mul(0x9e37_79b9) ^ y.wrapping_mul(0x85eb_ca6b)) >> 29;
        let wave = |along: u32| ((along % 480).abs_diff(240) + grain) as u8;
        rgb.extend_from_slice(&[wave(x), wave(y), wave(x / 3 + y / 2)]);
    }
    std::fs::write(path, Picture { size: [side; 2], rgb }.to_png(Effort::Quick)).unwrap();
}
