#include "gpu/commands.h"

#include <string.h>

// The most that any driver asks of a uniform or storage buffer's offset.
enum { ALIGNMENT = 256 };

void *gn_stream_allocate(gpu *gpu, size_t bytes, stream_span *out) {
  gpu_commands *c = gpu->commands;
  size_t offset = (c->stream.count + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  *out = (stream_span){0};
  if (c->has_failed || !gpu_require(gpu, RESERVE(gpu->host, c->stream, offset + bytes + 1)))
    return NULL;
  memset(c->stream.items + c->stream.count, 0, offset - c->stream.count);
  c->stream.count = offset + bytes;
  *out = (stream_span){offset, bytes};
  return c->stream.items + offset;
}

stream_span gn_stream_copy(gpu *gpu, const void *data, size_t bytes) {
  stream_span span;
  void *room = gn_stream_allocate(gpu, bytes, &span);
  if (room && bytes) memcpy(room, data, bytes);
  return span;
}

void *gn_record_upload(gpu *gpu, const texture *texture, size_t first, size_t count) {
  upload upload = {texture, first, count};
  void *room = gn_stream_allocate(gpu, count * sizeof(uint32_t[4]), &upload.texels);
  return room && gpu_require(gpu, APPEND(gpu->host, gpu->commands->uploads, upload)) ? room : NULL;
}

void gn_record_pass(gpu *gpu, pass pass) {
  gpu_commands *c = gpu->commands;
  const texture *target = pass.color ? pass.color : pass.depth;
  if (target && rect_is_empty(pass.area)) pass.area = target->area;
  pass.lap = c->lap;
  if (!c->has_failed) gpu_require(gpu, APPEND(gpu->host, c->passes, pass));
}

void gn_discard_depth(gpu *gpu) {
  gpu_commands *c = gpu->commands;
  if (!c->has_failed) c->passes.items[c->passes.count - 1].discards_depth = true;
}

rect gn_pass_area(const gpu *gpu) {
  const gpu_commands *c = gpu->commands;
  return c->has_failed ? (rect){0, 0, 1, 1} : c->passes.items[c->passes.count - 1].area;
}

void gn_record_draw(gpu *gpu, const draw *draw) {
  gpu_commands *c = gpu->commands;
  if (c->has_failed || !gpu_require(gpu, APPEND(gpu->host, c->draws, *draw))) return;
  struct draw *added = &c->draws.items[c->draws.count - 1];
  if (rect_is_empty(added->viewport)) added->viewport = gn_pass_area(gpu);
  if (rect_is_empty(added->scissor)) added->scissor = added->viewport;
  added->lap = c->lap;
  c->passes.items[c->passes.count - 1].draw_count++;
}

void gn_record_cover(gpu *gpu, draw draw) {
  draw.vertex_count = 3;
  gn_record_draw(gpu, &draw);
}

void gn_record_rectangles(gpu *gpu, draw draw, const rect *rectangles, size_t count) {
  float(*corners)[4] = gn_stream_allocate(gpu, count * sizeof *corners, &draw.attributes);
  if (!corners || !count) return;
  rect area = gn_pass_area(gpu);
  double x = 2.0 / rect_width(area), y = 2.0 / rect_height(area);
  for (const rect *r = rectangles; r < rectangles + count; r++)
    vec4_store((vec4){r->x0 * x - 1, r->y0 * y - 1, r->x1 * x - 1, r->y1 * y - 1}, *corners++);
  draw.attribute_count = 1;
  draw.vertex_count = 6;
  draw.instance_count = (uint32_t)count;
  gn_record_draw(gpu, &draw);
}

static bool take_notes(host *host, const gpu_commands *c) {
  FOR_EACH (const pass, p, c->passes) {
    pass_note note = {p->name, rect_width(p->area), rect_height(p->area), p->draw_count};
    if (c->notes && pass_has_work(p) && !APPEND(host, *c->notes, note)) return false;
  }
  return true;
}

// Every uniform block is bound with the largest size, so the stream ends with that much to spare.
bool gn_submit(gpu *gpu) {
  gpu_commands *c = gpu->commands;
  if (!c->has_failed && !c->passes.count && !c->uploads.count) return true;
  void *spare = gn_stream_allocate(gpu, MAX_BLOCK_BYTES, &(stream_span){0});
  if (spare) memset(spare, 0, MAX_BLOCK_BYTES);
  bool executed = spare && take_notes(gpu->host, c) && gn_execute(gpu, c);
  gn_commands_clear(c);
  return executed;
}

void gn_commands_clear(gpu_commands *commands) {
  commands->stream.count = commands->uploads.count = 0;
  commands->passes.count = commands->draws.count = 0;
  commands->has_failed = false;
}

void gn_commands_destroy(host *host, gpu_commands *commands) {
  gn_free(host, commands->stream.items);
  gn_free(host, commands->uploads.items);
  gn_free(host, commands->passes.items);
  gn_free(host, commands->draws.items);
}
