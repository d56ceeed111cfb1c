// Meets the pixel's ray with the triangle's plane.
#include "casters/fragment.glsl"
#include "surface/camera.glsl"
#include "surface/encoding.glsl"
#include "surface/facet.glsl"
#include "surface/facet_depth.glsl"

out uvec4 surface_and_depth;

// The host may have drawn the same triangle this far from here, along its normal.
const float TOLERANCE_PIXELS = 0.5, TOLERANCE_ROUNDINGS = 4.0;
const float TOLERANCE_MISPLACEMENTS = 2.0;

// On an outline, a face and the hidden one beyond it meet, and either may come out nearer. So the
// depth test is held a little inside the triangle, past where snapping can have moved its edges.
vec2 step_inside() {
  const float LEAST_PIXELS = 1.0 / 128.0;
  vec3 across = dFdx(barycentrics), up = dFdy(barycentrics);
  vec3 per_slope = inversesqrt(max(across * across + up * up, 1e-30));
  vec3 steps = max(max(2.0 * camera.snap_pixels, LEAST_PIXELS) - abs(barycentrics) * per_slope, 0.0);
  return vec2(dot(across * per_slope, steps), dot(up * per_slope, steps));
}

float z_on_plane(vec4 on_screen, vec2 pixel) {
  float z = -dot(on_screen.xyw, vec3(pixel, 1.0)) / on_screen.z;
  return z > z_range_rounding.x ? min(z, z_range_rounding.y) : z_range_rounding.x;
}

// A rasteriser can misplace a vast triangle by several pixels, as SwiftShader's coarse grid does.
// It has done much the same to the host's, and its own w tells by how much, in z.
float misplacement(float z) {
  float per_z = abs(camera.eye_from_screen[2].w);
  float inverse_w = (camera.eye_from_screen * vec4(gl_FragCoord.xy, z, 1.0)).w;
  return per_z > 0.0 ? abs(gl_FragCoord.w - inverse_w) / per_z : 0.0;
}

void main() {
  vec4 on_screen = plane * camera.eye_from_screen;
  vec2 range = z_range_rounding.xy;
  float z = z_on_plane(on_screen, gl_FragCoord.xy);
  Seen seen = seen_at(gl_FragCoord.xy, z);
  float rise = dot(plane.xyz, seen.nearer);
  float apart = TOLERANCE_PIXELS * seen.pixel + TOLERANCE_ROUNDINGS * z_range_rounding.z;
  float tolerance = min(apart / abs(rise), range.y - range.x + apart / length(seen.nearer));
  tolerance = max(tolerance, TOLERANCE_MISPLACEMENTS * misplacement(z));
  float bulge = dot(bulges.xyz, barycentrics.yzx * barycentrics.zxy);
  uint word = gn_encode_surface(rise < 0.0 ? -plane.xyz : plane.xyz, gn_encode_bend(bulges.w),
                             bulge / seen.pixel);
  float tested_z = z_on_plane(on_screen, gl_FragCoord.xy + step_inside());
  surface_and_depth = uvec4(word, pack_facet_depth(z, tolerance, tested_z), 0u, 0u);
  gl_FragDepth = tested_z;
  discard_if_cut();
}
