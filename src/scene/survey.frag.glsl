// Reduces a block of pixels, or of smaller blocks, to the two spans of geometry/receivers.h.
#include "scene/frame.glsl"

layout(std140) uniform Pass {
  ivec2 last_block;
  int blocks_per_tile;
} pass;

uniform sampler2D blocks;

out vec4 spans;

const vec2 NOTHING = vec2(2.0, -1.0);

#if FROM_DEPTH
#define SIDE 4
vec4 read(ivec2 at) {
  float nearness = nearness_at(min(vec2(at) + 0.5, camera.size - 0.5));
  return vec4(nearness > 0.0 ? vec2(nearness) : NOTHING, NOTHING);
}
#else
#define SIDE pass.blocks_per_tile
vec4 read(ivec2 at) { return texelFetch(blocks, min(at, pass.last_block), 0); }
#endif

vec2 join(vec2 a, vec2 b) { return vec2(min(a.x, b.x), max(a.y, b.y)); }

vec4 add_to_its_half(vec4 halves, vec2 span, vec2 whole) {
  bool is_far = span.x + span.y <= whole.x + whole.y;
  return vec4(join(halves.xy, is_far ? span : NOTHING), join(halves.zw, is_far ? NOTHING : span));
}

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy) * SIDE;
  vec2 whole = NOTHING;
  for (int i = 0; i < SIDE * SIDE; i++) {
    vec4 part = read(first + ivec2(i % SIDE, i / SIDE));
    whole = join(whole, join(part.xy, part.zw));
  }
  spans = vec4(NOTHING, NOTHING);
  for (int i = 0; i < SIDE * SIDE; i++) {
    vec4 part = read(first + ivec2(i % SIDE, i / SIDE));
    spans = add_to_its_half(add_to_its_half(spans, part.xy, whole), part.zw, whole);
  }
}
