#include "load/crowd.h"

#include <stdlib.h>

#include "common/memory.h"
#include "load/figure.h"
#include "load/posing.h"
#include "load/promenade.h"

// Everyone walks one lap in the clip, so that it loops.
static const float CLIP_SECONDS = 90;
enum { LAP_KEYS = 128, LANES = 10 };

// A lane goes up one side of the street and down the other, with half a circle at each end. The
// lanes lie one within another, so nobody walks through anybody.
static const float LANE_WIDTH = 0.9F, BODY_WIDTH = 0.6F, POST_ROOM = 0.15F;

// Skin, hair, shirt, trousers and shoes.
// clang-format off
static const outfit OUTFITS[] = {
    {{{0.75F, 0.48F, 0.35F}}, {{0.1F, 0.05F, 0.02F}},  {{0.62F, 0.07F, 0.05F}}, {{0.04F, 0.06F, 0.14F}}, {{0.6F, 0.6F, 0.6F}}},
    {{{0.25F, 0.12F, 0.07F}}, {{0.02F, 0.02F, 0.02F}}, {{0.8F, 0.55F, 0.07F}},  {{0.06F, 0.06F, 0.07F}}, {{0.12F, 0.05F, 0.02F}}},
    {{{0.8F, 0.55F, 0.42F}},  {{0.55F, 0.36F, 0.1F}},  {{0.06F, 0.2F, 0.55F}},  {{0.5F, 0.42F, 0.28F}},  {{0.12F, 0.05F, 0.02F}}},
    {{{0.5F, 0.29F, 0.17F}},  {{0.03F, 0.02F, 0.02F}}, {{0.8F, 0.78F, 0.72F}},  {{0.08F, 0.15F, 0.3F}},  {{0.02F, 0.02F, 0.02F}}},
    {{{0.72F, 0.47F, 0.33F}}, {{0.45F, 0.45F, 0.45F}}, {{0.06F, 0.33F, 0.2F}},  {{0.16F, 0.1F, 0.06F}},  {{0.02F, 0.02F, 0.02F}}},
    {{{0.36F, 0.19F, 0.11F}}, {{0.03F, 0.02F, 0.02F}}, {{0.1F, 0.48F, 0.55F}},  {{0.6F, 0.58F, 0.52F}},  {{0.2F, 0.1F, 0.05F}}},
    {{{0.8F, 0.53F, 0.4F}},   {{0.35F, 0.1F, 0.03F}},  {{0.3F, 0.1F, 0.36F}},   {{0.05F, 0.05F, 0.06F}}, {{0.6F, 0.6F, 0.6F}}}};
// clang-format on

typedef struct walker {
  float radius;  // Of its turns, and so its distance from the middle of the street.
  float start;   // As a share of the lap.
  float way;     // 1 or -1.
  float scale;
} walker;

static float lap_length(const walker *walker) {
  return 4 * PROMENADE_HALF_LENGTH + 2 * GLM_PIf * walker->radius;
}

// The second half of a lap is the first, turned about the middle.
static transform walker_at(const walker *walker, float share) {
  float laps = walker->start + walker->way * share, halves = floorf(2 * laps);
  float walked = (laps - halves / 2) * lap_length(walker);
  float straight = fminf(walked, 2 * PROMENADE_HALF_LENGTH),
        turn = (walked - straight) / walker->radius;
  vec3s at = VEC3(-walker->radius * cosf(turn), 0,
                  straight - PROMENADE_HALF_LENGTH + walker->radius * sinf(turn));
  return (transform){glms_vec3_rotate(at, GLM_PIf * halves, GLMS_YUP),
                     glms_quatv(turn + GLM_PIf * (halves + (walker->way < 0 ? 1.0F : 0)), GLMS_YUP),
                     glms_vec3_fill(walker->scale)};
}

// Half of the lanes lie on each side of the lamp posts.
static walker choose_walker(int number, int count, unsigned short seed[3]) {
  div_t at = div(number, LANES);
  float from_posts = LANE_WIDTH * ((float)at.rem - (LANES - 1) / 2.0F);
  float stray = (LANE_WIDTH - BODY_WIDTH) * ((float)erand48(seed) - 0.5F);
  return (walker){PROMENADE_LAMP_X + from_posts + copysignf(POST_ROOM, from_posts) + stray,
                  ((float)at.quot + 0.8F * (float)erand48(seed)) / ceilf((float)count / LANES) +
                      0.382F * (float)at.rem,
                  at.rem / 2 % 2 ? 1 : -1, 0.9F + 0.17F * (float)erand48(seed)};
}

static void add_walker(model *model, int mesh, walker walker, float phase) {
  transform keys[LAP_KEYS + 1];
  for (int i = 0; i <= LAP_KEYS; i++) keys[i] = walker_at(&walker, (float)i / LAP_KEYS);
  int node = animation_add_cycle(&model->animation, 0, 0, CLIP_SECONDS, keys, LAP_KEYS + 1);
  float strides = roundf(lap_length(&walker) / (FIGURE_STRIDE * walker.scale));
  figure_add(model, mesh, node, (gait){0, CLIP_SECONDS / strides, phase});
}

void build_crowd(model *model, int walkers) {
  build_promenade(model);
  int meshes[COUNT_OF(OUTFITS)];
  for (size_t i = 0; i < COUNT_OF(OUTFITS); i++) meshes[i] = figure_add_mesh(model, &OUTFITS[i]);
  arrput(model->animation.nodes, ((node){NO_NODE, pose_identity()}));
  arrput(model->animation.clips, ((clip){label_of("Walk"), CLIP_SECONDS}));
  unsigned short seed[3] = {7, 8, 9};
  for (int i = 0; i < walkers; i++) {
    walker walker = choose_walker(i, walkers, seed);
    add_walker(model, meshes[(size_t)i % COUNT_OF(meshes)], walker, (float)erand48(seed));
  }
  model_settle(model);
}
