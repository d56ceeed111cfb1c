#include "check/findings.h"

#include <gnomon/gnomon.h>
#include <stdio.h>

int findings_count_faults(const findings *findings) {
  int faults = 0;
  FOR_EACH (const accuracy_row, row, findings->accuracy) faults += row_is_faulty(row);
  return faults;
}

static const char *verdict_on(const accuracy_row *row) {
  if (row->has_failed) return "failed";
  return row_is_faulty(row) ? "wrong" : "right";
}

void findings_print(const findings *f) {
  printf("gnomon %d.%d.%d on %s, OpenGL %s\n\n", GN_VERSION_MAJOR, GN_VERSION_MINOR,
         GN_VERSION_PATCH, f->renderer.text, f->version.text);
  printf("Blots against the CPU back end, in percent of the pixels\n");
  printf("%-6s %-10s %7s %7s %7s  %-7s %s\n", "level", "technique", "still", "moving", "limit",
         "verdict", "worst scene");
  FOR_EACH (const accuracy_row, r, f->accuracy)
    printf("%-6s %-10s %7.3f %7.3f %7.3f  %-7s %s\n", r->level, r->technique, r->still, r->moving,
           r->limit, verdict_on(r), r->scene);
  printf("\nOne moving sun at %dx%d, beside four plain cascades\n", f->width, f->height);
  printf("%-9s %-10s %9s %9s %9s %7s\n", "scene", "technique", "GPU ms", "CPU ms", "x plain",
         "blots");
  FOR_EACH (const time_row, r, f->times)
    printf("%-9s %-10s %9.2f %9.2f %9.2f %7.3f\n", r->scene, r->technique, r->gpu_ms, r->cpu_ms,
           r->against_baseline, r->blots);
  printf("\nFaults: %d\n", findings_count_faults(f));
}

// The check is also built alone, where there is no JSON library to link.
static void print_text(const char *key, const char *text) {
  printf("\"%s\":\"", key);
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    printf(*c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
  printf("\",");
}

void findings_print_json(const findings *f) {
  printf("{");
  print_text("renderer", f->renderer.text);
  print_text("version", f->version.text);
  printf("\"faults\":%d,\"width\":%d,\"height\":%d,\"accuracy\":[", findings_count_faults(f),
         f->width, f->height);
  FOR_EACH (const accuracy_row, r, f->accuracy)
    printf(
        "%s{\"level\":\"%s\",\"technique\":\"%s\",\"still\":%.3f,\"moving\":%.3f,\"limit\":%.3f,"
        "\"verdict\":\"%s\",\"scene\":\"%s\"}",
        r == f->accuracy ? "" : ",", r->level, r->technique, r->still, r->moving, r->limit,
        verdict_on(r), r->scene);
  printf("],\"times\":[");
  FOR_EACH (const time_row, r, f->times)
    printf(
        "%s{\"scene\":\"%s\",\"technique\":\"%s\",\"gpu_ms\":%.3f,\"cpu_ms\":%.3f,"
        "\"against_baseline\":%.3f,\"blots\":%.3f}",
        r == f->times ? "" : ",", r->scene, r->technique, r->gpu_ms, r->cpu_ms, r->against_baseline,
        r->blots);
  printf("]}\n");
}
