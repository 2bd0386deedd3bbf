//! Writing glTF: as much of it as the house and the mailbox need.

use nalgebra_glm::{Vec3, vec3};
use serde_json::{Value, json};

use crate::mesh::Mesh;

/// A file that is being put together.
pub struct Gltf {
    /// The JSON so far.
    pub json: Value,
    buffer: Vec<u8>,
}

/// The triangles of one material.
pub struct Piece {
    material: usize,
    mesh: Mesh,
    tint: Option<fn(Vec3) -> Vec3>,
    second_uvs: Option<fn(Vec3) -> [f32; 2]>,
}

impl Piece {
    /// `material` is an index that [`Gltf::add`] gave.
    pub fn new(material: usize, mesh: Mesh) -> Self {
        Self { material, mesh, tint: None, second_uvs: None }
    }

    /// Gives each vertex the colour that `tint` has for its position.
    pub fn tinted(self, tint: fn(Vec3) -> Vec3) -> Self {
        Self { tint: Some(tint), ..self }
    }

    /// Gives each vertex a second set of UVs, from its position.
    pub fn with_second_uvs(self, uvs: fn(Vec3) -> [f32; 2]) -> Self {
        Self { second_uvs: Some(uvs), ..self }
    }
}

impl Gltf {
    /// An empty scene.
    pub fn new() -> Self {
        let asset = json!({ "version": "2.0", "generator": "gl-labs" });
        Self { json: json!({ "asset": asset, "scene": 0 }), buffer: Vec::new() }
    }

    /// Appends `item` to the array called `list`, and gives its index.
    pub fn add(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.json[list].as_array_mut().map(std::mem::take).unwrap_or_default();
        let index = items.len();
        items.push(item);
        self.json[list] = items.into();
        index
    }

    /// Adds a mesh, and gives its index.
    pub fn mesh(&mut self, name: &str, pieces: impl IntoIterator<Item = Piece>) -> usize {
        let primitives: Vec<_> = pieces.into_iter().map(|piece| self.primitive(piece)).collect();
        self.add("meshes", json!({ "name": name, "primitives": primitives }))
    }

    fn primitive(&mut self, Piece { material, mesh, tint, second_uvs }: Piece) -> Value {
        let positions = || mesh.vertices.iter().map(|vertex| vertex.position);
        let normals = mesh.vertices.iter().map(|vertex| vertex.normal.into());
        // Here v runs up the image, and in glTF down.
        let uvs = mesh.vertices.iter().map(|it| [it.tex_coord.x, 1.0 - it.tex_coord.y]);
        let position = self.floats::<3>(positions().map(Into::into));
        let [min, max] = [Vec3::inf, Vec3::sup]
            .map(|pick| positions().reduce(|a, b| pick(&a, &b)).unwrap_or(vec3(0.0, 0.0, 0.0)));
        self.json["accessors"][position]["min"] = min.as_slice().into();
        self.json["accessors"][position]["max"] = max.as_slice().into();
        let mut attributes = json!({ "POSITION": position, "NORMAL": self.floats::<3>(normals) });
        if self.json["materials"][material].to_string().contains("Texture") {
            attributes["TEXCOORD_0"] = self.floats(uvs).into();
        }
        if let Some(tint) = tint {
            attributes["COLOR_0"] = self.floats::<3>(positions().map(|at| tint(at).into())).into();
        }
        if let Some(uvs) = second_uvs {
            attributes["TEXCOORD_1"] = self.floats(positions().map(uvs)).into();
        }
        let indices = mesh.triangles.iter().flatten().flat_map(|&it| (it as u16).to_le_bytes());
        let indices = self.accessor(indices.collect(), mesh.triangles.len() * 3, None);
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    fn floats<const N: usize>(&mut self, vectors: impl Iterator<Item = [f32; N]>) -> usize {
        let bytes: Vec<u8> = vectors.flatten().flat_map(f32::to_le_bytes).collect();
        let count = bytes.len() / (4 * N);
        self.accessor(bytes, count, Some(N))
    }

    /// Vectors of so many `floats`, or else 16-bit indices.
    fn accessor(&mut self, bytes: Vec<u8>, count: usize, floats: Option<usize>) -> usize {
        use common::glow::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, FLOAT, UNSIGNED_SHORT};
        let (target, component, kind) = match floats {
            Some(floats) => (ARRAY_BUFFER, FLOAT, format!("VEC{floats}")),
            None => (ELEMENT_ARRAY_BUFFER, UNSIGNED_SHORT, "SCALAR".into()),
        };
        let (offset, length) = (self.buffer.len(), bytes.len());
        let view =
            json!({ "buffer": 0, "byteOffset": offset, "byteLength": length, "target": target });
        let view = self.add("bufferViews", view);
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        let accessor =
            json!({ "bufferView": view, "componentType": component, "count": count, "type": kind });
        self.add("accessors", accessor)
    }

    /// The JSON, and the buffer that is to be saved beside it as `name`.
    pub fn into_gltf(mut self, name: &str) -> [Vec<u8>; 2] {
        self.json["buffers"] = json!([{ "uri": name, "byteLength": self.buffer.len() }]);
        [format!("{:#}\n", self.json).into(), self.buffer]
    }

    /// Both in one file.
    pub fn into_glb(mut self) -> Vec<u8> {
        self.json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        formats::to_glb(&self.json, self.buffer)
    }
}

/// A material without textures.
pub fn plain(name: &str, colour: Vec3, metallic: f64, roughness: f64) -> Value {
    let colour = colour.push(1.0).map(|channel| (f64::from(channel) * 1e3).round() / 1e3);
    json!({ "name": name, "pbrMetallicRoughness": {
        "baseColorFactor": colour.as_slice(), "metallicFactor": metallic, "roughnessFactor": roughness,
    }})
}

/// The quaternion of a turn about an axis: 0 for X, 1 for Y, 2 for Z.
pub fn turn(axis: usize, degrees: f64) -> [f64; 4] {
    let (sine, cosine) = (degrees.to_radians() / 2.0).sin_cos();
    let mut quaternion = [0.0, 0.0, 0.0, cosine];
    quaternion[axis] = sine;
    quaternion
}
