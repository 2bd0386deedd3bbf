//! Something to draw to that is not a window.

use glow::{FRAMEBUFFER, HasContext, RENDERBUFFER};

use crate::{Error, Gl, Result, Texture};

/// A colour texture to draw to, usually with a depth and stencil buffer.
pub struct Framebuffer {
    gl: Gl,
    /// The handle for `glBindFramebuffer`.
    pub raw: glow::Framebuffer,
    /// What has been drawn.
    pub color: Texture,
    /// Width and height in pixels.
    pub size: [u32; 2],
    depth: Option<glow::Renderbuffer>,
    internal_format: u32,
}

impl Framebuffer {
    /// A framebuffer with depth and stencil, whose colour has this internal format, such as
    /// `glow::SRGB8_ALPHA8` or `glow::RGBA32F`. It is left bound.
    pub fn new(gl: &Gl, size: [u32; 2], internal_format: u32) -> Result<Self> {
        let mut framebuffer = Self::without_depth(gl, size, internal_format)?;
        unsafe {
            framebuffer.depth = Some(gl.create_renderbuffer().map_err(Error::Driver)?);
            gl.bind_renderbuffer(RENDERBUFFER, framebuffer.depth);
            gl.renderbuffer_storage(
                RENDERBUFFER,
                glow::DEPTH24_STENCIL8,
                size[0] as _,
                size[1] as _,
            );
            gl.framebuffer_renderbuffer(
                FRAMEBUFFER,
                glow::DEPTH_STENCIL_ATTACHMENT,
                RENDERBUFFER,
                framebuffer.depth,
            );
        }
        framebuffer.if_complete()
    }

    /// As [`new`](Self::new), with colour alone.
    pub fn without_depth(gl: &Gl, size: [u32; 2], internal_format: u32) -> Result<Self> {
        let color =
            Texture::new(gl, "framebuffer", size, internal_format, glow::UNSIGNED_BYTE, None)?;
        let raw = unsafe { gl.create_framebuffer() }.map_err(Error::Driver)?;
        let framebuffer = Self { gl: gl.clone(), raw, color, size, depth: None, internal_format };
        framebuffer.bind();
        let color = Some(framebuffer.color.raw);
        unsafe {
            gl.framebuffer_texture_2d(
                FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                color,
                0,
            );
        }
        framebuffer.if_complete()
    }

    /// Makes it anew, with nothing drawn, unless it has this size already. Whatever texture is
    /// bound stays so.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        if size != self.size {
            let make = if self.depth.is_some() { Self::new } else { Self::without_depth };
            let bound = unsafe { self.gl.get_parameter_texture(glow::TEXTURE_BINDING_2D) };
            let resized = make(&self.gl, size, self.internal_format);
            unsafe { self.gl.bind_texture(glow::TEXTURE_2D, bound) };
            *self = resized?;
        }
        Ok(())
    }

    /// Binds this framebuffer, and copies `buffers`, such as `glow::COLOR_BUFFER_BIT`, into it from
    /// another of the same size.
    pub fn copy_from(&self, source: glow::Framebuffer, buffers: u32) {
        let (gl, [width, height]) = (&self.gl, self.size.map(|side| side as i32));
        self.bind();
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(source));
            gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, buffers, glow::NEAREST);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.raw));
        }
    }

    /// Binds this framebuffer, and reads its colour into `rgba`: four bytes a pixel, bottom row first.
    pub fn read(&self, rgba: &mut [u8]) {
        let [width, height] = self.size.map(|side| side as i32);
        assert!(rgba.len() >= width as usize * height as usize * 4, "too few bytes for the pixels");
        let into = glow::PixelPackData::Slice(Some(rgba));
        self.bind();
        unsafe { self.gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, into) };
    }

    fn if_complete(self) -> Result<Self> {
        let [width, height] = self.size;
        match unsafe { self.gl.check_framebuffer_status(FRAMEBUFFER) } {
            glow::FRAMEBUFFER_COMPLETE => Ok(self),
            status => Err(Error::Driver(format!(
                "the driver cannot draw a picture of {width}x{height} (status {status:#x}); try a smaller one"
            ))),
        }
    }

    /// Sends drawing to the whole of this framebuffer.
    pub fn bind(&self) {
        unsafe {
            self.gl.bind_framebuffer(FRAMEBUFFER, Some(self.raw));
            self.gl.viewport(0, 0, self.size[0] as i32, self.size[1] as i32);
        }
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        unsafe {
            self.gl.delete_framebuffer(self.raw);
            self.depth.inspect(|&depth| self.gl.delete_renderbuffer(depth));
        }
    }
}
