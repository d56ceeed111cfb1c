#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/messages.h"
#include "render/reference.h"
#include "shaders.h"

static bool is_reversed(const renderer *r) {
  return r->gl.clip_control && r->style.depth_bits != 16 && r->style.depth_bits != 24;
}

GLenum renderer_depth_format(const renderer *renderer) {
  int bits = renderer->style.depth_bits;
  if (bits == 16) return GL_DEPTH_COMPONENT16;
  return bits == 24 ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT32F;
}

static void destroy_targets(targets *t) {
  glDeleteFramebuffers(2, t->surfaces);
  glDeleteFramebuffers(1, &t->picture);
  glDeleteFramebuffers(1, &t->glazing);
  glDeleteTextures(TARGET_COUNT, t->textures);
  *t = (targets){0};
}

bool renderer_check_size(int width, int height) {
  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  return (width <= most && height <= most) ||
         complain("--size %dx%d is past this GL's limit; keep to %d each way", width, height, most);
}

static bool resize(renderer *r, int width, int height) {
  targets *t = &r->targets;
  if (t->width == width && t->height == height) return true;
  if (!renderer_check_size(width, height)) return false;
  destroy_targets(t);
  *t = (targets){width, height};
  const GLenum formats[TARGET_COUNT] = {GL_RGBA8, GL_RGB10_A2, GL_RGBA8, renderer_depth_format(r),
                                        GL_RGBA8};
  for (int i = 0; i < TARGET_COUNT; i++)
    t->textures[i] = gl_create_target(formats[i], width, height);
  for (int i = 0; i < 2; i++)
    t->surfaces[i] = gl_create_framebuffer(t->textures, 2 + i, t->textures[TARGET_DEPTH]);
  t->picture = gl_create_framebuffer(&t->textures[TARGET_PICTURE], 1, 0);
  t->glazing = gl_create_framebuffer(&t->textures[TARGET_PICTURE], 1, t->textures[TARGET_DEPTH]);
  return gl_check("making room for the picture");
}

bool renderer_create(const gl_context *gl, const model *model, host_style style, renderer *out) {
  *out = (renderer){*gl, model, style,
                    .programs = {{surfaces_frag, "#define FACE_NORMALS 0\n"},
                                 {surfaces_frag, "#define FACE_NORMALS 1\n"}}};
  return !renderer_has_gl(out) || gpu_model_create(model, &out->gpu);
}

void renderer_destroy(renderer *renderer) {
  arrfree(renderer->traced_masks);
  tracer_destroy(renderer->tracer);
  shadows_destroy(&renderer->shadows);
  if (!renderer_has_gl(renderer)) return;
  glDeleteTextures(1, &renderer->traced_texture);
  lookup_pass_destroy(&renderer->lookup);
  shading_destroy(&renderer->shading);
  destroy_targets(&renderer->targets);
  for (int i = 0; i < 2; i++) model_program_destroy(&renderer->programs[i]);
  glass_pass_destroy(&renderer->glass);
  gpu_model_destroy(&renderer->gpu);
}

void renderer_restart(renderer *renderer) {
  shadows_destroy(&renderer->shadows);
  renderer->shadows = (shadows){0};
  renderer->masks = NULL;
}

shot shot_shrunk(const shot *shot, int pixels) {
  double scale = fmin(pixels / fmax(shot->width, shot->height), 1);
  return (struct shot){shot->camera, shot->lights, (int)ceil(scale * shot->width),
                       (int)ceil(scale * shot->height), shot->source};
}

lens renderer_lens(const renderer *renderer, const shot *shot) {
  return (lens){shot->camera, shot->width, shot->height, is_reversed(renderer)};
}

// Planar shadows and hard volumes have no use for them.
static bool wants_face_normals(const renderer *r, const shot *shot) {
  bool wanted = false;
  FOR_EACH (const light, light, shot->lights)
    wanted |=
        light->desc.technique != GN_TECHNIQUE_PLANAR &&
        (light->desc.technique != GN_TECHNIQUE_VOLUME || light->desc.filter != GN_FILTER_HARD);
  return wanted && shot->source == FROM_LIBRARY && !r->style.normals_from_depth &&
         !r->style.uses_lookup;
}

static shadow_inputs inputs_for(const renderer *r, const lens *lens, const light *lights) {
  const GLuint *textures = r->targets.textures;
  return (shadow_inputs){lens, lights, textures[TARGET_DEPTH],
                         r->has_face_normals ? textures[TARGET_FACE_NORMALS] : 0};
}

// Virtual maps find their pages from the depth buffer, even for the lookup.
static gn_view_desc describe_view(const renderer *r, const light *lights) {
  gn_view_desc view = r->style.view;
  view.struct_size = sizeof view;
  view.wait_for_gpu = r->style.wait_for_gpu;
  if (r->style.uses_lookup)
    view.output =
        lights->desc.technique == GN_TECHNIQUE_VIRTUAL ? GN_OUTPUT_BOTH : GN_OUTPUT_LOOKUP;
  return view;
}

static bool draw_timed(renderer *r, const shadow_inputs *inputs) {
  if (!r->times_library) return shadows_draw(&r->shadows, inputs);
  glFinish();
  double start = clock_seconds();
  bool drawn = shadows_draw(&r->shadows, inputs);
  glFinish();
  r->library_ms += 1e3 * (clock_seconds() - start);
  return drawn;
}

static bool ask_library(renderer *r, const lens *lens, const light *lights) {
  gn_view_desc view = describe_view(r, lights);
  shadow_inputs inputs = inputs_for(r, lens, lights);
  if ((!r->shadows.gn && !shadows_create(&r->gl, r->model, &view, &r->shadows)) ||
      !draw_timed(r, &inputs))
    return false;
  bool has_masks = r->style.uses_lookup
                       ? lookup_pass_draw(&r->lookup, &r->gl, &r->gpu, &inputs, &r->shadows)
                       : shadows_find_masks(&r->shadows);
  r->masks = r->shadows.masks;
  return has_masks;
}

static bool ensure_tracer(renderer *r, place eye) {
  if (r->tracer && glms_vec3_norm2(offset_from(r->tracer_origin, eye)) == 0) return true;
  tracer_destroy(r->tracer);
  r->tracer_origin = eye;
  r->tracer = tracer_create(r->model, eye);
  return r->tracer;
}

// Puts the traced masks where the library's would be, a layer to each.
static bool trace(renderer *r, const lens *lens, const light *lights, sample sample) {
  if (!ensure_tracer(r, lens->camera.eye)) return false;
  if (!r->traced_texture) glGenTextures(1, &r->traced_texture);
  glBindTexture(GL_TEXTURE_2D_ARRAY, r->traced_texture);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, lens->width, lens->height, (GLsizei)arrlen(lights),
               0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  arrsetlen(r->traced_masks, arrlenu(lights));
  int rays = REFERENCE_RAYS / (sample.count ? sample.count : 1);
  for (int i = 0; i < arrlen(lights); i++) {
    image mask = reference_colored_mask(r->tracer, lens, &lights[i], rays, sample.number);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, i, mask.width, mask.height, 1, GL_RGBA,
                    GL_UNSIGNED_BYTE, mask.pixels);
    free(mask.pixels);
    r->traced_masks[i] = GN_DESC(gn_mask, .texture = r->traced_texture, .layer = i, .channel = 3);
  }
  r->masks = r->traced_masks;
  return true;
}

static lens jittered_lens(const renderer *r, const shot *shot, sample sample) {
  lens lens = renderer_lens(r, shot);
  lens.jitter = sample.jitter;
  return lens;
}

bool renderer_draw_surfaces(renderer *renderer, const shot *shot, sample sample) {
  lens lens = jittered_lens(renderer, shot, sample);
  bool face_normals = renderer->has_face_normals = wants_face_normals(renderer, shot);
  renderer->masks = NULL;
  if (!renderer_has_gl(renderer)) return true;
  if (!resize(renderer, shot->width, shot->height)) return false;
  glBindFramebuffer(GL_FRAMEBUFFER, renderer->targets.surfaces[face_normals]);
  return gpu_model_draw(&renderer->gpu, &renderer->gl, &lens, &renderer->programs[face_normals]);
}

bool renderer_draw_shadows(renderer *renderer, const shot *shot, sample sample) {
  lens lens = jittered_lens(renderer, shot, sample);
  if (shot->source == FROM_REFERENCE) return trace(renderer, &lens, shot->lights, sample);
  return shot->source == NO_SHADOWS || ask_library(renderer, &lens, shot->lights);
}

bool renderer_draw_masks(renderer *renderer, const shot *shot, sample sample) {
  return renderer_draw_surfaces(renderer, shot, sample) &&
         renderer_draw_shadows(renderer, shot, sample);
}

bool renderer_read_mask(const renderer *renderer, const shot *shot, ptrdiff_t light, image *out) {
  const shadows *shadows = &renderer->shadows;
  if (shot->source == FROM_REFERENCE || renderer->style.uses_lookup) {
    *out = shadows_read_mask(&renderer->masks[light], shot->width, shot->height);
    return gl_check("reading a mask");
  }
  *out = image_create(shot->width, shot->height, 1);
  return !gn_read_mask(shadows->gn, shadows->view, shadows->lights[light], out->pixels,
                       image_area(out));
}

bool renderer_scout(renderer *renderer, const shot *shot, sights *out) {
  lens lens = renderer_lens(renderer, shot);
  if (renderer_has_gl(renderer)) return scout(&renderer->gpu, &renderer->gl, &lens, out);
  if (!renderer->tracer && !ensure_tracer(renderer, lens.camera.eye)) return false;
  *out = scout_by_rays(renderer->tracer, renderer->tracer_origin, renderer->model, &lens);
  return true;
}

static bool draw_glass(renderer *r, const lens *lens) {
  glBindFramebuffer(GL_FRAMEBUFFER, r->targets.glazing);
  bool drawn = glass_pass_draw(&r->glass, &r->gpu, &r->gl, lens);
  glBindFramebuffer(GL_FRAMEBUFFER, r->targets.picture);
  return drawn;
}

bool renderer_shade(renderer *renderer, const shot *shot, sample sample) {
  lens lens = jittered_lens(renderer, shot, sample);
  const GLuint *textures = renderer->targets.textures;
  shading_inputs inputs = {
      &lens,
      shot->lights,
      renderer->masks,
      textures[TARGET_DEPTH],
      textures[TARGET_COLORS],
      textures[TARGET_NORMALS],
      .are_colored = shot->source == FROM_REFERENCE ||
                     (renderer->shadows.are_colored && !renderer->style.uses_lookup),
      .occlusion = sample.count > 1,
      .transparent = shot->transparent,
      .sample = sample.number,
      .exposure = exp2f(shot->extra_stops)};
  glBindFramebuffer(GL_FRAMEBUFFER, renderer->targets.picture);
  shadow_inputs seen = inputs_for(renderer, &lens, shot->lights);
  return shading_draw(&renderer->shading, &renderer->gl, &inputs) && draw_glass(renderer, &lens) &&
         (!shot->debug || shadows_draw_debug(&renderer->shadows, shot->debug, &seen));
}

static void forget_tracer(renderer *r) {
  tracer_destroy(r->tracer);
  r->tracer = NULL;
}

bool renderer_note_reshape(renderer *renderer, int mesh) {
  forget_tracer(renderer);
  if (renderer_has_gl(renderer)) gpu_model_reshape(&renderer->gpu, mesh);
  return !renderer->shadows.gn || shadows_reshape(&renderer->shadows, mesh);
}

bool renderer_note_move(renderer *renderer, int instance) {
  forget_tracer(renderer);
  return !renderer->shadows.gn || shadows_move(&renderer->shadows, instance);
}

size_t renderer_shadow_bytes(const renderer *renderer) {
  size_t pixels = (size_t)renderer->targets.width * (size_t)renderer->targets.height;
  gn_context_info info = GN_DESC(gn_context_info);
  if (!renderer->shadows.gn) return pixels * arrlenu(renderer->traced_masks);
  gn_context_query(renderer->shadows.gn, &info);
  return info.gpu_bytes - info.mesh_gpu_bytes + (renderer->has_face_normals ? 4 * pixels : 0);
}
