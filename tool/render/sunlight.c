#include "render/sunlight.h"

#include <stdlib.h>

#include "common/memory.h"
#include "render/framing.h"
#include "sun/position.h"

// Steep for a courtyard, and low for a window.
static const float ELEVATIONS[] = {48, 70, 25};
enum { BEARINGS = 8, TRIAL_PIXELS = 64 };

static const double ENOUGH_LIT = 0.3;  // Of the picture, sky and all.

// The bearing is in eighths of a turn.
static light sun_at(const camera *camera, float elevation, int bearing) {
  vec3s up = glms_vec3_normalize(camera->up), right = glms_vec3_crossn(camera_forward(camera), up);
  vec3s level = glms_vec3_rotate(right, glm_rad(20 + 360.0F * (float)bearing / BEARINGS), up);
  light sun = {GN_DESC(gn_light_desc, .type = GN_LIGHT_SUN), SUNLIGHT};
  light_aim(&sun, (place){{0}}, glms_vec3_muladds(up, -tanf(glm_rad(elevation)), level));
  return sun;
}

light choose_sun(const camera *camera) { return sun_at(camera, ELEVATIONS[0], 0); }

static bool measure_lit_share(renderer *renderer, shot shot, light sun, double *out) {
  sun.desc.technique = renderer_has_gl(renderer) ? GN_TECHNIQUE_MAP : GN_TECHNIQUE_EXACT;
  sun.desc.texel_budget = 16 * TRIAL_PIXELS * 16 * TRIAL_PIXELS;
  shot.lights = NULL;
  arrput(shot.lights, sun);
  image mask = {0};
  bool drawn = renderer_draw_masks(renderer, &shot, (sample){0}) &&
               renderer_read_mask(renderer, &shot, 0, &mask);
  arrfree(shot.lights);
  *out = 0;
  for (size_t i = 0; i < image_area(&mask); i++)
    *out += mask.pixels[i] / 255.0 / (double)image_area(&mask);
  free(mask.pixels);
  return drawn;
}

// Every command must come to the same sun, so the trials have a style of their own.
bool choose_sun_indoors(renderer *renderer, shot shot, light *out) {
  struct shot trial = shot_shrunk(&shot, TRIAL_PIXELS);
  trial.source = FROM_LIBRARY;
  choose_clip_planes(renderer->model, &trial.camera);
  host_style style = renderer->style;
  renderer->style = (host_style){.wait_for_gpu = true, .depth_bits = style.depth_bits};
  double best = -1;
  bool drawn = true;
  for (int i = 0; drawn && best < ENOUGH_LIT && i < BEARINGS * (int)COUNT_OF(ELEVATIONS); i++) {
    light sun = sun_at(&trial.camera, ELEVATIONS[i / BEARINGS], i % BEARINGS);
    double share = 0;
    drawn = measure_lit_share(renderer, trial, sun, &share);
    if (share > best) *out = sun;
    best = fmax(best, share);
  }
  renderer->style = style;
  renderer_restart(renderer);
  return drawn;
}
