// A light gets texels in proportion to the pixels that it lights, up to its budget, and fewer if
// the view's pool is full.
#include "base/diagnostics.h"
#include "plan/plan.h"

// Enough for half a pixel each way, with cascades that are a sixth full.
static const double TEXELS_PER_PIXEL = 24;

// With fewer, the guards round a light's cascades would take most of them.
static const double LEAST_TEXELS = 1024 * 1024;

// A light's share changes in small steps, and stays while it is over this much of the ideal, since
// a change means drawing its maps again.
static const double STEPS_PER_OCTAVE = 3, HYSTERESIS = 0.55;

// Fallback cascades serve few pixels, for a frame or two, or penumbras that are wide.
static const double FALLBACK_SHARE = 0.25;

// Beside masks, lamps' broad maps serve little, and so are shared out as if they covered this
// many times their pixels.
static const double BROAD_COARSENESS = 2;

// Exact shadows fall back on rays, and a view that waits foresees every surface. A soft light's
// stable cascades are also the layers of its penumbras.
void gn_choose_maps(const gn_view_desc *view, light_plan *plan) {
  light_plan *p = plan;
  bool is_soft = light_is_soft(&p->light), is_mapped = plan_uses(p, GN_TECHNIQUE_MAP);
  p->is_fitted =
      (plan_uses(p, GN_TECHNIQUE_EXACT) && !is_soft) || (is_mapped && !view->broad_masks);
  p->has_broad_maps =
      !rect_is_empty(p->area) && ((view_has_lookup(view) && !p->is_overlay) ||
                                  (view->broad_masks && p->technique == GN_TECHNIQUE_MAP));
  p->has_stable_maps = p->has_broad_maps || (is_mapped && !view->wait_for_gpu) ||
                       (is_soft && (is_mapped || plan_uses(p, GN_TECHNIQUE_VIRTUAL)));
}

static bool has_range(const light_plan *p) { return isfinite(p->light.emitter.range); }

static double share_within_reach(const light_plan *p, const camera *camera,
                                 const receiver_list *receivers) {
  light_space space = gn_light_space(&p->light.emitter, camera->eye, 1);
  double reached = 0, all = 0;
  FOR_EACH (const receiver, r, *receivers) {
    all += r->area;
    if (receiver_is_reached(r, &space)) reached += r->area;
  }
  return reached / greater(all, rect_area(camera_rect(camera)));
}

// As in the view's largest frame, so that dynamic resolution moves no map.
static double pixels_in_area(const light_plan *p, const frame *frame) {
  return rect_area(p->area) / rect_area(camera_rect(&frame->camera)) * rect_area(frame->room);
}

static double count_seen_pixels(const light_plan *p, const frame *frame,
                                const receiver_list *receivers) {
  if (!receivers || !p->is_fitted || !has_range(p)) return pixels_in_area(p, frame);
  return share_within_reach(p, &frame->camera, receivers) * rect_area(frame->room);
}

typedef struct sharing {
  const frame *frame;
  struct texel_shares per_pixel;  // For lights that have a range.
} sharing;

// Where many lamps light a pixel, each one's edges show that much less. So together they get what
// one would that lit the whole frame.
static sharing weigh_lamps(const gn_view_desc *view, const frame *frame, const view_plan *plan) {
  double seen = 0, covered = 0, pixels = rect_area(frame->room);
  FOR_EACH (const light_plan, p, plan->lights) {
    if (!has_range(p) || p->light.has_own_budget || p->is_overlay) continue;
    seen += p->is_fitted || p->has_stable_maps ? p->seen_pixels : 0;
    covered += p->has_broad_maps ? pixels_in_area(p, frame) : 0;
  }
  double coarseness = view->broad_masks ? 1 : BROAD_COARSENESS;
  return (sharing){frame,
                   {TEXELS_PER_PIXEL * pixels / greater(seen, pixels),
                    TEXELS_PER_PIXEL * pixels / greater(coarseness * covered, pixels)}};
}

// A wide penumbra shows casters that are far thinner than a pixel, so its maps cannot follow the
// frame.
static double texels_for(const light_plan *p, double pixels, double per_pixel) {
  double budget = p->light.texel_budget;
  if (p->light.has_own_budget) per_pixel = TEXELS_PER_PIXEL;
  if (has_range(p)) return clamp(per_pixel * pixels, 1, budget);
  if (p->light.has_own_budget || light_is_soft(&p->light)) return budget;
  return clamp(TEXELS_PER_PIXEL * pixels, LEAST_TEXELS, budget);
}

static struct texel_shares texels_wanted(const sharing *s, const light_plan *p) {
  bool has_mask_maps = p->is_fitted || (p->has_stable_maps && !p->has_broad_maps);
  return (struct texel_shares){
      has_mask_maps ? texels_for(p, p->seen_pixels, s->per_pixel.mask) : 0,
      p->has_broad_maps ? texels_for(p, pixels_in_area(p, s->frame), s->per_pixel.broad) : 0};
}

static double find_share(host *host, const gn_view_desc *view, const sharing *s, view_plan *plan) {
  double total = 0, pool = view->pool_texels;
  FOR_EACH (const light_plan, p, plan->lights) {
    struct texel_shares wanted = texels_wanted(s, p);
    total += wanted.mask + wanted.broad;
  }
  if (total > pool && !plan->has_warned_of_pool)
    gn_report(host, GN_WARNING_POOL_FULL,
              "The lights want %.0f texels, and the view's pool has %.0f", total, pool);
  plan->has_warned_of_pool |= total > pool;
  return pool / greater(total, pool);
}

// A view that waits must not depend on what came before.
static double settled(const gn_view_desc *view, double budget, double old, double ideal) {
  bool is_near = old <= ideal && old > HYSTERESIS * ideal && ideal < budget;
  if (is_near && !view->wait_for_gpu) return old;
  return budget * exp2(floor(STEPS_PER_OCTAVE * log2(ideal / budget)) / STEPS_PER_OCTAVE);
}

static void take_share(const gn_view_desc *view, light_plan *p, struct texel_shares wanted,
                       double share) {
  double budget = p->light.texel_budget;
  if (wanted.mask > 0) p->texels.mask = settled(view, budget, p->texels.mask, share * wanted.mask);
  if (wanted.broad > 0)
    p->texels.broad = settled(view, budget, p->texels.broad, share * wanted.broad);
  double fallback = p->has_stable_maps && !p->has_broad_maps ? FALLBACK_SHARE * p->texels.mask : 0;
  p->fitted_texels = p->texels.mask - fallback;
  p->stable_texels = p->has_broad_maps ? p->texels.broad : fallback;
  p->pool_share = wanted.mask + wanted.broad > 0 ? (float)share : 1;
}

// Pages take no memory until pixels need them, so the lights share all of that pool.
static void share_pages(view_plan *plan) {
  double total = 0;
  FOR_EACH (light_plan, p, plan->lights) {
    if (plan_uses(p, GN_TECHNIQUE_VIRTUAL))
      p->page_share = texels_for(p, p->seen_pixels, TEXELS_PER_PIXEL);
    total += p->page_share;
  }
  FOR_EACH (light_plan, p, plan->lights) p->page_share /= greater(total, 1);
}

void gn_share_texels(host *host, const gn_view_desc *view, const frame *frame,
                     const receiver_list *receivers, view_plan *plan) {
  FOR_EACH (light_plan, p, plan->lights) p->seen_pixels = count_seen_pixels(p, frame, receivers);
  sharing s = weigh_lamps(view, frame, plan);
  double share = find_share(host, view, &s, plan);
  FOR_EACH (light_plan, p, plan->lights) take_share(view, p, texels_wanted(&s, p), share);
  share_pages(plan);
}
