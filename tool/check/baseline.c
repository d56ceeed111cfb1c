#include "check/baseline.h"

#include "shaders.h"

enum { MAP_SIDE = 2048 };

// The cascades end at this many times the distance to the camera's target, and each is so many
// times as deep as the one before.
static const float REACH = 6, GROWTH = 3;

bool baseline_create(const gl_context *gl, const shot *shot, baseline *out) {
  *out = (baseline){.depth_only = {"void main() {}", ""}};
  for (int i = 0; i < BASELINE_CASCADES; i++) {
    out->maps[i] = gl_create_target(GL_DEPTH_COMPONENT24, MAP_SIDE, MAP_SIDE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    out->framebuffers[i] = gl_create_framebuffer(NULL, 0, out->maps[i]);
  }
  out->mask = gl_create_target(GL_RGBA8, shot->width, shot->height);
  out->mask_framebuffer = gl_create_framebuffer(&out->mask, 1, 0);
  glGenVertexArrays(1, &out->no_vertices);
  out->program = gl_link(gl, "", screen_vert, baseline_frag);
  return out->program;
}

// The sun's view of a sphere round one slice of the frustum.
static lens fit_cascade(const shot *shot, int number) {
  const camera *own = &shot->camera;
  float whole = REACH * glms_vec3_norm(offset_from(own->eye, own->target));
  float far = whole * powf(GROWTH, (float)(number + 1 - BASELINE_CASCADES)),
        near = number ? far / GROWTH : 0;
  float across =
      camera_height_at(own, far) / 2 * hypotf(1, (float)shot->width / (float)shot->height);
  place center = place_plus(own->eye, glms_vec3_scale(camera_forward(own), (near + far) / 2));
  double radius = hypotf(across, (far - near) / 2);
  camera sun = {place_plus(center, glms_vec3_scale(light_direction(shot->lights), -2 * whole)),
                center,
                VEC3(1, 0, 0),
                .ortho = 2 * radius,
                .near = 1,
                .far = 2 * whole + radius};
  return (lens){sun, MAP_SIDE, MAP_SIDE};
}

static bool draw_maps(baseline *b, renderer *renderer, const shot *shot, mat4s *clip_from_eye) {
  bool drawn = true;
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(2.5F, 8);
  for (int i = 0; drawn && i < BASELINE_CASCADES; i++) {
    lens lens = fit_cascade(shot, i);
    clip_from_eye[i] =
        glms_translate(lens_clip_from_eye(&lens), offset_from(lens.camera.eye, shot->camera.eye));
    glBindFramebuffer(GL_FRAMEBUFFER, b->framebuffers[i]);
    drawn = gpu_model_draw(&renderer->gpu, &renderer->gl, &lens, &b->depth_only);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  return drawn;
}

bool baseline_draw(baseline *baseline, renderer *renderer, const shot *shot) {
  static const char *const MAPS[BASELINE_CASCADES] = {"first", "second", "third", "fourth"};
  mat4s clip_from_eye[BASELINE_CASCADES];
  if (!draw_maps(baseline, renderer, shot, clip_from_eye)) return false;
  lens lens = renderer_lens(renderer, shot);
  mat4s eye_from_clip = glms_mat4_inv(lens_clip_from_eye(&lens));
  GLuint program = baseline->program;
  glBindFramebuffer(GL_FRAMEBUFFER, baseline->mask_framebuffer);
  glViewport(0, 0, shot->width, shot->height);
  glUseProgram(program);
  glUniformMatrix4fv(glGetUniformLocation(program, "eye_from_clip"), 1, GL_FALSE,
                     *eye_from_clip.raw);
  glUniformMatrix4fv(glGetUniformLocation(program, "clip_from_eye"), BASELINE_CASCADES, GL_FALSE,
                     *clip_from_eye->raw);
  for (int i = 0; i < BASELINE_CASCADES; i++)
    gl_set_texture(program, MAPS[i], i + 1, GL_TEXTURE_2D, baseline->maps[i]);
  gl_set_texture(program, "depth", 0, GL_TEXTURE_2D, renderer->targets.textures[TARGET_DEPTH]);
  glBindVertexArray(baseline->no_vertices);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  return true;
}

image baseline_read_mask(const baseline *baseline, const shot *shot) {
  image mask = image_create(shot->width, shot->height, 4);
  glBindFramebuffer(GL_FRAMEBUFFER, baseline->mask_framebuffer);
  glReadPixels(0, 0, mask.width, mask.height, GL_RGBA, GL_UNSIGNED_BYTE, mask.pixels);
  for (size_t i = 0; i < image_area(&mask); i++) mask.pixels[i] = mask.pixels[4 * i];
  mask.channels = 1;
  return mask;
}

void baseline_destroy(baseline *baseline) {
  glDeleteFramebuffers(BASELINE_CASCADES, baseline->framebuffers);
  glDeleteFramebuffers(1, &baseline->mask_framebuffer);
  glDeleteTextures(BASELINE_CASCADES, baseline->maps);
  glDeleteTextures(1, &baseline->mask);
  glDeleteVertexArrays(1, &baseline->no_vertices);
  glDeleteProgram(baseline->program);
  model_program_destroy(&baseline->depth_only);
}
