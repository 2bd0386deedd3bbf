//! The vertex array of one primitive, and its draw call.

use std::cell::Cell;

use bytemuck::cast_slice;
use common::context::is_software;
use common::glm::Vec3;
use common::glow::{self, HasContext};
use common::{Error, Gl, Result};
use formats::Primitive;

/// The location of `vertexColor` in `model.vert`.
const COLOR_LOCATION: u32 = 6;

pub struct GpuPrimitive {
    gl: Gl,
    vertex_array: glow::VertexArray,
    buffers: Vec<glow::Buffer>,
    mode: u32,
    index_count: usize,
    pub part: usize,
    pub has_normals: bool,
    /// In the space of its node.
    pub centre: Vec3,
}

impl GpuPrimitive {
    pub fn upload(gl: &Gl, primitive: &Primitive) -> Result<Self> {
        let mut gpu = Self {
            gl: gl.clone(),
            vertex_array: unsafe { gl.create_vertex_array() }.map_err(Error::Driver)?,
            buffers: Vec::new(),
            mode: primitive.topology as u32,
            index_count: primitive.indices.len(),
            part: primitive.part,
            has_normals: !primitive.normals.is_empty(),
            centre: primitive.bounds().map(|bounds| bounds.centre()).unwrap_or_default(),
        };
        unsafe { gl.bind_vertex_array(Some(gpu.vertex_array)) };
        gpu.add_buffer(glow::ELEMENT_ARRAY_BUFFER, cast_slice(&primitive.indices))?;
        let attributes = [
            (0, 3, primitive.positions.as_flattened()),
            (1, 2, primitive.uvs[0].as_flattened()),
            (2, 3, primitive.normals.as_flattened()),
            (3, 4, primitive.tangents.as_flattened()),
            (5, 2, primitive.uvs[1].as_flattened()),
            (COLOR_LOCATION, 4, primitive.colors.as_flattened()),
        ];
        for (location, floats, values) in attributes.into_iter().filter(|it| !it.2.is_empty()) {
            gpu.add_buffer(glow::ARRAY_BUFFER, cast_slice(values))?;
            unsafe {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, floats, glow::FLOAT, false, 0, 0);
            }
        }
        unsafe { gl.bind_vertex_array(None) };
        Ok(gpu)
    }

    /// Leaves the new buffer bound to `target`.
    fn add_buffer(&mut self, target: u32, bytes: &[u8]) -> Result<()> {
        let buffer = unsafe { self.gl.create_buffer() }.map_err(Error::Driver)?;
        self.buffers.push(buffer);
        unsafe {
            self.gl.bind_buffer(target, Some(buffer));
            self.gl.buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
        }
        Ok(())
    }

    pub fn draw(&self, gl: &Gl, queue: &Queue) {
        unsafe {
            gl.bind_vertex_array(Some(self.vertex_array));
            // What the shader reads if the primitive has no colours.
            gl.vertex_attrib_4_f32(COLOR_LOCATION, 1.0, 1.0, 1.0, 1.0);
        }
        for first in (0..self.index_count).step_by(queue.capacity) {
            let count = (self.index_count - first).min(queue.capacity);
            let offset = first * size_of::<u32>();
            queue.make_room(gl, count);
            unsafe { gl.draw_elements(self.mode, count as i32, glow::UNSIGNED_INT, offset as i32) };
        }
    }
}

impl Drop for GpuPrimitive {
    fn drop(&mut self) {
        unsafe {
            self.gl.delete_vertex_array(self.vertex_array);
            self.buffers.iter().for_each(|&buffer| self.gl.delete_buffer(buffer));
        }
    }
}

/// Counts the indices that the driver has yet to draw. A software renderer keeps hundreds of bytes
/// for each triangle that waits, so it gets a large model in pieces. A GPU is never waited for.
pub struct Queue {
    /// A whole number of triangles, and of lines.
    capacity: usize,
    waiting: Cell<usize>,
}

impl Queue {
    pub fn new(gl: &Gl) -> Self {
        let renderer = unsafe { gl.get_parameter_string(glow::RENDERER) };
        let capacity = if is_software(&renderer) { 6 * 25_000 } else { usize::MAX };
        Self { capacity, waiting: Cell::new(0) }
    }

    fn make_room(&self, gl: &Gl, indices: usize) {
        if self.waiting.get().saturating_add(indices) > self.capacity {
            unsafe { gl.finish() };
            self.waiting.set(0);
        }
        self.waiting.set(self.waiting.get().saturating_add(indices));
    }
}
