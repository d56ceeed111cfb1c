// The frame's camera. geometry/camera.h defines its spaces: positions are camera-relative, and z is
// reversed, from 1 on the near plane to 0 on the far one.
layout(std140) uniform Camera {
  mat4 eye_from_screen;
  mat4 clip_from_eye;
  vec2 size;  // In pixels.
  float pixel_per_w;
  float snap_pixels;  // The rasteriser's grid for vertices.
} camera;

// A few steps of a float, as a share of its value.
const float RELATIVE_DEPTH_ERROR = 4.8e-7;

// What the camera sees at a place on its screen.
struct Seen {
  vec3 position;
  vec3 nearer;  // The step along the line of sight for a unit of z.
  float pixel;  // A pixel's width there, in world units.
};

// The step that a homogeneous step makes at a point, up to the factor w.
vec3 step_at(vec3 position, vec4 step) { return step.xyz - position * step.w; }

Seen seen_at(vec2 pixel, float z) {
  vec4 point = camera.eye_from_screen * vec4(pixel, z, 1.0);
  float w = 1.0 / point.w;
  vec3 position = point.xyz * w;
  return Seen(position, step_at(position, camera.eye_from_screen[2]) * w, camera.pixel_per_w * w);
}
