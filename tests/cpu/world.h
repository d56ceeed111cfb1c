// A scene that is given both to a context with no GL and to the truth, and a camera on it.
#pragma once

#include "harness.h"
#include "truth.h"

// Neither is a whole number of tiles, or of blocks.
enum { WIDTH = 131, HEIGHT = 83, PIXELS = WIDTH * HEIGHT };

typedef struct camera {
  point eye, target;
  double half_height;  // At a distance of 1, unless it is orthographic.
  double near, far;
  bool is_orthographic;
} camera;

// What the host gives of its picture.
typedef enum host_kind { FULL_HOST, PLAIN_HOST, NO_DEPTH, HOST_KINDS } host_kind;

typedef struct world {
  gn_context *gn;
  gn_view view;
  gn_light light;
  gn_light_desc light_desc;
  point origin;  // Of the truth's coordinates, in the library's.
  soup soup;
  camera camera;
  hit seen[PIXELS];
  uint8_t mask[PIXELS];
} world;

// There is one at a time, with a hard sun. `desc` may be NULL.
world *world_open(const gn_context_desc *desc);
void world_close(world *world);

// Each fills the cube from -1 to 1, and lasts until the next is asked for.
const soup *shape_square(void);  // In the plane y = 0.
const soup *shape_box(void);
const soup *shape_ball(int sides);
const soup *shape_prism(int sides);  // About y, with a corner towards x.

// `desc` gives all but the positions, and may be NULL.
gn_mesh world_mesh(world *world, const soup *shape, const gn_mesh_desc *desc);

typedef struct pose {
  point center, half_size;
  double turn;  // About y, in radians.
} pose;

void pose_matrix(const world *world, pose pose, double out[16]);

// The first tells only the truth, and the second both.
void world_draw(world *world, const soup *shape, pose pose);
gn_caster world_add(world *world, const soup *shape, pose pose);

void world_add_yard(world *world);  // A floor, with round, thin and mirrored things on it.

// Finds what the camera sees. `x` and `y` are in pixels.
hit world_see(const world *world, double x, double y);
void world_look(world *world, camera camera);
extern const camera YARD_CAMERA;

// Draws a frame of what was last looked at, with the light as described, and reads its mask.
gn_result world_render(world *world, host_kind host);

// Of the pixels whose surfaces the light falls on or clearly misses.
typedef struct verdict {
  int shaded, lit, wrong;
} verdict;

bool world_is_lit(const world *world, hit seen);
verdict world_judge(const world *world);

// Renders, and checks that there are both shadows and light, and that both are right.
void world_check(world *world, host_kind host);
