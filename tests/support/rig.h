// A headless renderer for tests, at the GL level that GNOMON_TEST_GL names: best, 3.3 or es3.
#pragma once

#include "load/shapes.h"
#include "render/headless.h"
#include "render/renderer.h"
#include "support/check.h"

// One at a time, as cmocka's fixtures make and free it.
typedef struct rig {
  headless headless;
  model model;
  shot shot;
  host_style style;  // Waits for the GPU, unless a test says otherwise before it draws.
  renderer renderer;
  image masks[8];  // Those handed out, which last until as many more have been.
  int mask_count;
} rig;

int rig_set_up(void **state);
int rig_tear_down(void **state);
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

// Skips the test if the GL level lacks the technique.
void rig_use(rig *rig, gn_technique technique);

// Restarts with rays as way 0 and then, on GL, with maps, pages and the lookup. False past the
// last.
bool rig_take_way(rig *rig, int *way);

// Forgets the renderer, so that the next frame sees the model and the style afresh.
void rig_restart(rig *rig);

int rig_add(rig *rig, mesh shape, vec3s center, vec3s size);  // Returns the instance.
void rig_add_floor(rig *rig, float side);
void rig_add_yard(rig *rig);   // A floor, with curved, thin and mirrored things on it.
void rig_cut_holes(rig *rig);  // In the latest shape.
void rig_move(rig *rig, int instance, vec3s by);
void rig_look(rig *rig, vec3s eye, vec3s target);

// Each replaces the lights with one.
gn_light_desc *rig_sun(rig *rig, vec3s direction);
gn_light_desc *rig_point(rig *rig, vec3s position);
gn_light_desc *rig_spot(rig *rig, vec3s position, vec3s direction, double cone);

// Draws a frame, and returns the first light's mask.
const image *rig_draw(rig *rig);
const image *rig_mask(rig *rig, int light);
const image *rig_reference(rig *rig, int light);

// Draws and shades a frame, and returns its RGBA picture.
const image *rig_picture(rig *rig);

// Draws and shades a frame, and counts the pixels of exactly this colour.
int rig_count_color(rig *rig, unsigned rgb);

// In pixels from the picture's corner. It may lie outside the picture.
vec2s rig_pixel_of(const rig *rig, place point);

// The mask's value where a point of the world is seen, from 0 to 1.
double rig_value_at(const rig *rig, const image *mask, vec3s point);

// Percentages of the pixels that the reference's light falls squarely on.
typedef struct mask_error {
  double mean;
  double patches;  // The part that lies over three pixels from any true edge.
  double shaded;   // How many are in shadow, to show that the scene tests something.
} mask_error;

mask_error rig_error(rig *rig, const image *mask, int light);

// The percentage of those pixels that lie over 0.2 outside all that the reference has within a
// pixel of them. Anti-aliasing makes none; acne, hairlines, leaks and seams do.
double rig_blots(rig *rig, const image *mask, int light);

// A host as most are: 24-bit depth, no normals, and it does not wait.
void rig_be_plain(rig *rig);

double mean_difference(const image *a, const image *b);  // In percent.
gn_stats rig_stats(const rig *rig);
