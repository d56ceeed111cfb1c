// Decides what each pixel shows. Where the host's depth agrees with a caster's facet, it is that
// facet, with its exact z and normal. Otherwise it is what the host's textures say.
#include "surface/camera.glsl"
#include "surface/encoding.glsl"
#include "surface/facet_depth.glsl"
#include "surface/host_depth.glsl"

#if HAS_FACETS
uniform sampler2D facet_z;
uniform highp usampler2D facets;
#endif

out uvec4 surface;

// A rasteriser's own error in depth, in units of the format's.
const float RASTERISER_ERRORS = 4.0;

// A surface that bends by more than this, in pixels' widths and as a share of its slope, ends
// there.
const float BREAK_PIXELS = 0.5, BREAK_SHARE = 0.25;

float host_z(ivec2 pixel) {
#if HAS_DEPTH
  return host_depth_at(clamp(pixel, ivec2(0), ivec2(camera.size) - 1)) * host.z_from_depth.x +
         host.z_from_depth.y;
#else
  return 0.0;
#endif
}

// The slope of z along an axis, and how far it is in doubt. Over a plane z is linear, so the side
// to trust is the one whose two pixels point most nearly at this one.
vec2 slope_along(ivec2 axis, float here) {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float behind = here - host_z(pixel - axis), ahead = host_z(pixel + axis) - here;
  float bend_behind = abs(here - host_z(pixel - 2 * axis) - 2.0 * behind);
  float bend_ahead = abs(host_z(pixel + 2 * axis) - here - 2.0 * ahead);
  if (dot(gl_FragCoord.xy, vec2(axis)) < 2.0) bend_behind = 1.0;
  if (dot(camera.size - gl_FragCoord.xy, vec2(axis)) < 2.0) bend_ahead = 1.0;
  return bend_behind < bend_ahead ? vec2(behind, bend_behind) : vec2(ahead, bend_ahead);
}

// Gives the doubt in z too. It is zero where depth cannot tell how a thing is turned, as on one
// that is a pixel or two wide.
vec3 normal_from_depth(Seen seen, float z, out float doubt) {
  vec2 x = slope_along(ivec2(1, 0), z), y = slope_along(ivec2(0, 1), z);
  mat4 m = camera.eye_from_screen;
  vec3 normal = cross(normalize(step_at(seen.position, m[0] + m[2] * x.x)),
                      normalize(step_at(seen.position, m[1] + m[2] * y.x)));
  float least_break = BREAK_PIXELS * seen.pixel / length(seen.nearer);
  bool is_known =
      all(lessThanEqual(vec2(x.y, y.y), max(BREAK_SHARE * abs(vec2(x.x, y.x)), least_break)));
  doubt = x.y + y.y;
  return is_known ? normalize(normal) * (dot(normal, seen.nearer) < 0.0 ? -1.0 : 1.0) : vec3(0.0);
}

vec3 stored_normal(Seen seen) {
#if HAS_NORMALS
  const float GRAZING = 0.05;  // A stored normal can point this far away by its rounding alone.
  vec3 texel = texelFetch(host_normals, ivec2(gl_FragCoord.xy) + host.corner, 0).xyz;
  vec3 normal = (host.normal_from_texel * vec4(texel, 1.0)).xyz;
  normal *= inversesqrt(max(dot(normal, normal), 1e-20));
  return dot(normal, normalize(seen.nearer)) < -GRAZING ? -normal : normal;
#else
  return vec3(0.0);
#endif
}

uint describe_host_surface(float z) {
  Seen seen = seen_at(gl_FragCoord.xy, z);
  float doubt = 0.0;
#if HAS_NORMALS
  vec3 normal = stored_normal(seen);
#else
  vec3 normal = normal_from_depth(seen, z, doubt);
#endif
  bool has_normal = dot(normal, normal) > 0.5;
  if (!has_normal) normal = normalize(seen.nearer);
  float rise = abs(dot(normal, seen.nearer)) / seen.pixel;
  return gn_encode_surface(normal, has_normal ? GN_NO_CASTER : GN_NO_NORMAL,
                        rise * host.fixed_error + min(rise * doubt, 1.0) + camera.snap_pixels);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float z = host_z(pixel);
  surface = uvec4(0u);
#if HAS_FACETS
  uvec2 facet = texelFetch(facets, pixel, 0).xy;
  float own_z = unpack_facet_z(facet.y, texelFetch(facet_z, pixel, 0).r);
#if FACETS_ARE_SEEN
  bool is_facet = own_z > 0.0 && own_z >= z;
#else
  float tolerance =
      unpack_facet_tolerance(facet.y) + RASTERISER_ERRORS * (host.fixed_error + RELATIVE_DEPTH_ERROR * z);
  bool is_facet = min(own_z, z) > 0.0 && abs(own_z - z) <= tolerance;
#endif
  if (is_facet) surface.xy = uvec2(floatBitsToUint(own_z), facet.x);
#else
  const bool is_facet = false;
#endif
  if (!is_facet && z > 0.0) surface.xy = uvec2(floatBitsToUint(z), describe_host_surface(z));
}
