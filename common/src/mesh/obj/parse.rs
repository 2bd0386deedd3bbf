//! The lines of an OBJ file, as lists of numbers and triangles that index them.

use std::path::Path;

use nalgebra_glm::{Vec3, vec2};

use super::ObjFile;
use super::lines::each_line;
use super::normals::{Normals, Smoothing};
use super::polygon::{MAX_CORNERS, triangulate};
use super::vertices::{Corner, Group, NONE, Welder};
use crate::Error;
use crate::mesh::MAX_TRIANGLES;

#[derive(Default)]
struct Parser {
    file: ObjFile,
    libraries: Vec<String>,
    group: Group,
    normals: Normals,
    smoothing: Smoothing,
    welder: Welder,
    /// The face that is being read. It is kept so that no face has to allocate.
    polygon: Vec<Corner>,
    triangles: usize,
}

/// The geometry in the file, and what follows each `mtllib`.
pub fn parse(path: &Path) -> crate::Result<(ObjFile, Vec<String>)> {
    let mut parser = Parser::default();
    each_line(path, |line| parser.line(line.trim_ascii()))?;
    parser.end_group();
    let mut file = ObjFile { normals: parser.normals.finish(), ..parser.file };
    if file.groups.is_empty() {
        return Err(Error::bad_file(path, damaged("there are no faces")));
    }
    if !file.colors.is_empty() {
        file.colors.resize(file.positions.len(), Vec3::repeat(1.0));
    }
    Ok((file, parser.libraries))
}

fn damaged(what: &str) -> String {
    format!("{what}; the file is damaged, so restore it or export it again")
}

impl Parser {
    fn line(&mut self, line: &str) -> Result<(), String> {
        let keyword = line.split_ascii_whitespace().next().unwrap_or_default();
        let rest = line[keyword.len()..].trim_ascii_start();
        let file = &mut self.file;
        match keyword {
            "v" => {
                let ([x, y, z, r, g, b], count) = numbers(rest, 3)?;
                if count == 6 {
                    file.colors.resize(file.positions.len(), Vec3::repeat(1.0));
                    file.colors.push(Vec3::new(r, g, b));
                }
                file.positions.push(Vec3::new(x, y, z));
            }
            "vt" => file.uvs.push(numbers(rest, 1).map(|([u, v], _)| vec2(u, v))?),
            // Exporters write `nan` for a degenerate face. A zero normal is computed afresh.
            "vn" => self.normals.give(numbers(rest, 3).map_or(Vec3::zeros(), |(n, _)| n.into())),
            "f" => self.face(rest)?,
            "o" | "g" => self.end_group().name = rest.into(),
            "usemtl" => self.end_group().material_name = rest.into(),
            "mtllib" => self.libraries.push(rest.into()),
            "s" if matches!(rest, "off" | "0") => self.smoothing = Smoothing::Off,
            "s" => self.smoothing = Smoothing::Group(rest.parse().unwrap_or(1)),
            _ => {}
        }
        Ok(())
    }

    /// Gives the next group, which so far has the name and the material of the last.
    fn end_group(&mut self) -> &mut Group {
        if !self.group.indices.is_empty() {
            let (name, material_name) = (self.group.name.clone(), self.group.material_name.clone());
            let next = Group { name, material_name, ..Group::default() };
            self.file.groups.push(std::mem::replace(&mut self.group, next));
        }
        &mut self.group
    }

    fn face(&mut self, corners: &str) -> Result<(), String> {
        let ObjFile { positions, uvs, .. } = &self.file;
        self.polygon.clear();
        for word in words(corners) {
            let (mut fields, normals) = (word.as_bytes(), &self.normals.given);
            let position = take_index(&mut fields, positions.len())
                .ok_or_else(|| damaged(&format!("`{word:.40}` is not a vertex given above")))?;
            // Some files point at UVs or normals that they do not have.
            let uv = take_index(&mut fields, uvs.len()).unwrap_or(NONE);
            let normal = take_index(&mut fields, normals.len());
            let normal = normal.map_or(NONE, |index| normals[index as usize]);
            self.polygon.push(Corner { position, uv, normal });
        }
        let polygon = &self.polygon;
        self.triangles += polygon.len().saturating_sub(2);
        if polygon.len() > MAX_CORNERS {
            return Err(format!("a face has more than {MAX_CORNERS} corners; triangulate it"));
        } else if self.triangles > MAX_TRIANGLES {
            return Err(format!("there are more than {MAX_TRIANGLES} triangles; decimate it"));
        }
        let point = |corner: usize| positions[polygon[corner].position as usize];
        triangulate(polygon.len(), point, |[a, b, c]| {
            let mut corners = [polygon[a], polygon[b], polygon[c]];
            self.normals.complete(&mut corners, positions, self.smoothing);
            corners.into_iter().for_each(|corner| self.welder.add(&mut self.group, corner));
        });
        Ok(())
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}

/// Up to `N` numbers, and how many there were.
fn numbers<const N: usize>(text: &str, least: usize) -> Result<([f32; N], usize), String> {
    let (mut numbers, mut count) = ([0.0; N], 0);
    for (number, word) in numbers.iter_mut().zip(words(text)) {
        let parsed = word.parse().ok().filter(|number: &f32| number.is_finite());
        *number = parsed.ok_or_else(|| damaged(&format!("`{word:.40}` is not a number")))?;
        count += 1;
    }
    if count < least { Err(damaged("a number is missing")) } else { Ok((numbers, count)) }
}

/// Takes the first of the `fields` that slashes part, as an index from 0. OBJ counts from 1, or
/// back from the latest of the `count` entries so far.
fn take_index(fields: &mut &[u8], count: usize) -> Option<u32> {
    let is_from_end = fields.first() == Some(&b'-');
    *fields = &fields[usize::from(is_from_end)..];
    // A field that is no number, or too long a one, ends up past any count.
    const TOO_LARGE: u64 = NONE as u64;
    let mut number = 0;
    while let Some(&byte) = fields.split_off_first().filter(|&&byte| byte != b'/') {
        let digit = if byte.is_ascii_digit() { u64::from(byte - b'0') } else { TOO_LARGE };
        number = (number * 10 + digit).min(TOO_LARGE);
    }
    let index = if is_from_end { count as u64 } else { number };
    let index = index.checked_sub(if is_from_end { number } else { 1 })?;
    (index < count as u64).then_some(index as u32)
}
