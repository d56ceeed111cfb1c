// The model on the GPU, drawn in one instanced call for each mesh in view.
#pragma once

#include "render/gl.h"
#include "render/lens.h"

// What model.vert.glsl takes for each instance.
typedef struct gpu_instance {
  vec4s eye_from_mesh_rows[3];
  float number, first_joint;
} gpu_instance;

typedef struct gpu_mesh {
  GLuint vertex_array, buffers[3];  // Vertices, indices and any skin.
  GLsizei index_count;
  int halvings;           // Of its edges, as render/subdivide.h explains.
  gpu_instance *in_view;  // A list.
} gpu_mesh;

// A fragment shader on model.vert.glsl, in the variants that materials need.
enum { PLAIN, TEXTURED, CUT_OUT, MATERIAL_KINDS };
typedef struct model_program {
  const char *fragment, *defines;
  GLuint variants[2][MATERIAL_KINDS];                 // Rigid and skinned; linked when needed.
  bool (*prepare)(const void *user, GLuint variant);  // Optional: called before drawing with one.
  const void *user;
  bool draws_glass;  // And not what is opaque.
} model_program;

typedef struct gpu_model {
  const model *model;
  gpu_mesh *meshes;  // A list.
  GLuint *textures;  // A list.
  GLuint instances;
  GLuint joint_texture;
  vec4s *joint_rows;       // A list: three for each joint of the instances in view.
  model_program scouting;  // For render/scout.h.
} gpu_model;

bool gpu_model_create(const model *model, gpu_model *out);

// Takes a mesh's vertices again.
void gpu_model_reshape(gpu_model *gpu, int mesh);

// Unless it draws glass, it first clears the bound framebuffer's depth.
bool gpu_model_draw(gpu_model *gpu, const gl_context *gl, const lens *lens, model_program *program);

void gpu_model_destroy(gpu_model *gpu);
void model_program_destroy(model_program *program);
