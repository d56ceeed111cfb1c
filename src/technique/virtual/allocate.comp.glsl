// Turns marks into pages: chooses the finest bias that fits the light's quota, finds the pages that
// are already drawn, and gives the rest those that were least recently used. One workgroup does it
// all.
#include "technique/virtual/lists.glsl"

layout(local_size_x = 128) in;

const int THREADS = 128, AGES = 256;
const uint IS_DRAWN = 1u;  // In a mark, in a bit that stands for no bias.

// A finer bias is taken up only once it leaves this share of the quota free, so as not to flicker.
const float SPARE = 0.15;

shared uint wanted_under[GN_LAST_BIAS + 1], of_age[AGES];
shared uint missing, taken, taken_of_youngest, given;
shared int lod_bias, youngest;

#define FOR_SHARE(i, count) for (int i = int(gl_LocalInvocationIndex); i < int(count); i += THREADS)
#define SYNC()     \
  memoryBarrier(); \
  barrier()

uint listed() { return min(counts.requests, MAX_REQUESTS); }

// A coarser level's guard is wider. Pixels have allowed for the next level's, and no more.
void mark_coarser_levels(uint entry, uint bits) {
  int number = slice_of(entry) / levels(), own = slice_of(entry) % levels();
  gn_Face face = gn_read_face(0, number);
  vec4 corners = corners_of(entry);
  for (int step = 1; step <= GN_LAST_BIAS / GN_STEPS_PER_LEVEL; step++) {
    int level = min(own + step, levels() - 1);
    bits <<= GN_STEPS_PER_LEVEL;
    mark_pages(number * levels() + level,
               pages_under(face, level, corners, step == 1 ? -1.0 : GN_GUARD_TEXELS),
               bits & ~bit_of(GN_LAST_BIAS));
  }
}

void mark_coarsest_level(int number) {
  gn_Face face = gn_read_face(0, number);
  int level = levels() - 1;
  if (face.casters.x <= face.casters.z)
    mark_pages(number * levels() + level, pages_under(face, level, face.casters, 1.0),
               bit_of(GN_LAST_BIAS));
}

// If the list is too short for the marks, only the last bias can be served.
void forget_marks() {
  FOR_SHARE(i, pass.face_count * levels() * GN_LEVEL_PAGES * GN_LEVEL_PAGES) marks[i] = 0u;
  if (gl_LocalInvocationIndex == 0u) counts.requests = 0u;
}

void choose_bias(bool is_known) {
  int old = pass.keeps_bias ? int(imageLoad(report, ivec2(0)).x) : 0;
  int chosen = !is_known ? GN_LAST_BIAS : pass.is_second_round ? counts.least_bias : 0;
  while (chosen < GN_LAST_BIAS &&
         float(wanted_under[chosen]) > float(pass.quota) * (chosen < old ? 1.0 - SPARE : 1.0))
    chosen++;
  lod_bias = chosen;
}

void use_page(int number, uint entry) {
  pages[number].lru_stamp = pass.lru_stamp;
  uint key = gn_page_key(0, entry), found = 1u;
  ivec2 at = ivec2(0);
  for (int probe = 0; probe < GN_MOST_PROBES && found != 0u && found != key; probe++) {
    at = gn_index_place(key, probe, imageSize(page_index).y);
    found = imageAtomicCompSwap(page_index, at, 0u, key);
  }
  uint place = uint(number % pass.pool_side | number / pass.pool_side << 8);
  if (found == 0u || found == key)
    imageStore(page_index, at + ivec2(1, 0),
               uvec4(place | uint(pages[number].drawn_in_frame == pass.frame) << 16));
}

bool was_changed(uint entry) {
  vec4 corners = corners_of(entry);
  int first = slice_of(entry) / levels() * pass.change_count;
  bool changed = false;
  for (int i = first; i < first + pass.change_count && !changed; i++)
    changed = all(
        lessThanEqual(vec4(plan.changes[i].xy, corners.xy), vec4(corners.zw, plan.changes[i].zw)));
  return changed;
}

// A page that has left its window cannot be checked for changes, and so is freed too.
void keep_page(int number) {
  Page page = pages[number];
  if (page.owner != pass.owner) return;
  int face = int(page.face_and_exponent & 7u),
      level = (int(page.face_and_exponent) >> 3) - plan.finest[face];
  int slice = face * levels() + clamp(level, 0, levels() - 1);
  uvec2 place = page.place - plan.slices[slice].first_place;
  uint entry = gn_entry_of(slice, ivec2(place) & (GN_LEVEL_PAGES - 1));
  if (uint(level) >= uint(levels()) || max(place.x, place.y) >= uint(GN_LEVEL_PAGES) ||
      page.front != plan.slices[slice].front || was_changed(entry)) {
    pages[number].owner = 0u;
  } else if ((marks[entry] & bit_of(lod_bias)) != 0u) {
    marks[entry] |= IS_DRAWN;
    use_page(number, entry);
  }
}

// 0 for a page in use, and greatest for a free one. Great ages are told apart only roughly.
int age_of(int number) {
  uint turns = pass.lru_stamp - pages[number].lru_stamp;
  int age = turns < 128u ? int(turns) : min(int(8.0 * log2(float(turns))) + 72, AGES - 2);
  return pages[number].owner == 0u ? AGES - 1 : age;
}

bool is_missing(uint entry) { return (marks[entry] & (bit_of(lod_bias) | IS_DRAWN)) == bit_of(lod_bias); }

// Leaves in of_age[youngest] how many of that age must go.
void choose_youngest() {
  uint left = missing;
  int age = AGES - 1;
  while (age > 1 && of_age[age] < left) left -= of_age[age--];
  of_age[age] = left;
  youngest = age;
}

void evict_if_old(int number) {
  int age = age_of(number);
  if (age > youngest || (age == youngest && atomicAdd(taken_of_youngest, 1u) < of_age[age]))
    dirty[atomicAdd(taken, 1u)].x = uint(number);
}

// The page's two texels at the start of the list.
void list_page(int list_index, int number, uint entry) {
  int face_number = slice_of(entry) / levels(), level = slice_of(entry) % levels();
  gn_Face face = gn_read_face(0, face_number);
  vec3 anchor = gn_read_level(face, level);
  float per_half = 2.0 / float(GN_PAGE_TEXELS);
  vec2 offset = (anchor.xy - (vec2(page_of(entry)) + 0.5) * float(GN_PAGE_TEXELS)) * per_half;
  imageStore(list, array_place(2 * list_index), uvec4(number, face_number, 0u, 0u));
  imageStore(list, array_place(2 * list_index + 1),
             floatBitsToUint(vec4(gn_texels_per_unit(face, level) * per_half, offset, anchor.z)));
}

void give_page(uint entry) {
  int list_index = int(atomicAdd(given, 1u)), number = int(dirty[list_index].x), slice = slice_of(entry);
  int face = slice / levels(), exponent = plan.finest[face] + slice % levels();
  dirty[list_index].y = entry;
  list_page(list_index, number, entry);
  pages[number] =
      Page(plan.slices[slice].first_place + uvec2(page_of(entry)), plan.slices[slice].front,
           pass.owner, uint(exponent << 3 | face), pass.lru_stamp, pass.frame);
  use_page(number, entry);
}

void finish() {
  imageStore(report, ivec2(0), uvec4(lod_bias, wanted_under[lod_bias], missing, wanted_under[0]));
  imageStore(page_index, ivec2(gn_read(GN_AT_PAGES).z, 0), uvec4(lod_bias));
  counts.empty_draw = uvec4(6u * missing, 1u, 0u, 0u);
  counts.cull_dispatch = uvec4(pass.cull_groups, missing, 1u, 0u);
  counts.requests = counts.groups = 0u;
}

void main() {
  bool is_first = gl_LocalInvocationIndex == 0u;
  int pool_size = pass.pool_side * pass.pool_side;
  uint by_pixels = counts.requests;
  FOR_SHARE(i, AGES) of_age[i] = wanted_under[min(i, GN_LAST_BIAS)] = 0u;
  if (is_first) missing = taken = taken_of_youngest = given = 0u;

  // The pixels' own bits are put aside first, since coarser marks fall among them.
  bool is_known = by_pixels <= MAX_REQUESTS / 2u;
  FOR_SHARE(i, is_known ? by_pixels : 0u) requests[int(MAX_REQUESTS) + i] = marks[requests[i]];
  SYNC();
  FOR_SHARE(i, is_known ? by_pixels : 0u)
    mark_coarser_levels(requests[i], requests[int(MAX_REQUESTS) + i]);
  SYNC();
  is_known = is_known && counts.requests + 24u <= MAX_REQUESTS;
  SYNC();
  if (!is_known) forget_marks();
  SYNC();
  FOR_SHARE(i, pass.face_count) mark_coarsest_level(i);
  SYNC();
  FOR_SHARE(i, listed()) {
    uint bits = marks[requests[i]] &= ~7u;
    for (; bits != 0u; bits &= bits - 1u) atomicAdd(wanted_under[findLSB(bits) - 3], 1u);
  }
  SYNC();
  if (is_first) choose_bias(is_known);
  SYNC();
  FOR_SHARE(i, pool_size) keep_page(i);
  SYNC();
  FOR_SHARE(i, pool_size) atomicAdd(of_age[age_of(i)], 1u);
  FOR_SHARE(i, listed()) if (is_missing(requests[i])) atomicAdd(missing, 1u);
  SYNC();
  if (is_first) choose_youngest();
  SYNC();
  FOR_SHARE(i, pool_size) evict_if_old(i);
  SYNC();
  FOR_SHARE(i, listed()) {
    if (is_missing(requests[i])) give_page(requests[i]);
    marks[requests[i]] = 0u;
  }
  SYNC();
  if (is_first) finish();
}
