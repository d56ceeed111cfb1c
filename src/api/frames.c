#include "api/frames.h"

#include <float.h>

static bool check_source(gn_context *gn, const gn_frame_desc *d) {
  uint32_t most = (uint32_t)gn->device.max_size;
  return REQUIRE(!d->depth_from_casters || !(d->depth_texture || d->normal_texture), &gn->host,
                 GN_ERROR_BAD_VALUE, "Both depth_from_casters and a texture are given") &&
         REQUIRE(!d->multisampled || !gn->device.gl.is_es, &gn->host, GN_ERROR_BAD_VALUE,
                 "multisampled is set, and ES cannot read such textures") &&
         REQUIRE(d->x <= most && d->y <= most, &gn->host, GN_ERROR_TOO_LARGE,
                 "The viewport starts at (%u, %u)", d->x, d->y) &&
         REQUIRE(d->width && d->height, &gn->host, GN_ERROR_BAD_VALUE, "The frame is %ux%u",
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
  if (d->normals_signed) decode = mat4_identity();
  mat4 turn = d->normals_in_view_space ? gn_mat4_transpose(view_from_world) : mat4_identity();
  return mat4_multiply(&turn, &decode);
}

bool gn_read_frame(gn_context *gn, const gn_frame_desc *desc, frame *out) {
  gn_frame_desc d;
  camera_desc camera;
  if (!READ_STRUCT(&gn->host, gn_frame_desc, desc, &d) || !check_source(gn, &d) ||
      !read_camera(&gn->host, &d, &camera))
    return false;
  *out = (frame){.depth_texture = d.depth_texture,
                 .normal_texture = d.normal_texture,
                 .source = {(int)d.x, (int)d.y, d.multisampled, d.depth_from_casters},
                 .reversed_depth = d.reversed_depth,
                 .clip_zero_to_one = d.clip_zero_to_one,
                 .has_plain_normals = !d.normals_signed && !d.normals_in_view_space,
                 .normal_from_texel = normal_from_texel(&d, &camera.view_from_world)};
  if (!gn_camera_init(&out->camera, &camera))
    return FAIL(&gn->host, GN_ERROR_BAD_MATRIX, "view_from_world or clip_from_view has no inverse");
  out->eye_error = d.view_from_world ? FLT_EPSILON * vec3_length(out->camera.eye) : 0;
  return true;
}
