layout(std140) uniform Pass {
  vec4 plane;  // In eye space, of unit length, and positive on the light's side.
  float light_height;
  float light_w;
} pass;

// A surface this near the plane is on it, and a level caster must be twice as far above it to cast.
const float ON_PLANE_PIXELS = 0.25;
