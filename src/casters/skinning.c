#include "casters/skinning.h"

#include <string.h>

#include "shaders.h"

static const shader SKIN = {"skin", gn_skin_vert, gn_skin_frag, {0}, {"heap", "joints"}};

enum { JOINT_TEXELS = sizeof(joint_matrix) / sizeof(texel) };

// The attributes of skin.vert.glsl: those of one caster's vertices that lie in one row.
typedef struct skinned_run {
  float corners[4];
  uint32_t first_skinned, first_vertex, first_influence, first_joint;
} skinned_run;

static bool add_runs(host *host, skinning *s, const heap *heap, const caster *caster,
                     uint32_t first_joint) {
  const mesh *mesh = caster->mesh;
  const placed_mesh *placed = heap_find(heap, mesh);
  uint32_t first = caster->pose->first_vertex, end = first + mesh->shape.vertex_count;
  uint32_t width = (uint32_t)s->vertices.shape.width;
  skinned_run run = {
      {0}, first, first_vertex_of(mesh, placed), first_influence_of(mesh, placed), first_joint};
  for (uint32_t row = first / width; row * width < end; row++) {
    double start = (double)row * width, x = 2.0 / width, y = 2.0 / s->vertices.shape.height;
    vec4_store((vec4){greater(first - start, 0) * x - 1, row * y - 1,
                      lesser(end - start, width) * x - 1, (row + 1) * y - 1},
               run.corners);
    if (!APPEND(host, s->runs, run)) return false;
  }
  return true;
}

static bool record_draw(gpu *gpu, skinning *s, const heap *heap, const caster_group *group,
                        size_t joint_count) {
  joint_matrix *joints = gn_record_upload(gpu, &s->joints, 0, JOINT_TEXELS * joint_count);
  uint32_t first = 0;
  s->runs.count = 0;
  FOR_EACH (caster *const, member, group->members) {
    const caster *caster = *member;
    if (!caster->pose) continue;
    if (!joints || !add_runs(gpu->host, s, heap, caster, JOINT_TEXELS * first)) return false;
    memcpy(joints + first, caster->pose->joints.items,
           caster->mesh->skin.joint_count * sizeof *joints);
    first += caster->mesh->skin.joint_count;
  }
  gn_record_pass(gpu, (pass){"skinning", &s->vertices, .overwrites_color = true});
  gn_record_draw(gpu, &(draw){{&SKIN},
                              {&heap->texels, &s->joints},
                              .attributes = gn_stream_copy(gpu, s->runs.items,
                                                           s->runs.count * sizeof(skinned_run)),
                              .attribute_count = sizeof(skinned_run) / sizeof(texel),
                              .vertex_count = 6,
                              .instance_count = (uint32_t)s->runs.count});
  return true;
}

bool gn_record_skinning(gpu *gpu, skinning *skinning, const heap *heap, const caster_set *casters) {
  const caster_group *group = &casters->groups[DEFORMING_GROUP];
  if (group_can_be_patched(group, skinning->read)) return true;
  size_t vertices = 0, joints = 0;
  FOR_EACH (caster *const, member, group->members) {
    const caster *caster = *member;
    if (!caster->pose) continue;
    caster->pose->first_vertex = (uint32_t)vertices;
    vertices += caster->mesh->shape.vertex_count;
    joints += caster->mesh->skin.joint_count;
  }
  int bits = gpu->limits.array_bits;
  if (vertices &&
      (!gn_array_reserve(gpu, &skinning->joints, "joints", bits, JOINT_TEXELS * joints) ||
       !gn_array_reserve(gpu, &skinning->vertices, "skinned vertices", bits, vertices) ||
       !record_draw(gpu, skinning, heap, group, joints)))
    return false;
  skinning->read = group_read(group);
  return true;
}

void gn_skinning_destroy(gpu *gpu, skinning *skinning) {
  gn_texture_destroy(gpu, &skinning->joints);
  gn_texture_destroy(gpu, &skinning->vertices);
  gn_free(gpu->host, skinning->runs.items);
}
