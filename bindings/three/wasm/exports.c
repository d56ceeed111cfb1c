// The header's calls with plain arguments, so that JavaScript need not know a struct's layout.
// ../src/library.ts calls them. A handle has more bits than a JavaScript number, so each is boxed.
#include <emscripten/emscripten.h>
#include <emscripten/html5_webgl.h>
#include <gnomon/gnomon.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPORT EMSCRIPTEN_KEEPALIVE

// Each renderer has an instance of the module to itself.
static gn_context *gn;
static char last_error[512], last_warning[512];

static void remember(void *user, gn_result result, const char *message) {
  (void)user;
  snprintf(GN_IS_WARNING(result) ? last_warning : last_error, sizeof last_error, "%s", message);
}

static uint64_t *box(uint64_t id) {
  uint64_t *boxed = id ? malloc(sizeof id) : NULL;
  if (boxed) *boxed = id;
  return boxed;
}

EXPORT const char *error_text(void) { return last_error; }
EXPORT const char *warning_text(void) { return last_warning; }
EXPORT const char *lookup_source(void) { return gn_glsl(GN_GLSL_LOOKUP); }
EXPORT int lookup_units(void) { return GN_LOOKUP_TEXTURE_UNITS; }

// Saving GL's state would wait for the browser's GPU process in every frame.
EXPORT bool context_create(void) {
  gn = gn_create(&GN_DESC(gn_context_desc, .get_proc = GN_LOADER(emscripten_webgl_get_proc_address),
                          .log = remember, .skip_state_restore = true, .backend = GN_BACKEND_GL,
                          .threads = 1));
  return gn;
}

EXPORT void context_destroy(void) {
  gn_destroy(gn);
  gn = NULL;
}

EXPORT double gpu_bytes(void) {
  gn_context_info info = GN_DESC(gn_context_info);
  gn_context_query(gn, &info);
  return (double)info.gpu_bytes;
}

// ---- Meshes and casters -------------------------------------------------------------------------

EXPORT uint64_t *mesh_create(const float *positions, const float *normals, size_t vertex_count,
                             const uint32_t *indices, size_t index_count, const float *uvs,
                             const uint8_t *alpha, uint32_t width, uint32_t height, float cutoff,
                             gn_wrap wrap_u, gn_wrap wrap_v, const uint16_t *joints,
                             const float *weights) {
  gn_mesh_desc desc = GN_DESC(
      gn_mesh_desc, .positions = positions, .normals = normals, .vertex_count = vertex_count,
      .indices = indices, .index_count = index_count, .uvs = uvs, .alpha = alpha,
      .alpha_width = width, .alpha_height = height, .alpha_cutoff = cutoff, .wrap_u = wrap_u,
      .wrap_v = wrap_v, .joints = joints, .weights = weights);
  return box(gn_mesh_create(gn, &desc).id);
}

EXPORT bool mesh_update(const gn_mesh *mesh, const float *positions, const float *normals,
                        size_t vertex_count) {
  return !gn_mesh_update(gn, *mesh,
                         &GN_DESC(gn_mesh_update_desc, .positions = positions, .normals = normals,
                                  .vertex_count = vertex_count));
}

EXPORT void mesh_destroy(gn_mesh *mesh) {
  gn_mesh_destroy(gn, *mesh);
  free(mesh);
}

EXPORT uint64_t *caster_create(const gn_mesh *mesh) {
  return box(gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = *mesh, .disabled = true)).id);
}

EXPORT bool caster_move(const gn_caster *caster, const double *world_from_mesh) {
  return !gn_caster_move_f64(gn, *caster, world_from_mesh);
}

EXPORT bool caster_pose(const gn_caster *caster, const float *joint_matrices,
                        uint32_t joint_count) {
  return !gn_caster_pose(gn, *caster, joint_matrices, joint_count);
}

EXPORT bool caster_set_mesh(const gn_caster *caster, const gn_mesh *mesh) {
  return !gn_caster_set_mesh(gn, *caster, *mesh);
}

EXPORT void caster_show(const gn_caster *caster, bool enabled, uint32_t ignored_lights) {
  gn_caster_enable(gn, *caster, enabled);
  gn_caster_ignore(gn, *caster, ignored_lights);
}

EXPORT void caster_destroy(gn_caster *caster) {
  gn_caster_destroy(gn, *caster);
  free(caster);
}

// ---- Lights -------------------------------------------------------------------------------------

EXPORT uint64_t *light_create(void) {
  return box(gn_light_create(gn, &GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT)).id);
}

// `place` is a position and then a direction. `size` is a sun's angle, or a lamp's radius.
EXPORT bool light_update(const gn_light *light, gn_light_type type, const double *place,
                         double cone_degrees, double range, double size, gn_technique technique,
                         float transparency, uint32_t group) {
  bool is_sun = type == GN_LIGHT_SUN;
  return !gn_light_update(
      gn, *light,
      &GN_DESC(gn_light_desc, .type = type, .position = {place[0], place[1], place[2]},
               .direction = {place[3], place[4], place[5]}, .cone_degrees = cone_degrees,
               .range = range, .radius = is_sun ? 0 : size, .angle_degrees = is_sun ? size : 0,
               .technique = technique, .shadow_transparency = transparency, .group = group));
}

EXPORT void light_destroy(gn_light *light) {
  gn_light_destroy(gn, *light);
  free(light);
}

// ---- Views --------------------------------------------------------------------------------------

EXPORT uint64_t *view_create(bool has_depth, bool has_lookup) {
  gn_output with_lookup = has_depth ? GN_OUTPUT_BOTH : GN_OUTPUT_LOOKUP;
  gn_output output = has_lookup ? with_lookup : GN_OUTPUT_MASKS_BY_DEPTH;
  return box(gn_view_create(gn, &GN_DESC(gn_view_desc, .output = output)).id);
}

EXPORT void view_destroy(gn_view *view) {
  gn_view_destroy(gn, *view);
  free(view);
}

EXPORT bool view_render(const gn_view *view, const double *view_from_world,
                        const float *clip_from_view, uint32_t depth_texture, uint32_t width,
                        uint32_t height, bool is_reversed) {
  return !gn_render(
      gn, *view,
      &GN_DESC(gn_frame_desc, .view_from_world_f64 = view_from_world,
               .clip_from_view = clip_from_view, .depth_texture = depth_texture, .width = width,
               .height = height, .reversed_depth = is_reversed, .clip_zero_to_one = is_reversed));
}

EXPORT bool view_bind_lookup(const gn_view *view, uint32_t program, const gn_light *const *boxed,
                             uint32_t count, uint32_t texture_unit) {
  gn_light *lights = calloc(count, sizeof *lights);
  for (uint32_t i = 0; lights && i < count; i++) lights[i] = *boxed[i];
  gn_result result = gn_bind_lookup(gn, *view,
                                    &GN_DESC(gn_lookup_desc, .program = program, .lights = lights,
                                             .light_count = count, .texture_unit = texture_unit));
  free(lights);
  return !result;
}
