// gn_prepare: lists the kinds of light and of scene that may come, and rehearses each.
#include "api/gl_side.h"
#include "api/rehearsal.h"

typedef ARRAY(light) light_list;

static bool are_alike(const light *a, const light *b) {
  return a->emitter.is_sun == b->emitter.is_sun &&
         emitter_needs_cube(&a->emitter) == emitter_needs_cube(&b->emitter) &&
         (a->size > 0) == (b->size > 0) && a->technique == b->technique && a->filter == b->filter &&
         a->quality == b->quality && a->volume_method == b->volume_method &&
         a->is_colored == b->is_colored;
}

static bool add_once(host *host, light_list *kinds, light kind, gn_technique technique,
                     gn_volume_method method) {
  kind.technique = technique;
  kind.volume_method = method;
  FOR_EACH (const light, known, *kinds)
    if (are_alike(known, &kind)) return true;
  return APPEND(host, *kinds, kind);
}

// With every technique and method that may come to be chosen for it.
static bool add_kind(gn_context *gn, light_list *kinds, light kind) {
  host *host = &gn->host;
  if (kind.technique == GN_TECHNIQUE_VOLUME)
    return add_once(host, kinds, kind, kind.technique, GN_VOLUME_Z_PASS) &&
           add_once(host, kinds, kind, kind.technique, GN_VOLUME_Z_FAIL);
  bool may_change = kind.technique == GN_TECHNIQUE_AUTO && !gn->policy.traces_on_cpu;
  bool may_have_pages = may_change && gn->policy.suits_pages && light_has_hard_edges(&kind);
  return add_once(host, kinds, kind, kind.technique, GN_VOLUME_AUTO) &&
         (!may_change || add_once(host, kinds, kind, GN_TECHNIQUE_MAP, GN_VOLUME_AUTO)) &&
         (!may_have_pages || add_once(host, kinds, kind, GN_TECHNIQUE_VIRTUAL, GN_VOLUME_AUTO));
}

static bool add_described(gn_context *gn, light_list *kinds, const gn_light_desc *desc) {
  light kind;
  return gn_read_light(gn, desc, &kind) && add_kind(gn, kinds, kind);
}

static bool add_usual_kinds(gn_context *gn, light_list *kinds) {
  for (int i = 0; i < 2 * (GN_LIGHT_POINT + 1); i++)
    if (!add_described(
            gn, kinds,
            &GN_DESC(gn_light_desc, .type = (gn_light_type)(i / 2), .direction = {0, -1, 0},
                     .cone_degrees = 60, .radius = i % 2, .angle_degrees = i % 2)))
      return false;
  return true;
}

// The host's descriptions may be of another release's size.
static bool list_kinds(gn_context *gn, const gn_prepare_desc *d, light_list *kinds) {
  FOR_EACH_LIVE (const light, light, gn->scene.lights)
    if (!add_kind(gn, kinds, *light)) return false;
  if (!d->light_count) return add_usual_kinds(gn, kinds);
  if (!d->lights)
    return FAIL(&gn->host, GN_ERROR_NULL_ARGUMENT, "light_count is set, but lights is NULL");
  for (size_t i = 0; i < d->light_count; i++)
    if (!add_described(gn, kinds,
                       (const void *)((const char *)d->lights + i * d->lights->struct_size)))
      return false;
  return true;
}

static unsigned features_of(const scene *scene, const gn_prepare_desc *d) {
  return WITH_CUT_OUTS | (d->glass || casters_have_glass(&scene->caster_set) ? WITH_GLASS : 0U) |
         (d->callbacks || scene->host_drawn_casters ? WITH_CALLBACKS : 0U) |
         (d->sections || scene->sections.count ? WITH_SECTIONS : 0U);
}

// A scene may have any subset of the features.
static bool rehearse_each(gn_context *gn, rehearsal r, unsigned features) {
  for (r.features = 0; r.features <= features; r.features++)
    if (!(r.features & ~features) && !gn_rehearse(gn, &r)) return false;
  return true;
}

// The first round starts all the shaders at once, and so cannot wait for what they draw. The second
// draws, since drivers leave some of their compiling until then.
static bool prepare(gn_context *gn, rehearsal r, unsigned features) {
  r.view.times_passes = false;
  r.view.page_pool_texels = 1024 * 1024;
  rehearsal first = r;
  first.only_compiles = true;
  first.view.wait_for_gpu = false;
  return rehearse_each(gn, first, features) && rehearse_each(gn, r, features) &&
         gn_gl_finish_compiling(gn);
}

gn_result gn_prepare(gn_context *gn, gn_view view, const gn_prepare_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  const api_view *found = find_view(gn, view);
  gn_prepare_desc d = GN_DESC(gn_prepare_desc);
  gn_frame_desc source = GN_DESC(gn_frame_desc, .depth_from_casters = true);
  if (!found || (desc && !READ_STRUCT(&gn->host, gn_prepare_desc, desc, &d)) ||
      (d.frame && !READ_STRUCT(&gn->host, gn_frame_desc, d.frame, &source)))
    return gn->host.last_error;
  if (!gn->gl) return GN_OK;
  gn_weigh_scene(&gn->policy, &gn->scene, &(frame){.source.is_casters = source.depth_from_casters});
  source.struct_size = sizeof source;
  gn_view_desc like = found->desc;
  like.struct_size = sizeof like;
  if (like.maps_per_frame == UINT32_MAX) like.maps_per_frame = 0;
  light_list kinds = {0};
  bool prepared =
      list_kinds(gn, &d, &kinds) &&
      prepare(gn, (rehearsal){like, source, kinds.items, kinds.count}, features_of(&gn->scene, &d));
  gn_free(&gn->host, kinds.items);
  return outcome(gn, prepared);
}
