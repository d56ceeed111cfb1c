// Traces the cone of every few pixels. Its answer serves the pixels round it unless something is near
// enough to cast a narrow penumbra on one of them. It writes 0 if so, and else one more than a count
// of 16 bits.
#if LOW_QUALITY
#define GN_ROWS 16
const float LEAST_STRIDES = 2.0;
#elif HIGH_QUALITY
#define GN_ROWS 32
const float LEAST_STRIDES = 5.0;
#else
#define GN_ROWS 32
const float LEAST_STRIDES = 3.0;
#endif
#undef SHOWS
#undef RESOLVED
#define SHOWS 0
#define RESOLVED 1
#include "technique/exact/penumbra.glsl"

vec3 extent = vec3(0.0); // Of the pixels round it, on the cone's axes.
float near_z = 0.0;  // From where penumbras are wide enough.

// As wide cones are tested in trace/kernel/cone.h.
bool is_too_near(gn_Triangle t) {
  vec3 radii = t.z + extent.z;
  float furthest = min(max(radii.x, max(radii.y, radii.z)), near_z + extent.z);
  if (t.is_own || furthest < 0.0 || all(greaterThan(t.z, vec3(near_z))) ||
      gn_is_beside(t.x, radii + extent.x) || gn_is_beside(t.y, radii + extent.y))
    return false;
  vec3 areas = cross(t.x, t.y), x = abs(t.y.yzx - t.y.zxy), y = abs(t.x.yzx - t.x.zxy);
  vec3 reaches = sqrt(x * x + y * y) * furthest + x * extent.x + y * extent.y;
  return all(greaterThanEqual(areas * sign(areas.x + areas.y + areas.z), -reaches));
}

void main() {
  const int MOST_STEPS = 6144;
  const float MIN_VIEW_COSINE = 0.15;
  ivec2 place = SPARSE_STRIDE * ivec2(gl_FragCoord.xy);
  Pixel p = pixel_at(min(place, ivec2(camera.size) - 1));
  if (!(p.receiver.unshadowed > 0.0 && p.surface.has_normal && gn_grazing(p.receiver.cosine) == 0.0 &&
        dot(p.receiver.normal, p.receiver.sight) > MIN_VIEW_COSINE))
    discard;
  aim_cone(p);
  mat2x3 sides = float(SPARSE_STRIDE) * mat2x3(footprint_side(p.surface, 0), footprint_side(p.surface, 1));
  extent = abs(sides[0] * gn_cone.axes) + abs(sides[1] * gn_cone.axes);
  gn_cone.margin = length(abs(sides[0]) + abs(sides[1]));
  float reach = LEAST_STRIDES * max(length((sides[0] * gn_cone.axes).xy), length((sides[1] * gn_cone.axes).xy));
  near_z = reach / (1.0 + reach * p.light.point.w) + extent.z;
  float visible = trace_cone(p, MOST_STEPS);
  if (visible < 0.0) discard;
  result = uvec4(1u + uint(visible * 65534.0 + 0.5));
}
