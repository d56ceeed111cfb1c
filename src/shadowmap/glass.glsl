// What glass lets through to a receiver, whatever the light's technique. It is traced, so any number
// of panes multiply in the right order. trace/kernel/glass.h explains the classes of samples, and
// casters/glass.h the array. Whoever includes this defines GN_ROWS.
#include "shadowmap/glass_array.glsl"
#include "shadowmap/light.glsl"

const bool GN_READS_PICTURES = true;

int gn_glass_header = 0, gn_section_count = 0;

uvec4 gn_instance_texel(int index) { return gn_heap_texel(index); }
int gn_count_sections() { return gn_section_count; }
vec4 gn_section(int number) { return uintBitsToFloat(gn_heap_texel(gn_glass_header + 2 + number)); }

#include "casters/picture.glsl"
#include "casters/cone.glsl"

// The samples that have crossed at most so many panes.
gn_Bits gn_within_class[3] = gn_Bits[](GN_ALL_BITS, GN_ALL_BITS, GN_ALL_BITS);
mat4 gn_class_light = mat4(0.0);  // With the class's count in w.

vec3 gn_pane_at(vec4 glazing, vec3 place) {
  vec4 texel = vec4(1.0);
  for (int plane = 0; plane < (gn_caster.has_tints ? 4 : 1); plane++)
    texel = mix(texel, vec4(gn_sample_picture(gn_caster.cutout, plane, place.xy)),
                equal(ivec4(plane), ivec4(1, 2, 3, 0)));
  float alpha = texel.a * place.z, cutoff = uintBitsToFloat(gn_caster.cutout.w);
  return 1.0 - glazing.a * (cutoff > 0.0 ? step(cutoff, alpha) : alpha) * (1.0 - glazing.rgb * texel.rgb);
}

// The mean over what it covers. A hard light's disc is a pixel wide, and is read in only a few cells.
vec3 gn_passed_by(gn_Triangle t, gn_Bits covered, int at, mat3x4 corners) {
  vec4 glazing = uintBitsToFloat(gn_instance_texel(gn_caster.record + 4)), sum = vec4(0.0);
  if (gn_caster.cutout.y == 0u) return 1.0 - glazing.a * (1.0 - glazing.rgb);
  mat3 uvs = gn_read_uvs(at, corners);
  bool is_narrow = gn_cone.margin > 0.0;
  for (int cell = 0; cell < GN_CELLS; cell += is_narrow ? GN_CELLS / 4 + 1 : 1) {
    float count = is_narrow ? 1.0 : gn_count(gn_both(covered, gn_bits_of_cell(cell)));
    if (count > 0.0) sum += count * vec4(gn_pane_at(glazing, gn_place_in_cell(t, uvs, cell)), 1.0);
  }
  return sum.rgb / max(sum.w, 1.0);
}

// Moves the covered samples to their next class, with their share of its light.
void gn_cross_pane(gn_Bits covered, vec3 passed) {
  vec4 up_to = vec4(gn_count(gn_both(covered, gn_within_class[0])), gn_count(gn_both(covered, gn_within_class[1])),
                    gn_count(gn_both(covered, gn_within_class[2])), gn_count(covered));
  vec4 counts = up_to - vec4(0.0, up_to.xyz);
  for (int k = 3; k >= 0; k--) {
    vec4 light = gn_class_light[k] * (counts[k] / max(gn_class_light[k].w, 0.5));
    gn_class_light[k] -= light;
    gn_class_light[min(k + 1, 3)] += light * vec4(passed, 1.0);
  }
  for (int k = 2; k > 0; k--)
    gn_within_class[k] = gn_without(gn_within_class[k], gn_without(covered, gn_within_class[k - 1]));
  gn_within_class[0] = gn_without(gn_within_class[0], covered);
}

void gn_meet_triangle(int at, mat3x4 corners) {
  gn_Triangle t = gn_project(corners);
  if (!t.is_met) return;
  gn_Bits covered = gn_covered_by(t);
  gn_cross_pane(covered, gn_passed_by(t, covered, at, corners));
}

bool gn_is_done() { return false; }

#include "casters/walk.glsl"

// A hard light's edges are anti-aliased by putting the disc on the pixel's footprint instead.
void gn_fit_to_footprint(gn_Receiver r) {
  const float RADII_PER_SIDE = 1.98, MIN_COSINE = 0.15, LEAST_AREA = 1e-3;
  vec3 z = normalize(gn_cone.way), across = cross(r.sight, r.normal) + 1e-4 * normalize(gn_cone.rim[0]);
  across = normalize(cross(r.normal, cross(across, r.normal)) + 1e-9);
  vec3 up = cross(r.normal, across) / max(abs(dot(r.sight, r.normal)), MIN_COSINE);
  float area = dot(cross(across, up), z), per_area = RADII_PER_SIDE / (area * r.pixel);
  if (!(area > LEAST_AREA && r.is_flat && r.pixel > 0.0)) return;
  gn_cone.axes[0] = cross(up, z) * per_area;
  gn_cone.axes[1] = cross(z, across) * per_area;
  gn_cone.w = vec2(gn_cone.is_lamp ? -1.0 : 0.0, 1.0);
  gn_cone.margin = length(up) * r.pixel / RADII_PER_SIDE;
}

// The red, green and blue that arrive where opaque casters leave this share of the light. Those are
// taken to hide the samples that cross no glass first, as a window's frame does.
vec3 gn_through_glass(gn_Light light, gn_Receiver receiver, float visible) {
  const int MOST_STEPS = 4096;
  vec2 own = gn_read(light.first + GN_AT_GLASS).xy;
  if (own.x == 0.0 || !(visible > 0.0)) return vec3(visible);
  gn_glass_header = int(own.x);
  uvec4 nodes = gn_heap_texel(gn_glass_header);
  gn_section_count = int(nodes.z);
  vec3 from = receiver.position + receiver.normal * receiver.error;
  gn_cone = gn_cone_to(from + uintBitsToFloat(gn_heap_texel(gn_glass_header + 1).xyz), gn_to_light(light, from),
                       light.edge == GN_SOFT ? light.size : 0.0, light.point.w > 0.0);
  if (light.edge == GN_SHARP || light.edge == GN_BLURRED) gn_fit_to_footprint(receiver);
  if (light.edge != GN_SOFT) gn_cone.margin = max(gn_cone.margin, 1e-30);
  for (int k = 0; k < 4; k++) gn_class_light[k] = vec4(k == 0 ? GN_SAMPLES : 0.0);
  for (int k = 0; k < 3; k++) gn_within_class[k] = GN_ALL_BITS;
  gn_walk(gn_slabs_in(mat3x4(1.0)), int(nodes.x), int(nodes.y), uint(own.y), MOST_STEPS);
  vec4 glazed = gn_class_light[1] + gn_class_light[2] + gn_class_light[3];
  float share = min(visible, glazed.w / GN_SAMPLES);
  return visible - share + glazed.rgb * (share / max(glazed.w, 0.5));
}
