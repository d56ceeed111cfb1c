// A light, a point that it may reach, and what does not depend on casters.
//
// This file, maps.glsl, filters.glsl, penumbra.glsl, stable.glsl and glass.glsl are the one shadow test of
// masks and gn_shadow alike. They go into hosts' shaders, so every name starts with gn_ or GN_. Whoever
// includes them first defines gn_read, for a texel of the table that table.c writes.

// A light's texels in the table.
const int GN_AT_POINT = 0;    // Homogeneous.
const int GN_AT_CONE = 1;     // Its axis and its chord.
const int GN_AT_NUMBERS = 2;  // 1 / range, transparency, size and blur.
const int GN_AT_PIXEL = 3;    // A pixel's width, as a plane.
const int GN_AT_KIND = 4;     // Its edge, its faces, and the eye's and the rasteriser's errors.
const int GN_AT_PAGES = 5;    // Its first face of pages, their levels, and its slot.
const int GN_AT_SIZES = 6;    // A page's texel and the widest penumbra, in pixels.
const int GN_AT_STABLE = 7;   // Its first stable cascade and their count.
const int GN_AT_MASK = 7;     // In z and w: its mask's depth and channel.
const int GN_AT_FITTED = 8;   // Two texels: each face's first fitted cascade, and then their end.
const int GN_AT_EYE = 10;     // The camera's centre of projection.
const int GN_AT_GLASS = 11;   // The glass's header, or 0 if there is none; its group's bit.
const int GN_AT_LAYER = 11;   // In z and w: its mask's layer, or -1; whether that is coloured.
const int GN_AT_CASTERS = 12;  // Two texels: the low and high corners of all opaque casters.
const int GN_AT_PARTIAL = 13;  // In w: whether its mask leaves out casters or receivers.
const int GN_LIGHT_TEXELS = 14;

const int GN_HARD = 0, GN_SHARP = 1, GN_BLURRED = 2, GN_SOFT = 3;
const float GN_GUARD_TEXELS = 12.0;  // How far from its own place a hard edge's filter may read.

const mat2 GN_GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

struct gn_Light {
  int first;  // In the table.
  vec4 point, cone;
  float per_range, transparency;
  float size;  // A blocker's penumbra is this times its key's distance from the receiver's.
  float blur;  // Each way, in pixels.
  int edge;
  bool is_cube;
  int searches, taps;  // For blockers, and of a penumbra. The next two vary them between pixels.
  float phase;
  vec2 first_direction;
};

struct gn_Receiver {
  vec3 position, normal;
  vec3 sight;    // Towards the camera.
  float pixel;   // A pixel's width there, in world units.
  float error;   // How far along the normal the true surface may lie.
  float cosine;  // With the way to the light.
  float unshadowed;   // The share of the light that would arrive with no caster in the way.
  bool is_flat;  // Its plane holds for the whole pixel.
};

mat4 gn_read_matrix(int first) {
  return mat4(gn_read(first), gn_read(first + 1), gn_read(first + 2), gn_read(first + 3));
}

gn_Light gn_read_light(int first) {
  vec4 numbers = gn_read(first + GN_AT_NUMBERS), kind = gn_read(first + GN_AT_KIND);
  return gn_Light(first, gn_read(first + GN_AT_POINT), gn_read(first + GN_AT_CONE), numbers.x,
                  numbers.y, numbers.z, numbers.w, int(kind.x), kind.y > 1.0, 32, 96, 0.5,
                  vec2(1.0, 0.0));
}

// Of unit length for a sun; reaches a lamp.
vec3 gn_to_light(gn_Light light, vec3 position) {
  return light.point.xyz - position * light.point.w;
}

// Within the cone and the range.
bool gn_is_in_range(gn_Light light, vec3 position) {
  vec3 to_light = gn_to_light(light, position);
  float len = length(to_light);
  return light.point.w == 0.0 || (length(to_light + light.cone.xyz * len) <= light.cone.w * len &&
                                  len * light.per_range <= 1.0);
}

// Where light grazes a surface that has no known bulge, it is tested from this far above itself.
const float GN_LIFT_PIXELS = 5.0;

// From 0 where light falls squarely enough, to 1 where it grazes or misses.
float gn_grazing(float cosine) {
  const float GRAZING_COSINE = 0.05;
  float grazing = clamp(1.0 - cosine / GRAZING_COSINE, 0.0, 1.0);
  return grazing * grazing;
}

// A flat face that looks away from the light is dark. A facet of a smooth shape is turned by up to
// its bend from the shading normals, so it fades out later, and is tested from the smooth surface
// that bulges above it (Hanika, "Hacking the Shadow Terminator", 2021). A normal of zero faces the
// light.
gn_Receiver gn_receive(gn_Light light, vec3 position, vec3 normal, float pixel, float error,
                       float bend, float bulge) {
  vec4 eye = gn_read(light.first + GN_AT_EYE);
  vec3 way = normalize(gn_to_light(light, position));
  if (normal == vec3(0.0)) normal = way;
  float cosine = dot(normal, way);
  float facing = cosine > 0.0 ? 1.0 : clamp(2.0 + (cosine - 1e-6) / max(bend, 1e-20), 0.0, 1.0);
  return gn_Receiver(position + normal * (bulge * gn_grazing(cosine)), normal,
                     normalize(eye.xyz - position * eye.w), pixel, error, cosine,
                     gn_is_in_range(light, position) ? facing : 0.0, true);
}

// The share of the light that arrives if no glass is in the way, for the share that no opaque caster
// hides.
float gn_arriving(gn_Light light, gn_Receiver receiver, float visible) {
  visible *= receiver.unshadowed;
  return light.edge == GN_HARD ? step(0.5, visible) : visible;
}

// What a mask holds, for the light that arrives: red, green, blue and their mean.
vec4 gn_mask_values(gn_Light light, gn_Receiver receiver, vec3 arriving) {
  vec4 values = vec4(arriving, dot(arriving, vec3(1.0)) / 3.0);
  return values + (1.0 - values) * receiver.unshadowed * light.transparency;
}

// The cube is askew, as in geometry/light_space.c. `nudge` settles ties one way or the other.
int gn_cube_face(vec3 from_light, float nudge) {
  from_light *= mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0);
  vec3 size = abs(from_light) * vec3(1.0 + nudge, 1.0, 1.0 - nudge);
  int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  return 2 * axis + int((axis == 0 ? from_light.x : axis == 1 ? from_light.y : from_light.z) < 0.0);
}
