// From texel tests to the visible share of the light.
#include "shadowmap/maps.glsl"

// The visible share, and the radius of the penumbra that gave it, in pixels. That is below 0 if no
// blocker was found.
struct gn_Filtered {
  float visible, radius;
  float wider;  // The factor of that share which is due to wider penumbras than that one.
};

const gn_Filtered GN_UNSHADOWED = gn_Filtered(1.0, -1.0, 1.0);

float gn_sharpened(float visible, float gain) {
  return clamp((visible - 0.5) * max(gain, 1.0) + 0.5, 0.0, 1.0);
}

// Which of a square of four texels let the light through. Beside a crease, the next facet rises
// above the receiver's plane and yet casts nothing on it. So the square's own plane is followed
// back from its nearest corner to the receiver, and must still be in front of that.
vec4 gn_four_tests(gn_Probe probe, vec2 first) {
  const float CREASE_TEXELS = 10.0;
  vec2 middle = first + 0.5 - probe.place, away = abs(middle) - 0.5;
  vec4 heights = gn_four_heights(probe, first, gn_four_depths_at(probe.map, first)),
       lit = step(heights, vec4(0.0));
  if (middle.x < 0.0) heights = heights.yxwz;
  if (middle.y < 0.0) heights = heights.zwxy;
  vec2 rise = min(heights.yz - heights.x, heights.w - heights.zy);
  bool is_low = all(lessThan(heights, vec4(CREASE_TEXELS * probe.depth_per_texel)));
  return is_low && heights.x <= dot(rise, away) ? vec4(1.0) : lit;
}

// A tent over 4x4 tests follows a straight edge to a fraction of a texel, but wears away corners
// and thin things. How far the tests lean to one side tells those apart, and they get a bilinear
// filter. An anti-aliased edge is then made a pixel wide, however large the texels.
float gn_follow_contour(mat4 squares, vec2 share, mat2 footprint, bool is_hard) {
  const float STRAIGHT_LEAN = 0.27, THIN_LEAN = 0.17;
  mat4 rows = mat4(squares[0].xy, squares[1].xy, squares[0].zw, squares[1].zw, squares[2].xy,
                   squares[3].xy, squares[2].zw, squares[3].zw);
  vec4 x = vec4(-1.0, 0.0, 1.0, 2.0) - share.x, y = vec4(-1.0, 0.0, 1.0, 2.0) - share.y;
  vec4 tent_x = 0.5 - 0.25 * abs(x), tent_y = 0.5 - 0.25 * abs(y);
  vec4 by_column = rows * tent_y, by_row = tent_x * rows;
  vec3 wide = vec3(dot(by_column, tent_x * x), dot(by_row, tent_y * y), dot(by_column, tent_x));
  vec2 across = mix(rows[1].yz, rows[2].yz, share.y);
  float narrow = mix(across.x, across.y, share.x);
  float width = clamp((length(wide.xy) - THIN_LEAN) / (STRAIGHT_LEAN - THIN_LEAN), 0.0, 1.0);
  if (is_hard) return mix(narrow, wide.z, width);
  vec2 lean = normalize(wide.xy + vec2(1e-6));
  float pixel = gn_texels_across(footprint, lean);
  pixel = mix(min(pixel, gn_texels_across(footprint, vec2(lean.y, -lean.x))), pixel, width);
  width = max(width, clamp(pixel - 1.0, 0.0, 1.0));
  return gn_sharpened(mix(narrow, wide.z, width), (1.0 + width) / pixel);
}

float gn_bilinear(vec4 square, vec2 place) {
  vec2 across = mix(square.xz, square.yw, fract(place.x));
  return mix(across.x, across.y, fract(place.y));
}

// Two points of a rotated grid in the footprint, which has their opposites too. They keep within
// the guard.
mat2 gn_spread(mat2 footprint) {
  float a = sqrt(max(footprint[0].x, 1e-12)), b = footprint[0].y / a;
  mat2 points =
      mat2(a, b, 0.0, sqrt(max(footprint[1].y - b * b, 0.0))) * mat2(0.375, 0.125, -0.125, 0.375);
  return points * min((GN_GUARD_TEXELS - 5.0) / max(length(points[0]), length(points[1])), 1.0);
}

// A hard or an anti-aliased edge, from four squares of texels. They lie side by side unless a pixel
// covers more than they do, and are then spread over it.
float gn_filter_edge(gn_Probe probe, bool is_hard) {
  const float SPREAD_TEXELS = 5.0;
  mat2 footprint = gn_footprint(probe), points = gn_spread(footprint);
  bool spreads =
      !is_hard && probe.is_flat && footprint[0].x + footprint[1].y > SPREAD_TEXELS * SPREAD_TEXELS;
  vec2 a = probe.place + (spreads ? points[0] : vec2(-1.0)),
       b = probe.place + (spreads ? points[1] : vec2(1.0, -1.0));
  vec2 c = 2.0 * probe.place - b, d = 2.0 * probe.place - a;
  vec2 first = floor(probe.place);
  mat4 squares = mat4(gn_four_tests(probe, spreads ? floor(a) : first - 1.0),
                      gn_four_tests(probe, spreads ? floor(b) : first + vec2(1.0, -1.0)),
                      gn_four_tests(probe, spreads ? floor(c) : first + vec2(-1.0, 1.0)),
                      gn_four_tests(probe, spreads ? floor(d) : first + 1.0));
  if (!probe.is_flat) footprint *= 0.1;  // Only the middle of it is on the surface.
  if (!spreads) return gn_follow_contour(squares, probe.place - first, footprint, is_hard);
  return 0.25 * (gn_bilinear(squares[0], a) + gn_bilinear(squares[1], b) +
                 gn_bilinear(squares[2], c) + gn_bilinear(squares[3], d));
}

// A tap that is further than the guard stays within its map.
float gn_far_gap(gn_Probe probe, vec2 offset) {
  vec4 area = probe.map.area;
  return gn_gap(probe, clamp(floor(probe.place + offset + 0.5), area.xy, area.xy + area.zw - 1.0));
}

// Percentage-closer filtering (Reeves, Salesin and Cook, 1987), by a tent that is `pixels` wide
// each way even where texels are larger than that. A wider tent than its taps cover has them
// further apart.
float gn_filter_tent(gn_Probe probe, float pixels, float most_texels) {
  const float LEAST_TEXELS = 1.5;  // Narrower tents show the texels' stairs.
  const int MOST_TAPS = 9;
  vec2 wanted = probe.texels_per_pixel * pixels, radius = clamp(wanted, LEAST_TEXELS, most_texels);
  vec2 stride = ceil(radius / 4.0),
       first = (floor((probe.place - radius) / stride) + 1.0) * stride - probe.place;
  ivec2 taps = clamp(ivec2((radius - first) / stride) + 1, 0, MOST_TAPS);
  vec2 sum = vec2(0.0);
  for (int y = 0; y < taps.y; y++) {
    for (int x = 0; x < taps.x; x++) {
      vec2 offset = first + vec2(x, y) * stride, weight = 1.0 - abs(offset) / radius;
      sum += vec2(step(gn_far_gap(probe, offset), 0.0), 1.0) * (weight.x * weight.y);
    }
  }
  return gn_sharpened(sum.x / sum.y, min(radius.x / wanted.x, radius.y / wanted.y));
}

// For any light that is not soft. A blur reads no further than `most_texels`.
gn_Filtered gn_filter(gn_Light light, gn_Probe probe, float most_texels) {
  if (light.edge == GN_BLURRED)
    return gn_Filtered(gn_filter_tent(probe, light.blur, most_texels), 0.0, 1.0);
  return gn_Filtered(gn_filter_edge(probe, light.edge == GN_HARD), 0.0, 1.0);
}
