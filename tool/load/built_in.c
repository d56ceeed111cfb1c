#include "load/built_in.h"

#include <stdlib.h>

#include "load/crowd.h"
#include "load/shapes.h"

static void add_sun(model *model, vec3s direction, vec3s color) {
  light sun = {GN_DESC(gn_light_desc, .type = GN_LIGHT_SUN), color};
  light_aim(&sun, (place){{0}}, direction);
  arrput(model->lights, sun);
}

static void add_camera(model *model, place eye, place target, double fov) {
  arrput(model->cameras, ((camera){eye, target, VEC3(0, 1, 0), .fov = fov}));
}

static void add_pergola(model *model, vec3s center) {
  int column = model_add_shape(model, shape_cylinder(32), VEC3(0.8, 0.78, 0.72));
  int beam = model_add_shape(model, shape_box(), VEC3(0.42, 0.22, 0.1));
  for (int side = -1; side <= 1; side += 2) {
    float z = center.z + 0.9F * (float)side;
    for (int i = -1; i <= 1; i++)
      model_stand(model, column, VEC3(center.x + 1.8 * i, 0, z), VEC3(0.24, 2.3, 0.24), 0);
    model_stand(model, beam, VEC3(center.x, 2.3, z), VEC3(4.4, 0.14, 0.14), 0);
  }
  for (int i = -6; i <= 6; i++)
    model_stand(model, beam, VEC3(center.x + 0.32 * i, 2.44, center.z), VEC3(0.07, 0.09, 2.6), 0);
}

static void build_two_suns(model *model) {
  int floor = model_add_shape(model, shape_square(), VEC3(0.45, 0.45, 0.45));
  int sphere = model_add_shape(model, shape_sphere(64), VEC3(0.7, 0.09, 0.06));
  int box = model_add_shape(model, shape_box(), VEC3(0.06, 0.24, 0.6));
  int cone = model_add_shape(model, shape_cone(64), VEC3(0.1, 0.45, 0.25));
  int torus = model_add_shape(model, shape_torus(64), VEC3(0.85, 0.48, 0.06));
  model_place(model, floor, VEC3(0, 0, 0), VEC3(200, 1, 200), 0);
  model_stand(model, sphere, VEC3(0.2, 0, 1.2), VEC3(1.4, 1.4, 1.4), 0);
  model_stand(model, box, VEC3(2.9, 0, -0.9), VEC3(1.2, 1.2, 1.2), 25);
  model_stand(model, cone, VEC3(2.9, 1.2, -0.9), VEC3(0.9, 1.3, 0.9), 0);
  instance_tilt(model_stand(model, torus, VEC3(-3, 0, 1), VEC3(1.9, 1.9, 1.9), 0), 90,
                VEC3(1, 0, -0.3));
  add_pergola(model, VEC3(-1, 0, -2.6));
  add_camera(model, (place){{1.4, 6.2, 9.4}}, (place){{0.1, 0.55, -0.5}}, 35);
  add_sun(model, VEC3(0.75, -0.7, 0.22), VEC3(0.85, 0.85, 0.85));
  add_sun(model, VEC3(0.85, -0.5, -0.3), VEC3(0.62, 0.44, 0.05));
}

enum { TOWN_BLOCKS = 24, BLOCK_METRES = 30, WALL_COLORS = 4 };

typedef struct town_kit {
  int walls[WALL_COLORS], stone, dome, pole, crown;
} town_kit;

// A fixed sequence from 0 to 1, so that the town is the same everywhere.
static float next_random(unsigned short seed[3]) { return (float)erand48(seed); }

static void add_building(model *model, const town_kit *kit, vec3s base, unsigned short seed[3]) {
  int floors = 2 + (int)(9 * powf(next_random(seed), 3));
  float width = 13 + 6 * next_random(seed), height = 3.2F * (float)floors;
  int wall = kit->walls[(int)(next_random(seed) * (WALL_COLORS - 0.01F))];
  model_stand(model, wall, base, VEC3(width, height, width), 0);
  for (int i = 1; i <= floors; i++)
    model_stand(model, kit->stone, VEC3(base.x, 3.2 * i - 0.2, base.z),
                VEC3(width + 1, 0.3, width + 1), 0);
  vec3s roof = VEC3(base.x, height, base.z);
  if (next_random(seed) < 0.3F)
    model_place(model, kit->dome, roof, VEC3(width / 2, width / 2, width / 2), 0);
  model_stand(model, kit->pole, roof, VEC3(0.15, 8, 0.15), 0);
}

static void add_trees(model *model, const town_kit *kit, vec3s base, unsigned short seed[3]) {
  for (int i = -1; i <= 1; i++) {
    float size = 2.5F + 1.5F * next_random(seed), x = base.x + 12.5F, z = base.z + 8 * (float)i;
    model_stand(model, kit->pole, VEC3(x, 0, z), VEC3(0.3, 3, 0.3), 0);
    model_stand(model, kit->crown, VEC3(x, 2.5, z), VEC3(size, 1.2 * size, size), 0);
  }
}

static void build_town(model *model) {
  const vec3s wall_colors[WALL_COLORS] = {VEC3(0.7, 0.5, 0.32), VEC3(0.6, 0.25, 0.16),
                                          VEC3(0.72, 0.68, 0.55), VEC3(0.35, 0.45, 0.52)};
  town_kit kit;
  for (int i = 0; i < WALL_COLORS; i++)
    kit.walls[i] = model_add_shape(model, shape_box(), wall_colors[i]);
  kit.stone = model_add_shape(model, shape_box(), VEC3(0.66, 0.64, 0.6));
  kit.dome = model_add_shape(model, shape_sphere(32), VEC3(0.2, 0.45, 0.4));
  kit.pole = model_add_shape(model, shape_cylinder(8), VEC3(0.16, 0.12, 0.09));
  kit.crown = model_add_shape(model, shape_sphere(20), VEC3(0.12, 0.32, 0.07));
  int ground = model_add_shape(model, shape_square(), VEC3(0.42, 0.41, 0.39));
  model_place(model, ground, VEC3(0, 0, 0), VEC3(4000, 1, 4000), 0);
  unsigned short seed[3] = {1, 2, 3};
  for (int i = 0; i < TOWN_BLOCKS * TOWN_BLOCKS; i++) {
    int column = i % TOWN_BLOCKS - TOWN_BLOCKS / 2, row = i / TOWN_BLOCKS - TOWN_BLOCKS / 2;
    vec3s base = VEC3(column * BLOCK_METRES, 0, row * BLOCK_METRES);
    add_building(model, &kit, base, seed);
    add_trees(model, &kit, base, seed);
  }
  add_camera(model, (place){{262, 52, 345}}, (place){{215, 0, 262}}, 50);
  add_sun(model, VEC3(-0.7, -0.55, 0.35), VEC3(1.1, 1, 0.86));
}

// A rose of coloured panes in black lead, with a border of diamonds.
static vec3s stain_at(float x, float y) {
  const vec3s colors[] = {VEC3(0.95, 0.2, 0.15), VEC3(1, 0.8, 0.2),      VEC3(0.2, 0.45, 1),
                          VEC3(0.3, 0.85, 0.4),  VEC3(0.75, 0.35, 0.95), VEC3(1, 0.96, 0.85)};
  const float LEAD = 0.05F;
  float ring = 3.2F * hypotf(x, y), petal = (atan2f(y, x) / GLM_PIf + 1) * 4 * floorf(ring);
  if (ring >= 3) {
    float a = 4 * (x + y) + 64, b = 4 * (x - y) + 64;
    bool is_lead = ring < 3 + 2 * LEAD || fminf(a - floorf(a), b - floorf(b)) < 2 * LEAD;
    return is_lead ? glms_vec3_zero() : colors[((int)a + (int)b) % 2 ? 2 : 5];
  }
  bool is_lead = ring >= 1 && fminf(ring - floorf(ring), petal - floorf(petal)) < 2 * LEAD;
  return is_lead ? glms_vec3_zero() : colors[(2 * (int)ring + (int)petal % 2 * 3 + 1) % 5];
}

static int add_stained_glass(model *model) {
  enum { SIDE = 256 };
  image picture = image_create(SIDE, SIDE, 4);
  for (int i = 0; i < SIDE * SIDE; i++) {
    div_t at = div(i, SIDE);
    vec4s color = glms_vec4(
        stain_at((2 * (float)at.rem + 1) / SIDE - 1, (2 * (float)at.quot + 1) / SIDE - 1), 1);
    for (int k = 0; k < 4; k++) picture.pixels[4 * i + k] = (uint8_t)(255 * color.raw[k]);
  }
  arrput(model->images, picture);
  int pane = model_add_shape(model, shape_square(), glms_vec3_one());
  arrlast(model->materials).image = (int)arrlen(model->images) - 1;
  arrlast(model->materials).transmission = 1;
  return pane;
}

static void build_chapel(model *model) {
  int floor = model_add_shape(model, shape_square(), VEC3(0.7, 0.68, 0.64));
  int stone = model_add_shape(model, shape_box(), VEC3(0.42, 0.39, 0.35));
  int ball = model_add_shape(model, shape_sphere(64), VEC3(0.8, 0.8, 0.8));
  int pane = add_stained_glass(model);
  model_place(model, floor, VEC3(0, 0, 0), VEC3(200, 1, 200), 0);
  for (int side = -1; side <= 1; side += 2)
    model_stand(model, stone, VEC3(6.5 * side, 0, -3), VEC3(10, 9, 0.3), 0);
  model_stand(model, stone, VEC3(0, 0, -3), VEC3(3, 0.8, 0.3), 0);
  model_stand(model, stone, VEC3(0, 3.8, -3), VEC3(3, 5.2, 0.3), 0);
  instance_tilt(model_place(model, pane, VEC3(0, 2.3, -3), VEC3(3, 1, 3), 0), 90, VEC3(1, 0, 0));
  model_stand(model, ball, VEC3(2.1, 0, 0.1), VEC3(0.9, 0.9, 0.9), 0);
  add_camera(model, (place){{-2.6, 4, 7.4}}, (place){{0.6, 1.25, -1.2}}, 38);
  add_sun(model, VEC3(0.35, -0.7, 0.85), VEC3(1.9, 1.8, 1.6));
  arrlast(model->lights).desc.angle_degrees = 0.53;
}

static int add_glass(model *model, mesh shape, vec3s tint) {
  int glass = model_add_shape(model, shape, tint);
  arrlast(model->materials).transmission = 1;
  return glass;
}

static void build_still_life(model *model) {
  int floor = model_add_shape(model, shape_square(), VEC3(0.62, 0.6, 0.57));
  int jar = model_add_shape(model, shape_cylinder(64), VEC3(0.75, 0.72, 0.66));
  int lid = model_add_shape(model, shape_cylinder(64), VEC3(0.05, 0.05, 0.06));
  int ball = model_add_shape(model, shape_sphere(64), VEC3(0.7, 0.16, 0.08));
  int ring = model_add_shape(model, shape_torus(64), VEC3(0.8, 0.55, 0.15));
  int bottle = add_glass(model, shape_box(), VEC3(0.45, 0.8, 0.75));
  model_place(model, floor, VEC3(0, 0, 0), VEC3(200, 1, 200), 0);
  model_stand(model, jar, VEC3(-0.3, 0, -0.5), VEC3(1, 1.5, 1), 0);
  model_stand(model, lid, VEC3(-0.3, 1.5, -0.5), VEC3(1.04, 0.3, 1.04), 0);
  model_stand(model, bottle, VEC3(0.9, 0.002, 0.5), VEC3(0.8, 1.1, 0.35), -20);
  model_stand(model, lid, VEC3(0.9, 1.102, 0.5), VEC3(0.24, 0.26, 0.24), 0);
  model_stand(model, ball, VEC3(-1.3, 0, 0.6), VEC3(0.7, 0.7, 0.7), 0);
  model_place(model, ring, VEC3(-0.1, 0.1, 1.3), VEC3(0.8, 0.8, 0.8), 0);
  add_camera(model, (place){{0.9, 3.6, 6.4}}, (place){{0.45, 0.55, 0}}, 27);
  add_sun(model, VEC3(0.85, -0.62, -0.12), VEC3(1.15, 1.1, 1.02));
  arrlast(model->lights).desc.angle_degrees = 16;
}

static void build_usual_crowd(model *model) { build_crowd(model, CROWD_WALKERS); }

const built_in_scene BUILT_IN_SCENES[] = {
    {"two-suns", "objects on a floor, under a white sun and a yellow one", build_two_suns},
    {"town", "streets with about a million triangles, to benchmark", build_town},
    {"chapel", "sunlight through a stained window", build_chapel},
    {"still-life", "a product shot with glass, under a wide light", build_still_life},
    {"crowd", "200 people who walk through a town, under a soft sun and 16 lamps",
     build_usual_crowd},
    {NULL, NULL, NULL},
};
