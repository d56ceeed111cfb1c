#include "support/scenery.h"

#include <stdlib.h>

static const float NEAR = 1, FAR = 60, MIN_COSINE = 0.2F, LIFT = 1e-4F;
enum { EDGE_PIXELS = 2 };

const float BOX_CORNERS[8][3] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                 {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
const uint16_t BOX_INDICES[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                                  1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};

static mat4s box_at(vec3s center, vec3s half_size, float turn) {
  return glms_scale(glms_rotate_y(glms_translate_make(center), turn), half_size);
}

scenery scenery_create(void) {
  return (scenery){{box_at(VEC3(0, -0.25, 0), VEC3(7, 0.25, 7), 0),
                    box_at(VEC3(-1.5, 2.4, 0.5), VEC3(1.2, 0.2, 0.8), 0.4F),
                    box_at(VEC3(0.6, 0.5, 1), VEC3(0.9, 0.5, 1.3), -0.2F),
                    box_at(VEC3(2, 1.5, -2.5), VEC3(0.3, 1.5, 0.3), 0.7F),
                    box_at(VEC3(-3, 1, -3), VEC3(-0.2, 1, 1.5), 0.1F),
                    box_at(VEC3(-2.5, 0.6, 3.5), VEC3(0.6, 0.6, 0.6), 1)}};
}

gn_light_desc scenery_light(gn_light_type type) {
  return GN_DESC(gn_light_desc, .type = type, .position = {-4.2, 8, -1.1},
                 .direction = {0.6, -0.9, 0.25}, .cone_degrees = 170, .filter = GN_FILTER_HARD,
                 .texel_budget = 1024 * 1024);
}

vec3s optics_eye(const optics *optics) {
  return glms_vec3_rotate(VEC3(5, 6, 9), optics->turn, VEC3(0, 1, 0));
}

static mat4s mirror_z(bool mirrors) { return glms_scale_make(VEC3(1, 1, mirrors ? -1 : 1)); }

// A left-handed host looks along +z, and has x the other way too.
mat4s optics_view_from_world(const optics *optics) {
  mat4s view = glms_lookat(optics_eye(optics), VEC3(0, 0.5, 0), VEC3(0, 1, 0));
  return optics->left_handed ? glms_mat4_mul(glms_scale_make(VEC3(-1, 1, -1)), view) : view;
}

static float clip_z(const optics *optics, bool at_far) {
  if (at_far != optics->reversed) return 1;
  return optics->zero_to_one ? 0 : -1;
}

mat4s optics_clip_from_view(const optics *o) {
  float near_z = clip_z(o, false), far_z = clip_z(o, true), scale = o->orthographic ? 0.2F : 2.1F;
  mat4s m = glms_mat4_zero();
  m.m00 = scale * (float)o->height / (float)o->width;
  m.m11 = o->flips_y ? -scale : scale;
  if (o->orthographic) {
    m.m22 = (near_z - far_z) / (FAR - NEAR);
    m.m32 = near_z + m.m22 * NEAR;
    m.m33 = 1;
  } else {
    m.m32 = (near_z - far_z) / (1 / NEAR - (o->infinite ? 0 : 1 / FAR));
    m.m22 = m.m32 / NEAR - near_z;
    m.m23 = -1;
  }
  vec3s shift = VEC3(2 * o->jitter.x / (float)o->width, 2 * o->jitter.y / (float)o->height, 0);
  if (o->off_axis) shift = glms_vec3_add(shift, VEC3(0.4, -0.3, 0));
  return glms_mat4_mul(glms_mat4_mul(glms_translate_make(shift), m), mirror_z(o->left_handed));
}

typedef struct hit {
  int box;  // -1 for none.
  float distance, cosine;
  vec3s point, normal;
} hit;

static bool is_kept(const scenery *scenery, vec3s point) {
  for (int i = 0; i < scenery->plane_count; i++) {
    const double *p = scenery->planes[i];
    if (p[0] * point.x + p[1] * point.y + p[2] * point.z < p[3]) return false;
  }
  return true;
}

// A box is hollow, so a ray that enters where it is cut away may still meet it on the way out.
static void meet_box(const scenery *scenery, int box, const mat4s *box_from_world, vec3s from,
                     vec3s along, hit *nearest) {
  vec3s start = glms_mat4_mulv3(*box_from_world, from, 1);
  vec3s step = glms_mat4_mulv3(*box_from_world, along, 0);
  for (int face = 0; face < 6; face++) {
    int axis = face / 2;
    float distance = ((face % 2 ? 1.0F : -1.0F) - start.raw[axis]) / step.raw[axis];
    if (!(distance > 0 && distance < nearest->distance)) continue;
    vec3s local = glms_vec3_muladds(step, distance, start);
    vec3s point = glms_vec3_muladds(along, distance, from);
    local.raw[axis] = 0;
    if (glms_vec3_max(glms_vec3_abs(local)) > 1 || !is_kept(scenery, point)) continue;
    vec3s normal = glms_vec3_normalize(glms_vec3(scenery->world_from_box[box].col[axis]));
    float cosine = glms_vec3_dot(normal, glms_vec3_normalize(along));
    *nearest =
        (hit){box, distance, fabsf(cosine), point, glms_vec3_scale(normal, cosine > 0 ? -1 : 1)};
  }
}

static hit meet(const scenery *scenery, const mat4s *box_from_world, vec3s from, vec3s along) {
  hit nearest = {-1, INFINITY};
  for (int i = 0; i < BOX_COUNT; i++)
    meet_box(scenery, i, &box_from_world[i], from, along, &nearest);
  return nearest;
}

static vec3s unproject(const mat4s *world_from_clip, float x, float y, float z) {
  vec4s point = glms_mat4_mulv(*world_from_clip, (vec4s){{x, y, z, 1}});
  return glms_vec3_divs(glms_vec3(point), point.w);
}

// Nothing is higher than a lamp, so a ray need not stop at it.
static void shade(const scenery *scenery, const mat4s *box_from_world, hit seen,
                  const gn_light_desc *light, uint8_t pixel[2]) {
  const double *p = light->position, *d = light->direction;
  vec3s to_light = glms_vec3_normalize(light->type == GN_LIGHT_SUN
                                           ? VEC3(-d[0], -d[1], -d[2])
                                           : glms_vec3_sub(VEC3(p[0], p[1], p[2]), seen.point));
  vec3s from = glms_vec3_muladds(seen.normal, LIFT, seen.point);
  bool is_blocked = seen.box >= 0 && meet(scenery, box_from_world, from, to_light).box >= 0;
  pixel[0] = is_blocked ? IN_SHADOW : IN_LIGHT;
  pixel[1] = seen.box == FLOOR_BOX && fabsf(seen.point.y) < LIFT ? ON_FLOOR : 0;
  if (seen.box >= 0 && fminf(seen.cosine, glms_vec3_dot(seen.normal, to_light)) < MIN_COSINE)
    pixel[1] = UNJUDGED;
}

image scenery_trace(const scenery *scenery, const optics *o, const gn_light_desc *light,
                    vec2s sample) {
  mat4s box_from_world[BOX_COUNT];
  for (int i = 0; i < BOX_COUNT; i++) box_from_world[i] = glms_mat4_inv(scenery->world_from_box[i]);
  mat4s world_from_clip = glms_mat4_mul(glms_mat4_inv(optics_view_from_world(o)),
                                        glms_mat4_inv(optics_clip_from_view(o)));
  image truth = image_create(o->width, o->height, 2);
  uint8_t *pixel = truth.pixels;
  for (int row = 0; row < o->height; row++) {
    for (int column = 0; column < o->width; column++, pixel += 2) {
      float x = 2 * ((float)column + sample.x) / (float)o->width - 1;
      float y =
          (2 * ((float)row + sample.y) / (float)o->height - 1) * (o->upper_left ? -1.0F : 1.0F);
      vec3s from = unproject(&world_from_clip, x, y, clip_z(o, false));
      vec3s to =
          unproject(&world_from_clip, x, y, glm_lerp(clip_z(o, false), clip_z(o, true), 0.9F));
      hit seen = meet(scenery, box_from_world, from, glms_vec3_sub(to, from));
      shade(scenery, box_from_world, seen, light, pixel);
    }
  }
  return truth;
}

static bool is_beside_an_edge(const image *truth, int x, int y) {
  const uint8_t *here = truth->pixels + 2 * (size_t)(y * truth->width + x);
  for (int row = y - EDGE_PIXELS; row <= y + EDGE_PIXELS; row++) {
    for (int column = x - EDGE_PIXELS; column <= x + EDGE_PIXELS; column++) {
      if (row < 0 || column < 0 || row >= truth->height || column >= truth->width) return true;
      const uint8_t *there = truth->pixels + 2 * (size_t)(row * truth->width + column);
      if (there[0] != here[0] || there[1] != here[1]) return true;
    }
  }
  return false;
}

verdict scenery_judge(const image *truth, const image *mask, bool floor_only) {
  verdict sum = {0};
  for (int i = 0; i < truth->width * truth->height; i++) {
    const uint8_t *wanted = truth->pixels + 2 * (size_t)i;
    if (wanted[1] == UNJUDGED || (floor_only && wanted[1] != ON_FLOOR)) continue;
    bool is_wrong = abs(mask->pixels[i] - wanted[0]) > IN_LIGHT / 2;
    sum.shaded += wanted[0] == IN_SHADOW;
    sum.wrong += is_wrong;
    sum.blotted += is_wrong && !is_beside_an_edge(truth, i % truth->width, i / truth->width);
  }
  return sum;
}
