// The surface that the camera sees at a pixel, and how far off it may be.
#include "screen/frame.glsl"
#include "shadow/common/light.glsl"

struct Surface {
  vec3 position;  // In eye space.
  vec3 normal;    // The triangle's own, turned to the camera.
  float pixel;    // A pixel's width there, in world units.
  float error;    // How far along the normal the true surface may lie.
  bool is_guess;  // It seems to face the light, but depth cannot tell at what slope.
};

// Floats in eye space are good to this share of the distance, after a transform or two.
const float POSITION_ERROR = 1e-6;

// A surface that bends by more than this, in pixels' widths and as a share of its slope, ends there.
const float BREAK_PIXELS = 0.5, BREAK_SHARE = 0.25;

// Nearness per pixel along an axis, and how far it is in doubt. Nearness is linear over a plane, so
// the side to trust is the one whose two pixels point most nearly at this one.
vec2 slope_along(vec2 axis, float here) {
  vec2 pixel = gl_FragCoord.xy;
  float behind = here - nearness_at(pixel - axis), ahead = nearness_at(pixel + axis) - here;
  float bend_behind = abs(here - nearness_at(pixel - 2.0 * axis) - 2.0 * behind);
  float bend_ahead = abs(nearness_at(pixel + 2.0 * axis) - here - 2.0 * ahead);
  if (dot(pixel, axis) < 2.0) bend_behind = 1.0;
  if (dot(camera.size - pixel, axis) < 2.0) bend_ahead = 1.0;
  return bend_behind < bend_ahead ? vec2(behind, bend_behind) : vec2(ahead, bend_ahead);
}

// Returns a normal that is turned to the camera, and in w the doubt in nearness. Depth cannot tell
// how a thing that is a pixel or two wide is turned. It is taken to face the light as well as it
// may, so that the casters decide its shadow, and the host's own N.L its shading.
vec4 normal_from_depth(inout Surface s, float nearness, vec3 nearer) {
  vec2 x = slope_along(vec2(1.0, 0.0), nearness), y = slope_along(vec2(0.0, 1.0), nearness);
  vec3 across = normalize(step_at(s.position, eye_from_screen[0] + eye_from_screen[2] * x.x));
  vec3 along = normalize(step_at(s.position, eye_from_screen[1] + eye_from_screen[2] * y.x));
  vec3 normal = cross(across, along);
  if (dot(normal, nearer) < 0.0) normal = -normal;

  float least_break = BREAK_PIXELS * s.pixel * inversesqrt(dot(nearer, nearer));
  vec2 is_known = step(vec2(x.y, y.y), max(BREAK_SHARE * abs(vec2(x.x, y.x)), least_break));
  vec3 tangent = across * is_known.x + along * is_known.y, to_light = to_light_from(s.position);
  vec3 guess = to_light - tangent * dot(to_light, tangent);
  s.is_guess = is_known != vec2(1.0) && dot(normal, to_light) > 0.0;
  return vec4(is_known == vec2(1.0) ? normal : guess, x.y + y.y);
}

vec3 stored_normal() {
  vec3 texel = textureLod(normal_buffer, gl_FragCoord.xy * normal_uv_per_pixel, 0.0).xyz;
#if DECODES_NORMALS
  return (camera.normal_from_texel * vec4(texel, 1.0)).xyz;
#else
  return texel - 0.5;
#endif
}

// `rise` is how far the surface goes along its normal for a unit of nearness, which is in some doubt.
float error_of(Surface s, float nearness, float doubt, float rise) {
  vec3 size = abs(s.position);
  return abs(rise) * (depth_error.x * nearness + depth_error.y) + min(abs(rise) * doubt, s.pixel) +
         camera.snap_pixels * s.pixel + POSITION_ERROR * (size.x + size.y + size.z);
}

Surface surface_at(float nearness) {
  vec4 point = unproject(nearness);
  float w = 1.0 / point.w;
  Surface s = Surface(point.xyz * w, vec3(0.0), pixel_per_w * w, 0.0, false);
  vec3 nearer = step_at(s.position, eye_from_screen[2]) * w;  // For a unit of nearness.
#if HAS_NORMALS
  vec4 normal = vec4(stored_normal(), 0.0);
#else
  vec4 normal = normal_from_depth(s, nearness, nearer);
#endif
  s.normal = normal.xyz * inversesqrt(max(dot(normal.xyz, normal.xyz), 1e-20));

  float rise = dot(s.normal, nearer);
#if HAS_NORMALS
  const float GRAZING = 0.05;  // A stored normal can point this far away by its rounding alone.
  if (rise * abs(rise) < -GRAZING * GRAZING * dot(nearer, nearer)) s.normal = -s.normal;
#endif

  s.error = error_of(s, nearness, normal.w, rise);
  return s;
}
