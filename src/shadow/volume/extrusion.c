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
  vertex_list *out;
  bool tapers;  // A sun sends every vertex to one point at infinity, so its sides are triangles.
} builder;

static builder builder_for(const job *job, const caster *caster, vertex_list *out) {
  mat4 eye_from_mesh = caster_eye_from_mesh(caster, job->frame->camera.eye);
  double push =
      gn_caster_rounding(caster, &eye_from_mesh) + PUSH_PER_DEVIATION * caster->mesh->deviation;
  return (builder){&caster->mesh->shape,
                   eye_from_mesh,
                   light_space_point(&job->space),
                   push,
                   out,
                   job->light->emitter.is_sun && !camera_is_orthographic(&job->frame->camera)};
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

// Z-pass counts each side alone, so those of one volume can be in sight or not.
static bool add_sides(const job *job, const volume *v, const sight *sight, extrusion_style style,
                      extrusion *out) {
  size_t most = MAX_VERTICES_PER_EDGE * v->count;
  if (!RESERVE(job->device->host, out->vertices, out->vertices.count + most) ||
      !RESERVE(job->device->host, out->hidden, out->hidden.count + most))
    return false;
  builder b = builder_for(job, v->caster, NULL);
  for (size_t i = v->first; i < v->first + v->count; i++) {
    silhouette_edge edge = v->edges->items[i];
    volume_vertex from = place(&b, edge.from, (float)edge.weight),
                  to = place(&b, edge.to, (float)edge.weight);
    const vec3 ends[] = {vec3_from_floats(from.position), vec3_from_floats(to.position)};
    bool is_hidden = v->kind == Z_PASS && sight &&
                     !gn_volume_is_in_sight(sight, &job->frame->camera, b.light, ends, 2);
    b.out = is_hidden ? &out->hidden : &out->vertices;
    add_edge(&b, from, to, style);
  }
  return true;
}

static bool add_hidden_sides(host *host, extrusion *out) {
  if (!RESERVE(host, out->vertices, out->vertices.count + out->hidden.count)) return false;
  FOR_EACH (const volume_vertex, v, out->hidden) out->vertices.items[out->vertices.count++] = *v;
  return true;
}

// Z-pass needs no cap on a caster that the camera cannot see through.
static bool needs_caps(const volume *v, int part) {
  if (v->kind == Z_FAIL) return part == Z_FAIL_CAPS;
  const mesh *mesh = v->caster->mesh;
  return part == Z_PASS_CAPS && (!v->caster->is_drawn_whole || mesh->cutout || mesh->deviation > 0);
}

static bool add_caps(const job *job, const caster *caster, int part, extrusion *out) {
  builder b = builder_for(job, caster, &out->vertices);
  if (!RESERVE(job->device->host, out->vertices,
               out->vertices.count + 6 * (size_t)b.shape->triangle_count))
    return false;
  gn_caster_face_light(job, caster);
  for (uint32_t t = 0; t < b.shape->triangle_count; t++) {
    int8_t facing = caster->mesh->adjacency.facing[t];
    if (!facing) continue;
    const uint32_t *corners = b.shape->triangles[t];
    volume_vertex p = place(&b, corners[0], 1), q = place(&b, corners[facing > 0 ? 1 : 2], 1),
                  r = place(&b, corners[facing > 0 ? 2 : 1], 1);
    add(&b, p, q, r);
    if (part == Z_FAIL_CAPS && !b.tapers) add(&b, extruded(p), extruded(r), extruded(q));
  }
  return true;
}

static bool add_part(const job *job, const volume_list *list, int part, extrusion_style style,
                     extrusion *out) {
  out->starts[part] = out->vertices.count;
  if (part == Z_PASS_HIDDEN && !add_hidden_sides(job->device->host, out)) return false;
  FOR_EACH (const volume, v, list->volumes) {
    if ((int)v->kind == part && !add_sides(job, v, list->sight, style, out)) return false;
    if (style != OUTLINES && needs_caps(v, part) && !add_caps(job, v->caster, part, out))
      return false;
  }
  out->starts[part + 1] = out->vertices.count;
  return REQUIRE(out->vertices.count <= INT32_MAX, job->device->host, GN_ERROR_TOO_LARGE,
                 "The shadow volumes have %zu vertices", out->vertices.count);
}

bool gn_extrude(const job *job, const volume_list *list, extrusion_style style, extrusion *out) {
  const gl_functions *gl = &job->device->gl;
  out->vertices.count = out->hidden.count = 0;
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

void gn_extrusion_draw(const device *device, const extrusion *extrusion, GLenum primitive,
                       int first, int last) {
  size_t start = extrusion->starts[first], count = extrusion->starts[last + 1] - start;
  device->gl.BindVertexArray(extrusion->vertex_array);
  if (count) device->gl.DrawArrays(primitive, (GLint)start, (GLsizei)count);
}

void gn_extrusion_destroy(device *device, extrusion *extrusion) {
  device->gl.DeleteVertexArrays(1, &extrusion->vertex_array);
  gn_buffer_destroy(device, &extrusion->stream);
  gn_free(device->host, extrusion->vertices.items);
  gn_free(device->host, extrusion->hidden.items);
}
