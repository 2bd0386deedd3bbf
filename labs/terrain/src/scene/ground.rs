//! What the land looks like: the two pictures that lie over the whole map, and the two materials.

use std::rc::Rc;

use common::glm::Vec2;
use common::{Gl, Image, Program, Texture, set_active_texture};
use harness::{Frame, Result, Setup, Shader};

use super::pass::{Pass, SEEN_DEPTH};
use super::pictures::Pictures;
use super::{DEEP, textures};

pub struct Ground {
    colors: Texture,
    survey: Texture,
    survey_size: Vec2,
    tiles: Material,
    detail: Material,
}

struct Material {
    shader: Shader,
    /// Each with the name of its sampler.
    textures: Vec<(&'static str, Texture)>,
}

impl Ground {
    /// `survey` is [`Survey::light`](crate::survey::Survey::light).
    pub fn load(setup: &Setup, colors: Image, survey: Image, pictures: &Pictures) -> Result<Self> {
        let survey_size = survey.size.map(|texels| texels as f32).into();
        // Each picture is freed as soon as it is a texture.
        let texture = |label, image| textures::mipmapped(setup.gl, label, &image);
        let tile = |name| texture(name, pictures.take(name)?);
        Ok(Self {
            colors: texture("colour map", colors)?,
            survey: texture("survey", survey)?,
            survey_size,
            tiles: Material {
                shader: setup.shader("land.vert", "land-tiles.frag")?,
                textures: vec![
                    ("grassMap", tile("grass.jpg")?),
                    ("earthMap", tile("earth.jpg")?),
                    ("rockMap", tile("rock.jpg")?),
                ],
            },
            detail: Material {
                shader: setup.shader("land.vert", "land-detail.frag")?,
                textures: vec![("detailMap", tile("detail.jpg")?)],
            },
        })
    }

    /// Puts the material that the panel asks for to use, and gives its program.
    pub fn begin(&self, gl: &Gl, frame: &Frame, pass: &Pass) -> Rc<Program> {
        let material = if frame.is_on("material") { &self.detail } else { &self.tiles };
        let program = pass.begin(gl, &material.shader);
        set_active_texture(gl, &self.colors, "colorMap", &program, 0);
        set_active_texture(gl, &self.survey, "surveyMap", &program, 1);
        for (unit, (sampler, texture)) in (2..).zip(&material.textures) {
            set_active_texture(gl, texture, sampler, &program, unit);
        }
        program.set("surveySize", self.survey_size);
        program.set("deepColor", DEEP);
        program.set("seenDepth", SEEN_DEPTH);
        program
    }
}
