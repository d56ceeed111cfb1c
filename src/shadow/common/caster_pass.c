#include "shadow/common/caster_pass.h"

#include <float.h>
#include <string.h>

#include "gl/buffer.h"
#include "gl/draw.h"
#include "gl/state.h"
#include "shadow/uploads.h"

// The host's transforms and clipping round, and so do ours, by this share of the coordinates.
static const double ROUNDING = 2 * FLT_EPSILON;

double gn_caster_rounding(const caster *caster, const mat4 *eye_from_mesh) {
  box bounds = shape_bounds(&caster->mesh->shape);
  vec3 reach = vec3_max(vec3_abs(bounds.low), vec3_abs(bounds.high));
  vec4 sum = vec4_abs(eye_from_mesh->column[3]);
  sum = vec4_add_scaled(sum, vec4_abs(eye_from_mesh->column[0]), reach.x);
  sum = vec4_add_scaled(sum, vec4_abs(eye_from_mesh->column[1]), reach.y);
  sum = vec4_add_scaled(sum, vec4_abs(eye_from_mesh->column[2]), reach.z);
  return ROUNDING * (sum.x + sum.y + sum.z);
}

bool gn_sections_bind(const job *job, const mat4 *space_from_eye) {
  const sections *sections = &job->scene->sections;
  if (!sections->count) return true;
  mat4 for_planes = gn_mat4_inverse(space_from_eye);
  for_planes = gn_mat4_transpose(&for_planes);
  float block[MAX_SECTIONS][4] = {{0}};
  for (int i = 0; i < sections->count; i++) {
    vec4 plane = sections->planes[i];
    plane.w = vec4_dot(plane, vec4_from(job->frame->camera.eye, 1));
    vec4_store(mat4_apply(&for_planes, plane), block[i]);
  }
  return SET_BLOCK(job->device, BLOCK_SECTIONS, block);
}

static bool upload_instances(device *device, caster_pass *pass, const caster_draw *draw,
                             const mat4 *clip_from_eye) {
  size_t count = pass->list.casters.count;
  if (!RESERVE(device->host, pass->instances, count)) return false;
  for (size_t i = 0; i < count; i++) {
    const caster *caster = pass->list.casters.items[i];
    mat4 eye_from_mesh = caster_eye_from_mesh(caster, draw->sieve.eye);
    mat4 clip_from_mesh = mat4_multiply(clip_from_eye, &eye_from_mesh);
    double rounding = gn_caster_rounding(caster, &eye_from_mesh);
    clip_from_mesh.column[3].z += draw->push * rounding;
    caster_instance *instance = &pass->instances.items[i];
    *instance = (caster_instance){.alpha_cutoff = caster->mesh->alpha_cutoff,
                                  .deviation = caster->mesh->deviation,
                                  .rounding = (float)rounding,
                                  .small_mesh_place = gn_small_mesh_place(caster->mesh)};
    mat4_store(&clip_from_mesh, instance->clip_from_mesh);
  }
  return gn_buffer_fill(device, &pass->stream, GL_ARRAY_BUFFER, pass->instances.items,
                        count * sizeof(caster_instance), GL_STREAM_DRAW);
}

static unsigned mesh_options(const mesh *mesh) {
  if (!mesh) return OPTION_PULLED;
  return (mesh->cutout ? OPTION_CUT_OUT : 0U) | (mesh->deviation > 0 ? OPTION_DEVIATES : 0U);
}

// GL 3.3 has no base instance, so the attributes are pointed at the batch's first.
static void bind_batch(const job *job, const batch *batch) {
  const device *device = job->device;
  const mesh *mesh = batch->mesh;
  device->gl.BindVertexArray(mesh ? mesh->vertex_array : job->small_meshes->vertex_array);
  if (!mesh)
    gn_bind_texture(device, FIRST_PASS_UNIT + 1, job->small_meshes->corners.texture.name,
                    SAMPLE_TEXELS);
  else if (mesh->cutout)
    gn_bind_cutout(device, FIRST_PASS_UNIT, mesh->cutout);
  for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++) {
    size_t offset = batch->first_caster * sizeof(caster_instance) + i * sizeof(float[4]);
    device->gl.VertexAttribPointer(FIRST_INSTANCE_ATTRIBUTE + i, 4, GL_FLOAT, GL_FALSE,
                                   sizeof(caster_instance), gl_offset(offset));
  }
}

// Light from outside a solid meets its near side first, so its far side need not be drawn.
static GLenum face_to_cull(const job *job, const caster *caster, GLenum far_side) {
  const mesh *mesh = caster->mesh;
  if (!far_side || !mesh->shape.is_solid || mesh->cutout || job->scene->sections.count) return 0;
  const emitter *light = &job->light->emitter;
  if (!light->is_sun && box_holds(caster->bounds, light->position)) return 0;
  return mat4_volume_scale(&caster->world_from_mesh) >= 0 ? far_side
                                                          : GL_FRONT + GL_BACK - far_side;
}

static GLenum face_to_cull_in(const job *job, const batch *batch, GLenum far_side) {
  const caster *const *casters = job->caster_pass->list.casters.items + batch->first_caster;
  GLenum face = face_to_cull(job, casters[0], far_side);
  for (size_t i = 1; face && i < batch->caster_count; i++)
    if (face_to_cull(job, casters[i], far_side) != face) face = 0;
  return face;
}

// In the mesh's own units, by the direction in which the caster shrinks it most.
static double thickness_in_mesh(const job *job, const caster *caster, double thickness) {
  const mat4 *m = &caster->world_from_mesh;
  double largest_face = 0;
  for (int i = 0; i < 3; i++)
    largest_face =
        greater(largest_face,
                vec3_length(vec3_cross(vec4_xyz(m->column[i]), vec4_xyz(m->column[(i + 1) % 3]))));
  if (!job->light->emitter.is_sun) {
    box bounds = caster->bounds;
    thickness *= vec3_length(vec3_sub(box_center(bounds), job->light->emitter.position)) +
                 vec3_length(box_size(bounds)) / 2;
  }
  return thickness * largest_face / fabs(mat4_volume_scale(m));
}

static double thickness_in_batch(const job *job, const batch *batch, double thickness) {
  const caster *const *casters = job->caster_pass->list.casters.items + batch->first_caster;
  double most = 0;
  for (size_t i = 0; i < batch->caster_count; i++)
    most = greater(most, thickness_in_mesh(job, casters[i], thickness));
  return most;
}

static bool prepare(const job *job, const caster_draw *draw, const mat4 *clip_from_eye) {
  caster_pass *pass = job->caster_pass;
  if (!gn_draw_list_build(job->device->host, &job->scene->caster_set, &draw->sieve, &pass->list))
    return false;
  FOR_EACH (batch, batch, pass->list.batches) {
    batch->culled_face = face_to_cull_in(job, batch, draw->far_side);
    bool is_casters_first =
        batch == pass->list.batches.items || batch[-1].first_caster != batch->first_caster;
    if (draw->thickness > 0 && is_casters_first)
      batch->thin_edges = gn_count_thin_edges(&batch->mesh->thin_edges,
                                              thickness_in_batch(job, batch, draw->thickness));
  }
  return !pass->list.batches.count ||
         (gn_merge_small_batches(job->device->host, job->small_meshes, job->scene, &pass->list) &&
          upload_instances(job->device, pass, draw, clip_from_eye));
}

static void set_culling(const job *job, GLenum face) {
  gn_set_enabled(job->device, GL_CULL_FACE, face);
  if (face) job->device->gl.CullFace(face);
}

static bool is_host_drawn(const batch *batch) { return batch->mesh && batch->mesh->draw; }

static void draw_triangles(const gl_functions *gl, const batch *batch) {
  GLsizei corners = (GLsizei)(3 * batch->triangle_count), instances = (GLsizei)batch->caster_count;
  if (batch->mesh)
    gl->DrawElementsInstanced(GL_TRIANGLES, corners, GL_UNSIGNED_INT,
                              gl_offset(batch->first_triangle * sizeof(uint32_t[3])), instances);
  else
    gl->DrawArraysInstanced(GL_TRIANGLES, 0, corners, instances);
}

static bool draw_batches(const job *job, const caster_draw *draw, unsigned options) {
  device *device = job->device;
  const batch *previous = NULL;
  unsigned sectioned = job->scene->sections.count ? OPTION_SECTIONED : 0U;
  FOR_EACH (const batch, batch, job->caster_pass->list.batches) {
    if (mesh_options(batch->mesh) != options || is_host_drawn(batch)) continue;
    if (!previous && !gn_use_program(device, draw->program, draw->options | options | sectioned))
      return false;
    if (!previous || previous->first_caster != batch->first_caster) {
      bind_batch(job, batch);
      set_culling(job, batch->culled_face);
    }
    previous = batch;
    draw_triangles(&device->gl, batch);
    job->stats->triangles += batch->triangle_count * batch->caster_count;
    job->stats->draws++;
  }
  return true;
}

static void call_host(const job *job, const batch *batch) {
  device *device = job->device;
  gn_caster_pass pass = GN_DESC(gn_caster_pass);
  memcpy(pass.clip_from_mesh, job->caster_pass->instances.items[batch->first_caster].clip_from_mesh,
         sizeof pass.clip_from_mesh);
  saved_state ours;
  gn_state_save(device, &ours);
  if (device_is_desktop(device)) device->gl.Disable(GL_CLIP_DISTANCE0);
  device->host->is_in_callback = true;
  batch->mesh->draw(batch->mesh->user, &pass);
  device->host->is_in_callback = false;
  gn_state_restore(device, &ours);
  job->stats->draws++;
}

bool gn_draw_casters(const job *job, const caster_draw *draw) {
  device *device = job->device;
  caster_pass *pass = job->caster_pass;
  mat4 clip_from_eye = mat4_multiply(&draw->clip_from_space, &draw->sieve.space_from_eye);
  if (pass->is_held)
    device->gl.BindBuffer(GL_ARRAY_BUFFER, pass->stream.name);
  else if (!prepare(job, draw, &clip_from_eye))
    return false;
  if (!pass->list.batches.count) return true;
  if (!gn_sections_bind(job, &clip_from_eye)) return false;
  bool drawn = true;
  for (unsigned options = 0; drawn && options <= OPTION_PULLED; options++)
    drawn = draw_batches(job, draw, options);
  device->gl.Disable(GL_CULL_FACE);
  FOR_EACH (const batch, batch, pass->list.batches)
    if (drawn && is_host_drawn(batch)) call_host(job, batch);
  return drawn;
}

static void draw_lines(const gl_functions *gl, const batch *batch) {
  GLsizei ends = (GLsizei)(2 * batch->thin_edges), instances = (GLsizei)batch->caster_count;
  if (!batch->mesh) {
    gl->DrawArraysInstanced(GL_LINES, 0, ends, instances);
    return;
  }
  gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->mesh->thin_indices.name);
  gl->DrawElementsInstanced(GL_LINES, ends, GL_UNSIGNED_INT, NULL, instances);
  gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->mesh->indices.name);
}

bool gn_draw_thin_edges(const job *job, const caster_draw *draw) {
  const draw_list *list = &job->caster_pass->list;
  unsigned in_use = ~0U;
  FOR_EACH (const batch, batch, list->batches) {
    unsigned options = draw->options | (batch->mesh ? 0U : OPTION_PULLED);
    if (!batch->thin_edges) continue;
    if (options != in_use && !gn_use_program(job->device, draw->program, options)) return false;
    in_use = options;
    bind_batch(job, batch);
    draw_lines(&job->device->gl, batch);
    job->stats->lines += batch->thin_edges * batch->caster_count;
    job->stats->draws++;
  }
  return true;
}

void gn_caster_pass_destroy(device *device, caster_pass *pass) {
  gn_draw_list_destroy(device->host, &pass->list);
  gn_free(device->host, pass->instances.items);
  gn_buffer_destroy(device, &pass->stream);
}
