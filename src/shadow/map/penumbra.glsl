// The share of a light's disc that a surface sees.
//
// In face space, a blocker hides the disc's rim from as far away as the light's size times their
// difference in key. A first set of taps finds that radius, and a second measures how much is
// hidden within it. Each pixel of a 3x3 block has taps of its own, and smooth.frag.glsl joins them.
#include "shadow/map/probe.glsl"

#if LOW_QUALITY
const int TAPS = 8;
#elif HIGH_QUALITY
const int TAPS = 40;
#else
const int TAPS = 18;
#endif

// From pixel to pixel, and from tap to tap. Neither is near a simple share of a turn, or of the
// other.
const float PIXEL_TURN = 2.5987;
const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

// Edges narrower than this many pixels are not smoothed, or they would lose their place.
const float SHARP_PIXELS = 1.5;

struct Disc {
  float per_gap;  // Radius in face space, per unit of depth.
  vec2 per_unit;  // Texels per unit of face space.
  vec2 first_direction;
  float phase;  // From 0 to 1: where this pixel's taps lie between its neighbours'.
};

// Each pixel's taps are a sunflower, turned and spaced to fall between its neighbours'.
Disc disc_for_pixel() {
  vec2 place = mod(floor(gl_FragCoord.xy), 3.0);
  float number = place.x + 3.0 * place.y, angle = number * PIXEL_TURN;
  return Disc(cascade.light_size / depth_per_key, 1.0 / map_texel, vec2(cos(angle), sin(angle)),
              (number + 0.5) / 9.0);
}

float radius_at(Probe probe, Disc disc, vec2 offset) {
  return gap_at(probe, floor(probe.place + offset * disc.per_unit + 0.5)) * disc.per_gap;
}

// The blockers' mean radius, each weighted by how much of the disc it hides; 0 if there are none.
// Taps crowd towards the middle, where the blockers that touch the surface are. One outside the
// cone counts only a little, as a hint of what the taps inside may have missed.
float find_radius(Probe probe, Disc disc, float least) {
  float widest = clamp(min(probe.depth, 1.0) * disc.per_gap, least, cascade.reach);
  vec2 sum = vec2(0.0), direction = disc.first_direction;
  for (int i = -1; i < TAPS; i++) {
    float share = max(float(i) + disc.phase, 0.0) / float(TAPS), away = widest * share * share;
    float radius = radius_at(probe, disc, direction * away), wide = max(radius, least);
    float inside = min((radius + least) / max(away, 1e-20), 1.0);
    float weight = float(radius > 0.0) * (share * share * share + 1e-4) / (wide * wide);
    weight *= inside < 1.0 ? 0.01 * inside * inside * inside * inside : 1.0;
    sum += vec2(radius, 1.0) * weight;
    direction = GOLDEN_TURN * direction;
  }
  return sum.y > 0.0 ? sum.x / sum.y : 0.0;
}

// Returns the visible share, and how freely the pixel may be smoothed.
vec2 filter_penumbra(Probe probe, Surface surface) {
  Disc disc = disc_for_pixel();
  float pixel = probe.texels_per_pixel.x * map_texel.x;
  float least = max(0.35 * pixel, 0.6 * max(map_texel.x, map_texel.y));
  float found = find_radius(probe, disc, least), radius = max(min(found, cascade.reach), least);
  float hidden = 0.0;
  vec2 direction = disc.first_direction;
  for (int i = 0; i < TAPS; i++) {
    float away = radius * sqrt((float(i) + disc.phase) / float(TAPS));
    float own = radius_at(probe, disc, direction * away);
    hidden += float(own > 0.0 && away <= 4.0 * own + least);
    direction = GOLDEN_TURN * direction;
  }
  float view_cosine =
      abs(dot(surface.normal, normalize(step_at(surface.position, eye_from_screen[2]))));
  float width = found * sqrt(view_cosine) / pixel;
  float is_wide = found > 0.0 ? clamp(width / SHARP_PIXELS - 1.0, 0.0, 1.0) : float(hidden == 0.0);
  return vec2(1.0 - hidden / float(TAPS), probe.cosine > 0.0 ? is_wide : 0.0);
}
