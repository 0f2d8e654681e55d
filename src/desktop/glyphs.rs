//! Text, through glyphon.
//!
//! The font is monospace, so each character is shaped once, alone, and placed by counting. A figure that changes every
//! frame then costs no shaping and no allocation.

use std::collections::HashMap;
use std::sync::Arc;

use glyphon::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, TextArea, TextAtlas, TextRenderer, Weight, fontdb};

use crate::view::{Canvas, Style, Text};

const FONTS: [&[u8]; 2] =
    [include_bytes!("../../assets/JetBrainsMono-Regular.ttf"), include_bytes!("../../assets/JetBrainsMono-Bold.ttf")];
/// The line box, as a multiple of the size. Glyphs are centred in it, so only its middle matters.
const LINE_HEIGHT: f32 = 1.4;
/// Resizing the window makes new sizes without end, so the cache starts afresh when it holds this many.
const MOST_SHAPED: usize = 4096;

/// A character, whether it is bold, and its size in quarters of a pixel.
type GlyphKey = (char, bool, u32);

pub struct Glyphs {
    fonts: FontSystem,
    rasters: glyphon::SwashCache,
    atlas: TextAtlas,
    viewport: glyphon::Viewport,
    shaped: HashMap<GlyphKey, Buffer>,
    /// One for each layer that has text.
    renderers: Vec<TextRenderer>,
}

impl Glyphs {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Glyphs {
        let mut database: fontdb::Database = fontdb::Database::new();
        for font in FONTS {
            database.load_font_source(fontdb::Source::Binary(Arc::new(font)));
        }
        let cache: glyphon::Cache = glyphon::Cache::new(device);
        Glyphs {
            fonts: FontSystem::new_with_locale_and_db("en".to_owned(), database),
            rasters: glyphon::SwashCache::new(),
            atlas: TextAtlas::with_color_mode(device, queue, &cache, format, glyphon::ColorMode::Web),
            viewport: glyphon::Viewport::new(device, &cache),
            shaped: HashMap::new(),
            renderers: Vec::new(),
        }
    }

    pub fn begin(&mut self, queue: &wgpu::Queue, canvas: &Canvas, [width, height]: [u32; 2]) {
        self.atlas.trim();
        self.viewport.update(queue, glyphon::Resolution { width, height });
        if self.shaped.len() > MOST_SHAPED {
            self.shaped.clear();
        }
        for text in &canvas.texts {
            for (_, character) in visible_characters(canvas, text) {
                let key: GlyphKey = key(character, text.style, canvas.scale);
                self.shaped.entry(key).or_insert_with(|| shape(&mut self.fonts, key));
            }
        }
    }

    /// Readies `texts` as batch number `batch`. Batches are numbered from 0 in each frame.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        batch: usize,
        canvas: &Canvas,
        texts: &[Text],
    ) {
        if batch == self.renderers.len() {
            self.renderers.push(TextRenderer::new(&mut self.atlas, device, Default::default(), None));
        }
        let shaped: &HashMap<GlyphKey, Buffer> = &self.shaped;
        let areas = texts.iter().flat_map(|text| {
            let [red, green, blue, alpha] = text.style.colour.0;
            // Whole pixels keep a moving label from shimmering.
            let left: f32 = (text.start.x * canvas.scale).round();
            let top: f32 = ((text.start.y - text.style.size * LINE_HEIGHT / 2.0) * canvas.scale).round();
            visible_characters(canvas, text).map(move |(column, character)| TextArea {
                buffer: &shaped[&key(character, text.style, canvas.scale)],
                left: left + column as f32 * text.style.advance() * canvas.scale,
                top,
                scale: 1.0,
                bounds: glyphon::TextBounds::default(),
                default_color: glyphon::Color::rgba(red, green, blue, alpha),
                custom_glyphs: &[],
            })
        });
        // This fails only when the atlas is full, and the next frame's trim makes room.
        let _ = self.renderers[batch].prepare(
            device,
            queue,
            &mut self.fonts,
            &mut self.atlas,
            &self.viewport,
            areas,
            &mut self.rasters,
        );
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, batch: usize) {
        // Nothing is trimmed between preparing and drawing, which is the only way for this to fail.
        let _ = self.renderers[batch].render(&self.atlas, &self.viewport, pass);
    }
}

fn visible_characters<'a>(canvas: &'a Canvas, text: &Text) -> impl Iterator<Item = (usize, char)> + use<'a> {
    canvas.content(text).chars().enumerate().filter(|(_, character)| *character != ' ' && !character.is_control())
}

fn key(character: char, style: Style, scale: f32) -> GlyphKey {
    (character, style.bold, (style.size * scale * 4.0).round().max(4.0) as u32)
}

fn shape(fonts: &mut FontSystem, (character, bold, quarters): GlyphKey) -> Buffer {
    let size: f32 = quarters as f32 / 4.0;
    let mut buffer: Buffer = Buffer::new(fonts, Metrics::new(size, size * LINE_HEIGHT));
    let weight: Weight = if bold { Weight::BOLD } else { Weight::NORMAL };
    let attributes: Attrs<'_> = Attrs::new().family(Family::Name("JetBrains Mono")).weight(weight);
    buffer.set_text(character.encode_utf8(&mut [0; 4]), &attributes, Shaping::Basic, None);
    buffer.shape_until_scroll(fonts, false);
    buffer
}
