//! The scene's pictures, decoded on other threads while the first one makes textures.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use common::{Image, Result, TextureKind};

use crate::heightmap::MAX_SIDE;

/// In the order in which the scene takes them.
const DECODED_AHEAD: [&str; 10] = [
    "grass.jpg",
    "earth.jpg",
    "rock.jpg",
    "detail.jpg",
    "sky-north.jpg",
    "sky-east.jpg",
    "sky-south.jpg",
    "sky-west.jpg",
    "sky-top.jpg",
    "water.jpg",
];
/// A colour map that is larger than this is halved, as not every driver would take it.
const MOST_TEXELS: u32 = 4097;

/// The lab's own pictures, as they arrive.
pub struct Pictures(Receiver<(&'static str, Result<Image>)>);

impl Pictures {
    pub fn begin_decoding() -> Self {
        // The decoder keeps only a little ahead, so that the pictures share the same memory in turn.
        let (sender, receiver) = mpsc::sync_channel(1);
        let send = move |name| sender.send((name, Image::load(&stock(name))));
        thread::spawn(move || DECODED_AHEAD.into_iter().try_for_each(send));
        Self(receiver)
    }

    /// Waits for the picture called `name`. One that is asked for out of turn is decoded here.
    pub fn take(&self, name: &str) -> Result<Image> {
        let arrived = self.0.iter().find(|&(arrived, _)| arrived == name);
        arrived.map_or_else(|| Image::load(&stock(name)), |(_, image)| image)
    }
}

/// The path of one of the lab's own pictures.
pub fn stock(name: &str) -> PathBuf {
    Path::new("textures/terrain").join(name)
}

/// Decodes a colour map.
pub fn colors(path: &Path) -> Result<Image> {
    let image = Image::from(common::texture::decode(path, MAX_SIDE)?);
    let is_large = image.size.iter().any(|&side| side > MOST_TEXELS);
    Ok(is_large.then(|| image.halved(TextureKind::Data)).flatten().unwrap_or(image))
}
