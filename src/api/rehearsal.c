#include "api/rehearsal.h"

#include "api/gl_side.h"

// Volumes that may be this many deep are not counted in the stencil buffer.
enum { DEEP_SLIVERS = 300 };

enum { FRAME_SIDE = 32, TEXELS = 512 * 512 };

// The camera looks along -z at a wall, and the light shines past the other casters onto that.
static const float IDENTITY[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
static const float PROJECTION[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.2F, -1, 0, 0, -2.2F, 0};
static const float WALL[3][3] = {{-20, -10, -6}, {20, -10, -6}, {0, 20, -6}};
static const float CARD[3][3] = {{-1, -1, -4}, {1, -1, -4}, {0, 1, -4}};
static const float SLIVER[3][3] = {{-1, 0, -3}, {1, 0, -3}, {0, 1e-5F, -3}};

static gn_mesh_desc triangle(const float corners[3][3]) {
  return GN_DESC(gn_mesh_desc, .positions = corners, .vertex_count = 3);
}

static gn_caster add(gn_context *gn, gn_mesh_desc desc, float transparency) {
  gn_mesh mesh = gn_mesh_create(gn, &desc);
  if (!mesh.id) return (gn_caster){0};
  return gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = mesh, .transparency = transparency));
}

// One that is rigid, and one that is posed.
static bool add_cards(gn_context *gn, bool are_cut_out) {
  static const uint8_t ALPHAS[3] = {255, 255, 255};
  static const uint16_t JOINTS[3][4] = {{0}};
  static const float WEIGHTS[3][4] = {{1}, {1}, {1}};
  gn_mesh_desc card = triangle(CARD);
  card.vertex_alphas = are_cut_out ? ALPHAS : NULL;
  card.joints = JOINTS;
  card.weights = WEIGHTS;
  gn_caster posed = add(gn, card, 0);
  return posed.id && !gn_caster_pose(gn, posed, IDENTITY, 1) && add(gn, card, 0).id;
}

static bool add_slivers(gn_context *gn, size_t count) {
  uint16_t indices[3 * DEEP_SLIVERS];
  for (size_t i = 0; i < 3 * count; i++) indices[i] = (uint16_t)(i % 3);
  gn_mesh_desc slivers = triangle(SLIVER);
  slivers.indices = indices;
  slivers.index_count = 3 * count;
  slivers.index_type = GN_INDEX_UINT16;
  return add(gn, slivers, 0).id;
}

static void draw_nothing(void *user, const gn_caster_pass *pass) { (void)user, (void)pass; }

static bool add_casters(gn_context *gn, unsigned features) {
  bool is_rich = features & WITH_CUT_OUTS;
  gn_caster_desc callback =
      GN_DESC(gn_caster_desc, .draw = draw_nothing, .bounds = {{-1, -1, -5}, {1, 1, -4}});
  return add(gn, triangle(WALL), 0).id && add_cards(gn, is_rich) &&
         add_slivers(gn, is_rich ? DEEP_SLIVERS : 1) &&
         (!(features & WITH_GLASS) || add(gn, triangle(CARD), 0.5F).id) &&
         (!(features & WITH_CALLBACKS) || gn_caster_create(gn, &callback).id) &&
         (!(features & WITH_SECTIONS) || !gn_cut_casters(gn, (double[]){0, 1, 0, -100}, 1));
}

static light placed(light kind) {
  emitter *e = &kind.emitter;
  if (!e->is_sun) e->position = (vec3){0, 0, -1};
  if (!e->is_sun) e->range = 6;
  if (e->is_sun || e->half_cone < PI) e->direction = (vec3){0, 0, -1};
  return (light){.emitter = *e,
                 kind.size > 0 ? 0.05 : 0,
                 kind.technique,
                 kind.filter,
                 kind.filter_width,
                 TEXELS,
                 true,
                 .plane = {0, 0, 1, 6},
                 kind.volume_method,
                 kind.quality,
                 1,
                 .shadow_distance = INFINITY,
                 .enabled = true,
                 .is_colored = kind.is_colored};
}

static gn_frame_desc small_frame(gn_frame_desc source) {
  source.view_from_world = IDENTITY;
  source.view_from_world_f64 = NULL;
  source.clip_from_view = PROJECTION;
  source.reversed_depth = source.clip_zero_to_one = source.clip_upper_left = false;
  source.width = source.width && source.width < FRAME_SIDE ? source.width : FRAME_SIDE;
  source.height = source.height && source.height < FRAME_SIDE ? source.height : FRAME_SIDE;
  return source;
}

// gn_darken must not draw, since its target is the host's.
static bool darken(gn_context *gn, const rehearsal *r, gn_view view) {
  gn_gl_only_compile(gn, true);
  bool darkened = r->view.output == GN_OUTPUT_LOOKUP || !gn_darken(gn, view, NULL);
  gn_gl_only_compile(gn, r->only_compiles);
  return darkened;
}

// The second frame draws over the first, and the third has the host's textures.
static bool render(gn_context *gn, const rehearsal *r, gn_caster mover, float place) {
  gn_view view = gn_view_create(gn, &r->view);
  gn_frame_desc own = small_frame(GN_DESC(gn_frame_desc, .depth_from_casters = true)),
                hosts = small_frame(r->source);
  float moved[16];
  memcpy(moved, IDENTITY, sizeof moved);
  moved[12] = place;
  bool rendered = view.id && !gn_render(gn, view, &own) && !gn_caster_move(gn, mover, moved) &&
                  !gn_render(gn, view, &own) &&
                  (!hosts.depth_texture || !gn_render(gn, view, &hosts)) && darken(gn, r, view);
  gn_view_destroy(gn, view);
  return rendered;
}

// A lamp behind the camera gets a mask with only the sky in it.
static bool perform(gn_context *gn, const rehearsal *r) {
  gn_caster mover = add_casters(gn, r->features) ? add(gn, triangle(CARD), 0) : (gn_caster){0};
  gn_light_desc behind =
      GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .position = {0, 0, 9}, .range = 1);
  gn_light handle =
      mover.id && gn_light_create(gn, &behind).id ? gn_light_create(gn, &behind) : (gn_light){0};
  if (!handle.id) return false;
  light *light = find_light(gn, handle);
  for (size_t i = 0; i < r->light_count; i++) {
    *light = placed(r->lights[i]);
    light->id = handle.id;
    if (!render(gn, r, mover, i % 2 ? 0.25F : 0.5F)) return false;
  }
  return true;
}

bool gn_rehearse(gn_context *gn, const rehearsal *rehearsal) {
  gn_context *kept = NEW(&gn->host, gn_context, 1);
  struct shared_state *shared = kept ? gn_gl_set_aside(gn) : NULL;
  if (!shared) {
    gn_free(&gn->host, kept);
    return false;
  }
  *kept = *gn;
  memset(&gn->scene, 0, sizeof gn->scene);
  gn->views = (pool){0};
  gn->tracer = (tracer){.kernel = kept->tracer.kernel};
  gn->host.mutes_warnings = true;
  gn_gl_only_compile(gn, rehearsal->only_compiles);
  bool performed = perform(gn, rehearsal);
  gn_gl_only_compile(gn, false);
  gn_release_contents(gn);
  gn_gl_take_back(gn, shared);
  kept->host.last_error = gn->host.last_error;
  *gn = *kept;
  gn_free(&gn->host, kept);
  return performed;
}
