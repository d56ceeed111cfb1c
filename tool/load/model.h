// A scene as the command holds it, whatever file it came from.
#pragma once

#include <gnomon/gnomon.h>

#include "common/image.h"
#include "common/label.h"
#include "common/list.h"
#include "common/world.h"
#include "load/animation.h"

enum { NO_IMAGE = -1 };

typedef struct material {
  vec3s color;       // Linear.
  int image;         // Multiplies the colour.
  float cutoff;      // Of the image's alpha times the vertices'; 0 if it is opaque.
  gn_wrap wraps[2];  // Across and up the image.
  bool is_ground;    // The floor that --ground adds.

  // Glass.
  bool blends;         // That alpha is its opacity, in place of a cutoff.
  float transparency;  // The share of it that is not there at all.
  float transmission;  // The share of the rest that lets its colour through.
} material;

static inline bool material_is_glass(const material *m) {
  return m->blends || m->transparency > 0 || m->transmission > 0;
}

// The alpha from which it is opaque: 0 if it is so everywhere, and over 1 if nowhere.
static inline float material_opaque_from(const material *m) {
  if (m->transparency > 0 || m->transmission > 0) return INFINITY;
  return m->blends ? 254.9F / 255 : m->cutoff;
}

typedef struct vertex {
  vec3s position;
  vec3s normal;      // Zero for flat shading.
  float bend;        // The sine of the largest angle between the normal and a triangle's.
  vec2s uv;          // (0, 0) is the image's bottom left.
  uint8_t color[4];  // Linear.
} vertex;

// The joints that move a vertex. Their weights add up to 1.
enum { GRIP_JOINTS = 4 };
typedef struct grip {
  uint16_t joints[GRIP_JOINTS];
  float weights[GRIP_JOINTS];
} grip;

typedef struct mesh {
  vertex *vertices;   // A list.
  uint32_t *indices;  // A list.
  int material;
  extent bounds;
  grip *skin;            // A list beside the vertices, or NULL.
  extent *joint_bounds;  // A list: of the vertices that each joint moves.
} mesh;

typedef struct instance {
  int mesh;
  pose pose;
  mat4s *joints;  // A list, if the mesh has a skin. They apply before the pose.
} instance;

typedef struct camera {
  place eye, target;
  vec3s up;
  double fov;        // Vertical, in degrees.
  double ortho;      // The view's height; 0 for perspective.
  double near, far;  // 0 if not yet chosen.
  label name;
} camera;

typedef struct light {
  gn_light_desc desc;
  vec3s color;  // Linear, times the intensity.
} light;

// Every pointer is a list.
typedef struct model {
  image *images;  // RGBA.
  material *materials;
  mesh *meshes;
  instance *instances;
  camera *cameras;
  light *lights;
  animation animation;
  bool is_upright;  // Its format has +Z up, and it has been turned already.
} model;

static const pose Y_UP_FROM_Z_UP = {{{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}};

// Takes over the mesh's lists, and works out its bounds and bends.
int model_add_mesh(model *model, mesh mesh);

void mesh_find_bounds(mesh *mesh);
void mesh_destroy(mesh *mesh);

// A vertex as the instance's joints place it, before its pose.
vertex instance_vertex(const model *model, const instance *instance, size_t number);

// A list of all of them.
vertex *instance_vertices(const model *model, const instance *instance);

// Moves everything, animations too.
void model_transform(model *model, const pose *change);
void camera_transform(camera *camera, const pose *change);
void light_transform(light *light, const pose *change);

extent instance_bound(const model *model, const instance *instance, place origin);
extent model_bound(const model *model, place origin);
size_t model_count_triangles(const model *model);
bool model_has_glass(const model *model);
bool model_tints_light(const model *model);
void model_destroy(model *model);

static inline bool instance_is_ground(const model *model, const instance *instance) {
  return model->materials[model->meshes[instance->mesh].material].is_ground;
}

static inline place light_position(const light *light) {
  const double *p = light->desc.position;
  return (place){{p[0], p[1], p[2]}};
}

static inline bool light_is_soft(const light *light) {
  return light->desc.angle_degrees > 0 || light->desc.radius > 0;
}

// Of unit length.
static inline vec3s light_direction(const light *light) {
  const double *d = light->desc.direction;
  double length = fmax(sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]), DBL_MIN);
  return VEC3(d[0] / length, d[1] / length, d[2] / length);
}

static inline void light_aim(light *light, place position, vec3s direction) {
  for (int i = 0; i < 3; i++) {
    light->desc.position[i] = position.at[i];
    light->desc.direction[i] = direction.raw[i];
  }
}
