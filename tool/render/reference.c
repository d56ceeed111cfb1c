#include "render/reference.h"

// Rays start this share of their distance from the eye above their surface, clear of its rounding.
static const float START_HEIGHT = 1e-5F;

static const float MIN_FACING_COSINE = 0.1F, EDGE_ON_COSINE = 1e-3F;
static const float GOLDEN_SHARE = 0.618034F;

typedef struct disc {
  vec3s center;  // From the point that is shaded.
  float radius;
  float end;  // Of a ray to it.
} disc;

// A point that is lifted off its surface.
typedef struct surface {
  vec3s point, normal;
  float bend;
  bool is_vast;  // Its triangle's rounding is more than that.
} surface;

typedef struct mask_job {
  const tracer *tracer;
  const lens *lens;
  const light *light;
  mat4s view_from_eye;
  int rays;
} mask_job;

static disc light_seen_from(const mask_job *job, vec3s point) {
  const gn_light_desc *d = &job->light->desc;
  float softness = d->filter == GN_FILTER_HARD ? 0 : 1;
  if (d->type == GN_LIGHT_SUN)
    return (disc){glms_vec3_negate(light_direction(job->light)),
                  softness * tanf(glm_rad((float)d->angle_degrees / 2)), INFINITY};
  vec3s lamp = offset_from(job->lens->camera.eye, light_position(job->light));
  return (disc){glms_vec3_sub(lamp, point), softness * (float)d->radius, 1};
}

static bool reaches(const light *light, vec3s to_light) {
  const gn_light_desc *d = &light->desc;
  float distance = glms_vec3_norm(to_light);
  if (d->type != GN_LIGHT_SUN && d->range > 0 && distance > d->range) return false;
  float cosine = -glms_vec3_dot(to_light, light_direction(light)) / distance;
  return d->type != GN_LIGHT_SPOT || cosine >= cosf(glm_rad((float)d->cone_degrees / 2));
}

// Of the part of the disc above the surface's horizon, on a sunflower's pattern.
static vec3s visible_share(const mask_job *job, disc disc, surface surface, float turn) {
  vec3s axis = glms_vec3_normalize(glms_vec3_divs(disc.center, glms_vec3_norm(disc.center)));
  vec3s u = glms_vec3_crossn(axis, fabsf(axis.y) < 0.5F ? VEC3(0, 1, 0) : VEC3(1, 0, 0));
  vec3s v = glms_vec3_cross(axis, u);
  int count = disc.radius > 0 ? job->rays : 1, tried = 0;
  vec3s sum = glms_vec3_zero();
  for (int i = 0; i < count; i++) {
    float radius = disc.radius * sqrtf(((float)i + turn) / (float)count);
    float angle = 2 * GLM_PIf * (turn * 7 + (float)i * GOLDEN_SHARE);
    vec3s along = glms_vec3_muladds(u, radius * cosf(angle), disc.center);
    along = glms_vec3_muladds(v, radius * sinf(angle), along);
    if (glms_vec3_dot(along, surface.normal) <= 0) continue;
    tried++;
    sum = glms_vec3_add(
        sum, tracer_transmit(job->tracer, (ray){surface.point, along}, disc.end, surface.is_vast));
  }
  return glms_vec3_divs(sum, fmaxf((float)tried, 1));
}

// False for the sky.
static bool find_surface(const mask_job *job, int x, int y, surface *out) {
  const camera *camera = &job->lens->camera;
  ray sight = lens_ray(job->lens, &job->view_from_eye, (float)x + 0.5F, (float)y + 0.5F);
  hit hit;
  if (!tracer_find(job->tracer, sight, (float)camera->near, (float)camera->far, &hit)) return false;
  vec3s normal = glms_vec3_scale(hit.normal, glms_vec3_dot(hit.normal, sight.along) > 0 ? -1 : 1);
  vec3s point = glms_vec3_muladds(sight.along, hit.distance, sight.from);
  float height = START_HEIGHT * glms_vec3_norm(point);
  *out =
      (surface){glms_vec3_muladds(normal, height, point), normal, hit.bend, hit.rounding > height};
  return true;
}

static vec3s trace_pixel(const mask_job *job, int x, int y, float turn) {
  surface surface;
  if (!find_surface(job, x, y, &surface)) return glms_vec3_one();
  disc disc = light_seen_from(job, surface.point);
  return reaches(job->light, disc.center) ? visible_share(job, disc, surface, turn)
                                          : glms_vec3_zero();
}

// A facet of a smooth shape may be lit until its shading normals face away too.
static bool is_judged(const mask_job *job, int x, int y, bool counts_backs) {
  surface surface;
  if (!find_surface(job, x, y, &surface)) return false;
  vec3s to_light = light_seen_from(job, surface.point).center;
  float cosine = glms_vec3_dot(to_light, surface.normal) / glms_vec3_norm(to_light);
  return reaches(job->light, to_light) &&
         (cosine >= MIN_FACING_COSINE ||
          (counts_backs && cosine < -EDGE_ON_COSINE - 2 * surface.bend));
}

image reference_judged(const tracer *tracer, const lens *lens, const light *light,
                       bool counts_backs) {
  mask_job job = {tracer, lens, light, lens_view_from_eye(lens)};
  image facing = image_create(lens->width, lens->height, 1);
#pragma omp parallel for schedule(dynamic)
  for (int y = 0; y < facing.height; y++)
    for (int x = 0; x < facing.width; x++)
      facing.pixels[(size_t)y * (size_t)facing.width + (size_t)x] =
          is_judged(&job, x, y, counts_backs);
  return facing;
}

// The last channel is the mean.
static image trace_mask(const mask_job *job, int seed, int channels) {
  image mask = image_create(job->lens->width, job->lens->height, channels);
#pragma omp parallel for schedule(dynamic)
  for (int y = 0; y < mask.height; y++) {
    uint8_t *out = mask.pixels + (size_t)y * (size_t)mask.width * (size_t)channels;
    for (int x = 0; x < mask.width; x++) {
      float turn = (float)fmod(x * 0.7548777 + y * 0.5698403 + (double)seed * GOLDEN_SHARE, 1);
      vec3s color = trace_pixel(job, x, y, turn);
      vec4s values = glms_vec4(color, glms_vec3_hadd(color) / 3);
      for (int k = 4 - channels; k < 4; k++)
        *out++ = (uint8_t)lroundf(255 * fminf(values.raw[k], 1));
    }
  }
  return mask;
}

image reference_mask(const tracer *tracer, const lens *lens, const light *light, int rays,
                     int seed) {
  return trace_mask(&(mask_job){tracer, lens, light, lens_view_from_eye(lens), rays}, seed, 1);
}

image reference_colored_mask(const tracer *tracer, const lens *lens, const light *light, int rays,
                             int seed) {
  return trace_mask(&(mask_job){tracer, lens, light, lens_view_from_eye(lens), rays}, seed, 4);
}
