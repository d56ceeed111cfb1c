#include "hours/heat_map.h"

#include <stdlib.h>

#include "common/memory.h"
#include "render/geometry.h"

// Up to this size, a pixel is the mean of 2 x 2 samples.
enum { MOST_SMOOTHED_SIDE = 2048 };

// In a sample's widths: how far a spot is above its surface, clear of the rounding in floats.
static const float LIFT = 0.1F;

// Colours must match the legend, so shapes are shown by darker outlines and not by shading.
static const float OUTLINE_BRIGHTNESS = 0.6F, CREASE_COSINE = 0.85F;

#define SKY VEC3(236, 239, 243)

// Lightness rises evenly, so that it reads in grey and to colour-blind eyes too.
vec3s heat_color(double share) {
  const vec3s stops[] = {VEC3(24, 24, 84),   VEC3(84, 40, 140),  VEC3(152, 54, 142),
                         VEC3(210, 82, 108), VEC3(244, 130, 66), VEC3(252, 188, 60),
                         VEC3(252, 244, 150)};
  const size_t last = COUNT_OF(stops) - 1;
  double at = fmin(fmax(share, 0), 1) * (double)last;
  size_t below = at < (double)last ? (size_t)at : last - 1;
  return glms_vec3_lerp(stops[below], stops[below + 1], (float)(at - (double)below));
}

typedef struct samples {
  geometry seen;
  int across;  // Of a pixel.
  const camera *camera;
  float near_width, width_per_depth;  // A sample's.
  vec3s forward;
  uint32_t *spot_numbers;  // For each sample. Those of a pixel that show one surface share a spot.
  spot *spots;             // A list.
} samples;

static bool is_sky(const samples *s, size_t i) { return s->seen.surfels[i].instance < 0; }

static float width_at(const samples *s, size_t i) {
  return s->near_width + s->width_per_depth * glms_vec3_dot(s->seen.surfels[i].point, s->forward);
}

static bool is_one_surface(const samples *s, size_t i, size_t k) {
  if (is_sky(s, i) || is_sky(s, k)) return is_sky(s, i) == is_sky(s, k);
  vec3s normal = glms_vec3(s->seen.normals[i]);
  vec3s step = glms_vec3_sub(s->seen.surfels[k].point, s->seen.surfels[i].point);
  return glms_vec3_dot(normal, glms_vec3(s->seen.normals[k])) > CREASE_COSINE &&
         fabsf(glms_vec3_dot(normal, step)) < width_at(s, i);
}

static uint32_t add_spot(samples *s, size_t i) {
  vec3s normal = glms_vec3(s->seen.normals[i]);
  if (!glms_vec3_isvalid(normal)) normal = glms_vec3_negate(s->forward);  // A face that is edge on.
  place on = place_plus(s->camera->eye, s->seen.surfels[i].point);
  arrput(s->spots,
         ((spot){place_plus(on, glms_vec3_scale(normal, LIFT * width_at(s, i))), normal}));
  return (uint32_t)arrlen(s->spots) - 1;
}

static size_t sample_at(const samples *s, int x, int y) {
  return (size_t)y * (size_t)s->seen.width + (size_t)x;
}

static void find_spots(samples *s) {
  s->spot_numbers = allocate(sample_at(s, 0, s->seen.height), sizeof *s->spot_numbers);
  for (int y = 0; y < s->seen.height; y++)
    for (int x = 0; x < s->seen.width; x++) {
      size_t i = sample_at(s, x, y), first = sample_at(s, x - x % s->across, y - y % s->across);
      if (is_sky(s, i)) continue;
      s->spot_numbers[i] =
          i != first && is_one_surface(s, first, i) ? s->spot_numbers[first] : add_spot(s, i);
    }
}

static vec3s color_sample(const samples *s, int x, int y, const double *shares) {
  size_t i = sample_at(s, x, y);
  bool is_outline = (x && !is_one_surface(s, i, sample_at(s, x - 1, y))) ||
                    (y && !is_one_surface(s, i, sample_at(s, x, y - 1)));
  vec3s color = is_sky(s, i) ? SKY : heat_color(shares[s->spot_numbers[i]]);
  return is_outline ? glms_vec3_scale(color, OUTLINE_BRIGHTNESS) : color;
}

static void paint(const samples *s, const double *shares, image *out) {
  int count = s->across * s->across;
  uint8_t *pixel = out->pixels;
  for (int y = 0; y < out->height; y++)
    for (int x = 0; x < out->width; x++) {
      vec3s sum = glms_vec3_zero();
      for (int i = 0; i < count; i++)
        sum = glms_vec3_add(sum, color_sample(s, s->across * x + i % s->across,
                                              s->across * y + i / s->across, shares));
      for (int k = 0; k < 3; k++) *pixel++ = (uint8_t)lroundf(sum.raw[k] / (float)count);
    }
}

static bool take_samples(stage *stage, samples *out) {
  shot fine = stage->shot;
  const camera *camera = &stage->shot.camera;
  int across = fine.width <= MOST_SMOOTHED_SIDE && fine.height <= MOST_SMOOTHED_SIDE ? 2 : 1;
  fine.width *= across;
  fine.height *= across;
  float near_width = camera_height_at(camera, 0) / (float)fine.height;
  *out = (samples){.across = across,
                   camera,
                   near_width,
                   camera_height_at(camera, 1) / (float)fine.height - near_width,
                   camera_forward(camera)};
  if (!geometry_draw(&stage->renderer, &fine, FACE_NORMALS, &out->seen)) return false;
  find_spots(out);
  return true;
}

bool heat_map_draw(stage *stage, const sun_meter *meter, const sun_sample *path, image *out) {
  samples s;
  bool drawn = take_samples(stage, &s);
  double *shares = allocate(arrlenu(s.spots), sizeof *shares), whole = sun_path_hours(path);
  drawn = drawn && sun_meter_sum(meter, path, s.spots, shares);
  for (ptrdiff_t i = 0; i < arrlen(s.spots) && whole > 0; i++) shares[i] /= whole;
  *out = image_create(stage->shot.width, stage->shot.height, 3);
  if (drawn) paint(&s, shares, out);
  free(shares);
  free(s.spot_numbers);
  arrfree(s.spots);
  geometry_destroy(&s.seen);
  return drawn;
}
