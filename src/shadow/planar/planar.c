// Planar shadows: casters are flattened onto a plane, and drawn into the mask where the camera sees
// that plane. They write 0 and do not blend, so overlaps cannot darken twice.
#include "geometry/flatten.h"
#include "gl/buffer.h"
#include "gl/draw.h"
#include "shaders.h"
#include "shadow/common/caster_pass.h"
#include "shadow/common/reach.h"

static const program_source OFF_PLANE = {
    gn_off_plane_vert, gn_off_plane_frag, {RESOLVE_OPTIONS}, {FRAME_TEXTURES}};
static const program_source FLATTEN = {
    gn_flatten_vert, gn_flatten_frag, {CASTER_OPTIONS}, {BATCH_TEXTURES}};

typedef struct planar_block {
  float plane[4];
  float light_height, light_w;
} planar_block;

// In eye space, and positive on the light's side.
static vec4 receiving_plane(const job *job) {
  vec4 plane = job->light->plane;
  plane.w = vec4_dot(plane, vec4_from(job->frame->camera.eye, 1));
  return vec4_dot(plane, light_space_point(&job->space)) < 0 ? vec4_scale(plane, -1) : plane;
}

// The screen position of a point's shadow, with the point's height in place of a depth.
static mat4 shadow_from_eye(const job *job, vec4 plane) {
  mat4 flatten = mat4_flatten(plane, light_space_point(&job->space));
  mat4 m = mat4_multiply(&job->frame->camera.screen_from_eye, &flatten);
  m.column[0].z = plane.x;
  m.column[1].z = plane.y;
  m.column[2].z = plane.z;
  m.column[3].z = plane.w;
  return m;
}

static bool is_above_and_on_screen(const void *user, box shadow) {
  const rect *area = user;
  return shadow.high.z > 0 && shadow.high.x >= area->x0 && shadow.high.y >= area->y0 &&
         shadow.low.x <= area->x1 && shadow.low.y <= area->y1;
}

// Seen from the light's side of the plane, through a camera that does not mirror, a flattened
// triangle winds as the light saw it. Nearness makes screen space right-handed for such a camera.
static GLenum far_side(const camera *camera) {
  mat4 rows = gn_mat4_transpose(&camera->screen_from_eye);
  vec3 across = vec3_cross(vec4_xyz(rows.column[0]), vec4_xyz(rows.column[1]));
  vec3 corner = vec4_project(camera_unproject(camera, 0, 0, 1));
  return vec3_dot(across, gn_camera_ray(camera, corner)) < 0 ? GL_BACK : GL_FRONT;
}

static bool draw(const job *job) {
  device *device = job->device;
  const camera *camera = &job->frame->camera;
  vec4 plane = receiving_plane(job), light = light_space_point(&job->space);
  planar_block block = {.light_height = (float)vec4_dot(plane, light), .light_w = (float)light.w};
  vec4_store(plane, block.plane);
  if (!gn_masks_draw_to(device, &job->view->masks, job->mask) ||
      !SET_BLOCK(device, BLOCK_PASS, block) ||
      !gn_use_program(device, &OFF_PLANE, gn_resolve_options(job) & OPTION_IS_LAMP))
    return false;
  gn_masks_clear_done(device);
  device->gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){1, 1, 1, 1});
  gn_draw_cover(device);

  rect area = job->view->masks.area;
  caster_draw casters = {
      .sieve = job_sieve(job, shadow_from_eye(job, plane), is_above_and_on_screen, &area),
      .clip_from_space = mat4_scale_offset((vec3){2.0 / camera->width, 2.0 / camera->height, 1},
                                           (vec3){-1, -1, 0}),
      .push = -1,
      .far_side = far_side(camera),
      .program = &FLATTEN,
  };
  if (!(block.light_height > 0)) return true;
  job_time(job, TIME_CASTERS);
  return gn_draw_casters(job, &casters);
}

const technique gn_planar_technique = {.draw = draw};
