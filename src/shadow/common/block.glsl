// The surface in a block of pixels, for the passes that have a fragment for each.
#include "screen/blocks.glsl"
#include "shadow/common/surface.glsl"

uniform sampler2D blocks;

struct Block {
  Surface surface;  // At its middle.
  vec3 across, up;  // Along the surface, from one pixel to the next.
  bool is_flat;     // Those hold for all of its pixels.
  bool is_reached;  // It is wholly within the light's cone and range.
  bool is_dark;     // It is flat, and wholly outside them or turned away.
};

// A flat block's facets may be turned this far from it, and see a lamp this far from where it does.
const float MOST_TURN = 0.1;

Block under_light(Block block) {
  vec3 to_light = to_light_from(block.surface.position);
  float len = length(to_light);
  bool is_dark = dot(block.surface.normal, to_light) < (DARK_COSINE - 2.0 * MOST_TURN) * len;
#if IS_LAMP
  float radius = 2.0 * (length(block.across) + length(block.up)), angle = 1.1 * radius / len;
  float outside = length(to_light / len + light_cone.xyz) - light_cone.w;
  block.is_flat = block.is_flat && angle < MOST_TURN;
  block.is_reached = outside < -angle && (len + radius) * light_per_range < 1.0;
  is_dark = is_dark || outside > angle || (len - radius) * light_per_range > 1.0;
#endif
  block.is_dark = block.is_flat && is_dark;
  return block;
}

vec4 own_shape() { return texelFetch(blocks, ivec2(gl_FragCoord.xy), 0); }

Block block_of(vec4 shape) {
  const float FLAT_PIXELS = 0.25, MOST_FORESHORTENING = 0.02;
  vec4 point = eye_from_screen * vec4(gl_FragCoord.xy * float(BLOCK_PIXELS), -shape.x, 1.0);
  vec4 x = eye_from_screen[0] + eye_from_screen[2] * shape.y;
  vec4 y = eye_from_screen[1] + eye_from_screen[2] * shape.z;
  float w = 1.0 / point.w;
  Surface s = Surface(point.xyz * w, vec3(0.0), pixel_per_w * w, 0.0, false);
  vec3 across = step_at(s.position, x) * w, up = step_at(s.position, y) * w;
  s.normal = normalize(cross(across / s.pixel, up / s.pixel));
  float rise = dot(s.normal, step_at(s.position, eye_from_screen[2]) * w);
  if (rise < 0.0) s.normal = -s.normal;
  s.error = error_of(s, -shape.x, shape.w, rise);
  bool is_flat = is_plane(shape) && s.error <= FLAT_PIXELS * s.pixel &&
                 (abs(x.w) + abs(y.w)) * w <= MOST_FORESHORTENING;
  return under_light(Block(s, across, up, is_flat, true, false));
}
