// Text. Each glyph was rasterised at the size it is drawn, so a pixel is one texel and nothing is filtered.

@group(0) @binding(0) var atlas: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    // Not flat, because Mesa's software rasterizer would then not see that a glyph is a rectangle.
    @location(1) colour: vec4f,
}

@vertex
fn vertex(@location(0) position: vec2f, @location(1) texel: vec2f, @location(2) colour: vec4f) -> Corner {
    return Corner(vec4f(position, 0.0, 1.0), texel, colour);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.colour.rgb, corner.colour.a * textureLoad(atlas, vec2i(corner.texel), 0).r);
}
