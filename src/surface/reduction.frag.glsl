// Reduces a tile of pixels to the two spans of geometry/receivers.h.
#include "surface/surface.glsl"

layout(std140) uniform Pass { int tile_size; } pass;

out uvec4 bits;

// Of the two spans and the new z, the two that are closest together are joined. Both spans start as
// one z.
vec4 with_z(vec4 spans, float z) {
  float gap = spans.z - spans.y;
  if (spans.x - z > gap) return vec4(z, z, spans.xw);
  if (z - spans.w > gap) return vec4(spans.xw, z, z);
  return z - spans.y < spans.z - z ? vec4(min(spans.x, z), max(spans.y, z), spans.zw)
                                   : vec4(spans.xy, min(spans.z, z), max(spans.w, z));
}

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy) * pass.tile_size,
        end = min(first + pass.tile_size, ivec2(camera.size));
  vec4 spans = vec4(2.0, -1.0, 2.0, -1.0);
  for (int y = first.y; y < end.y; y++) {
    for (int x = first.x; x < end.x; x++) {
      float z = z_at(ivec2(x, y));
      if (z > 0.0) spans = spans.y < 0.0 ? vec4(z) : with_z(spans, z);
    }
  }
  bits = floatBitsToUint(spans);
}
