#include "api/context.h"
#include "gl/state.h"

static bool check_size(gn_context *gn, const gn_frame_desc *d) {
  uint32_t most = (uint32_t)gn->device.max_size;
  return REQUIRE(d->width && d->height, &gn->host, GN_ERROR_BAD_VALUE, "The frame is %ux%u",
                 d->width, d->height) &&
         REQUIRE(d->width <= most && d->height <= most, &gn->host, GN_ERROR_TOO_LARGE,
                 "The frame is %ux%u, and GL allows %u", d->width, d->height, most);
}

static bool read_camera(host *host, const gn_frame_desc *d, camera_desc *out) {
  if (!(d->view_from_world || d->view_from_world_f64) || !d->clip_from_view)
    return FAIL(host, GN_ERROR_NULL_ARGUMENT, "view_from_world or clip_from_view is NULL");
  *out = (camera_desc){.clip_from_view = gn_mat4_from_floats(d->clip_from_view),
                       .width = (int)d->width,
                       .height = (int)d->height,
                       .reversed_depth = d->reversed_depth,
                       .clip_zero_to_one = d->clip_zero_to_one};
  return gn_read_affine(host, "view_from_world", d->view_from_world, d->view_from_world_f64,
                        &out->view_from_world) &&
         REQUIRE(gn_mat4_is_finite(&out->clip_from_view), host, GN_ERROR_NOT_FINITE,
                 "clip_from_view is not finite");
}

// Normals go from view space to the world's axes by the transpose of the view matrix.
static mat4 normal_from_texel(const gn_frame_desc *d, const mat4 *view_from_world) {
  mat4 decode = mat4_scale_offset((vec3){2, 2, 2}, (vec3){-1, -1, -1});
  if (d->normals_signed) decode = mat4_identity();
  mat4 turn = d->normals_in_view_space ? gn_mat4_transpose(view_from_world) : mat4_identity();
  return mat4_multiply(&turn, &decode);
}

static bool read_frame(gn_context *gn, const gn_frame_desc *desc, frame *out) {
  gn_frame_desc d;
  camera_desc camera;
  if (!READ_STRUCT(&gn->host, gn_frame_desc, desc, &d) || !check_size(gn, &d) ||
      !read_camera(&gn->host, &d, &camera))
    return false;
  *out = (frame){.depth_texture = d.depth_texture,
                 .normal_texture = d.normal_texture,
                 .reversed_depth = d.reversed_depth,
                 .clip_zero_to_one = d.clip_zero_to_one,
                 .has_plain_normals = !d.normals_signed && !d.normals_in_view_space,
                 .normal_from_texel = normal_from_texel(&d, &camera.view_from_world)};
  return REQUIRE(gn_camera_init(&out->camera, &camera), &gn->host, GN_ERROR_BAD_MATRIX,
                 "view_from_world or clip_from_view has no inverse");
}

static bool inspect_textures(gn_context *gn, frame *frame) {
  const device *device = &gn->device;
  int width = frame->camera.width, height = frame->camera.height;
  return gn_check_host_texture(device, "depth_texture", frame->depth_texture, width, height) &&
         gn_read_depth_format(device, &gn->probe_framebuffer, frame->depth_texture,
                              &frame->depth_format) &&
         (!frame->normal_texture ||
          gn_check_host_texture(device, "normal_texture", frame->normal_texture, width, height));
}

// For gn_draw_volumes, whose depth buffer need not be a texture.
static bool inspect_host_depth(gn_context *gn, frame *frame) {
  frame->depth_texture = frame->normal_texture = 0;
  return gn_read_bound_depth_format(&gn->device, &frame->depth_format);
}

typedef struct call {
  gn_view view;
  const gn_light *light;  // NULL if it takes none.
  const gn_frame_desc *desc;
  bool (*inspect)(gn_context *, frame *);
  bool (*draw)(const errand *);
} call;

static gn_result run(gn_context *gn, call call) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  frame frame;
  errand errand = {&gn->device, &gn->renderer, &gn->scene,
                   gn_look_up(&gn->host, &gn->views, "view", call.view.id), &frame};
  if (errand.view && call.light) {
    errand.light = gn_look_up(&gn->host, &gn->scene.lights, "light", call.light->id);
    errand.host_target = gn_host_target(&gn->device);
  }
  if (!errand.view || (call.light && !errand.light) || !read_frame(gn, call.desc, &frame))
    return gn->host.last_error;
  saved_state saved;
  if (gn->restores_state) gn_state_save(&gn->device, &saved);
  gn_state_reset(&gn->device);
  bool drawn = call.inspect(gn, &frame) && call.draw(&errand);
  if (gn->restores_state) gn_state_restore(&gn->device, &saved);
  return outcome(gn, drawn);
}

gn_result gn_render(gn_context *gn, gn_view view, const gn_frame_desc *desc) {
  return run(gn, (call){view, NULL, desc, inspect_textures, gn_renderer_draw_masks});
}

gn_result gn_draw_volumes(gn_context *gn, gn_view view, gn_light light, const gn_frame_desc *desc) {
  return run(gn, (call){view, &light, desc, inspect_host_depth, gn_renderer_draw_stencil});
}

gn_result gn_draw_debug(gn_context *gn, gn_view view, gn_light light, const gn_frame_desc *desc) {
  return run(gn, (call){view, &light, desc, inspect_textures, gn_renderer_draw_debug});
}
