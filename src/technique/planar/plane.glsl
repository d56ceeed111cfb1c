// A surface this near the plane is on it, and a level caster must be twice as far above it to cast.
const float ON_PLANE_PIXELS = 0.25;
