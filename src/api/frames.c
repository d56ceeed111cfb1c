#include "api/frames.h"

#include <float.h>

static bool check_pixels(host *host, const gn_frame_desc *d) {
  if (!d->depth_pixels)
    return REQUIRE(!d->normal_pixels, host, GN_ERROR_BAD_VALUE,
                   "normal_pixels is given without depth_pixels");
  return REQUIRE(!d->depth_texture && !d->normal_texture && !d->depth_from_casters, host,
                 GN_ERROR_BAD_VALUE,
                 "depth_pixels is given with a texture, or with depth_from_casters") &&
         REQUIRE(!d->x && !d->y && !d->multisampled, host, GN_ERROR_BAD_VALUE,
                 "x, y and multisampled are for textures, and depth_pixels is given") &&
         REQUIRE(
             !d->depth_bits || d->depth_bits == 16 || d->depth_bits == 24 || d->depth_bits == 32,
             host, GN_ERROR_BAD_VALUE, "depth_bits is %u", d->depth_bits);
}

static bool check_source(gn_context *gn, const gn_frame_desc *d) {
  uint32_t most = gn->max_size;
  return REQUIRE(!d->depth_from_casters || !(d->depth_texture || d->normal_texture), &gn->host,
                 GN_ERROR_BAD_VALUE, "Both depth_from_casters and a texture are given") &&
         check_pixels(&gn->host, d) &&
         REQUIRE(d->x <= most && d->y <= most, &gn->host, GN_ERROR_TOO_LARGE,
                 "The viewport starts at (%u, %u)", d->x, d->y) &&
         REQUIRE(d->width && d->height, &gn->host, GN_ERROR_BAD_VALUE, "The frame is %ux%u",
                 d->width, d->height) &&
         REQUIRE(d->width <= most && d->height <= most, &gn->host, GN_ERROR_TOO_LARGE,
                 "The frame is %ux%u, and the context allows %u", d->width, d->height, most);
}

static bool read_camera(host *host, const gn_frame_desc *d, camera_desc *out) {
  if (!(d->view_from_world || d->view_from_world_f64) || !d->clip_from_view)
    return FAIL(host, GN_ERROR_NULL_ARGUMENT, "view_from_world or clip_from_view is NULL");
  *out = (camera_desc){.clip_from_view = gn_mat4_from_floats(d->clip_from_view),
                       .width = (int)d->width,
                       .height = (int)d->height,
                       .reversed_depth = d->reversed_depth,
                       .clip_zero_to_one = d->clip_zero_to_one};
  for (int i = 0; d->clip_upper_left && i < 4; i++) out->clip_from_view.column[i].y *= -1;
  return gn_read_affine(host, "view_from_world", d->view_from_world, d->view_from_world_f64,
                        &out->view_from_world) &&
         REQUIRE(gn_mat4_is_finite(&out->clip_from_view), host, GN_ERROR_NOT_FINITE,
                 "clip_from_view is not finite") &&
         REQUIRE(!gn_projection_is_transposed(&out->clip_from_view), host, GN_ERROR_BAD_MATRIX,
                 "clip_from_view is a projection only if it is transposed");
}

// Normals go from view space to the world's axes by the transpose of the view matrix.
static mat4 normal_from_texel(const gn_frame_desc *d, const mat4 *view_from_world) {
  mat4 decode = mat4_scale_offset((vec3){2, 2, 2}, (vec3){-1, -1, -1});
  if (d->normals_signed || d->normal_pixels) decode = mat4_identity();
  mat4 turn = d->normals_in_view_space ? gn_mat4_transpose(view_from_world) : mat4_identity();
  return mat4_multiply(&turn, &decode);
}

// Dynamic resolution seldom goes below half the size each way. A view that has long been well below
// that gives its room back.
static const double SMALL_FRAME = 0.2;
enum { MOST_SMALL_FRAMES = 60 };

static rect room_for(const api_view *view, const camera *camera) {
  bool keeps_room = !view->desc.wait_for_gpu && view->small_frames < MOST_SMALL_FRAMES;
  return rect_union(camera_rect(camera), keeps_room ? view->room : (rect){0});
}

void gn_finish_frame(api_view *view, const frame *frame) {
  bool is_small = (double)view->pixels < SMALL_FRAME * rect_area(frame->room);
  view->small_frames = is_small ? view->small_frames + 1 : 0;
  view->room = frame->room;
  view->is_finished = true;
}

bool gn_read_frame(gn_context *gn, const api_view *view, const gn_frame_desc *desc, frame *out) {
  gn_frame_desc d;
  camera_desc camera;
  if (!READ_STRUCT(&gn->host, gn_frame_desc, desc, &d) || !check_source(gn, &d) ||
      !read_camera(&gn->host, &d, &camera))
    return false;
  *out = (frame){.snap_pixels = gn->snap_pixels,
                 .depth_pixels = d.depth_pixels,
                 .normal_pixels = d.normal_pixels,
                 .depth_format = {(int)d.depth_bits, d.depth_bits % 32 == 0},
                 .depth_texture = d.depth_texture,
                 .normal_texture = d.normal_texture,
                 .source = {(int)d.x, (int)d.y, d.multisampled, d.depth_from_casters},
                 .reversed_depth = d.reversed_depth,
                 .clip_zero_to_one = d.clip_zero_to_one,
                 .normal_from_texel = normal_from_texel(&d, &camera.view_from_world)};
  if (!gn_camera_init(&out->camera, &camera))
    return FAIL(&gn->host, GN_ERROR_BAD_MATRIX, "view_from_world or clip_from_view has no inverse");
  out->room = room_for(view, &out->camera);
  out->eye_error = d.view_from_world ? FLT_EPSILON * vec3_length(out->camera.eye) : 0;
  return true;
}

bool gn_begin_frame(gn_context *gn, api_view *view, const frame *frame) {
  traced_view *traced = &view->traced;
  if (!RESERVE(&gn->host, traced->lights, gn->scene.lights.live) ||
      !gn_plan_frame(&gn->host, &gn->policy, &gn->scene, &view->desc, &frame->camera, &view->plan))
    return false;
  view->is_finished = false;
  view->pixels = (uint64_t)frame->camera.width * (uint64_t)frame->camera.height;
  traced->lights.count = 0;
  traced->ms = 0;
  FOR_EACH (const light_plan, plan, view->plan.lights)
    if (plan->is_on_cpu)
      traced->lights.items[traced->lights.count++] =
          (traced_light){plan->light, plan->area, plan->mask};
  traced->layers = count_layers((size_t)view->plan.traced_count);
  return true;
}
