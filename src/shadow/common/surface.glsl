// The surface that the camera sees at a pixel, and how far off it may be.
#include "scene/frame.glsl"

struct Surface {
  vec3 position;  // In eye space.
  vec3 normal;    // The triangle's own, turned to the camera.
  float pixel;    // A pixel's width there, in world units.
  float error;    // How far along the normal the true surface may lie.
};

// Floats in eye space are good to this share of the distance, after a transform or two.
const float POSITION_ERROR = 1e-6;

// The homogeneous point; its w is one over the clip-space w.
vec4 unproject(float nearness) {
  return camera.eye_from_screen * vec4(gl_FragCoord.xy, nearness, 1.0);
}

float nearness_near(ivec2 offset) {
  ivec2 pixel = ivec2(gl_FragCoord.xy) + offset;
  ivec2 inside = clamp(pixel, ivec2(0), camera.last_pixel);
  return inside == pixel ? nearness_at(inside) : -1.0;
}

// Nearness per pixel along an axis, and how far it is in doubt. Nearness is linear over a plane, so
// the side to trust is the one whose two pixels point most nearly at this one.
vec2 slope_along(ivec2 axis, float here) {
  float behind = here - nearness_near(-axis), ahead = nearness_near(axis) - here;
  float bend_behind = abs(here - nearness_near(-2 * axis) - 2.0 * behind);
  float bend_ahead = abs(nearness_near(2 * axis) - here - 2.0 * ahead);
  return bend_behind < bend_ahead ? vec2(behind, bend_behind) : vec2(ahead, bend_ahead);
}

// Returns the normal, and in w the doubt in nearness. A plane on the screen is a plane in the
// world, through the transpose of the projection.
vec4 normal_from_depth(float nearness) {
  vec2 x = slope_along(ivec2(1, 0), nearness), y = slope_along(ivec2(0, 1), nearness);
  vec4 plane = vec4(-x.x, -y.x, 1.0, dot(vec2(x.x, y.x), gl_FragCoord.xy) - nearness);
  vec3 normal = (plane * camera.screen_from_eye).xyz;
  return vec4(normal / max(abs(normal.x), max(abs(normal.y), abs(normal.z))), x.y + y.y);
}

Surface surface_at(float nearness) {
  vec4 point = unproject(nearness);
  float w = 1.0 / point.w;
  Surface s;
  s.position = point.xyz * w;
  s.pixel = camera.pixel_per_w * w;
#if HAS_NORMALS
  vec3 texel = texelFetch(normal_buffer, ivec2(gl_FragCoord.xy), 0).xyz;
  vec4 normal = vec4((camera.normal_from_texel * vec4(texel, 1.0)).xyz, 0.0);
#else
  vec4 normal = normal_from_depth(nearness);
#endif
  s.normal = normal.xyz * inversesqrt(max(dot(normal.xyz, normal.xyz), 1e-12));

  // The step towards the camera that a unit of nearness makes.
  vec3 nearer = (camera.eye_from_screen[2].xyz - s.position * camera.eye_from_screen[2].w) * w;
  float rise = dot(s.normal, nearer);
  // A stored normal that only grazes the wrong way is off by its rounding, and not by its sign.
  if (rise * abs(rise) < -0.0025 * dot(nearer, nearer)) s.normal = -s.normal;

  float depth_error = camera.fixed_depth_error + camera.relative_depth_error * nearness;
  vec3 size = abs(s.position);
  s.error = abs(rise) * depth_error + min(abs(rise) * normal.w, s.pixel) +
            camera.snap_pixels * s.pixel + POSITION_ERROR * (size.x + size.y + size.z);
  return s;
}
