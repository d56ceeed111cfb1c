// A perspective matrix shows which way its depth runs. No matrix shows its clip range, and GL's
// state may have changed since the depth was drawn, so for that the depth reduction is held against
// rays. Surfaces need not be casters, nor casters be seen, so a mismatch alone proves nothing: the
// other range has to explain it.
#include "scene/depth_convention.h"

#include <float.h>

#include "base/diagnostics.h"
#include "scene/pick.h"

enum {
  MAX_RAYS = 1024,
  MAX_TESTS = 1 << 17,  // A few milliseconds, however tangled the scene.
  TILE_STRIDE = 4099,   // A prime above the number of tiles, so that rays scatter over them all.
  ENOUGH_VOTES = 8,
  LANDSLIDE = 16,
  LONGEST_WAIT = 1024,  // Reductions, between one look and the next.
};

// Two faces count as turned apart below this cosine.
static const double BENT_COSINE = 0.99;

typedef struct poll {
  const caster_set *casters;
  const frame *frame;
  const depth_evidence *evidence;
  int stated, other, neither;  // Rays that met a caster, by the range that has a surface there.
  vec3 first_normal;
  bool other_is_bent;
  long tests_left;
} poll;

// A ray between two pixels can pass between a tile's spans, so they count as one.
static bool tile_holds(const tile *tile, double reversed_z, double error) {
  return reversed_z >= lesser(tile->far_low, tile->near_low) - error &&
         reversed_z <= greater(tile->far_high, tile->near_high) + error;
}

// What the depth reduction would have found for a surface, had it been drawn with the other clip
// range.
static double under_other_range(const frame *frame, double reversed_z) {
  double depth = frame->reversed_depth ? reversed_z : 1 - reversed_z;
  depth = frame->clip_zero_to_one ? (depth + 1) / 2 : 2 * depth - 1;
  return frame->reversed_depth ? depth : 1 - depth;
}

static void count_vote(poll *poll, bool fits_stated, bool fits_other, vec3 normal) {
  poll->stated += fits_stated && !fits_other;
  poll->neither += !fits_stated && !fits_other;
  if (fits_stated || !fits_other) return;
  if (!poll->other++) poll->first_normal = normal;
  poll->other_is_bent |= fabs(vec3_dot(normal, poll->first_normal)) < BENT_COSINE;
}

static void ask_tile(poll *poll, int number) {
  const depth_evidence *grid = poll->evidence;
  int column = number % grid->columns, row = number / grid->columns;
  pick pick = {.tests_left = poll->tests_left};
  double reversed_z =
      gn_pick_on_screen(poll->casters, grid->camera, (column + 0.5) * grid->tile_size,
                        (row + 0.5) * grid->tile_size, &pick);
  poll->tests_left = pick.tests_left;
  if (isnan(reversed_z)) return;

  depth_format format = poll->frame->depth_format;
  double error = 4 * FLT_EPSILON + (format.is_float ? 0 : ldexp(1, -format.bits));
  tile tile = grid->tile_at(grid, column, row);
  count_vote(poll, tile_holds(&tile, reversed_z, error),
             tile_holds(&tile, under_other_range(poll->frame, reversed_z), error), pick.normal);
}

static void take_poll(poll *poll) {
  int tiles = poll->evidence->columns * poll->evidence->rows;
  for (int i = 0;
       i < tiles && i < MAX_RAYS && poll->tests_left > 0 && poll->stated < 4 * ENOUGH_VOTES; i++)
    ask_tile(poll, i * TILE_STRIDE % tiles);
}

// One plane can lie where the other range puts another by chance; a shape with a bend cannot.
static bool favours_other(const poll *poll) {
  return poll->other >= ENOUGH_VOTES && poll->other_is_bent && poll->other >= poll->neither &&
         poll->other > LANDSLIDE * poll->stated;
}

// Returns whether the matter is settled.
static bool check_clip_range(host *host, poll poll) {
  take_poll(&poll);
  if (!favours_other(&poll)) return poll.stated >= ENOUGH_VOTES && poll.stated > poll.other;
  gn_report(host, GN_WARNING_DEPTH_CONVENTION,
            "The depth buffer shows the casters only if clip_zero_to_one is %s",
            poll.frame->clip_zero_to_one ? "false" : "true");
  return true;
}

// One over w must grow with reversed Z. An orthographic camera may look either way along its z.
static bool check_direction(host *host, const frame *frame) {
  return REQUIRE(frame->camera.eye_from_screen.column[2].w >= 0, host, GN_WARNING_DEPTH_CONVENTION,
                 "reversed_depth does not match clip_from_view");
}

static int convention_of(const frame *frame) {
  return 1 + frame->reversed_depth + 2 * frame->clip_zero_to_one;
}

bool gn_convention_is_unverified(const convention_check *check, const frame *frame) {
  return !frame->source.is_casters &&
         (!check->is_settled || check->convention != convention_of(frame));
}

void gn_check_depth_convention(host *host, const caster_set *casters, const frame *frame,
                               const depth_evidence *evidence, convention_check *check) {
  int convention = convention_of(frame);
  if (convention != check->convention)
    *check = (convention_check){convention, false, evidence->started, 1};
  if (check->is_settled) return;
  check->is_settled = !check_direction(host, frame);
  bool is_due = evidence->columns && evidence->finished >= check->next_reduction;
  if (check->is_settled || !is_due || frame->source.is_casters) return;
  check->is_settled =
      check_clip_range(host, (poll){casters, frame, evidence, .tests_left = MAX_TESTS});
  check->next_reduction = evidence->finished + check->wait;
  if (check->wait < LONGEST_WAIT) check->wait *= 2;
}
