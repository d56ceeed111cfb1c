#include "render/framing.h"

#include <stdlib.h>

#include "render/scout.h"

static const float MOST = 0.75F;

static const float FLAT_RATIO = 1e-3F;
static const float MARGIN = 1.18F;  // Leaves room for the shadow.

// From inside a building one sees little sky, far along it, and more things than from outside.
static const float MAX_INSIDE_SKY = 0.15F;
static const float MIN_INSIDE_SIGHT = 0.4F;
static const double INSIDE_FOV = 62;
enum { INSIDE_PLACES = 12, PLENTY_TO_SEE = 100, TURN_STEPS = 16 };

typedef struct weighted {
  float value, weight;
} weighted;

static int by_value(const void *a, const void *b) {
  float x = ((const weighted *)a)->value, y = ((const weighted *)b)->value;
  return (x > y) - (x < y);
}

// Frees the list.
static float quantile(weighted *list, float share) {
  double total = 0, passed = 0;
  float value = 0;
  FOR_EACH (const weighted, w, list) total += w->weight;
  if (list) qsort(list, arrlenu(list), sizeof *list, by_value);
  FOR_EACH (const weighted, w, list) {
    if (passed <= share * total && w->weight > 0) value = w->value;
    passed += w->weight;
  }
  arrfree(list);
  return value;
}

static float weight_of(const model *model, const instance *instance) {
  if (instance_is_ground(model, instance)) return 0;
  return sqrtf((float)arrlen(model->meshes[instance->mesh].indices));
}

static place median_place(const model *model, place origin) {
  vec3s median;
  for (int axis = 0; axis < 3; axis++) {
    weighted *list = NULL;
    FOR_EACH (const instance, i, model->instances) {
      float center = extent_center(instance_bound(model, i, origin)).raw[axis];
      arrput(list, ((weighted){center, weight_of(model, i)}));
    }
    median.raw[axis] = quantile(list, 0.5F);
  }
  return place_plus(origin, median);
}

static float reach_of(extent e) {
  return glms_vec3_norm(glms_vec3_maxv(glms_vec3_abs(e.low), glms_vec3_abs(e.high)));
}

static bool is_floor(extent e) { return extent_size(e).y <= FLAT_RATIO * extent_radius(e); }

subject find_subject(const model *model) {
  place middle = median_place(model, median_place(model, (place){{0}}));
  weighted *reaches = NULL;
  FOR_EACH (const instance, i, model->instances)
    arrput(reaches, ((weighted){reach_of(instance_bound(model, i, middle)), weight_of(model, i)}));
  float limit = STRAY_RATIO * quantile(reaches, MOST);
  extent near = EMPTY_EXTENT, standing = EMPTY_EXTENT;
  FOR_EACH (const instance, i, model->instances) {
    extent bounds = instance_bound(model, i, middle);
    if (reach_of(bounds) > limit || instance_is_ground(model, i)) continue;
    near = extent_union(near, bounds);
    if (!is_floor(bounds)) standing = extent_union(standing, bounds);
  }
  extent bounds = standing.low.x <= standing.high.x ? standing : near;
  vec3s half =
      extent_radius(bounds) > 0 ? glms_vec3_scale(extent_size(bounds), 0.5F) : glms_vec3_one();
  return (subject){place_plus(middle, extent_center(bounds)), {glms_vec3_negate(half), half}};
}

void choose_clip_planes(const model *model, camera *camera) {
  extent all = model_bound(model, camera->eye);
  double to_target = glms_vec3_norm(offset_from(camera->eye, camera->target));
  if (!(camera->far > 0)) camera->far = 2 * fmax(fmax(reach_of(all), to_target), camera->near);
  if (!(camera->near > 0)) camera->near = fmin(to_target, camera->far) / 200;
}

// Backs away from the front right, and above, until every corner is in the picture.
static void frame_from_outside(const subject *subject, bool turns, shot *shot) {
  camera *camera = &shot->camera;
  vec3s back = glms_vec3_normalize(VEC3(0.55, 0.52, 1));
  mat3s view = glms_mat4_pick3(glms_look(glms_vec3_zero(), glms_vec3_negate(back), camera->up));
  float slope = tanf(glm_rad((float)camera->fov) / 2),
        aspect = (float)shot->width / (float)shot->height;
  float distance = 0;
  for (int i = 0; i < 8 * (turns ? TURN_STEPS : 1); i++) {
    float angle = 2 * GLM_PIf * floorf((float)i / 8) / TURN_STEPS;
    vec3s corner = extent_corner(subject->bounds, i % 8);
    corner = glms_mat3_mulv(view, i < 8 ? corner : glms_vec3_rotate(corner, angle, camera->up));
    float aside = MARGIN * fmaxf(fabsf(corner.x) / aspect, fabsf(corner.y));
    distance = fmaxf(distance, corner.z + aside / slope);
  }
  distance = fmaxf(distance, MARGIN * extent_radius(subject->bounds));
  camera->target = subject->center;
  camera->eye = place_plus(subject->center, glms_vec3_scale(back, distance));
}

// The nth place to try: along the longer side, from either end, at a few heights and distances.
static camera look_inside(const subject *subject, camera camera, int n) {
  vec3s size = extent_size(subject->bounds);
  float end = n % 2 ? 1 : -1, back = n / 2 % 2 ? 0.3F : 0.22F;
  float height = size.y * (-0.32F + 0.12F * floorf((float)n / 4));
  vec3s along = size.x >= size.z ? VEC3(end * size.x, 0, 0) : VEC3(0, 0, end * size.z);
  vec3s aside = size.x >= size.z ? VEC3(0, 0, end * size.z) : VEC3(end * size.x, 0, 0);
  place middle = place_plus(subject->center, VEC3(0, height, 0));
  camera.eye = place_plus(middle, glms_vec3_muladds(along, back, glms_vec3_scale(aside, 0.025F)));
  camera.target =
      place_plus(middle, glms_vec3_muladds(along, -0.2F, glms_vec3_scale(aside, -0.025F)));
  camera.fov = INSIDE_FOV;
  return camera;
}

// How many things the shot shows, or 0 if it was to be indoors and is not.
static ptrdiff_t count_sights(renderer *renderer, shot shot, float min_free_ahead) {
  choose_clip_planes(renderer->model, &shot.camera);
  lens lens = renderer_lens(renderer, &shot);
  sights sights = {0};
  bool seen = scout(&renderer->gpu, &renderer->gl, &lens, &sights);
  bool indoors = sights.sky_share <= MAX_INSIDE_SKY && sights.free_ahead >= min_free_ahead;
  ptrdiff_t count = 0;
  FOR_EACH (const int, i, sights.instances)
    count += !instance_is_ground(renderer->model, &renderer->model->instances[*i]);
  arrfree(sights.instances);
  return seen && (indoors || min_free_ahead == 0) ? count : 0;
}

bool sees_anything(renderer *renderer, shot shot) { return count_sights(renderer, shot, 0) > 0; }

bool frame_subject(renderer *renderer, const subject *subject, bool turns, shot *shot) {
  frame_from_outside(subject, turns, shot);
  if (shot->camera.ortho > 0 || turns) return true;
  vec3s size = extent_size(subject->bounds);
  ptrdiff_t outside = count_sights(renderer, *shot, 0), best = 2 * outside;
  struct shot inside = *shot;
  for (int n = 0; n < INSIDE_PLACES && outside < PLENTY_TO_SEE; n++) {
    inside.camera = look_inside(subject, inside.camera, n);
    ptrdiff_t count = count_sights(renderer, inside, MIN_INSIDE_SIGHT * fmaxf(size.x, size.z));
    if (count <= best) continue;
    best = count;
    shot->camera = inside.camera;
  }
  return gl_check("choosing a view");
}

light choose_sun(const camera *camera) {
  vec3s up = glms_vec3_normalize(camera->up);
  vec3s right = glms_vec3_crossn(camera_forward(camera), up), ahead = glms_vec3_cross(up, right);
  vec3s direction =
      glms_vec3_muladds(right, 0.7F, glms_vec3_muladds(ahead, 0.25F, glms_vec3_scale(up, -0.9F)));
  light sun = {GN_DESC(gn_light_desc, .type = GN_LIGHT_SUN), VEC3(1, 0.96, 0.9)};
  light_aim(&sun, (place){{0}}, direction);
  return sun;
}
