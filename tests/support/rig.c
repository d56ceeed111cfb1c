#include "support/rig.h"

#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "render/reference.h"

static const float MIN_COSINE = 0.1F;
enum { PATCH_RADIUS = 3 };

static gn_gl_level level_to_test(void) {
  const char *name = getenv("GNOMON_TEST_GL");
  if (name && strstr(name, "es3")) return GN_GL_ES3;
  return name && !strcmp(name, "3.3") ? GN_GL_33 : GN_GL_BEST;
}

int rig_set_up(void **state) {
  rig *rig = *state = allocate(1, sizeof *rig);
  rig->shot = (shot){.width = 320, .height = 200, .camera = {.fov = 50, .near = 0.1, .far = 200}};
  rig->style.wait_for_gpu = true;
  rig_look(rig, VEC3(5, 6, 9), VEC3(0, 0, 0));
  rig_sun(rig, VEC3(0.6, -0.8, 0.3));
  if (!headless_open(BEST_DEVICE, level_to_test(), &rig->headless)) return -1;
  const char *wanted = getenv("GNOMON_TEST_RENDERER");
  return !wanted || strstr((const char *)glGetString(GL_RENDERER), wanted) ? 0 : -1;
}

int rig_tear_down(void **state) {
  rig *rig = *state;
  rig_restart(rig);
  bool clean = gl_check("testing");
  for (size_t i = 0; i < COUNT_OF(rig->masks); i++) free(rig->masks[i].pixels);
  arrfree(rig->shot.lights);
  model_destroy(&rig->model);
  headless_close(&rig->headless);
  free(rig);
  return clean ? 0 : -1;
}

void rig_use(rig *rig, gn_technique technique) {
  if (!shadows_can_draw(&rig->headless.gl, technique)) skip();
  FOR_EACH (light, light, rig->shot.lights) light->desc.technique = technique;
}

void rig_restart(rig *rig) {
  if (rig->renderer.model) renderer_destroy(&rig->renderer);
  rig->renderer = (renderer){0};
}

bool rig_take_way(rig *rig, int *way) {
  static const gn_technique TECHNIQUES[] = {GN_TECHNIQUE_EXACT, GN_TECHNIQUE_MAP,
                                            GN_TECHNIQUE_VIRTUAL, GN_TECHNIQUE_MAP};
  if (*way == 2 && !shadows_can_draw(&rig->headless.gl, GN_TECHNIQUE_VIRTUAL)) ++*way;
  if (*way == (is_traced_on_cpu() ? 1 : (int)COUNT_OF(TECHNIQUES))) return false;
  rig_restart(rig);
  rig->style.uses_lookup = *way == 3;
  rig_use(rig, TECHNIQUES[*way]);
  return true;
}

int rig_add(rig *rig, mesh shape, vec3s center, vec3s size) {
  model_place(&rig->model, model_add_shape(&rig->model, shape, glms_vec3_one()), center, size, 0);
  return (int)arrlen(rig->model.instances) - 1;
}

void rig_add_floor(rig *rig, float side) {
  rig_add(rig, shape_square(), VEC3(0, 0, 0), VEC3(side, 1, side));
}

void rig_add_yard(rig *rig) {
  rig_add_floor(rig, 30);
  rig_add(rig, shape_sphere(32), VEC3(-2, 1, 1), VEC3(2, 2, 2));
  rig_add(rig, shape_torus(32), VEC3(2, 1.2, 2), VEC3(2.5, 2.5, 2.5));
  rig_add(rig, shape_box(), VEC3(1, 0.75, -2), VEC3(-1.5, 1.5, 1.5));
  rig_add(rig, shape_cone(24), VEC3(-3, 1, -3), VEC3(1.5, 2, 1.5));
  int post = model_add_shape(&rig->model, shape_cylinder(8), glms_vec3_one());
  for (int i = -4; i <= 4; i++)
    model_place(&rig->model, post, VEC3(0.7 * i, 0.8, 4.5), VEC3(0.15, 1.6, 0.15), 0);
}

void rig_cut_holes(rig *rig) {
  image holes = image_create(5, 3, 4);
  for (size_t i = 0; i < image_area(&holes); i++)
    holes.pixels[4 * i + 3] = i % 2 || i == 4 ? 255 : 0;
  arrlast(rig->model.materials) = (material){glms_vec3_one(), (int)arrlen(rig->model.images), 0.4F};
  arrput(rig->model.images, holes);
  FOR_EACH (vertex, v, arrlast(rig->model.meshes).vertices) v->uv.x = 2 * v->uv.x - 0.7F;
}

void rig_move(rig *rig, int instance, vec3s by) {
  place *origin = &rig->model.instances[instance].pose.origin;
  *origin = place_plus(*origin, by);
  assert_true(renderer_note_move(&rig->renderer, instance));
}

void rig_look(rig *rig, vec3s eye, vec3s target) {
  camera *camera = &rig->shot.camera;
  camera->eye = place_plus((place){{0}}, eye);
  camera->target = place_plus((place){{0}}, target);
  camera->up = eye.x == target.x && eye.z == target.z ? VEC3(0, 0, -1) : VEC3(0, 1, 0);
}

static gn_light_desc *set_light(rig *rig, gn_light_type type, vec3s position, vec3s direction) {
  gn_technique technique = rig->shot.lights ? rig->shot.lights->desc.technique : GN_TECHNIQUE_MAP;
  arrsetlen(rig->shot.lights, 1);
  light *light = rig->shot.lights;
  *light = (struct light){
      GN_DESC(gn_light_desc, .type = type, .technique = technique, .filter = GN_FILTER_HARD),
      glms_vec3_one()};
  light_aim(light, place_plus((place){{0}}, position), direction);
  return &light->desc;
}

gn_light_desc *rig_sun(rig *rig, vec3s direction) {
  return set_light(rig, GN_LIGHT_SUN, glms_vec3_zero(), direction);
}

gn_light_desc *rig_point(rig *rig, vec3s position) {
  return set_light(rig, GN_LIGHT_POINT, position, glms_vec3_zero());
}

gn_light_desc *rig_spot(rig *rig, vec3s position, vec3s direction, double cone) {
  gn_light_desc *spot = set_light(rig, GN_LIGHT_SPOT, position, direction);
  spot->cone_degrees = cone;
  return spot;
}

static const image *keep(rig *rig, image mask) {
  image *slot = &rig->masks[(size_t)rig->mask_count++ % COUNT_OF(rig->masks)];
  free(slot->pixels);
  *slot = mask;
  return slot;
}

const image *rig_mask(rig *rig, int light) {
  return keep(rig,
              shadows_read_mask(&rig->renderer.masks[light], rig->shot.width, rig->shot.height));
}

const image *rig_draw(rig *rig) {
  if (!rig->renderer.model)
    assert_true(renderer_create(&rig->headless.gl, &rig->model, rig->style, &rig->renderer));
  assert_true(renderer_draw_masks(&rig->renderer, &rig->shot, (sample){0}));
  return rig_mask(rig, 0);
}

const image *rig_picture(rig *rig) {
  rig_draw(rig);
  assert_true(renderer_shade(&rig->renderer, &rig->shot, (sample){0}));
  const image *picture = keep(rig, image_create(rig->shot.width, rig->shot.height, 4));
  glReadPixels(0, 0, picture->width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
  return picture;
}

int rig_count_color(rig *rig, unsigned rgb) {
  const image *picture = rig_picture(rig);
  int count = 0;
  for (const uint8_t *p = picture->pixels; p < picture->pixels + 4 * image_area(picture); p += 4)
    count += (unsigned)(p[0] << 16 | p[1] << 8 | p[2]) == rgb;
  return count;
}

static lens lens_of(const rig *rig) {
  return (lens){rig->shot.camera, rig->shot.width, rig->shot.height};
}

const image *rig_reference(rig *rig, int light) {
  lens lens = lens_of(rig);
  tracer *tracer = tracer_create(&rig->model, lens.camera.eye);
  assert_non_null(tracer);
  image mask = reference_mask(tracer, &lens, &rig->shot.lights[light], REFERENCE_RAYS / 2, 0);
  tracer_destroy(tracer);
  return keep(rig, mask);
}

vec2s rig_pixel_of(const rig *rig, place point) {
  lens lens = lens_of(rig);
  vec4s clip =
      glms_mat4_mulv(lens_clip_from_eye(&lens), glms_vec4(offset_from(lens.camera.eye, point), 1));
  float w = fmaxf(clip.w, 1e-9F);
  return (vec2s){
      {(clip.x / w + 1) / 2 * (float)lens.width, (clip.y / w + 1) / 2 * (float)lens.height}};
}

double rig_value_at(const rig *rig, const image *mask, vec3s point) {
  vec2s pixel = rig_pixel_of(rig, place_plus((place){{0}}, point));
  assert_true(pixel.x >= 0 && pixel.x < (float)mask->width);
  assert_true(pixel.y >= 0 && pixel.y < (float)mask->height);
  return mask->pixels[(int)pixel.y * mask->width + (int)pixel.x] / 255.0;
}

static bool faces_light(const tracer *tracer, const lens *lens, const light *light, int x, int y) {
  mat4s view = lens_view_from_eye(lens);
  ray sight = lens_ray(lens, &view, (float)x + 0.5F, (float)y + 0.5F);
  hit hit;
  if (!tracer_find(tracer, sight, (float)lens->camera.near, (float)lens->camera.far, &hit))
    return false;
  vec3s point = glms_vec3_muladds(sight.along, hit.distance, sight.from), normal = hit.normal;
  vec3s to_light = light->desc.type == GN_LIGHT_SUN
                       ? glms_vec3_negate(light_direction(light))
                       : glms_vec3_sub(offset_from(lens->camera.eye, light_position(light)), point);
  float side = glms_vec3_dot(normal, sight.along) > 0 ? -1 : 1;
  return side * glms_vec3_dot(normal, to_light) >= MIN_COSINE * glms_vec3_norm(to_light);
}

static bool is_far_from_edges(const image *truth, int x, int y) {
  for (int row = y - PATCH_RADIUS; row <= y + PATCH_RADIUS; row++)
    for (int column = x - PATCH_RADIUS; column <= x + PATCH_RADIUS; column++)
      if (row < 0 || column < 0 || row >= truth->height || column >= truth->width ||
          truth->pixels[row * truth->width + column] != truth->pixels[y * truth->width + x])
        return false;
  return true;
}

mask_error rig_error(rig *rig, const image *mask, int light) {
  const image *truth = rig_reference(rig, light);
  lens lens = lens_of(rig);
  tracer *tracer = tracer_create(&rig->model, lens.camera.eye);
  mask_error sum = {0};
  double judged = 0;
  for (int i = 0; i < mask->width * mask->height; i++) {
    int x = i % mask->width, y = i / mask->width;
    if (!faces_light(tracer, &lens, &rig->shot.lights[light], x, y)) continue;
    double error = abs(mask->pixels[i] - truth->pixels[i]) / 255.0;
    judged += 0.01;
    sum.mean += error;
    sum.patches += error > 0 && is_far_from_edges(truth, x, y) ? error : 0;
    sum.shaded += 1 - truth->pixels[i] / 255.0;
  }
  tracer_destroy(tracer);
  return (mask_error){sum.mean / judged, sum.patches / judged, sum.shaded / judged};
}

// The truth is twice as fine as the mask.
static bool is_blot(const image *truth, int x, int y, int value) {
  enum { DEPTH = 51 };
  bool is_too_dark = true, is_too_light = true;
  for (int i = 0; i < 6 * 6; i++) {
    int near = truth->pixels[(2 * y - 2 + i / 6) * truth->width + 2 * x - 2 + i % 6];
    is_too_dark &= value < near - DEPTH;
    is_too_light &= value > near + DEPTH;
  }
  return is_too_dark || is_too_light;
}

double rig_blots(rig *rig, const image *mask, int light) {
  lens lens = lens_of(rig), fine = {lens.camera, 2 * lens.width, 2 * lens.height};
  tracer *tracer = tracer_create(&rig->model, lens.camera.eye);
  image truth = reference_mask(tracer, &fine, &rig->shot.lights[light], REFERENCE_RAYS / 8, 0);
  double judged = 0, blots = 0;
  for (int y = 1; y < mask->height - 1; y++) {
    for (int x = 1; x < mask->width - 1; x++) {
      if (!faces_light(tracer, &lens, &rig->shot.lights[light], x, y)) continue;
      judged++;
      blots += is_blot(&truth, x, y, mask->pixels[y * mask->width + x]);
    }
  }
  free(truth.pixels);
  tracer_destroy(tracer);
  assert_at_least(judged, (double)image_area(mask) / 20);
  return 100 * blots / judged;
}

void rig_be_plain(rig *rig) {
  rig->style = (host_style){.normals_from_depth = true, .depth_bits = 24};
  FOR_EACH (light, light, rig->shot.lights) light->desc.filter = GN_FILTER_AUTO;
}

double mean_difference(const image *a, const image *b) {
  double sum = 0;
  for (size_t i = 0; i < image_area(a); i++) sum += abs(a->pixels[i] - b->pixels[i]);
  return sum / 2.55 / (double)image_area(a);
}

gn_stats rig_stats(const rig *rig) {
  gn_stats stats = GN_DESC(gn_stats);
  assert_int_equal(
      gn_view_query(rig->renderer.shadows.gn, rig->renderer.shadows.view, (gn_light){0}, &stats),
      GN_OK);
  return stats;
}
