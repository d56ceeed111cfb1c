// Answers a pixel by a beam through its footprint, unless that takes too many steps. Under a soft
// light, answers one whose cone held too much, by rays to points of the disc.
#include "technique/exact/trace.glsl"

const float MIN_COSINE = 0.1;

// A lamp that is set in a ceiling is not behind it.
const float SHORT_OF_LAMP = 0.9999;

// Shortens a beam to the part that the section planes keep.
void cut_beam(inout Beam beam) {
  for (int i = 0; i < gn_count_sections(); i++) {
    float height = dot(gn_section(i), vec4(beam.from, 1.0)), rise = dot(gn_section(i).xyz, beam.along);
    if (rise > 0.0) beam.begin = max(beam.begin, -height / rise);
    if (rise < 0.0) beam.end = min(beam.end, -height / rise);
    if (rise == 0.0 && height < 0.0) beam.end = -1.0;
  }
}

vec3 side_on_surface(Surface s, ivec2 axis) {
  return goes_on_along(s, ivec2(gl_FragCoord.xy), axis) ? footprint_side(s, axis.y) : vec3(0.0);
}

Beam beam_along(Pixel p, vec3 way) {
  Surface s = p.surface;
  float len = length(way);
  Beam beam = Beam(start_of(p) + scene.eye, way / len, side_on_surface(s, ivec2(1, 0)),
                   side_on_surface(s, ivec2(0, 1)), 0.0, p.light.point.w > 0.0 ? len * SHORT_OF_LAMP : 1e30);
  narrowing = p.light.point.w / len;
  slant = 1.0 / max(dot(p.receiver.normal, beam.along), MIN_COSINE);
  pixel_width = s.seen.pixel;
  cut_beam(beam);
  return beam;
}

#if SOFT
void main() {
  const int MOST_STEPS = 1024;
  Pixel p = own_pixel();
  vec3 way = gn_to_light(p.light, start_of(p)), z = normalize(way);
  vec3 x = normalize(cross(z, abs(z.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  mat2x3 rim = mat2x3(x, cross(z, x)) * p.light.size;
  vec2 direction = p.light.first_direction, sum = vec2(0.0);
  for (int i = 0; i < p.light.taps; i++) {
    vec3 aside = rim * direction * sqrt((float(i) + p.light.phase) / float(p.light.taps));
    direction = GN_GOLDEN_TURN * direction;
    if (dot(aside, p.receiver.normal) < -max(dot(way, p.receiver.normal), 0.0)) continue;
    trace(beam_along(p, way + aside), MOST_STEPS);
    if (gn_steps_left >= 0 || open == 0u) sum += vec2(open_share(), 1.0);
  }
  write_penumbra(p, sum.x / max(sum.y, 1.0), 0.0, 1.0);
}
#else
void main() {
  const int MOST_STEPS = 2048;
  Pixel p = own_pixel();
  trace(beam_along(p, gn_to_light(p.light, start_of(p))), MOST_STEPS);
  if (gn_steps_left < 0 && open != 0u) discard;
  write_visibility(p, open_share());
}
#endif
