// Tests a receiver against a shadow map (Williams, "Casting Curved Shadows on Curved Surfaces",
// 1978), with no bias to set.
//
// Receiver-plane depth bias: each texel is compared with the surface's plane at that texel's own
// centre (Isidoro, "Shadow Mapping: GPU-based Tips and Techniques", 2006). What is left is
// rounding, which is known.
#include "shadowmap/light.glsl"

// A cascade's texels in the table. The first four are its matrix, for positions from its origin.
const int GN_AT_ORIGIN = 4;  // And its reach.
const int GN_AT_AREA = 5;    // Its corner and size in the atlas.
const int GN_AT_TEXEL = 6;   // A texel's size, and the first texel.
const int GN_AT_LIGHT = 7;   // The light as it was drawn, and depth per key.
const int GN_AT_SERVED = 8;  // Its sphere, or what fitted.glsl needs.
const int GN_MAP_TEXELS = 9;

// A cascade or a level of pages, as one receiver sees it. Map space is texels from the map's
// corner, and depth; geometry/light_space.h defines face space. A key is a depth from the light: z for a
// sun, and -1 / w for a lamp.
struct gn_Map {
  vec4 point, normal, sight;  // Homogeneous, in map space.
  vec4 area;
  vec2 texel, first_texel;
  vec3 light;
  float depth_per_key;
  float reach;    // How far a penumbra may read, in face space.
  uint page_key;  // Of the level in the index of pages; 0 for a cascade.
  float behind_front;
  bool is_lamp;
};

struct gn_Probe {
  gn_Map map;
  vec2 place;   // In texels of the atlas or the level, with their centres at whole numbers.
  float depth;  // Less the tolerance.
  vec2 slope;   // Of the surface's depth, per texel.
  float depth_per_texel;  // Of a rise from the surface by a texel's width.
  vec2 texels_per_pixel;  // On a surface that faces both the light and the camera.
  vec2 along_normal;      // The texels that a pixel's length along the normal crosses.
  vec2 along_sight;       // The same along the line of sight, until the surface is that far away.
  bool is_flat;
};

#if GN_HAS_CASCADES
uniform highp sampler2D gn_maps;
#endif
#if GN_HAS_PAGES
float gn_paged_depth(gn_Map map, vec2 texel);
#endif

vec4 gn_to_map(int first, vec4 homogeneous) {
  return gn_read_matrix(first) * homogeneous;
}

vec4 gn_point_in_map(int first, vec3 position) {
  return gn_to_map(first, vec4(position - gn_read(first + GN_AT_ORIGIN).xyz, 1.0));
}

gn_Map gn_read_map(int first, vec4 point, gn_Receiver receiver) {
  vec4 texel = gn_read(first + GN_AT_TEXEL), light = gn_read(first + GN_AT_LIGHT);
  return gn_Map(point, gn_to_map(first, vec4(receiver.normal, 0.0)),
                gn_to_map(first, vec4(receiver.sight, 0.0)), gn_read(first + GN_AT_AREA), texel.xy,
                texel.zw, light.xyz, light.w, gn_read(first + GN_AT_ORIGIN).w, 0u, 0.0, false);
}

// Curved surfaces rise above their plane, and normals are not exact, by this many texels. A depth
// near 1 is off by a few steps of a float.
const vec2 GN_SLACK = vec2(0.15, 5e-7);

// Where light grazes a surface, its slope cannot be followed, and it is tested from a little above
// itself.
gn_Probe gn_probe(gn_Light light, gn_Receiver receiver, gn_Map map, vec2 slack) {
  const float MOST_LIFT_TEXELS = 6.0, MIN_SLOPE_COSINE = 0.02, MIN_VIEW_COSINE = 0.15;
  vec3 to_light = map.light - receiver.position * light.point.w;
  float len = light.point.w > 0.0 ? length(to_light) : 1.0,
        cosine = dot(receiver.normal, to_light) / len;
  vec2 width = map.texel * map.point.w;
  float lift = gn_grazing(cosine) *
               min(GN_LIFT_PIXELS * receiver.pixel, MOST_LIFT_TEXELS * min(width.x, width.y));
  vec4 lifted = map.point + map.normal * lift;
  vec3 place = lifted.xyz / lifted.w;

  // For any light, the surface's plane is key = (n.u_axis u + n.v_axis v + ...) / (n.to_light).
  float per_height = step(0.0, cosine) * map.depth_per_key / (max(cosine, MIN_SLOPE_COSINE) * len);
  vec2 slope =
      (map.normal.xy + map.first_texel * map.normal.w) * map.texel * (map.texel * per_height);
  float depth_per_texel = max(map.texel.x, map.texel.y) * per_height;
  float tolerance = receiver.error / map.point.w * per_height + slack.x * depth_per_texel + slack.y;
  float pixel = receiver.pixel / map.point.w,
        seen = max(abs(dot(receiver.normal, receiver.sight)), MIN_VIEW_COSINE);
  return gn_Probe(map, map.area.xy + place.xy - 0.5, place.z - tolerance, slope, depth_per_texel,
                  receiver.pixel / width, (map.normal.xy - place.xy * map.normal.w) * pixel,
                  (map.sight.xy - place.xy * map.sight.w) *
                      (dot(receiver.normal, receiver.sight) < 0.0 ? -pixel : pixel) / seen,
                  receiver.is_flat);
}

// A pixel's footprint in the map, as an ellipse: it spans sqrt(d . M d) texels along a direction d.
mat2 gn_footprint(gn_Probe probe) {
  vec2 square_on = probe.texels_per_pixel * probe.texels_per_pixel, slide = probe.along_sight;
  return mat2(square_on.x, 0.0, 0.0, square_on.y) +
         outerProduct(slide, slide - probe.along_normal) - outerProduct(probe.along_normal, slide);
}

float gn_texels_across(mat2 footprint, vec2 direction) {
  return sqrt(max(dot(direction, footprint * direction), 1e-12));
}

float gn_depth_at(gn_Map map, vec2 texel) {
#if GN_HAS_PAGES && GN_HAS_CASCADES
  if (map.page_key != 0u) return gn_paged_depth(map, texel);
#endif
#if GN_HAS_CASCADES
  return texelFetch(gn_maps, ivec2(texel), 0).r;
#elif GN_HAS_PAGES
  return gn_paged_depth(map, texel);
#else
  return 1.0;
#endif
}

// A square of four texels, row by row from the first.
vec4 gn_four_depths_at(gn_Map map, vec2 first) {
#if GN_HAS_CASCADES && !GN_HAS_PAGES && __VERSION__ >= 400
  return textureGather(gn_maps, (first + 1.0) / vec2(textureSize(gn_maps, 0))).wzxy;
#elif GN_HAS_PAGES
  // As a loop, so that the search for a page is compiled once.
  vec4 depths = vec4(0.0);
  for (int i = 0; i < 4; i++)
    depths = vec4(depths.yzw, gn_depth_at(map, first + vec2(i % 2, i / 2)));
  return depths;
#else
  return vec4(gn_depth_at(map, first), gn_depth_at(map, first + vec2(1.0, 0.0)),
              gn_depth_at(map, first + vec2(0.0, 1.0)), gn_depth_at(map, first + 1.0));
#endif
}

// The depth of the receiver's plane at a texel. Nothing is behind an empty one.
float gn_plane_depth(gn_Probe probe, vec2 texel) {
  return min(probe.depth + dot(probe.slope, texel - probe.place), 1.0);
}

// How far a square of texels' depths are in front of that plane.
vec4 gn_four_heights(gn_Probe probe, vec2 first, vec4 depths) {
  vec4 rise =
      dot(probe.slope, first - probe.place) + vec4(0.0, probe.slope, probe.slope.x + probe.slope.y);
  return min(probe.depth + rise, 1.0) - depths;
}

// How far a texel is in front of both the plane and the receiver itself. Wide filters go by this,
// or the two sides of an inside corner would shade each other.
float gn_surface_depth(gn_Probe probe, vec2 texel) {
  return min(gn_plane_depth(probe, texel), probe.depth);
}
float gn_gap(gn_Probe probe, vec2 texel) {
  return gn_surface_depth(probe, texel) - gn_depth_at(probe.map, texel);
}
