// Answers a pixel by a beam through its footprint, unless that takes too many steps.
#include "technique/exact/trace.glsl"
#include "technique/pixel.glsl"

const float MIN_COSINE = 0.1;

// A lamp that is set in a ceiling is not behind it.
const float SHORT_OF_LAMP = 0.9999;

// Shortens a beam to the part that the section planes keep. `from` is camera-relative.
void cut_beam(inout Beam beam, vec3 from) {
#if SECTIONED
  for (int i = 0; i < 6; i++) {
    float height = dot(scene.planes[i], vec4(from, 1.0)),
          rise = dot(scene.planes[i].xyz, beam.along);
    if (rise > 0.0) beam.begin = max(beam.begin, -height / rise);
    if (rise < 0.0) beam.end = min(beam.end, -height / rise);
    if (rise == 0.0 && height < 0.0) beam.end = -1.0;
  }
#endif
}

vec3 side_on_surface(Surface s, ivec2 axis) {
  return goes_on_along(s, ivec2(gl_FragCoord.xy), axis) ? footprint_side(s, axis.y) : vec3(0.0);
}

Beam beam_from(Pixel p) {
  Surface s = p.surface;
  float lift = s.is_caster ? 0.0 : gn_grazing(p.receiver.cosine) * GN_LIFT_PIXELS * s.seen.pixel;
  vec3 from = p.receiver.position + s.normal * (s.error + lift),
       to_light = gn_to_light(p.light, from);
  float len = length(to_light);
  Beam beam = Beam(from + scene.eye, to_light / len, side_on_surface(s, ivec2(1, 0)),
                   side_on_surface(s, ivec2(0, 1)), 0.0,
                   p.light.point.w > 0.0 ? len * SHORT_OF_LAMP : 1e30);
  narrowing = p.light.point.w / len;
  slant = 1.0 / max(p.receiver.cosine, MIN_COSINE);
  pixel_width = s.seen.pixel;
  cut_beam(beam, from);
  return beam;
}

void main() {
  Pixel p = own_pixel();
  trace(beam_from(p));
  if (steps_left < 0 && open != 0u) discard;
  write_visibility(p, open_share(), 0.0);
}
