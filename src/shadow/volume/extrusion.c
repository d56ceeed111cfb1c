#include "shadow/volume/extrusion.h"

#include "base/diagnostics.h"
#include "gl/buffer.h"
#include "shadow/common/caster_pass.h"

// A mesh's deviation is along its normals, and a volume can only be moved along the light. This
// much covers surfaces down to a slant of about 20 degrees.
static const double PUSH_PER_DEVIATION = 3;

enum { MAX_VERTICES_PER_EDGE = 12 };

typedef struct builder {
  const shape *shape;
  mat4 eye_from_mesh;
  vec4 light;
  double push;
  extrusion *out;
} builder;

static builder builder_for(const job *job, const caster *caster, extrusion *out) {
  mat4 eye_from_mesh = caster_eye_from_mesh(caster, job->frame->camera.eye);
  double push = gn_caster_rounding(caster, &eye_from_mesh) + PUSH_PER_DEVIATION * caster->mesh->deviation;
  return (builder){&caster->mesh->shape, eye_from_mesh, light_space_point(&job->space), push, out};
}

// Pushed away from the light, which leaves the sides in their planes and sinks the cap.
static volume_vertex place(const builder *b, uint32_t vertex, float weight) {
  vec3 p = vec4_xyz(mat4_apply_point(&b->eye_from_mesh, vec3_from_floats(b->shape->positions[vertex])));
  vec3 away = b->light.w > 0 ? vec3_unit(vec3_sub(p, vec4_xyz(b->light))) : vec3_scale(vec4_xyz(b->light), -1);
  p = vec3_add(p, vec3_scale(away, b->push));
  return (volume_vertex){{(float)p.x, (float)p.y, (float)p.z}, weight};
}

static volume_vertex weighted(volume_vertex v, float weight) {
  v.weight = weight;
  return v;
}

static volume_vertex extruded(volume_vertex v) { return weighted(v, -v.weight); }

static void add(const builder *b, volume_vertex first, volume_vertex second, volume_vertex third) {
  volume_vertex *next = b->out->vertices.items + b->out->vertices.count;
  next[0] = first;
  next[1] = second;
  next[2] = third;
  b->out->vertices.count += 3;
}

// A sun sends every vertex to the same point, so its sides are triangles.
static void add_edge(const builder *b, silhouette_edge edge, extrusion_style style) {
  float weight = style == WEIGHTED_SIDES ? (float)edge.weight : 1;
  volume_vertex from = place(b, edge.from, weight), to = place(b, edge.to, weight);
  if (style == OUTLINES) {
    add(b, from, extruded(from), to);
    add(b, extruded(to), weighted(from, 2), weighted(to, 2));
    return;
  }
  for (uint32_t i = style == REPEATED_SIDES ? edge.weight : 1; i > 0; i--) {
    add(b, to, from, extruded(from));
    if (b->light.w > 0) add(b, to, extruded(from), extruded(to));
  }
}

static bool add_sides(const job *job, const volume *v, extrusion_style style, extrusion *out) {
  builder b = builder_for(job, v->caster, out);
  if (!RESERVE(job->device->host, out->vertices, out->vertices.count + MAX_VERTICES_PER_EDGE * v->count))
    return false;
  for (size_t i = v->first; i < v->first + v->count; i++) add_edge(&b, v->edges->items[i], style);
  return true;
}

static bool add_caps(const job *job, const caster *caster, extrusion *out) {
  builder b = builder_for(job, caster, out);
  if (!RESERVE(job->device->host, out->vertices, out->vertices.count + 6 * (size_t)b.shape->triangle_count))
    return false;
  gn_caster_face_light(job, caster);
  for (uint32_t t = 0; t < b.shape->triangle_count; t++) {
    int8_t facing = caster->mesh->adjacency.facing[t];
    if (!facing) continue;
    const uint32_t *corners = b.shape->triangles[t];
    volume_vertex p = place(&b, corners[0], 1), q = place(&b, corners[facing > 0 ? 1 : 2], 1),
                  r = place(&b, corners[facing > 0 ? 2 : 1], 1);
    add(&b, p, q, r);
    if (b.light.w > 0) add(&b, extruded(p), extruded(r), extruded(q));
  }
  return true;
}

static bool add_part(const job *job, const volume_list *list, int part, extrusion_style style, extrusion *out) {
  out->starts[part] = out->vertices.count;
  FOR_EACH (const volume, v, list->volumes) {
    if ((int)v->kind == part && !add_sides(job, v, style, out)) return false;
    if (part == PART_CAPS && v->kind == Z_FAIL && style != OUTLINES && !add_caps(job, v->caster, out))
      return false;
  }
  out->starts[part + 1] = out->vertices.count;
  return REQUIRE(out->vertices.count <= INT32_MAX, job->device->host, GN_ERROR_TOO_LARGE,
                 "The shadow volumes have %zu vertices", out->vertices.count);
}

bool gn_extrude(const job *job, const volume_list *list, extrusion_style style, extrusion *out) {
  const gl_functions *gl = &job->device->gl;
  out->vertices.count = 0;
  for (int part = 0; part < PART_COUNT; part++)
    if (!add_part(job, list, part, style, out)) return false;
  if (!out->vertex_array) gl->GenVertexArrays(1, &out->vertex_array);
  gl->BindVertexArray(out->vertex_array);
  if (!gn_buffer_fill(job->device, &out->stream, GL_ARRAY_BUFFER, out->vertices.items,
                      out->vertices.count * sizeof(volume_vertex), GL_STREAM_DRAW))
    return false;
  gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
  gl->EnableVertexAttribArray(0);
  return true;
}

void gn_extrusion_draw(const device *device, const extrusion *extrusion, GLenum primitive, int first, int last) {
  size_t start = extrusion->starts[first], count = extrusion->starts[last + 1] - start;
  device->gl.BindVertexArray(extrusion->vertex_array);
  if (count) device->gl.DrawArrays(primitive, (GLint)start, (GLsizei)count);
}

void gn_extrusion_destroy(device *device, extrusion *extrusion) {
  device->gl.DeleteVertexArrays(1, &extrusion->vertex_array);
  gn_buffer_destroy(device, &extrusion->stream);
  gn_free(device->host, extrusion->vertices.items);
}
