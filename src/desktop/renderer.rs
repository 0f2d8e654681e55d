//! Draws a canvas in one pass.

use std::ops::Range;

use super::geometry::Geometry;
use super::glyphs::Glyphs;
use crate::view::{Canvas, Layer, colour};

pub struct Renderer {
    geometry: Geometry,
    glyphs: Glyphs,
}

/// A layer's items, and its clip in pixels.
struct Batch {
    scissor: [u32; 4],
    triangles: Range<usize>,
    shapes: Range<usize>,
    texts: Range<usize>,
}

impl Renderer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Renderer {
        Renderer { geometry: Geometry::new(device, format), glyphs: Glyphs::new(device, queue, format) }
    }

    pub fn draw(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, canvas: &Canvas, target: &wgpu::Texture) {
        let pixels: [u32; 2] = [target.width(), target.height()];
        self.geometry.prepare(device, queue, canvas);
        self.glyphs.begin(queue, canvas, pixels);
        for (number, batch) in batches(canvas, pixels).filter(|batch| !batch.texts.is_empty()).enumerate() {
            self.glyphs.prepare(device, queue, number, canvas, &canvas.texts[batch.texts]);
        }

        let [r, g, b, a] = colour::GROUND.0.map(|channel| f64::from(channel) / 255.0);
        let mut encoder: wgpu::CommandEncoder = device.create_command_encoder(&Default::default());
        let mut pass: wgpu::RenderPass<'_> = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), ..Default::default() },
            })],
            ..Default::default()
        });
        let mut text_batches: usize = 0;
        for Batch { scissor: [x, y, width, height], triangles, shapes, texts } in batches(canvas, pixels) {
            pass.set_scissor_rect(x, y, width, height);
            self.geometry.draw(&mut pass, triangles, shapes);
            if !texts.is_empty() {
                self.glyphs.draw(&mut pass, text_batches);
                text_batches += 1;
            }
        }
        drop(pass);
        queue.submit([encoder.finish()]);
    }
}

fn batches(canvas: &Canvas, [width, height]: [u32; 2]) -> impl Iterator<Item = Batch> {
    let end: Layer = Layer {
        clip: canvas.bounds,
        first_triangle: canvas.triangles.len(),
        first_shape: canvas.shapes.len(),
        first_text: canvas.texts.len(),
    };
    let nexts = canvas.layers.iter().copied().skip(1).chain([end]);
    canvas.layers.iter().zip(nexts).filter_map(move |(layer, next)| {
        let pixel = |units: f32, limit: u32| -> u32 { ((units * canvas.scale).round() as u32).min(limit) };
        let (left, right) = (pixel(layer.clip.left, width), pixel(layer.clip.right, width));
        let (top, bottom) = (pixel(layer.clip.top, height), pixel(layer.clip.bottom, height));
        (left < right && top < bottom).then(|| Batch {
            scissor: [left, top, right - left, bottom - top],
            triangles: layer.first_triangle..next.first_triangle,
            shapes: layer.first_shape..next.first_shape,
            texts: layer.first_text..next.first_text,
        })
    })
}
