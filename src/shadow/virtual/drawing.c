// Culls the casters against the dirty pages and draws them there, with every size left to the GPU.
#include <stddef.h>

#include "gl/draw.h"
#include "shaders.h"
#include "shadow/common/caster_pass.h"
#include "shadow/uploads.h"
#include "shadow/virtual/work.h"

enum { PAIRS_TOO = 1, IS_LAMP = FIRST_CASTER_OPTION, PAGE_SIDES = 4 };
enum { UNIT_MESHES = UNIT_FACES + 1, UNIT_PAIRS, UNIT_CLUSTERS };
#define PAGE_TEXTURES CASTER_TEXTURES, "faces", "meshes", "pair_list", "cluster_list"

static const program_source RESTART = {.compute = gn_restart_comp, .options = {"PAIRS_TOO"}};
static const program_source FIND_PAIRS = {.compute = gn_find_pairs_comp,
                                          .textures = {PAGE_TEXTURES}};
static const program_source FIND_CLUSTERS = {.compute = gn_find_clusters_comp,
                                             .textures = {[UNIT_MESHES] = "meshes"}};
static const program_source EMPTY = {gn_empty_pages_vert, gn_nothing_frag, {0}, {PAGE_TEXTURES}};
static const program_source CASTERS = {
    gn_pages_vert, gn_pages_frag, {CASTER_OPTIONS, "IS_LAMP"}, {PAGE_TEXTURES}};

static bool restart(const turn *t, unsigned options) {
  if (!gn_use_program(t->job->device, &RESTART, options)) return false;
  gn_dispatch(t->job->device, 1, 1);
  return true;
}

static bool cull(const turn *t, const program_source *program, size_t size_at) {
  if (!gn_use_program(t->job->device, program, 0)) return false;
  gn_dispatch_indirect(t->job->device, &t->work->counts, size_at);
  return true;
}

static bool empty_pages(const turn *t) {
  device *device = t->job->device;
  if (!gn_use_program(device, &EMPTY, 0)) return false;
  device->gl.DepthFunc(GL_ALWAYS);
  gn_draw_indirect(device, GL_TRIANGLES, &t->work->counts, offsetof(gpu_counts, clear_draw));
  device->gl.DepthFunc(GL_LESS);
  return true;
}

static bool draw_material(turn *t, const gpu_group *group, uint32_t material) {
  device *device = t->job->device;
  unsigned options = (material ? OPTION_CUT_OUT : 0U) | (group->deviates ? OPTION_DEVIATES : 0U) |
                     (t->job->light->emitter.is_sun ? 0U : IS_LAMP);
  t->block.material = material;
  if (!turn_bind_block(t) || !cull(t, &FIND_CLUSTERS, offsetof(gpu_counts, cluster_dispatch)) ||
      !gn_use_program(device, &CASTERS, options))
    return false;
  if (material) gn_bind_cutout(device, FIRST_PASS_UNIT, group->cutouts.items[material - 1]);
  for (GLenum i = 0; i < PAGE_SIDES; i++) device->gl.Enable(GL_CLIP_DISTANCE0 + i);
  gn_draw_indirect(device, GL_TRIANGLES, &t->work->counts, offsetof(gpu_counts, cluster_draw));
  for (GLenum i = 0; i < PAGE_SIDES; i++) device->gl.Disable(GL_CLIP_DISTANCE0 + i);
  t->job->stats->draws++;
  return restart(t, 0);
}

static bool draw_group(turn *t, int number) {
  const gpu_group *group = &t->work->casters.groups[number];
  vec3 origin =
      vec3_sub(t->job->scene->caster_set.groups[number].origin, t->job->frame->camera.eye);
  float *from_eye = t->block.casters_from_eye;
  if (!group->clusters) return true;
  from_eye[0] = (float)origin.x, from_eye[1] = (float)origin.y, from_eye[2] = (float)origin.z;
  t->block.bundle_count = group->bundles;
  gn_bind_storage(t->job->device, STORE_CASTERS, &group->records);
  bool drawn = turn_bind_block(t) && restart(t, PAIRS_TOO) &&
               cull(t, &FIND_PAIRS, offsetof(gpu_counts, pair_dispatch));
  for (uint32_t material = 0; drawn && material <= group->cutouts.count; material++)
    drawn = draw_material(t, group, material);
  return drawn;
}

bool gn_draw_pages(turn *turn) {
  device *device = turn->job->device;
  const page_work *work = turn->work;
  gn_bind_texture(device, UNIT_MESHES, work->casters.meshes.texture.name, SAMPLE_TEXELS);
  gn_bind_texture(device, UNIT_PAIRS, work->pair_list.name, SAMPLE_TEXELS);
  gn_bind_texture(device, UNIT_CLUSTERS, work->cluster_list.name, SAMPLE_TEXELS);
  gn_bind_image(device, IMAGE_PAIRS, &work->pair_list);
  return gn_draw_to(device, &turn->pool->framebuffer,
                    (attachments){.depth = &turn->pool->depths}) &&
         empty_pages(turn) && draw_group(turn, RESTING) && draw_group(turn, MOVING) &&
         restart(turn, PAIRS_TOO);
}
