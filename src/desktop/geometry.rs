//! Turns a canvas's triangles and shapes into vertices, and draws them.
//!
//! Shapes are four plain vertices each and not instances, because Mesa's software rasterizers run their whole vertex
//! pipeline once for every instance.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};

use crate::view::{Canvas, Shape};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct TriangleVertex {
    position: [f32; 2],
    colour: [u8; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ShapeVertex {
    position: [f32; 2],
    offset: [f32; 2],
    reach: [f32; 2],
    edge: [f32; 3],
    colour: [u8; 4],
}

/// A GPU buffer that grows to fit.
struct Stream {
    buffer: wgpu::Buffer,
}

impl Stream {
    fn new(device: &wgpu::Device, usage: wgpu::BufferUsages, size: u64) -> Stream {
        let usage: wgpu::BufferUsages = usage | wgpu::BufferUsages::COPY_DST;
        Stream {
            buffer: device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            }),
        }
    }

    fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, items: &[impl Pod]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if bytes.len() as u64 > self.buffer.size() {
            *self = Stream::new(device, self.buffer.usage(), bytes.len().next_power_of_two() as u64);
        }
        queue.write_buffer(&self.buffer, 0, bytes);
    }
}

pub struct Geometry {
    triangle_pipeline: wgpu::RenderPipeline,
    shape_pipeline: wgpu::RenderPipeline,
    triangle_vertices: Vec<TriangleVertex>,
    shape_vertices: Vec<ShapeVertex>,
    triangles: Stream,
    shapes: Stream,
    indices: Stream,
    indexed_shapes: usize,
}

impl Geometry {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Geometry {
        const FIRST_SIZE: u64 = 1 << 16;
        Geometry {
            triangle_pipeline: pipeline::<TriangleVertex>(
                device,
                wgpu::include_wgsl!("../../shaders/triangles.wgsl"),
                &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4],
                format.into(),
            ),
            shape_pipeline: pipeline::<ShapeVertex>(
                device,
                wgpu::include_wgsl!("../../shaders/shapes.wgsl"),
                &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x3, 4 => Unorm8x4],
                wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..format.into() },
            ),
            triangle_vertices: Vec::new(),
            shape_vertices: Vec::new(),
            triangles: Stream::new(device, wgpu::BufferUsages::VERTEX, FIRST_SIZE),
            shapes: Stream::new(device, wgpu::BufferUsages::VERTEX, FIRST_SIZE),
            indices: Stream::new(device, wgpu::BufferUsages::INDEX, FIRST_SIZE),
            indexed_shapes: 0,
        }
    }

    pub fn prepare(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, canvas: &Canvas) {
        let stretch: Vec2 = vec2(2.0 / canvas.bounds.width(), -2.0 / canvas.bounds.height());
        let to_clip = |point: Vec2| -> [f32; 2] { (point * stretch + vec2(-1.0, 1.0)).to_array() };
        self.triangle_vertices.clear();
        for triangle in &canvas.triangles {
            self.triangle_vertices.extend([0, 1, 2].map(|corner| TriangleVertex {
                position: to_clip(triangle.corners[corner]),
                colour: triangle.colours[corner].0,
            }));
        }
        self.shape_vertices.clear();
        self.shape_vertices.extend(canvas.shapes.iter().flat_map(|shape| corners(shape, canvas.scale, to_clip)));
        self.triangles.upload(device, queue, &self.triangle_vertices);
        self.shapes.upload(device, queue, &self.shape_vertices);
        if canvas.shapes.len() > self.indexed_shapes {
            self.indexed_shapes = canvas.shapes.len().next_power_of_two().max(4096);
            let quad = |shape: u32| -> [u32; 6] { [0, 1, 2, 2, 1, 3].map(|corner| shape * 4 + corner) };
            self.indices.upload(device, queue, &(0..self.indexed_shapes as u32).flat_map(quad).collect::<Vec<u32>>());
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, triangles: Range<usize>, shapes: Range<usize>) {
        if !triangles.is_empty() {
            pass.set_pipeline(&self.triangle_pipeline);
            pass.set_vertex_buffer(0, self.triangles.buffer.slice(..));
            pass.draw(triangles.start as u32 * 3..triangles.end as u32 * 3, 0..1);
        }
        if !shapes.is_empty() {
            pass.set_pipeline(&self.shape_pipeline);
            pass.set_vertex_buffer(0, self.shapes.buffer.slice(..));
            pass.set_index_buffer(self.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(shapes.start as u32 * 6..shapes.end as u32 * 6, 0, 0..1);
        }
    }
}

fn corners(shape: &Shape, scale: f32, to_clip: impl Fn(Vec2) -> [f32; 2]) -> [ShapeVertex; 4] {
    let (reach, radius, glow) = (shape.reach * scale, shape.radius * scale, shape.glow * scale);
    let half_outline: f32 = if shape.outline > 0.0 { (shape.outline * scale).max(1.0) / 2.0 } else { 0.0 };
    // A line thinner than a pixel would sparkle as it moved, so it is drawn a pixel wide and fainter.
    let colour: [u8; 4] = if reach.y == 0.0 { shape.colour.faded((2.0 * radius).min(1.0)) } else { shape.colour }.0;
    let radius: f32 = radius.max(0.5 + half_outline);
    let extent: Vec2 = reach + radius + half_outline + glow.max(0.5);
    let edge: [f32; 3] = [radius, half_outline, if glow > 0.0 { glow.recip() } else { 0.0 }];
    [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)].map(|sign| {
        let offset: Vec2 = extent * sign;
        let position: [f32; 2] = to_clip(shape.centre + shape.axis.rotate(offset) / scale);
        ShapeVertex { position, offset: offset.to_array(), reach: reach.to_array(), edge, colour }
    })
}

fn pipeline<Vertex>(
    device: &wgpu::Device,
    shader: wgpu::ShaderModuleDescriptor<'_>,
    attributes: &[wgpu::VertexAttribute],
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    let label: Option<&str> = shader.label;
    let module: &wgpu::ShaderModule = &device.create_shader_module(shader);
    let (array_stride, step_mode) = (size_of::<Vertex>() as u64, wgpu::VertexStepMode::Vertex);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("fragment"),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
