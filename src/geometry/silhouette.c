#include "geometry/silhouette.h"

#include "geometry/edges.h"

// A lamp this near to a triangle's plane, as a share of the numbers, is in it. The triangle then
// casts nothing, where rounding could have it shade half of the world.
static const float ROUNDING = 1e-6F;

static uint32_t side_of(const shape *shape, edge_use use) {
  return use.corner / 3 * 2 + !edge_use_rises(shape, use);
}

static bool pair_uses(host *host, const shape *shape, const edge_use *uses, adjacency *out) {
  size_t total = 3 * (size_t)shape->triangle_count;
  for (size_t first = 0, count = 0; first < total; first += count) {
    count = gn_count_edge_uses(uses, first, total);
    for (size_t i = first; i < first + count && uses[i].low != uses[i].high; i += 2) {
      uint32_t partner =
          i + 1 < first + count ? side_of(shape, uses[i + 1]) : 2 * shape->triangle_count;
      edge_pair pair = {uses[i].low, uses[i].high, {side_of(shape, uses[i]), partner}};
      if (!APPEND(host, out->pairs, pair)) return false;
    }
  }
  return true;
}

bool gn_adjacency_build(host *host, const shape *shape, adjacency *out) {
  gn_adjacency_destroy(host, out);
  out->planes = gn_allocate(host, shape->triangle_count, sizeof *out->planes);
  out->facing = NEW(host, int8_t, (size_t)shape->triangle_count + 1);
  edge_use *uses = out->planes && out->facing ? gn_list_edge_uses(host, shape) : NULL;
  bool built = uses && pair_uses(host, shape, uses, out);
  gn_free(host, uses);
  if (built)
    gn_adjacency_refit(shape, out);
  else
    gn_adjacency_destroy(host, out);
  return built;
}

void gn_adjacency_refit(const shape *shape, adjacency *adjacency) {
  for (uint32_t t = 0; t < shape->triangle_count; t++) {
    vec3 p[3];
    for (int k = 0; k < 3; k++) p[k] = vec3_from_floats(shape->positions[shape->triangles[t][k]]);
    vec3 normal = vec3_unit(vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0])));
    vec4_store(vec4_from(normal, -vec3_dot(normal, p[0])), adjacency->planes[t]);
  }
}

void gn_adjacency_destroy(host *host, adjacency *adjacency) {
  gn_free(host, adjacency->pairs.items);
  gn_free(host, adjacency->planes);
  gn_free(host, adjacency->facing);
  *adjacency = (struct adjacency){0};
}

// By the adjugate and not the inverse, so that the sign is right under a mirror, and a transform
// that flattens the mesh still has an answer.
static vec4 light_in_mesh(const mat4 *space_from_mesh, vec4 light) {
  const vec4 *c = space_from_mesh->column;
  vec3 from_origin = vec4_xyz(vec4_add_scaled(light, c[3], -light.w));
  vec3 x = vec4_xyz(c[0]), y = vec4_xyz(c[1]), z = vec4_xyz(c[2]);
  vec4 point = {vec3_dot(vec3_cross(y, z), from_origin), vec3_dot(vec3_cross(z, x), from_origin),
                vec3_dot(vec3_cross(x, y), from_origin),
                mat4_volume_scale(space_from_mesh) * light.w};
  double size = vec3_length(vec4_xyz(point)) + fabs(point.w);
  return size > 0 ? vec4_scale(point, 1 / size) : point;
}

void gn_face_light(const shape *shape, adjacency *adjacency, const mat4 *space_from_mesh,
                   vec4 light) {
  vec4 point = light_in_mesh(space_from_mesh, light);
  bool may_be_inside = point.w != 0 && box_holds(shape_bounds(shape), vec4_project(point));
  int8_t towards = 1, away = -1;
  if (shape->is_solid && !may_be_inside)
    *(mat4_volume_scale(space_from_mesh) < 0 ? &towards : &away) = 0;
  float l[4];
  vec4_store(point, l);
  float rounding =
      ROUNDING * (float)(light.w > 0
                             ? vec3_length(vec4_xyz(point)) +
                                   fabs(point.w) * vec3_length(box_size(shape_bounds(shape)))
                             : 0);
  float(*planes)[4] = adjacency->planes;
  int8_t *facing = adjacency->facing;
  for (uint32_t t = 0, count = shape->triangle_count; t < count; t++) {
    float height =
        planes[t][0] * l[0] + planes[t][1] * l[1] + planes[t][2] * l[2] + planes[t][3] * l[3];
    bool is_edge_on = fabsf(height) < rounding + ROUNDING * fabsf(planes[t][3] * l[3]);
    facing[t] = (int8_t)(is_edge_on ? 0 : (height > 0 ? towards : away));
  }
}

static int contribution(const int8_t *facing, uint32_t side) {
  return facing[side / 2] * (1 - 2 * (int)(side % 2));
}

bool gn_find_silhouette(host *host, const adjacency *adjacency, silhouette *out) {
  FOR_EACH (const edge_pair, pair, adjacency->pairs) {
    int sum = contribution(adjacency->facing, pair->triangles[0]) +
              contribution(adjacency->facing, pair->triangles[1]);
    if (!sum) continue;
    silhouette_edge edge = sum > 0 ? (silhouette_edge){pair->from, pair->to, (uint32_t)sum}
                                   : (silhouette_edge){pair->to, pair->from, (uint32_t)-sum};
    if (!APPEND(host, *out, edge)) return false;
  }
  return true;
}
