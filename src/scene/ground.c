#include "scene/ground.h"

// The corner of its bounds that a vertex is at, from 0 to 3, or -1.
static int corner_of(const compact_box *bounds, const float position[3], int u, int v) {
  bool high_u = position[u] == bounds->high[u], high_v = position[v] == bounds->high[v];
  if (!(high_u || position[u] == bounds->low[u]) || !(high_v || position[v] == bounds->low[v]))
    return -1;
  return high_u + 2 * high_v;
}

// Two triangles fill a rectangle if the corners that they leave out are opposite.
static bool fills_its_bounds(const shape *shape, int u, int v) {
  unsigned used[2] = {0, 0};
  for (int i = 0; i < 6; i++) {
    const float *position = shape->positions[shape->triangles[i / 3][i % 3]];
    int corner = corner_of(&shape->clusters.items[0].bounds, position, u, v);
    if (corner < 0) return false;
    used[i / 3] |= 1U << corner;
  }
  unsigned shared = used[0] & used[1];
  return (used[0] | used[1]) == 0xF && (shared == 0x9 || shared == 0x6) && used[0] != shared &&
         used[1] != shared;
}

bool gn_rectangle_from_square(const caster *caster, mat4 *mesh_from_square) {
  const mesh *mesh = caster->mesh;
  if (mesh->shape.triangle_count != 2 || mesh->cutout || mesh->deviation > 0) return false;
  const compact_box *b = &mesh->shape.clusters.items[0].bounds;
  for (int flat = 0; flat < 3; flat++) {
    int u = (flat + 1) % 3, v = (flat + 2) % 3;
    if (b->low[flat] != b->high[flat] || !fills_its_bounds(&mesh->shape, u, v)) continue;
    *mesh_from_square =
        (mat4){{vec4_from(vec3_scale(vec3_axis(u), ((double)b->high[u] - b->low[u]) / 2), 0),
                vec4_from(vec3_scale(vec3_axis(v), ((double)b->high[v] - b->low[v]) / 2), 0),
                vec4_from(vec3_axis(flat), 0), vec4_from(box_center(box_from_compact(b)), 1)}};
    return true;
  }
  return false;
}

const caster *gn_find_ground(const caster_group *group) {
  const caster *ground = NULL;
  double largest = 0;
  FOR_EACH (caster *const, member, group->members) {
    mat4 m;
    if (!gn_rectangle_from_square(*member, &m)) continue;
    m = mat4_multiply(&(*member)->world_from_mesh, &m);
    double area = vec3_length(vec3_cross(vec4_xyz(m.column[0]), vec4_xyz(m.column[1])));
    if (area <= largest) continue;
    largest = area;
    ground = *member;
  }
  return ground;
}
