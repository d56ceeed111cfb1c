#include "render/shadows.h"

#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/messages.h"

static void log_message(void *user, gn_result result, const char *message) {
  (void)user;
  if (GN_IS_WARNING(result))
    warning("%s", message);
  else
    complain("%s", message);
}

static gn_context *create_context(const gl_context *gl) {
  return gn_create(&GN_DESC(gn_context_desc, .get_proc = gl->get_proc, .log = log_message,
                            .max_gl_level = gl->cap, .backend = gl->backend));
}

static gn_mesh create_mesh(gn_context *gn, const model *model, const mesh *mesh) {
  const material *material = &model->materials[mesh->material];
  gn_mesh_desc desc =
      GN_DESC(gn_mesh_desc, .positions = &mesh->vertices->position,
              .position_stride = sizeof(vertex), .vertex_count = arrlenu(mesh->vertices),
              .indices = mesh->indices, .index_count = arrlenu(mesh->indices),
              .normals = &mesh->vertices->normal, .normal_stride = sizeof(vertex));
  if (mesh->skin) {
    desc.joints = mesh->skin->joints;
    desc.weights = mesh->skin->weights;
    desc.joint_stride = desc.weight_stride = sizeof(grip);
  }
  bool has_alpha = material->cutoff > 0 || material->blends;
  bool has_tints = material->transmission > 0 && material->image != NO_IMAGE;
  if (has_alpha || has_tints) {
    const image *image = &model->images[material->image];
    desc.alpha = has_alpha ? image->pixels + 3 : NULL;
    desc.tints = has_tints ? image->pixels : NULL;
    desc.alpha_stride = desc.tint_stride = 4;
    desc.blends = material->blends;
    desc.alpha_width = (uint32_t)image->width;
    desc.alpha_height = (uint32_t)image->height;
    desc.alpha_cutoff = material->cutoff;
    desc.uvs = &mesh->vertices->uv;
    desc.uv_stride = sizeof(vertex);
    desc.wrap_u = material->wraps[0];
    desc.wrap_v = material->wraps[1];
    desc.vertex_alphas = has_alpha ? &mesh->vertices->color[3] : NULL;
    desc.vertex_alpha_stride = sizeof(vertex);
  }
  return gn_mesh_create(gn, &desc);
}

// The library would take a black tint for its default.
static gn_caster create_caster(gn_context *gn, gn_mesh mesh, const material *material) {
  gn_caster_desc desc = GN_DESC(gn_caster_desc, .mesh = mesh, .drawn_whole = true,
                                .transparency = material->transparency);
  for (int i = 0; i < 3 && material->transmission > 0; i++)
    desc.tint[i] = fminf(fmaxf(material->transmission * material->color.raw[i], FLT_MIN), 1);
  return gn_caster_create(gn, &desc);
}

static bool update_mesh(gn_context *gn, gn_mesh mesh, const vertex *vertices) {
  gn_mesh_update_desc desc =
      GN_DESC(gn_mesh_update_desc, .positions = &vertices->position,
              .position_stride = sizeof(vertex), .vertex_count = arrlenu(vertices),
              .normals = &vertices->normal, .normal_stride = sizeof(vertex));
  return gn_mesh_update(gn, mesh, &desc) == GN_OK;
}

static bool set_joints(shadows *shadows, int number) {
  const instance *instance = &shadows->model->instances[number];
  if (!instance->joints) return true;
  if (!shadows->baked)
    return gn_caster_pose(shadows->gn, shadows->casters[number], *instance->joints->raw,
                          (uint32_t)arrlen(instance->joints)) == GN_OK;
  vertex *vertices = instance_vertices(shadows->model, instance);
  bool updated = update_mesh(shadows->gn, shadows->baked[number], vertices);
  arrfree(vertices);
  return updated;
}

bool shadows_move(shadows *shadows, int instance) {
  double start = clock_seconds(), world_from_mesh[16];
  pose_store(&shadows->model->instances[instance].pose, world_from_mesh);
  bool moved =
      gn_caster_move_f64(shadows->gn, shadows->casters[instance], world_from_mesh) == GN_OK &&
      set_joints(shadows, instance);
  shadows->update_ms += 1e3 * (clock_seconds() - start);
  return moved;
}

bool shadows_reshape(shadows *shadows, int mesh) {
  double start = clock_seconds();
  bool updated =
      update_mesh(shadows->gn, shadows->meshes[mesh], shadows->model->meshes[mesh].vertices);
  shadows->update_ms += 1e3 * (clock_seconds() - start);
  return updated;
}

static gn_mesh bake(shadows *shadows, const instance *instance) {
  mesh rigid = shadows->model->meshes[instance->mesh];
  rigid.skin = NULL;
  rigid.vertices = instance_vertices(shadows->model, instance);
  gn_mesh baked = create_mesh(shadows->gn, shadows->model, &rigid);
  arrfree(rigid.vertices);
  return baked;
}

static bool wants_baking(const shadows *shadows, const light *lights) {
  gn_context_info info = GN_DESC(gn_context_info);
  bool is_exact = false;
  FOR_EACH (const light, light, lights) is_exact |= light->desc.technique == GN_TECHNIQUE_EXACT;
  return is_exact && shadows->model->animation.deformers && !gn_context_query(shadows->gn, &info) &&
         info.backend == GN_BACKEND_GL;
}

static bool set_baking(shadows *shadows, bool bakes) {
  if (bakes == (shadows->baked != NULL)) return true;
  gn_mesh *old = shadows->baked;
  shadows->baked = NULL;
  bool done = true;
  for (int i = 0; done && i < arrlen(shadows->casters); i++) {
    const instance *instance = &shadows->model->instances[i];
    gn_mesh next =
        bakes && instance->joints ? bake(shadows, instance) : shadows->meshes[instance->mesh];
    if (bakes) arrput(shadows->baked, next);
    if (!instance->joints) continue;
    done = next.id && !gn_caster_set_mesh(shadows->gn, shadows->casters[i], next) &&
           (!old || (set_joints(shadows, i) && !gn_mesh_destroy(shadows->gn, old[i])));
  }
  arrfree(old);
  return done;
}

// It asks a context of its own, which has no log to complain to.
bool shadows_can_draw(const gl_context *gl, gn_technique technique) {
  gn_context *gn =
      gn_create(&GN_DESC(gn_context_desc, .get_proc = gl->get_proc, .max_gl_level = gl->cap));
  gn_light_create(gn, &GN_DESC(gn_light_desc, .direction = {0, -1, 0}, .technique = technique));
  bool can = gn_last_error(gn) != GN_ERROR_NEEDS_GL_43;
  gn_destroy(gn);
  return can;
}

bool shadows_describe(const gl_context *gl, gn_context_info *out) {
  gn_context *gn = create_context(gl);
  *out = GN_DESC(gn_context_info);
  bool described = gn && gn_context_query(gn, out) == GN_OK;
  gn_destroy(gn);
  return described;
}

bool shadows_create(const gl_context *gl, const model *model, const gn_view_desc *view,
                    shadows *out) {
  gn_context *gn = create_context(gl);
  *out = (shadows){gn, gn_view_create(gn, view), .are_colored = model_tints_light(model),
                   .model = model};
  for (ptrdiff_t i = 0; i < arrlen(model->meshes) && !gn_last_error(gn); i++)
    arrput(out->meshes, create_mesh(gn, model, &model->meshes[i]));
  for (int i = 0; i < arrlen(model->instances) && !gn_last_error(gn); i++) {
    int mesh = model->instances[i].mesh;
    arrput(out->casters,
           create_caster(gn, out->meshes[mesh], &model->materials[model->meshes[mesh].material]));
    if (out->casters[i].id) shadows_move(out, i);
  }
  return !gn_last_error(gn);
}

static bool set_lights(shadows *shadows, const light *lights) {
  while (arrlen(shadows->lights) > arrlen(lights))
    gn_light_destroy(shadows->gn, arrpop(shadows->lights));
  for (ptrdiff_t i = 0; i < arrlen(lights); i++) {
    gn_light_desc desc = lights[i].desc;
    desc.colored |= shadows->are_colored;
    if (i == arrlen(shadows->lights)) {
      gn_light made = gn_light_create(shadows->gn, &desc);
      if (!made.id) return false;
      arrput(shadows->lights, made);
    } else if (gn_light_update(shadows->gn, shadows->lights[i], &desc)) {
      return false;
    }
  }
  return true;
}

// A frame's description, with the matrices that it points to.
typedef struct described_frame {
  double view_from_world[16];
  mat4s clip_from_view;
  gn_frame_desc desc;
} described_frame;

static const gn_frame_desc *describe(const shadow_inputs *inputs, described_frame *frame) {
  const lens *lens = inputs->lens;
  lens_view_from_world(lens, frame->view_from_world);
  frame->clip_from_view = lens_clip_from_view(lens);
  frame->desc =
      GN_DESC(gn_frame_desc, .view_from_world_f64 = frame->view_from_world,
              .clip_from_view = *frame->clip_from_view.raw, .depth_texture = inputs->depth,
              .depth_from_casters = !inputs->depth, .width = (uint32_t)lens->width,
              .height = (uint32_t)lens->height, .reversed_depth = lens->reversed,
              .clip_zero_to_one = lens->reversed, .normal_texture = inputs->face_normals);
  return &frame->desc;
}

bool shadows_draw_debug(const shadows *shadows, gn_debug what, const shadow_inputs *inputs) {
  described_frame frame;
  FOR_EACH (const gn_light, light, shadows->lights)
    if (gn_draw_debug(shadows->gn, shadows->view, *light, what, describe(inputs, &frame)))
      return false;
  return true;
}

bool shadows_draw(shadows *shadows, const shadow_inputs *inputs) {
  described_frame frame;
  return set_lights(shadows, inputs->lights) &&
         set_baking(shadows, wants_baking(shadows, inputs->lights)) &&
         gn_render(shadows->gn, shadows->view, describe(inputs, &frame)) == GN_OK;
}

bool shadows_find_masks(shadows *shadows) {
  arrsetlen(shadows->masks, arrlenu(shadows->lights));
  for (ptrdiff_t i = 0; i < arrlen(shadows->lights); i++) {
    shadows->masks[i] = GN_DESC(gn_mask);
    if (gn_view_mask(shadows->gn, shadows->view, shadows->lights[i], &shadows->masks[i]))
      return false;
  }
  return true;
}

image shadows_read_mask(const gn_mask *mask, int width, int height) {
  GLuint framebuffer = gl_create_framebuffer(NULL, 0, 0);
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, mask->texture, 0, mask->layer);
  image all = image_create(width, height, 4), one = image_create(width, height, 1);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, all.pixels);
  glDeleteFramebuffers(1, &framebuffer);
  for (size_t i = 0; i < image_area(&one); i++)
    one.pixels[i] = all.pixels[4 * i + (size_t)mask->channel];
  free(all.pixels);
  return one;
}

void shadows_destroy(shadows *shadows) {
  gn_destroy(shadows->gn);
  arrfree(shadows->meshes);
  arrfree(shadows->casters);
  arrfree(shadows->baked);
  arrfree(shadows->lights);
  arrfree(shadows->masks);
}
