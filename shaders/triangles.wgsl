// Opaque triangles with a colour at each corner. Positions arrive in clip space, so there is nothing to bind.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) colour: vec4f,
}

@vertex
fn vertex(@location(0) position: vec2f, @location(1) colour: vec4f) -> Corner {
    return Corner(vec4f(position, 0.0, 1.0), colour);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return corner.colour;
}
