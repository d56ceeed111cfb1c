// What probe.glsl reads a cascade through.
#include "gl/gather.glsl"
#include "shadow/common/light.glsl"
#include "shadow/map/cascade.glsl"

uniform sampler2D atlas;
uniform sampler2D cells;
uniform sampler2D digest;

// As in geometry/cascade.h.
const float MAX_CASCADES = 24.0;
const float GUARD_TEXELS = 12.0;

// A homogeneous point in map space. A sun's w is known, which saves the work that it would go into.
vec4 to_map(vec4 point) {
#if IS_LAMP
  // From the lamp, or z and w would round apart by far more than a depth's step.
  return map_from_eye * vec4(point.xyz - light_point.xyz * point.w, 0.0) - vec4(0.0, 0.0, depth_per_key * point.w, 0.0);
#else
  return vec4((map_from_eye * point).xyz, point.w);
#endif
}

// Whether the cascade holds every caster that can shade the point.
bool cascade_covers(vec4 in_map) {
  vec3 point = in_map.xyz * (1.0 / in_map.w);
  vec2 room = min(point.xy, map_size - point.xy), share = point.xy / map_size;
#if SOFT
  room -= cascade.reach / map_texel;
#endif
  float complete_to =
      textureLod(cells, vec2(share.x, (share.y + cascade_index) / MAX_CASCADES), 0.0).r;
  return min(min(room.x, room.y) - GUARD_TEXELS, min(in_map.w, point.z)) >= 0.0 &&
         point.z <= complete_to;
}

vec2 atlas_uv(vec2 texel) { return atlas_corner + texel * uv_per_texel; }
float depth_at(vec2 texel) { return textureLod(atlas, atlas_uv(texel), 0.0).r; }
vec4 four_depths_at(vec2 first) { return gather_four(atlas, atlas_uv(first), vec2(uv_per_texel)); }

Sixteen sixteen_about(vec2 texel) {
  vec4 quarters[4];
  FOR_4(quarters[i] = four_depths_at(texel + 2.0 * vec2(i % 2, i / 2) - 1.0))
  return sixteen_of(quarters);
}

vec2 first_texel() { return cascade.first_texel; }
