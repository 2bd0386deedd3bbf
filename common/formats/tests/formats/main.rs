//! The tests of the crate as its users call it.

mod corpus;
mod damage;
mod gltf;
mod ktx2;
mod obj;

use std::path::{Path, PathBuf};

use common::Image;
use formats::TextureFile;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Smooth, and different in every channel and every corner.
fn gradient([width, height]: [u32; 2]) -> Image {
    let texel = |index: u32| {
        let (x, y) = (index % width * 200 / width, index / width * 200 / height);
        [x, y, 255 - x, 255 - y].map(|byte| byte as u8)
    };
    Image { size: [width, height], rgba: (0..width * height).flat_map(texel).collect() }
}

fn in_memory(bytes: Vec<u8>) -> TextureFile {
    TextureFile { path: "test.ktx2".into(), bytes }
}

fn mean_difference(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / one.len() as f64
}

/// Asserts that `basisu`, which shares no code with this crate, gets the same from every level.
fn assert_decodes_alike(file: &TextureFile) {
    let ours = file.decode(formats::Layout::Rgba8).unwrap().levels;
    let other = basisu::Transcoder::new(&file.bytes).unwrap();
    assert_eq!(other.level_count() as usize, ours.len());
    for (level, ours) in (0..).zip(ours) {
        let theirs =
            other.transcode(level, basisu::TargetFormat::Rgba32, basisu::DecodeFlags::NONE);
        assert!(ours == theirs.unwrap(), "{}, level {level}", file.path.display());
    }
}
