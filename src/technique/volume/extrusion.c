#include "technique/volume/extrusion.h"

#include "base/diagnostics.h"

// A mesh's deviation is along its normals, and a volume can only be moved along the light. This
// much covers surfaces down to a slant of about 20 degrees.
static const double PUSH_PER_DEVIATION = 3;

enum { MAX_VERTICES_PER_EDGE = 12 };

typedef struct builder {
  const shape *shape;
  mat4 eye_from_mesh;
  vec4 light;
  double push;
  vertex_list *out;
  bool tapers;  // A sun sends every vertex to one point at infinity, so its sides are triangles.
} builder;

static builder builder_for(const volume_source *source, const caster *caster, vertex_list *out) {
  mat4 eye_from_mesh = caster_eye_from_mesh(caster, source->camera->eye);
  double push =
      gn_caster_rounding(caster, &eye_from_mesh) + PUSH_PER_DEVIATION * caster->mesh->deviation;
  return (builder){&caster_posed(caster)->shape,
                   eye_from_mesh,
                   emitter_point(&source->light->emitter, source->camera->eye),
                   push,
                   out,
                   source->light->emitter.is_sun && !camera_is_orthographic(source->camera)};
}

// Pushed away from the light, which leaves the sides in their planes and sinks the cap.
static volume_vertex place(const builder *b, uint32_t vertex, float weight) {
  vec3 p =
      vec4_xyz(mat4_apply_point(&b->eye_from_mesh, vec3_from_floats(b->shape->positions[vertex])));
  vec3 away = b->light.w > 0 ? vec3_unit(vec3_sub(p, vec4_xyz(b->light)))
                             : vec3_scale(vec4_xyz(b->light), -1);
  p = vec3_add(p, vec3_scale(away, b->push));
  return (volume_vertex){{(float)p.x, (float)p.y, (float)p.z}, weight};
}

static volume_vertex weighted(volume_vertex v, float weight) {
  v.weight = weight;
  return v;
}

static volume_vertex extruded(volume_vertex v) { return weighted(v, -v.weight); }

static void add(const builder *b, volume_vertex first, volume_vertex second, volume_vertex third) {
  volume_vertex *next = b->out->items + b->out->count;
  next[0] = first;
  next[1] = second;
  next[2] = third;
  b->out->count += 3;
}

static void add_edge(const builder *b, volume_vertex from, volume_vertex to,
                     extrusion_style style) {
  if (style == OUTLINES) {
    add(b, weighted(from, 1), extruded(from), weighted(to, 1));
    add(b, extruded(to), weighted(from, 2), weighted(to, 2));
    return;
  }
  int repeats = style == REPEATED_SIDES ? (int)from.weight : 1;
  for (int i = 0; i < repeats; i++) {
    add(b, to, from, extruded(from));
    if (!b->tapers) add(b, to, extruded(from), extruded(to));
  }
}

static bool add_sides(const volume_source *source, const volume *v, extrusion_style style,
                      vertex_list *out) {
  if (!RESERVE(source->host, *out, out->count + MAX_VERTICES_PER_EDGE * v->count)) return false;
  builder b = builder_for(source, v->caster, out);
  for (size_t i = v->first; i < v->first + v->count; i++) {
    silhouette_edge edge = v->edges->items[i];
    add_edge(&b, place(&b, edge.from, (float)edge.weight), place(&b, edge.to, (float)edge.weight),
             style);
  }
  return true;
}

// Z-pass needs no cap on a caster that the camera cannot see through.
static bool needs_caps(const volume *v) {
  const mesh *mesh = v->caster->mesh;
  return v->is_z_fail || !v->caster->is_drawn_whole || mesh->cutout || mesh->deviation > 0;
}

static bool add_caps(const volume_source *source, const volume *v, vertex_list *out) {
  builder b = builder_for(source, v->caster, out);
  if (!RESERVE(source->host, *out, out->count + 6 * (size_t)b.shape->triangle_count)) return false;
  gn_caster_face_light(&source->light->emitter, v->caster);
  for (uint32_t t = 0; t < b.shape->triangle_count; t++) {
    int8_t facing = caster_posed(v->caster)->adjacency.facing[t];
    if (!facing) continue;
    const uint32_t *corners = b.shape->triangles[t];
    volume_vertex p = place(&b, corners[0], 1), q = place(&b, corners[facing > 0 ? 1 : 2], 1),
                  r = place(&b, corners[facing > 0 ? 2 : 1], 1);
    add(&b, p, q, r);
    if (v->is_z_fail && !b.tapers) add(&b, extruded(p), extruded(r), extruded(q));
  }
  return true;
}

bool gn_extrude(const volume_source *source, volume_scratch *scratch, volume_part part,
                extrusion_style style) {
  vertex_list *out = &scratch->vertices;
  bool is_z_fail = part == Z_FAIL_SIDES || part == Z_FAIL_CAPS, is_caps = part >= Z_PASS_CAPS;
  out->count = 0;
  FOR_EACH (const volume, v, scratch->list.volumes) {
    if (v->is_z_fail != is_z_fail || (is_caps && !needs_caps(v))) continue;
    if (!(is_caps ? add_caps(source, v, out) : add_sides(source, v, style, out))) return false;
  }
  return REQUIRE(out->count <= INT32_MAX, source->host, GN_ERROR_TOO_LARGE,
                 "The shadow volumes have %zu vertices", out->count);
}

void gn_volume_scratch_destroy(host *host, volume_scratch *scratch) {
  gn_free(host, scratch->list.volumes.items);
  gn_free(host, scratch->list.dynamic_edges.items);
  gn_free(host, scratch->vertices.items);
}
