// The share of a light's disc that a surface sees.
//
// In face space, a blocker hides the disc's rim from as far away as the light's size times their
// difference in key. A first set of taps finds that radius, and a second measures how much is
// hidden within it. Each pixel of a 3x3 block has taps of its own, and smooth.frag.glsl joins them.
#include "shadow/map/probe.glsl"
#include "shadow/map/tiles.glsl"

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

struct Source {
  float size;        // As geometry/cascade.h has it.
  float reach;       // How far taps may go, in face space.
  float widest_gap;  // In depth, to the nearest thing that may be a blocker.
};

struct Disc {
  float per_gap;  // Radius in face space, per unit of depth.
  vec2 per_unit;  // Texels per unit of face space.
  vec2 first_direction;
  float phase;  // From 0 to 1: where this pixel's taps lie between its neighbours'.
};

// Each pixel's taps are a sunflower, turned and spaced to fall between its neighbours'.
Disc disc_for_pixel(Source source) {
  vec2 place = mod(floor(gl_FragCoord.xy), 3.0);
  float number = place.x + 3.0 * place.y, angle = number * PIXEL_TURN;
  return Disc(source.size / depth_per_key, 1.0 / map_texel, vec2(cos(angle), sin(angle)),
              (number + 0.5) / 9.0);
}

float radius_at(Probe probe, Disc disc, vec2 offset) {
  return gap_at(probe, floor(probe.place + offset * disc.per_unit + 0.5)) * disc.per_gap;
}

// The blockers' mean radius, each weighted by how much of the disc it hides; 0 if there are none.
// Taps crowd towards the middle, where the blockers that touch the surface are. One outside the
// cone counts only a little, as a hint of what the taps inside may have missed.
float find_radius(Probe probe, Disc disc, float least, float widest) {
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

// Taps within the blockers' radius each stand for an equal part of the disc. If none was found, the
// search may have missed something thin: the taps then go as far as any blocker can reach, and each
// stands for its part of its own blocker's disc.
float measure_hidden(Probe probe, Disc disc, float least, float radius, bool was_found) {
  const float MOST_WEIGHT = 4.0;
  float hidden = 0.0;
  vec2 direction = disc.first_direction;
  for (int i = 0; i < TAPS; i++) {
    float away = radius * sqrt((float(i) + disc.phase) / float(TAPS));
    float own = radius_at(probe, disc, direction * away), ratio = radius / max(own, least);
    hidden += was_found ? float(own > 0.0 && away <= 4.0 * own + least)
                        : float(away <= own) * min(ratio * ratio, MOST_WEIGHT);
    direction = GOLDEN_TURN * direction;
  }
  return min(hidden / float(TAPS), 1.0);
}

// For the draft: the visible share, and how freely the pixel may be smoothed.
vec4 rough_penumbra(Probe probe, Surface surface, Source source) {
  Disc disc = disc_for_pixel(source);
  float pixel = probe.texels_per_pixel.x * map_texel.x;
  float least = max(0.35 * pixel, LEAST_PENUMBRA_TEXELS * max(map_texel.x, map_texel.y));
  float widest = max(min(source.widest_gap * disc.per_gap, source.reach), least);
  float found = find_radius(probe, disc, least, widest);
  float radius = found > 0.0 ? max(min(found, source.reach), least) : widest;
  float visible = 1.0 - measure_hidden(probe, disc, least, radius, found > 0.0);
  float view_cosine =
      abs(dot(surface.normal, normalize(step_at(surface.position, eye_from_screen[2]))));
  float width = found * sqrt(view_cosine) / pixel;
  float is_wide = found > 0.0 ? clamp(width / SHARP_PIXELS - 1.0, 0.0, 1.0) : 1.0;
  return vec4(mask_value(visible, probe.cosine).x, probe.cosine > 0.0 ? is_wide : 0.0, 0.0, 0.0);
}
