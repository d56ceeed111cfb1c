#include "render/framing.h"

#include "render/sunlight.h"

static const float MARGIN = 1.12F;

// A low sun's shadow is kept in the picture only up to this many times the height that casts it.
static const float MAX_SHADOW_SLOPE = 2;

// From inside a building one sees little sky, far along it, and more things than from outside.
static const float MAX_INSIDE_SKY = 0.15F;
static const float MIN_INSIDE_SIGHT = 0.4F;
static const double INSIDE_FOV = 62;
enum { INSIDE_PLACES = 12, PLENTY_TO_SEE = 100, TURN_STEPS = 16 };

void choose_clip_planes(const model *model, camera *camera) {
  extent all = model_bound(model, camera->eye);
  double to_target = glms_vec3_norm(offset_from(camera->eye, camera->target));
  if (!(camera->far > 0)) camera->far = 2 * fmax(fmax(extent_reach(all), to_target), camera->near);
  if (!(camera->near > 0)) camera->near = fmin(to_target, camera->far) / 200;
}

// How far points reach out of each side of a camera's pyramid: left, right, bottom and top.
typedef struct fit {
  mat3s view;
  vec2s slopes;
  float sides[4];
} fit;

static void fit_point(fit *fit, vec3s point) {
  vec3s p = glms_mat3_mulv(fit->view, point);
  for (int i = 0; i < 4; i++)
    fit->sides[i] =
        fmaxf(fit->sides[i], (i % 2 ? 1.0F : -1.0F) * p.raw[i / 2] + fit->slopes.raw[i / 2] * p.z);
}

static void fit_shadow(fit *fit, const subject *subject, vec3s point, const light *light) {
  vec3s along = light_direction(light);
  float height = glms_vec3_dot(point, subject->up) - subject->floor,
        fall = -glms_vec3_dot(along, subject->up);
  if (light->desc.type != GN_LIGHT_SUN || !isfinite(height) || height < 0 || fall <= 0) return;
  vec3s aside = glms_vec3_muladds(subject->up, fall, along);
  vec3s foot = glms_vec3_muladds(subject->up, -height, point);
  fit_point(fit, glms_vec3_muladds(aside, height * fminf(1 / fall, MAX_SHADOW_SLOPE), foot));
}

static void fit_subject(fit *fit, const subject *subject, const light *lights,
                        ptrdiff_t light_count, bool turns) {
  for (int step = 0; step < (turns ? TURN_STEPS : 1); step++)
    for (int i = 0; i < HULL_DIRECTIONS; i++) {
      vec3s point =
          glms_vec3_rotate(subject->hull[i], 2 * GLM_PIf * (float)step / TURN_STEPS, subject->up);
      fit_point(fit, point);
      for (ptrdiff_t k = 0; k < light_count; k++) fit_shadow(fit, subject, point, &lights[k]);
    }
}

// From the front right, and above, as near as holds the subject and its shadow.
static void frame_from_outside(const subject *subject, bool turns, shot *shot) {
  camera *camera = &shot->camera;
  vec3s up = subject->up, right = VEC3(up.y, up.z, up.x);
  vec3s back = glms_vec3_normalize(
      glms_mat3_mulv((mat3s){.col = {right, up, glms_vec3_cross(right, up)}}, VEC3(0.55, 0.52, 1)));
  float slope = camera->ortho > 0 ? 0 : tanf(glm_rad((float)camera->fov) / 2) / MARGIN;
  fit fit = {glms_mat4_pick3(glms_look(glms_vec3_zero(), glms_vec3_negate(back), camera->up)),
             {{slope * (float)shot->width / (float)shot->height, slope}},
             {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
  light sun =
      choose_sun(&(struct camera){.target = {{-back.x, -back.y, -back.z}}, .up = camera->up});
  fit_subject(&fit, subject, shot->lights ? shot->lights : &sun,
              shot->lights ? arrlen(shot->lights) : 1, turns);

  const float *sides = fit.sides;
  float distance =
      slope > 0 ? fmaxf((sides[0] + sides[1]) / fit.slopes.x, (sides[2] + sides[3]) / slope) / 2
                : 0;
  float radius = extent_radius(subject->bounds);
  if (!(distance > 0)) distance = 2 * radius;
  vec3s shift = VEC3((sides[1] - sides[0]) / 2, (sides[3] - sides[2]) / 2, 0);
  camera->target =
      place_plus(subject->center, glms_mat3_mulv(glms_mat3_transpose(fit.view), shift));
  camera->eye = place_plus(camera->target, glms_vec3_scale(back, fmaxf(distance, radius)));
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

// How many things the shot shows; 0 if it was to be indoors and is not; -1 on failure.
static ptrdiff_t count_sights(renderer *renderer, shot shot, float min_free_ahead) {
  choose_clip_planes(renderer->model, &shot.camera);
  sights sights = {0};
  bool seen = renderer_scout(renderer, &shot, &sights);
  bool indoors = sights.sky_share <= MAX_INSIDE_SKY && sights.free_ahead >= min_free_ahead;
  ptrdiff_t count = 0;
  FOR_EACH (const int, i, sights.instances)
    count += !instance_is_ground(renderer->model, &renderer->model->instances[*i]);
  arrfree(sights.instances);
  if (!seen) return -1;
  return indoors || min_free_ahead == 0 ? count : 0;
}

ptrdiff_t count_things_seen(renderer *renderer, shot shot) {
  return count_sights(renderer, shot, 0);
}

bool frame_subject(renderer *renderer, const subject *subject, bool turns, shot *shot) {
  frame_from_outside(subject, turns, shot);
  if (shot->camera.ortho > 0 || turns || subject->up.y < 1) return true;
  vec3s size = extent_size(subject->bounds);
  ptrdiff_t outside = count_things_seen(renderer, *shot), best = 2 * outside;
  if (outside < 0) return false;
  struct shot inside = *shot;
  for (int n = 0; n < INSIDE_PLACES && outside < PLENTY_TO_SEE; n++) {
    inside.camera = look_inside(subject, inside.camera, n);
    ptrdiff_t count = count_sights(renderer, inside, MIN_INSIDE_SIGHT * fmaxf(size.x, size.z));
    if (count < 0) return false;
    if (count <= best) continue;
    best = count;
    shot->camera = inside.camera;
  }
  return !renderer_has_gl(renderer) || gl_check("choosing a view");
}
