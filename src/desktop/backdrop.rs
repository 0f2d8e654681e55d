//! The part of the picture that seldom changes, kept in a texture. A software rasterizer copies it into the frame in
//! less time than it takes to clear the frame, let alone to draw the bars and their text again.

#[derive(Default)]
pub struct Backdrop {
    texture: Option<wgpu::Texture>,
    /// The vertices of each kind that were last drawn into it.
    contents: [Vec<u8>; 3],
}

impl Backdrop {
    /// A texture like `target`, and whether `contents` must be drawn into it afresh.
    pub fn texture_for(
        &mut self,
        device: &wgpu::Device,
        target: &wgpu::Texture,
        contents: [&[u8]; 3],
    ) -> (wgpu::Texture, bool) {
        self.texture.take_if(|texture| texture.size() != target.size());
        let stale: bool = self.texture.is_none() || self.contents != contents;
        if stale {
            for (kept, new) in self.contents.iter_mut().zip(contents) {
                new.clone_into(kept);
            }
        }
        let texture: &wgpu::Texture = self.texture.get_or_insert_with(|| {
            device.create_texture(&wgpu::TextureDescriptor {
                label: Some("backdrop"),
                size: target.size(),
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: target.format(),
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
            })
        });
        (texture.clone(), stale)
    }
}
