#include "load/promenade.h"

#include <stdlib.h>

#include "common/memory.h"
#include "load/shapes.h"

enum { WALL_COLORS = 5, AWNING_COLORS = 3, HOUSES_IN_A_ROW = 9, LAMPS_IN_A_ROW = 8 };

static const float HALF_WIDTH = 12, HOUSE_WIDTH = 7.5F, HOUSE_DEPTH = 10, STOREY = 3.1F;
static const float LAMP_HEIGHT = 3.6F, LAMP_RANGE = 8;

typedef struct kit {
  int walls[WALL_COLORS], awnings[AWNING_COLORS], roof, stone, pane, wood, iron, hood, crown;
} kit;

static kit add_kit(model *model) {
  const vec3s walls[] = {VEC3(0.72, 0.5, 0.28), VEC3(0.55, 0.2, 0.13), VEC3(0.74, 0.68, 0.54),
                         VEC3(0.3, 0.42, 0.46), VEC3(0.66, 0.38, 0.3)};
  const vec3s awnings[] = {VEC3(0.5, 0.06, 0.05), VEC3(0.05, 0.25, 0.2), VEC3(0.75, 0.6, 0.3)};
  kit kit;
  for (int i = 0; i < WALL_COLORS; i++)
    kit.walls[i] = model_add_shape(model, shape_box(), walls[i]);
  for (int i = 0; i < AWNING_COLORS; i++)
    kit.awnings[i] = model_add_shape(model, shape_box(), awnings[i]);
  kit.roof = model_add_shape(model, shape_box(), VEC3(0.3, 0.11, 0.07));
  kit.stone = model_add_shape(model, shape_box(), VEC3(0.72, 0.69, 0.62));
  kit.pane = model_add_shape(model, shape_box(), VEC3(0.05, 0.08, 0.12));
  kit.wood = model_add_shape(model, shape_box(), VEC3(0.3, 0.16, 0.07));
  kit.iron = model_add_shape(model, shape_cylinder(12), VEC3(0.05, 0.045, 0.04));
  kit.hood = model_add_shape(model, shape_cone(16), VEC3(0.05, 0.07, 0.06));
  kit.crown = model_add_shape(model, shape_sphere(16), VEC3(0.14, 0.3, 0.06));
  return kit;
}

// Courses of slabs, each of its own shade.
static image draw_paving(unsigned short seed[3]) {
  enum { SLABS = 8, SLAB = 32, SIDE = SLABS * SLAB };
  image picture = image_create(SIDE, SIDE, 4);
  double shades[SLABS][SLABS];
  for (int i = 0; i < SLABS * SLABS; i++) shades[i / SLABS][i % SLABS] = 232 + 23 * erand48(seed);
  for (int i = 0; i < 4 * SIDE * SIDE; i++) {
    int y = i / 4 / SIDE, x = (i / 4 + y / SLAB * SLAB / 2) % SIDE;
    picture.pixels[i] = x % SLAB && y % SLAB ? (uint8_t)shades[y / SLAB][x / SLAB] : 190;
  }
  return picture;
}

static void add_ground(model *model, unsigned short seed[3]) {
  const float SIDE = 300, PICTURE_SIDE = 6;
  mesh square = shape_square();
  FOR_EACH (vertex, v, square.vertices) v->uv = glms_vec2_scale(v->uv, SIDE / PICTURE_SIDE);
  int ground = model_add_shape(model, square, VEC3(0.33, 0.32, 0.31));
  arrlast(model->materials).image = (int)arrlen(model->images);
  arrput(model->images, draw_paving(seed));
  model_place(model, ground, VEC3(0, 0, 0), VEC3(SIDE, 1, SIDE), 0);
}

static void add_window(model *model, const kit *kit, float x, float y, float height) {
  model_stand(model, kit->stone, VEC3(x, y - 0.1, 0), VEC3(1.3, height + 0.2, 0.08), 0);
  model_stand(model, kit->pane, VEC3(x, y, 0), VEC3(1.1, height, 0.12), 0);
  model_stand(model, kit->stone, VEC3(x, y - 0.14, 0), VEC3(1.5, 0.1, 0.45), 0);
}

// The gable is the upper half of a box that stands on an edge.
static void add_roof(model *model, const kit *kit, int wall, float eaves) {
  float slope = HOUSE_WIDTH / GLM_SQRT2f, z = -HOUSE_DEPTH / 2;
  instance_tilt(model_place(model, wall, VEC3(0, eaves, z),
                            VEC3(slope - 0.1, slope - 0.1, HOUSE_DEPTH - 0.1), 0),
                45, VEC3(0, 0, 1));
  for (int side = -1; side <= 1; side += 2) {
    vec3s center = VEC3(HOUSE_WIDTH / 4 * (float)side, eaves + HOUSE_WIDTH / 4, z);
    instance_tilt(model_place(model, kit->roof, center,
                              VEC3(slope + 0.2, 0.2, HOUSE_DEPTH + 0.8 + 0.02 * side), 0),
                  -45 * (float)side, VEC3(0, 0, 1));
  }
  model_stand(model, wall, VEC3(1.6, eaves + 1, -3), VEC3(0.7, 3.2, 0.9), 0);
}

// It is built with its front at z = 0, and then turned and moved.
static void add_house(model *model, const kit *kit, vec3s front, float turn,
                      unsigned short seed[3]) {
  ptrdiff_t first = arrlen(model->instances);
  int storeys = 2 + (int)(nrand48(seed) % 5 / 3), wall = kit->walls[nrand48(seed) % WALL_COLORS];
  float eaves = STOREY * (float)storeys + (float)erand48(seed);
  model_stand(model, wall, VEC3(0, 0, -HOUSE_DEPTH / 2), VEC3(HOUSE_WIDTH, eaves, HOUSE_DEPTH), 0);
  add_roof(model, kit, wall, eaves);
  for (int storey = 0; storey < storeys; storey++)
    for (int i = -1; i <= 1; i++)
      add_window(model, kit, 2.2F * (float)i,
                 storey ? STOREY * (float)storey + 0.9F
                 : i    ? 0.8F
                        : 0.15F,
                 storey || i ? 1.5F : 2.15F);
  int awning = kit->awnings[nrand48(seed) % AWNING_COLORS];
  instance_tilt(model_place(model, awning, VEC3(0, 2.8, 0.7), VEC3(6.2, 0.05, 1.6), 0), 22,
                VEC3(1, 0, 0));
  pose placed = pose_turning((place){{0}}, VEC3(0, 1, 0), turn);
  placed.origin = place_plus(placed.origin, front);
  for (instance *i = model->instances + first; i <= &arrlast(model->instances); i++)
    i->pose = pose_multiply(&placed, &i->pose);
}

// The sun comes in through the side streets.
static void add_houses(model *model, const kit *kit, unsigned short seed[3]) {
  const float GAP = 0.1F, END = (HOUSES_IN_A_ROW + 1) * HOUSE_WIDTH / 2;
  for (int i = 0; i < HOUSES_IN_A_ROW; i++) {
    float z = (HOUSE_WIDTH + GAP) * ((float)i - (HOUSES_IN_A_ROW - 1) / 2.0F);
    add_house(model, kit, VEC3(HALF_WIDTH + erand48(seed) / 2, 0, z), -90, seed);
    double set_back = i % 3 == 2 ? 2 * HOUSE_DEPTH : erand48(seed) / 2;
    add_house(model, kit, VEC3(-HALF_WIDTH - set_back, 0, z), 90, seed);
  }
  for (int i = -2; i <= 2; i++)
    add_house(model, kit, VEC3((HOUSE_WIDTH + GAP) * (float)i, 0, -END - erand48(seed)), 0, seed);
}

static void add_tree(model *model, const kit *kit, float z, unsigned short seed[3]) {
  model_stand(model, kit->stone, VEC3(0, 0, z), VEC3(1.3, 0.35, 1.3), 0);
  model_stand(model, kit->iron, VEC3(0, 0, z), VEC3(0.2, 3.4, 0.2), 0);
  for (int i = 0; i < 9; i++) {
    float size = 1 + 0.6F * (float)erand48(seed), out = 0.85F - 0.08F * (float)i,
          angle = 2.4F * (float)i;
    model_place(model, kit->crown, VEC3(out * cosf(angle), 3.2 + 0.17 * i, z + out * sinf(angle)),
                VEC3(size, 0.85 * size, size), 0);
  }
}

static void add_bench(model *model, const kit *kit, float z) {
  for (int i = -1; i <= 1; i++) {
    model_stand(model, kit->wood, VEC3(0.19 * i, 0.42, z), VEC3(0.15, 0.05, 2.4), 0);
    model_stand(model, kit->stone, VEC3(0, 0, z + (float)i), VEC3(0.5, 0.42, 0.14), 0);
  }
}

// It hangs from an arm, towards the middle of the street.
static void add_lamp(model *model, const kit *kit, float x, float z) {
  float arm = copysignf(0.8F, -x), top = LAMP_HEIGHT + 0.45F;
  model_stand(model, kit->iron, VEC3(x, 0, z), VEC3(0.2, 0.7, 0.2), 0);
  model_stand(model, kit->iron, VEC3(x, 0, z), VEC3(0.09, top + 0.15, 0.09), 0);
  instance_tilt(model_place(model, kit->iron, VEC3(x + arm / 2, top, z), VEC3(0.05, 0.9, 0.05), 0),
                90, VEC3(0, 0, 1));
  model_stand(model, kit->hood, VEC3(x + arm, LAMP_HEIGHT + 0.15, z), VEC3(0.6, 0.32, 0.6), 0);
  light lamp = {GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .range = LAMP_RANGE,
                        .position = {x + arm, LAMP_HEIGHT, z}),
                VEC3(0.2, 0.115, 0.035)};
  arrput(model->lights, lamp);
}

void build_promenade(model *model) {
  unsigned short seed[3] = {4, 5, 6};
  kit kit = add_kit(model);
  add_ground(model, seed);
  add_houses(model, &kit, seed);
  light sun = {GN_DESC(gn_light_desc, .direction = {0.8, -0.62, -0.2}, .angle_degrees = 1.5),
               VEC3(1.55, 1.25, 0.88)};
  arrput(model->lights, sun);
  for (int i = 0; i < LAMPS_IN_A_ROW; i++) {
    float z = PROMENADE_HALF_LENGTH * (1 - 2 * (float)i / (LAMPS_IN_A_ROW - 1));
    add_lamp(model, &kit, -PROMENADE_LAMP_X, z);
    add_lamp(model, &kit, PROMENADE_LAMP_X, z);
    if (i % 2)
      add_tree(model, &kit, z, seed);
    else
      add_bench(model, &kit, z - 1);
  }
  arrput(model->cameras, ((camera){{{7.5, 7, 31}}, {{-0.5, 0.6, 12}}, VEC3(0, 1, 0), .fov = 42}));
}
