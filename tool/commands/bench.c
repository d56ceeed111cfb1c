#include "commands/commands.h"
#include "commands/mask_files.h"
#include "commands/report.h"
#include "commands/timing.h"
#include "common/memory.h"
#include "common/progress.h"

static void add_library_figures(cJSON *report, const shadows *shadows) {
  gn_context_info info = GN_DESC(gn_context_info);
  gn_stats stats = GN_DESC(gn_stats);
  gn_context_query(shadows->gn, &info);
  gn_view_query(shadows->gn, shadows->view, (gn_light){0}, &stats);
  report_figure(report, "mesh_memory_mb", megabytes(info.mesh_gpu_bytes));
  report_figure(report, "cascades", stats.cascades);
  report_figure(report, "kept_cascades", stats.kept_cascades);
  report_figure(report, "pages", stats.pages);
  report_figure(report, "drawn_pages", stats.drawn_pages);
  report_figure(report, "texels", (double)stats.texels);
  report_figure(report, "triangles", (double)stats.triangles);
  report_figure(report, "draws", (double)stats.draws);
  report_figure(report, "z_pass_volumes", stats.z_pass_volumes);
  report_figure(report, "z_fail_volumes", stats.z_fail_volumes);
  report_figure(report, "pool_share", stats.pool_share);
  report_figure(report, "lines", (double)stats.lines);
  report_figure(report, "traced_pixels", (double)stats.traced_pixels);
  report_figure(report, "abandoned_pixels", (double)stats.abandoned_pixels);
}

// The CPU's figures are there if it traced any light.
static void add_back_end(cJSON *report, const shadows *shadows, timing timing) {
  gn_context_info info = GN_DESC(gn_context_info);
  gn_context_query(shadows->gn, &info);
  bool has_traced = timing.cpu_trace_ms > 0;
  report_figure(report, "render_ms", timing.render_ms);
  cJSON_AddStringToObject(report, "backend",
                          backend_name(has_traced ? GN_BACKEND_CPU : GN_BACKEND_GL));
  if (!has_traced) return;
  report_figure(report, "cpu_trace_ms", timing.cpu_trace_ms);
  cJSON_AddStringToObject(report, "instruction_set", info.instruction_set);
  report_figure(report, "threads", info.threads);
}

static void add_passes(cJSON *report, const shadows *shadows) {
  cJSON *passes = cJSON_AddArrayToObject(report, "passes");
  gn_pass pass = GN_DESC(gn_pass);
  for (uint32_t i = 0; !gn_view_pass(shadows->gn, shadows->view, i, &pass) && pass.name; i++) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "name", pass.name);
    report_figure(row, "width", pass.width);
    report_figure(row, "height", pass.height);
    report_figure(row, "draws", pass.draws);
    cJSON_AddItemToArray(passes, row);
  }
}

static cJSON *describe(const stage *stage, timing timing) {
  const renderer *renderer = &stage->renderer;
  bool uses_library = stage->shot.source == FROM_LIBRARY;
  cJSON *report = cJSON_CreateObject();
  cJSON_AddStringToObject(report, "renderer", (const char *)glGetString(GL_RENDERER));
  cJSON_AddStringToObject(report, "technique",
                          uses_library ? technique_name(renderer->masks->technique) : "reference");
  report_figure(report, "frame_ms", timing.frame_ms);
  report_figure(report, "base_ms", timing.base_ms);
  report_figure(report, "shadow_ms", timing.frame_ms - timing.base_ms);
  if (uses_library) add_back_end(report, &renderer->shadows, timing);
  report_figure(report, "memory_mb", megabytes(renderer_shadow_bytes(renderer)));
  if (uses_library) add_library_figures(report, &renderer->shadows);
  if (uses_library && stage->settings.lists_passes) add_passes(report, &renderer->shadows);
  return report;
}

static bool run(const settings *s) {
  stage stage = {0};
  timing timing;
  progress_begin("runs", 1);
  bool done = (!s->mask || image_check_output(s->mask)) && stage_open(s, false, &stage) &&
              time_frames(&stage, s->motion, s->frames, &timing) &&
              (!s->mask || write_masks(&stage, s->mask));
  progress_end();
  if (done) report_print(describe(&stage, timing), s->json);
  stage_close(&stage);
  return done;
}

const command BENCH_COMMAND = {
    "bench",
    "SCENE [flags]",
    "Time real-time frames with and without shadows",
    "  gnomon bench town\n"
    "  gnomon bench model.glb --size 1920x1080 --motion camera --frames 100 --json\n",
    BENCH,
    run,
};
