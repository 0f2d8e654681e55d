//! Draws a canvas in one pass.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::atlas::{Atlas, GlyphKey, SUBPIXELS};
use super::mesh::{Mesh, Stream};
use super::vertices::{self, GlyphVertex, Projection, ShapeVertex, TriangleVertex};
use crate::view::{Canvas, Layer, colour};

/// How far the baseline lies below the middle of a line, as a share of the size: half the height of a capital.
const BASELINE: f32 = 0.365;

pub struct Renderer {
    triangles: Mesh<TriangleVertex>,
    shapes: Mesh<ShapeVertex>,
    glyphs: Mesh<GlyphVertex>,
    atlas: Atlas,
    /// The first glyph of each of the canvas's texts, and then the number of them all.
    first_glyphs: Vec<usize>,
    indices: Stream,
    indexed_quads: usize,
}

/// A layer's items, and its clip in pixels.
struct Batch {
    scissor: [u32; 4],
    triangles: Range<usize>,
    shapes: Range<usize>,
    texts: Range<usize>,
}

impl Renderer {
    pub fn new(device: &wgpu::Device, _queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Renderer {
        let blended = || wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..format.into() };
        let triangles = wgpu::include_wgsl!("../../shaders/triangles.wgsl");
        let shapes = wgpu::include_wgsl!("../../shaders/shapes.wgsl");
        let glyphs = wgpu::include_wgsl!("../../shaders/glyphs.wgsl");
        let glyphs: Mesh<GlyphVertex> = Mesh::new(device, glyphs, &vertices::GLYPH_ATTRIBUTES, blended());
        Renderer {
            triangles: Mesh::new(device, triangles, &vertices::TRIANGLE_ATTRIBUTES, format.into()),
            shapes: Mesh::new(device, shapes, &vertices::SHAPE_ATTRIBUTES, blended()),
            atlas: Atlas::new(device, &glyphs.pipeline, None),
            glyphs,
            first_glyphs: Vec::new(),
            indices: Stream::new(device, wgpu::BufferUsages::INDEX, 1 << 16),
            indexed_quads: 0,
        }
    }

    pub fn draw(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, canvas: &Canvas, target: &wgpu::Texture) {
        let pixels: [u32; 2] = [target.width(), target.height()];
        self.upload(device, queue, canvas, Projection::new(canvas.scale, pixels));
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
        pass.set_index_buffer(self.indices.slice(), wgpu::IndexFormat::Uint32);
        let indices = |quads: Range<usize>| -> Range<u32> { quads.start as u32 * 6..quads.end as u32 * 6 };
        for Batch { scissor: [x, y, width, height], triangles, shapes, texts } in batches(canvas, pixels) {
            pass.set_scissor_rect(x, y, width, height);
            if !triangles.is_empty() {
                self.triangles.bind(&mut pass);
                pass.draw(triangles.start as u32 * 3..triangles.end as u32 * 3, 0..1);
            }
            if !shapes.is_empty() {
                self.shapes.bind(&mut pass);
                pass.draw_indexed(indices(shapes), 0, 0..1);
            }
            if !texts.is_empty() {
                self.glyphs.bind(&mut pass);
                pass.set_bind_group(0, &self.atlas.bindings, &[]);
                pass.draw_indexed(indices(self.first_glyphs[texts.start]..self.first_glyphs[texts.end]), 0, 0..1);
            }
        }
        drop(pass);
        queue.submit([encoder.finish()]);
    }

    fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, canvas: &Canvas, projection: Projection) {
        self.triangles.vertices.clear();
        self.triangles.vertices.extend(canvas.triangles.iter().flat_map(|triangle| projection.triangle(triangle)));
        self.shapes.vertices.clear();
        self.shapes.vertices.extend(canvas.shapes.iter().flat_map(|shape| projection.shape(shape)));
        if !self.place_glyphs(queue, canvas, projection) {
            self.atlas = Atlas::new(device, &self.glyphs.pipeline, Some(&self.atlas));
            self.place_glyphs(queue, canvas, projection);
        }
        self.triangles.upload(device, queue);
        self.shapes.upload(device, queue);
        self.glyphs.upload(device, queue);
        let quads: usize = self.shapes.vertices.len().max(self.glyphs.vertices.len()) / 4;
        if quads > self.indexed_quads {
            self.indexed_quads = quads.next_power_of_two();
            let indices =
                (0..self.indexed_quads as u32).flat_map(|quad| vertices::QUAD.map(|corner| quad * 4 + corner));
            self.indices.upload(device, queue, &indices.collect::<Vec<u32>>());
        }
    }

    /// Returns whether the atlas had room for them all.
    fn place_glyphs(&mut self, queue: &wgpu::Queue, canvas: &Canvas, projection: Projection) -> bool {
        let mut complete: bool = true;
        self.glyphs.vertices.clear();
        self.first_glyphs.clear();
        for text in &canvas.texts {
            self.first_glyphs.push(self.glyphs.vertices.len() / 4);
            // Whole pixels keep a moving label from shimmering.
            let start: Vec2 = ((text.start + Vec2::Y * text.style.size * BASELINE) * canvas.scale).round();
            let size_subpixels: u16 = (text.style.size * canvas.scale * SUBPIXELS).round().max(SUBPIXELS) as u16;
            let characters = canvas.content(text).chars().enumerate();
            for (column, character) in characters.filter(|(_, character)| *character != ' ' && !character.is_control())
            {
                let across: f32 = (column as f32 * text.style.advance() * canvas.scale * SUBPIXELS).round() / SUBPIXELS;
                let shift_subpixels: u8 = (across.fract() * SUBPIXELS) as u8;
                let key: GlyphKey = GlyphKey { character, bold: text.style.bold, size_subpixels, shift_subpixels };
                let pen: Vec2 = start + vec2(across.floor(), 0.0);
                match self.atlas.glyph(queue, key) {
                    Some(glyph) => self.glyphs.vertices.extend(projection.glyph(pen, glyph, text.style.colour)),
                    None => complete = false,
                }
            }
        }
        self.first_glyphs.push(self.glyphs.vertices.len() / 4);
        complete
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
