// A caster in its map, where z runs from -2w to 0. The target's values are the map's place in the
// viewport, and then its texel's size, its depth per key and what is clipped: 1 for what touches
// a lamp, and -1 for all before its front.
#include "casters/batch.glsl"
#include "shadowmap/clearance.glsl"

#if WRITES_DEPTH || HAS_MATERIAL
out vec2 z_and_w;
flat out vec3 texel_and_depth_per_key;
#endif

void main() {
  vec4 in_map = place_vertex(), placement = target_values(0);
  float clearance = clearance_of(in_map.w, caster_rounding() * target_values(1).w);
  if (target_values(1).w < 0.0) clearance = in_map.z + 2.0 * in_map.w;
  gl_Position =
      vec4(in_map.xy * placement.xy + in_map.w * placement.zw, in_map.z + in_map.w, in_map.w);
#if WRITES_DEPTH || HAS_MATERIAL
  z_and_w = in_map.zw;
  texel_and_depth_per_key = target_values(1).xyz;
#endif
#if WRITES_DEPTH
  // Nothing is clipped for its depth, as with depth clamping, and the near plane is free for this.
  gl_Position.z = 0.5 * clearance - in_map.w;
#elif FROM_FAR
  gl_Position.z = -0.5 * in_map.z;
#endif
#if CLIPS && (__VERSION__ >= 330 || defined(GL_EXT_clip_cull_distance))
  gl_ClipDistance[0] = in_map.w + in_map.x;
  gl_ClipDistance[1] = in_map.w - in_map.x;
  gl_ClipDistance[2] = in_map.w + in_map.y;
  gl_ClipDistance[3] = in_map.w - in_map.y;
  gl_ClipDistance[4] = clearance;
#endif
}
