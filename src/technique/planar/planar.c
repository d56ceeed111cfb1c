// Planar shadows (Blinn, "Me and My (Fake) Shadow", 1988): casters are flattened onto a plane, and
// drawn into the mask where the camera sees that plane. They do not blend, so overlaps cannot
// darken twice.
#include "geometry/flatten.h"
#include "shaders.h"
#include "technique/technique.h"

static const shader FIND_PLANE = {
    "find plane", gn_pixel_vert, gn_find_plane_frag, {PIXEL_OPTIONS}, {"surfaces"}};
static const shader FLATTEN = {
    "flatten", gn_flatten_vert, gn_flatten_frag, {CASTER_OPTIONS}, {CASTER_TEXTURES}};

// The screen position of a point's shadow, with the point's height in place of a depth.
static mat4 shadow_from_eye(const camera *camera, vec4 plane, vec4 light) {
  mat4 flatten = mat4_flatten(plane, light), m = mat4_multiply(&camera->screen_from_eye, &flatten);
  m.column[0].z = plane.x;
  m.column[1].z = plane.y;
  m.column[2].z = plane.z;
  m.column[3].z = plane.w;
  return m;
}

static overlap overlap_area(const void *user, box shadow) {
  const rect *area = user;
  box shown = {{area->x0, area->y0, 0}, {area->x1, area->y1, INFINITY}};
  if (!(shadow.high.z > 0) || box_is_empty(box_intersection(shadow, shown))) return OVERLAP_NONE;
  return box_holds_box(shown, shadow) ? OVERLAP_WHOLE : OVERLAP_PART;
}

static caster_target target_for(const camera *camera, light_context light, vec4 plane,
                                vec4 source) {
  const struct light *own = &light.plan->light;
  vec3 lamp = own->emitter.position;
  mat4 on_screen = shadow_from_eye(camera, plane, source);
  mat4 clip_from_screen =
      mat4_scale_offset((vec3){2.0 / camera->width, 2.0 / camera->height, 1}, (vec3){-1, -1, 0});
  return (caster_target){
      {camera->eye, on_screen, overlap_area, &light.plan->area, own->group_bit, OPAQUE_GROUPS},
      .target_from_eye = mat4_multiply(&clip_from_screen, &on_screen),
      .values = {{(float)vec4_dot(plane, source), (float)source.w, (float)camera->pixel_per_w},
                 {(float)mask_depth(light.plan->mask), (float)own->transparency}},
      .push = -1,
      .orientation = gn_mat4_handedness(&on_screen),
      .viewpoint = own->emitter.is_sun ? box_empty() : (box){lamp, lamp},
      .stats = &light.state->stats};
}

static bool record_mask(const frame_context *frame, light_context light) {
  const camera *camera = &frame->frame->camera;
  vec4 source = emitter_point(&light.plan->light.emitter, camera->eye);
  vec4 plane = plane_from_origin(light.plan->light.plane, camera->eye);
  if (vec4_dot(plane, source) < 0) plane = vec4_scale(plane, -1);

  draw draw = gn_mask_draw(frame, light, &FIND_PLANE, 0);
  texel block = texel_from(plane);
  draw.pipeline.depth_test = DEPTH_ANY;
  draw.blocks[BLOCK_PASS] = STREAM_BLOCK(frame->gpu, block);
  gn_record_cover(frame->gpu, draw);
  if (!(vec4_dot(plane, source) > 0)) return true;

  caster_drawer drawer = drawer_of(frame);
  caster_target target = target_for(camera, light, plane, source);
  draw.pipeline.shader = &FLATTEN;
  draw.pipeline.options = 0;
  draw.pipeline.depth_test = DEPTH_LESS;
  gpu_time(frame->gpu, light.plan->light.id, TIME_CASTERS);
  gn_batch_add(&drawer, &target);
  gn_batch_draw(&drawer, &draw);
  return true;
}

const technique gn_planar_technique = {record_mask};
