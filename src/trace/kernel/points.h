// Point queries. Each point is the origin of its own packet, so they can lie anywhere in a large
// world.
#pragma once

#include "trace/kernel/glass.h"

typedef struct point_work {
  occlusion occlusion;
  penumbra penumbra;
  glass glass;
  vectors origin;
  floats slack;
} point_work;

_Static_assert(sizeof(point_work) <= WORKSPACE_BYTES, "A worker has room");

// With the viewer at the light, no triangle within the slack hides it.
static void start_from(point_work *work, vec4 light, float slack) {
  occlusion *o = &work->occlusion;
  walk *w = &o->walk;
  work->slack = splat(slack);
  set_apex(w, light, 0);
  memcpy(w->viewer, w->apex, sizeof w->viewer);
  for (int axis = 0; axis < 3; axis++) w->hull.extent[axis] = w->beams.extent[axis][0] = slack;
  w->beams.live = w->beams.pixels[0] = 1;
  o->last_occluder.is_one_sided = false;  // This point may be inside it.
}

static vec3 query_point(const point_job *job, const reach *reach, point_work *work, size_t number) {
  const light *light = job->light;
  walk *w = &work->occlusion.walk;
  vec3 position = w->origin = point_position(job, number), normal = point_normal(job, number);
  vec4 center = emitter_point(&light->emitter, position);
  if (!within_reach(reach, splat_vec3(vec4_xyz(center))) || vec3_dot(normal, vec4_xyz(center)) < 0)
    return (vec3){0, 0, 0};
  double slack = 2 * (job->has_doubles ? DBL_EPSILON : FLT_EPSILON) * vec3_length(position);
  start_from(work, center, (float)lesser(slack, HUGE_FLOAT));
  floats visible;
  if (light_is_soft(light)) {
    occlude_disc(&work->penumbra, light);
    bool has_normal = vec3_length(normal) > 0;
    visible = visible_share(&work->penumbra, 0, w->beams.live,
                            splat_vec3(has_normal ? vec3_unit(normal) : normal), has_normal);
  } else {
    occlude(&work->occlusion);
    visible = splat((float)w->beams.live);
  }
  trace_glass(&work->glass, light);
  vectors color = through_glass(&work->glass, 0, visible);
  return vec3_lerp(lane_of3(&color, 0), (vec3){1, 1, 1}, light->transparency);
}

static void store_visibility(const point_job *job, size_t number, vec3 color) {
  float shares[3] = {(float)color.x, (float)color.y, (float)color.z};
  if (job->is_colored)
    memcpy(job->visibility + 3 * number, shares, sizeof shares);
  else
    job->visibility[number] = (float)((color.x + color.y + color.z) / 3);
}

static void query_points(void *data, uint32_t worker) {
  point_job *job = data;
  point_work *work = workspace_of(&job->scene, worker);
  reach reach = reach_of(&job->light->emitter);
  occlusion *o = &work->occlusion;
  o->walk = (walk){.beams.count = 1, .scene = &job->scene, .light_bit = job->light->group_bit};
  o->receivers[0] = (receiver){&work->origin, &work->slack};
  work->origin = all_axes(zeros());
  attach_cones(o, &work->penumbra, &work->glass);
  uint32_t steps = count_chunks(job->count, POINTS_PER_STEP);
  for (uint32_t step; (step = gn_atomic_add(&job->next_step, 1)) < steps;) {
    o->last_occluder = (leaf_place){0};
    for (size_t i = (size_t)step * POINTS_PER_STEP;
         i < chunk_end(job->count, POINTS_PER_STEP, step); i++)
      store_visibility(job, i, query_point(job, &reach, work, i));
  }
}
