#include "render/gpu_model.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/messages.h"
#include "render/subdivide.h"
#include "shaders.h"

enum {
  FIRST_INSTANCE_ATTRIBUTE = 4,
  INSTANCE_ATTRIBUTES = 4,
  JOINTS_ATTRIBUTE = 8,
  WEIGHTS_ATTRIBUTE
};

// The texture of joints is as wide as model.vert.glsl has it, and on a unit that no pass uses.
enum { JOINTS_ACROSS = 512, JOINT_UNIT = 8 };

static void set_attribute(GLuint location, int size, GLenum type, size_t stride, size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                        (const void *)offset);  // NOLINT(performance-no-int-to-ptr)
  glVertexAttribDivisor(location, location - FIRST_INSTANCE_ATTRIBUTE < INSTANCE_ATTRIBUTES);
}

static void upload_skin(const grip *skin, GLuint buffer) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, arrlen(skin) * (GLsizeiptr)sizeof *skin, skin, GL_STATIC_DRAW);
  set_attribute(JOINTS_ATTRIBUTE, GRIP_JOINTS, GL_UNSIGNED_SHORT, sizeof *skin,
                offsetof(grip, joints));
  set_attribute(WEIGHTS_ATTRIBUTE, GRIP_JOINTS, GL_FLOAT, sizeof *skin, offsetof(grip, weights));
}

static gpu_mesh upload_mesh(const mesh *mesh, GLuint instances) {
  gpu_mesh gpu = {.index_count = (GLsizei)arrlen(mesh->indices)};
  glGenVertexArrays(1, &gpu.vertex_array);
  glGenBuffers(COUNT_OF(gpu.buffers), gpu.buffers);
  glBindVertexArray(gpu.vertex_array);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu.buffers[1]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, arrlen(mesh->indices) * (GLsizeiptr)sizeof(uint32_t),
               mesh->indices, GL_STATIC_DRAW);
  glBindBuffer(GL_ARRAY_BUFFER, gpu.buffers[0]);
  glBufferData(GL_ARRAY_BUFFER, arrlen(mesh->vertices) * (GLsizeiptr)sizeof(vertex), mesh->vertices,
               GL_STATIC_DRAW);
  set_attribute(0, 3, GL_FLOAT, sizeof(vertex), offsetof(vertex, position));
  set_attribute(1, 4, GL_FLOAT, sizeof(vertex), offsetof(vertex, normal));
  set_attribute(2, 2, GL_FLOAT, sizeof(vertex), offsetof(vertex, uv));
  set_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(vertex), offsetof(vertex, color));
  if (mesh->skin) upload_skin(mesh->skin, gpu.buffers[2]);
  glBindBuffer(GL_ARRAY_BUFFER, instances);
  for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++)
    set_attribute(FIRST_INSTANCE_ATTRIBUTE + i, i < 3 ? 4 : 2, GL_FLOAT, sizeof(gpu_instance),
                  i * sizeof(vec4s));
  return gpu;
}

static gpu_mesh upload_subdivided(const mesh *coarse, int halvings, GLuint instances) {
  if (!halvings || coarse->skin) return upload_mesh(coarse, instances);
  mesh fine = subdivide(coarse);
  gpu_mesh gpu = upload_subdivided(&fine, halvings - 1, instances);
  gpu.halvings = halvings;
  arrfree(fine.vertices);
  arrfree(fine.indices);
  return gpu;
}

static bool upload_image(const image *image, GLuint **textures) {
  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  if (image->width > most || image->height > most)
    return complain("a texture is %dx%d, and this GL allows %d each way; scale it down",
                    image->width, image->height, most);
  GLuint *texture = arraddnptr(*textures, 1);
  glGenTextures(1, texture);
  glBindTexture(GL_TEXTURE_2D, *texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, image->pixels);
  glGenerateMipmap(GL_TEXTURE_2D);
  return true;
}

bool gpu_model_create(const model *model, gpu_model *out) {
  *out = (gpu_model){.model = model, .scouting = {scout_frag, ""}};
  glGenBuffers(1, &out->instances);
  glGenTextures(1, &out->joint_texture);
  int *halvings = choose_subdivisions(model);
  for (ptrdiff_t i = 0; i < arrlen(halvings); i++)
    arrput(out->meshes, upload_subdivided(&model->meshes[i], halvings[i], out->instances));
  arrfree(halvings);
  FOR_EACH (const image, image, model->images)
    if (!upload_image(image, &out->textures)) return false;
  return gl_check("loading the scene");
}

static void destroy_mesh(gpu_mesh *mesh) {
  glDeleteVertexArrays(1, &mesh->vertex_array);
  glDeleteBuffers(COUNT_OF(mesh->buffers), mesh->buffers);
  arrfree(mesh->in_view);
}

void gpu_model_reshape(gpu_model *gpu, int mesh) {
  gpu_mesh *own = &gpu->meshes[mesh];
  destroy_mesh(own);
  *own = upload_subdivided(&gpu->model->meshes[mesh], own->halvings, gpu->instances);
}

static bool is_in_view(extent bounds, const mat4s *clip_rows) {
  vec3s center = extent_center(bounds), half = glms_vec3_scale(extent_size(bounds), 0.5F);
  for (int side = 0; side < 4; side++) {
    vec4s plane = glms_vec4_muladds(clip_rows->col[side / 2], side % 2 ? 1 : -1, clip_rows->col[3]);
    vec3s normal = glms_vec3(plane);
    if (glms_vec3_dot(normal, center) + plane.w < -glms_vec3_dot(glms_vec3_abs(normal), half))
      return false;
  }
  return true;
}

// Returns the number of the first.
static float add_joints(gpu_model *gpu, const mat4s *joints) {
  size_t first = arrlenu(gpu->joint_rows) / 3;
  FOR_EACH (const mat4s, joint, joints) {
    mat4s rows = glms_mat4_transpose(*joint);
    for (int i = 0; i < 3; i++) arrput(gpu->joint_rows, rows.col[i]);
  }
  return (float)first;
}

// It also empties the list.
static void upload_joints(gpu_model *gpu) {
  enum { WIDTH = 3 * JOINTS_ACROSS };
  if (!arrlen(gpu->joint_rows)) return;
  while (arrlen(gpu->joint_rows) % WIDTH) arrput(gpu->joint_rows, glms_vec4_zero());
  glActiveTexture(GL_TEXTURE0 + JOINT_UNIT);
  glBindTexture(GL_TEXTURE_2D, gpu->joint_texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, WIDTH, (GLsizei)(arrlen(gpu->joint_rows) / WIDTH), 0,
               GL_RGBA, GL_FLOAT, gpu->joint_rows);
  glActiveTexture(GL_TEXTURE0);
  arrdeln(gpu->joint_rows, 0, arrlenu(gpu->joint_rows));
}

static void cull(gpu_model *gpu, const lens *lens) {
  mat4s clip_rows = glms_mat4_transpose(lens_clip_from_eye(lens));
  FOR_EACH (gpu_mesh, mesh, gpu->meshes)
    if (mesh->in_view) arrdeln(mesh->in_view, 0, arrlenu(mesh->in_view));
  FOR_EACH (const instance, instance, gpu->model->instances) {
    if (!is_in_view(instance_bound(gpu->model, instance, lens->camera.eye), &clip_rows)) continue;
    mat4s rows = glms_mat4_transpose(pose_relative_to(&instance->pose, lens->camera.eye));
    gpu_instance seen = {{rows.col[0], rows.col[1], rows.col[2]},
                         (float)(instance - gpu->model->instances),
                         add_joints(gpu, instance->joints)};
    arrput(gpu->meshes[instance->mesh].in_view, seen);
  }
}

static GLuint use_variant(const gl_context *gl, model_program *program, const material *material,
                          bool is_skinned) {
  int kind = material_opaque_from(material) > 0 && !program->draws_glass
                 ? CUT_OUT
                 : material->image != NO_IMAGE;
  GLuint *variant = &program->variants[is_skinned][kind];
  if (!*variant) {
    char *defines = text_of("%s#define TEXTURED %d\n#define CUT_OUT %d\n#define SKINNED %d\n",
                            program->defines, kind != PLAIN, kind == CUT_OUT, is_skinned);
    *variant = gl_link(gl, defines, model_vert, program->fragment);
    free(defines);
  }
  glUseProgram(*variant);
  return *variant;
}

// Materials that share an image may wrap it differently.
static void set_image(const gpu_model *gpu, const material *material, GLuint program) {
  static const GLint MODES[] = {[GN_WRAP_REPEAT] = GL_REPEAT,
                                [GN_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                [GN_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
  gl_set_texture(program, "base_texture", 0, GL_TEXTURE_2D, gpu->textures[material->image]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, MODES[material->wraps[0]]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, MODES[material->wraps[1]]);
}

static void draw_mesh(const gpu_model *gpu, ptrdiff_t number, GLuint program, bool is_glass) {
  const mesh *mesh = &gpu->model->meshes[number];
  const material *material = &gpu->model->materials[mesh->material];
  const gpu_instance *in_view = gpu->meshes[number].in_view;
  glUniform3fv(glGetUniformLocation(program, "base_color"), 1, material->color.raw);
  glUniform1f(glGetUniformLocation(program, "cutoff"),
              is_glass ? material->cutoff : material_opaque_from(material));
  if (is_glass) {
    glUniform1f(glGetUniformLocation(program, "opaque_from"),
                fminf(material_opaque_from(material), 2));
    glUniform3f(glGetUniformLocation(program, "glazing"), 1 - material->transparency,
                material->transmission, material->blends);
  }
  glUniform1f(glGetUniformLocation(program, "solidity"), material->is_ground ? 0 : 1);
  if (material->image != NO_IMAGE) set_image(gpu, material, program);
  if (mesh->skin) glUniform1i(glGetUniformLocation(program, "joint_rows"), JOINT_UNIT);
  glBindVertexArray(gpu->meshes[number].vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, gpu->instances);
  glBufferData(GL_ARRAY_BUFFER, arrlen(in_view) * (GLsizeiptr)sizeof *in_view, in_view,
               GL_STREAM_DRAW);
  glDrawElementsInstanced(GL_TRIANGLES, gpu->meshes[number].index_count, GL_UNSIGNED_INT, NULL,
                          (GLsizei)arrlen(in_view));
}

bool gpu_model_draw(gpu_model *gpu, const gl_context *gl, const lens *lens,
                    model_program *program) {
  if (gl->clip_control)
    gl->clip_control(GL_LOWER_LEFT, lens->reversed ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
  glViewport(0, 0, lens->width, lens->height);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(lens->reversed ? GL_GREATER : GL_LESS);
  if (!program->draws_glass) glClearBufferfv(GL_DEPTH, 0, &(GLfloat){lens->reversed ? 0 : 1});
  cull(gpu, lens);
  upload_joints(gpu);
  mat4s clip_from_eye = lens_clip_from_eye(lens);
  GLuint previous = 0;
  for (ptrdiff_t i = 0; i < arrlen(gpu->meshes); i++) {
    const material *material = &gpu->model->materials[gpu->model->meshes[i].material];
    bool has_a_part =
        program->draws_glass ? material_is_glass(material) : material_opaque_from(material) <= 1;
    if (!arrlen(gpu->meshes[i].in_view) || !has_a_part) continue;
    GLuint variant = use_variant(gl, program, material, gpu->model->meshes[i].skin);
    if (!variant ||
        (variant != previous && program->prepare && !program->prepare(program->user, variant)))
      return false;
    previous = variant;
    glUniformMatrix4fv(glGetUniformLocation(variant, "clip_from_eye"), 1, GL_FALSE,
                       *clip_from_eye.raw);
    draw_mesh(gpu, i, variant, program->draws_glass);
  }
  return true;
}

void gpu_model_destroy(gpu_model *gpu) {
  FOR_EACH (gpu_mesh, mesh, gpu->meshes) destroy_mesh(mesh);
  glDeleteTextures((GLsizei)arrlen(gpu->textures), gpu->textures);
  glDeleteBuffers(1, &gpu->instances);
  glDeleteTextures(1, &gpu->joint_texture);
  model_program_destroy(&gpu->scouting);
  arrfree(gpu->joint_rows);
  arrfree(gpu->meshes);
  arrfree(gpu->textures);
}

void model_program_destroy(model_program *program) {
  for (int i = 0; i < 2 * MATERIAL_KINDS; i++) glDeleteProgram(program->variants[i % 2][i / 2]);
}
