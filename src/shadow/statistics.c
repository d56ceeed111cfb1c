#include "shadow/statistics.h"

#include "shadow/broad/broad.h"

static void add_times(const stopwatch *watch, uint64_t owner, gn_stats *stats) {
  float *times[] = {[TIME_SURVEY] = &stats->survey_ms,
                    [TIME_CASTERS] = &stats->casters_ms,
                    [TIME_MASKS] = &stats->masks_ms,
                    [TIME_RAYS] = &stats->rays_ms};
  FOR_EACH (const lap, lap, watch->latest)
    if (lap->owner == owner) *times[lap->part] += (float)lap->ms;
}

gn_stats gn_light_statistics(const view *view, const view_light *entry) {
  const technique *technique = gn_technique_table(entry->technique);
  gn_stats stats = entry->stats;
  stats.gpu_bytes = gn_broad_bytes(entry->broad) +
                    (technique->count_kept_bytes ? technique->count_kept_bytes(entry->kept) : 0);
  add_times(&view->stopwatch, entry->light_id, &stats);
  return stats;
}

static void add(gn_stats *sum, const gn_stats *part) {
#define ADD(field) sum->field += part->field
  ADD(cascades), ADD(kept_cascades), ADD(late_cascades), ADD(texels), ADD(gpu_bytes);
  ADD(triangles), ADD(draws), ADD(lines), ADD(z_pass_volumes), ADD(z_fail_volumes);
  ADD(silhouettes), ADD(traced_pixels), ADD(abandoned_pixels), ADD(pages), ADD(drawn_pages);
  ADD(survey_ms), ADD(casters_ms), ADD(masks_ms), ADD(rays_ms);
#undef ADD
  sum->pool_share = fminf(sum->pool_share, part->pool_share);
}

gn_stats gn_view_statistics(const view *view) {
  gn_stats sum =
      GN_DESC(gn_stats, .pool_share = 1,
              .gpu_bytes = gn_masks_bytes(&view->masks) + gn_blocks_bytes(&view->blocks) +
                           gn_panes_bytes(&view->panes) + gn_history_bytes(&view->history) +
                           gn_texture_bytes(&view->survey.tiles) + page_pool_bytes(&view->pages));
  add_times(&view->stopwatch, 0, &sum);
  FOR_EACH (const view_light, entry, view->lights) {
    if (!view->is_finished || !entry->is_enabled) continue;
    gn_stats part = gn_light_statistics(view, entry);
    add(&sum, &part);
  }
  return sum;
}
