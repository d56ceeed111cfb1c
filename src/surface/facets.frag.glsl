// Meets the pixel's ray with the triangle's plane. Its z goes to the depth buffer.
#include "casters/fragment.glsl"
#include "surface/camera.glsl"
#include "surface/encoding.glsl"
#include "surface/facet.glsl"

out uvec4 surface_and_tolerance;

// The host may have drawn the same triangle this far from here, along its normal.
const float TOLERANCE_PIXELS = 0.5, TOLERANCE_ROUNDINGS = 4.0;

void main() {
  vec4 on_screen = plane * camera.eye_from_screen;
  vec2 range = z_range_rounding.xy;
  float z = -dot(on_screen.xyw, vec3(gl_FragCoord.xy, 1.0)) / on_screen.z;
  z = z > range.x ? min(z, range.y) : range.x;
  Seen seen = seen_at(gl_FragCoord.xy, z);
  float rise = dot(plane.xyz, seen.nearer);
  float apart = TOLERANCE_PIXELS * seen.pixel + TOLERANCE_ROUNDINGS * z_range_rounding.z;
  float tolerance = min(apart / abs(rise), range.y - range.x + apart / length(seen.nearer));
  float bulge = dot(bulges.xyz, barycentrics.yzx * barycentrics.zxy);
  uint word = gn_encode_surface(rise < 0.0 ? -plane.xyz : plane.xyz, gn_encode_bend(bulges.w),
                             bulge / seen.pixel);
  surface_and_tolerance = uvec4(word, floatBitsToUint(tolerance), 0u, 0u);
  gl_FragDepth = z;
  discard_if_cut();
}
