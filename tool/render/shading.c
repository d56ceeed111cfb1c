#include "render/shading.h"

#include <stdlib.h>

#include "common/memory.h"
#include "shaders.h"

// The Light struct of shade.frag.glsl.
typedef struct gpu_light {
  vec4s point, cone, color_and_falloff, range_layer_channel;
} gpu_light;

// A lamp has its stated intensity at the distance of what the camera looks at, so that no scene's
// units need a different one.
static float nominal_distance(const light *light, const camera *camera) {
  float to_lamp = glms_vec3_norm(offset_from(camera->target, light_position(light)));
  float distance = fmaxf(to_lamp, glms_vec3_norm(offset_from(camera->target, camera->eye)) / 2);
  return light->desc.range > 0 ? fminf(distance, (float)light->desc.range / 2) : distance;
}

static gpu_light pack_light(const light *light, const gn_mask *mask, const camera *camera) {
  const gn_light_desc *d = &light->desc;
  bool is_sun = d->type == GN_LIGHT_SUN;
  float cone_cosine = d->type == GN_LIGHT_SPOT ? cosf(glm_rad((float)d->cone_degrees / 2)) : -2;
  return (gpu_light){
      is_sun ? glms_vec4(glms_vec3_negate(light_direction(light)), 0)
             : glms_vec4(offset_from(camera->eye, light_position(light)), 1),
      glms_vec4(light_direction(light), cone_cosine),
      glms_vec4(light->color, is_sun ? 1 : 1 / nominal_distance(light, camera)),
      {{d->range > 0 ? 1 / (float)d->range : 0, mask ? (float)mask->layer : 0,
        mask ? (float)mask->channel : 0, 0}},
  };
}

static void set_lights(shading *shading, GLuint program, const shading_inputs *in) {
  gpu_light lights[MAX_LIGHTS] = {0};
  for (ptrdiff_t i = 0; i < arrlen(in->lights); i++)
    lights[i] = pack_light(&in->lights[i], in->masks ? &in->masks[i] : NULL, &in->lens->camera);
  if (!shading->lights) glGenBuffers(1, &shading->lights);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, shading->lights);
  glBufferData(GL_UNIFORM_BUFFER, sizeof lights, lights, GL_STREAM_DRAW);
  glUniform1i(glGetUniformLocation(program, "light_count"), (GLint)arrlen(in->lights));
}

static void set_camera(GLuint program, const lens *lens) {
  mat4s clip_from_screen = glms_translate_make(VEC3(-1, -1, lens->reversed ? 0 : -1));
  clip_from_screen = glms_scale(
      clip_from_screen, VEC3(2.0 / lens->width, 2.0 / lens->height, lens->reversed ? 1 : 2));
  mat4s view_from_screen =
      glms_mat4_mul(glms_mat4_inv(lens_clip_from_view(lens)), clip_from_screen);
  mat4s eye_from_screen =
      glms_mat4_mul(glms_mat4_transpose(lens_view_from_eye(lens)), view_from_screen);
  glUniformMatrix4fv(glGetUniformLocation(program, "unprojection"), 1, GL_FALSE,
                     *eye_from_screen.raw);
  glUniform1f(glGetUniformLocation(program, "sky_depth"), lens->reversed ? 0 : 1);
  vec3s up = glms_vec3_normalize(lens->camera.up);
  glUniform3fv(glGetUniformLocation(program, "up"), 1, up.raw);
}

static GLuint use_program(shading *shading, const gl_context *gl, const shading_inputs *in) {
  bool has_masks = in->masks;
  GLuint *program = &shading->programs[4 * has_masks + 2 * in->occlusion + in->transparent];
  if (!*program) {
    char *defines = text_of("#define HAS_MASKS %d\n#define OCCLUSION %d\n#define TRANSPARENT %d\n",
                            has_masks, in->occlusion, in->transparent);
    *program = gl_link(gl, defines, screen_vert, shade_frag);
    free(defines);
  }
  glUseProgram(*program);
  return *program;
}

bool shading_draw(shading *shading, const gl_context *gl, const shading_inputs *inputs) {
  GLuint program = use_program(shading, gl, inputs);
  if (!program) return false;
  set_camera(program, inputs->lens);
  set_lights(shading, program, inputs);
  glUniform1f(glGetUniformLocation(program, "sample_number"), (float)inputs->sample);
  glUniform1i(glGetUniformLocation(program, "are_colored"), inputs->are_colored);
  glUniform1f(glGetUniformLocation(program, "exposure"), inputs->exposure);
  gl_set_texture(program, "depths", 0, GL_TEXTURE_2D, inputs->depth);
  gl_set_texture(program, "colors", 1, GL_TEXTURE_2D, inputs->colors);
  gl_set_texture(program, "normals", 2, GL_TEXTURE_2D, inputs->normals);
  if (inputs->masks)
    gl_set_texture(program, "masks", 3, GL_TEXTURE_2D_ARRAY, inputs->masks->texture);
  if (!shading->no_vertices) glGenVertexArrays(1, &shading->no_vertices);
  glBindVertexArray(shading->no_vertices);
  glDisable(GL_DEPTH_TEST);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  return true;
}

void shading_destroy(shading *shading) {
  for (size_t i = 0; i < COUNT_OF(shading->programs); i++) glDeleteProgram(shading->programs[i]);
  glDeleteBuffers(1, &shading->lights);
  glDeleteVertexArrays(1, &shading->no_vertices);
}
