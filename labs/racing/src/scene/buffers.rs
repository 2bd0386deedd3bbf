//! A [`Batch`] on the GPU.

use std::mem::offset_of;

use common::glow::{self, HasContext};
use common::{Error, Gl, Result};

use super::batch::{Batch, Corner};

pub struct Buffers {
    gl: Gl,
    vertex_array: glow::VertexArray,
    buffers: [glow::Buffer; 2],
    index_count: i32,
}

impl Buffers {
    pub fn new(gl: &Gl, label: &str, batch: &Batch) -> Result<Self> {
        let attributes = [
            (3, offset_of!(Corner, position)),
            (3, offset_of!(Corner, normal)),
            (4, offset_of!(Corner, color)),
            (4, offset_of!(Corner, pattern)),
        ];
        let buffer = || unsafe { gl.create_buffer() }.map_err(Error::Driver);
        let vertex_array = unsafe { gl.create_vertex_array() }.map_err(Error::Driver)?;
        let buffers = [buffer()?, buffer()?];
        let mut new = Self { gl: gl.clone(), vertex_array, buffers, index_count: 0 };
        new.fill(batch, glow::STATIC_DRAW);
        let stride = size_of::<Corner>() as i32;
        for (location, (floats, at)) in (0..).zip(attributes) {
            unsafe {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, floats, glow::FLOAT, false, stride, at as _);
            }
        }
        common::context::label(gl, glow::VERTEX_ARRAY, vertex_array.0.get(), label);
        Ok(new)
    }

    /// Draws with the program that is in use.
    pub fn draw(&self) {
        if self.index_count > 0 {
            unsafe {
                self.gl.bind_vertex_array(Some(self.vertex_array));
                self.gl.draw_elements(glow::TRIANGLES, self.index_count, glow::UNSIGNED_INT, 0);
            }
        }
    }

    /// Draws a batch that lasts for one frame, in place of what these buffers held.
    pub fn stream(&mut self, batch: &Batch) {
        self.fill(batch, glow::STREAM_DRAW);
        self.draw();
    }

    fn fill(&mut self, batch: &Batch, usage: u32) {
        let contents = [
            (glow::ARRAY_BUFFER, bytemuck::cast_slice(&batch.corners)),
            (glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&batch.indices)),
        ];
        self.index_count = batch.indices.len() as i32;
        unsafe {
            self.gl.bind_vertex_array(Some(self.vertex_array));
            for (buffer, (target, bytes)) in self.buffers.into_iter().zip(contents) {
                self.gl.bind_buffer(target, Some(buffer));
                self.gl.buffer_data_u8_slice(target, bytes, usage);
            }
        }
    }
}

impl Drop for Buffers {
    fn drop(&mut self) {
        unsafe {
            self.gl.delete_vertex_array(self.vertex_array);
            self.buffers.into_iter().for_each(|buffer| self.gl.delete_buffer(buffer));
        }
    }
}
