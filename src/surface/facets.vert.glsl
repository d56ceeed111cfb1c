// Each vertex works out its whole triangle's plane, which is far more exact than depth that has
// been clipped, snapped and interpolated.
#include "casters/batch.glsl"
#include "surface/camera.glsl"
#include "surface/facet.glsl"

// The factors of geometry/bulge.h, as casters/layout.c packs them.
vec4 unpack_bulges(uint bits, float volume_scale, float twice_area, mat3 sides) {
  float unit = uintBitsToFloat(bits >> 24 << 23) / 128.0 * volume_scale / twice_area;
  vec3 heights = vec3(ivec3(uvec3(bits, bits >> 8, bits >> 16) & 255u)) * unit;
  vec3 bends = heights * inversesqrt(vec3(dot(sides[0], sides[0]), dot(sides[1], sides[1]),
                                          dot(sides[2], sides[2])));
  return bits == 0u ? vec4(0.0) : vec4(heights, 0.5 * max(bends.x, max(bends.y, bends.z)));
}

// A corner behind the eye leaves the range open towards the camera.
vec2 z_range(mat3 corners) {
  vec2 range = vec2(1.0, 0.0);
  for (int i = 0; i < 3; i++) {
    vec4 clip = camera.clip_from_eye * vec4(corners[i], 1.0);
    float z = clip.w > 0.0 ? clip.z / clip.w : 1.0;
    range = vec2(min(range.x, z), max(range.y, z));
  }
  return clamp(range * (1.0 + vec2(-RELATIVE_DEPTH_ERROR, RELATIVE_DEPTH_ERROR)), 0.0, 1.0);
}

void main() {
  mat4 eye_from_mesh = target_from_mesh();
  uvec4 triangle = gn_heap_texel(own_primitive());
  vec3 a = position_of(triangle.x), b = position_of(triangle.y), c = position_of(triangle.z);
  mat3 linear = mat3(eye_from_mesh), sides = linear * mat3(c - b, a - c, b - a);
  vec3 first = (eye_from_mesh * vec4(a, 1.0)).xyz, normal = cross(sides[1], sides[2]);
  float largest = max(max(abs(normal.x), abs(normal.y)), max(abs(normal.z), 1e-37));
  float twice_area = largest * length(normal / largest);
  plane = vec4(normal, -dot(normal, first)) / twice_area;
  float volume_scale = pose_volume_scale() * abs(dot(linear[0], cross(linear[1], linear[2])));
  bulges = unpack_bulges(triangle.w, volume_scale, twice_area, sides);
  z_range_rounding =
      vec3(z_range(mat3(first, first + sides[2], first - sides[1])), caster_rounding());
  barycentrics = vec3(equal(ivec3(own_corner()), ivec3(0, 1, 2)));
  gl_Position = camera.clip_from_eye * place_vertex();
  gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
  if (!(twice_area > 0.0)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);  // It has no plane.
}
