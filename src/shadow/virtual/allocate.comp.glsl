// Turns marks into pages: chooses the finest bias that fits the light's quota, finds the pages that
// are already drawn, and gives the rest those that were least recently used. One workgroup does it all.
#include "shadow/virtual/lists.glsl"

layout(local_size_x = 128) in;

// For each entry in use: its page's place in the pool, and whether it was drawn in this frame. The
// rest are zero.
layout(rgba8, binding = 1) writeonly uniform image2D table;
layout(rg32ui, binding = 2) writeonly uniform uimage2D cluster_list;

// As lookup.part.glsl reads it.
layout(r32ui, binding = 3) coherent uniform uimage2D page_index;

const int THREADS = 128, AGES = 256;
const uint NORMAL_FLOAT = 1u << 30;  // Keeps bits whole when they are read as a float.
const uint IS_DRAWN = 1u;  // In a mark, in a bit that stands for no bias.

// A finer bias is taken up only once it leaves this share of the quota free, so as not to flicker.
const float SPARE = 0.15;

shared uint pages_under[LAST_BIAS + 1], of_age[AGES];
shared uint missing, taken, taken_of_youngest, given;
shared int bias, youngest;

#define FOR_SHARE(i, count) for (int i = int(gl_LocalInvocationIndex); i < int(count); i += THREADS)
#define SYNC() memoryBarrier(); barrier()

uint listed() { return min(counts.requests, uint(requests.length())); }

// A coarser level's guard is wider. Pixels have allowed for the next level's, and no more.
void mark_coarser_levels(uint entry, uint bits) {
  int face = slice_of(entry) / pass.levels, own = slice_of(entry) % pass.levels;
  vec4 corners = corners_of(entry);
  float per_finest = ldexp(1.0, -plan.finest[face]);
  for (int level = own + 1; level <= own + 7; level++) {
    bits <<= STEPS_PER_LEVEL;
    mark_area(face, min(level, pass.levels - 1), per_finest, corners,
              level == own + 1 ? -1.0 : GUARD_TEXELS, bits & ~bit_of(LAST_BIAS));
  }
}

void mark_coarsest_level(int number) {
  Face face = read_face(number);
  if (face.casters.x <= face.casters.z)
    mark_area(number, pass.levels - 1, face.sizes.x, face.casters, 1.0, bit_of(LAST_BIAS));
}

// If the list is too short for the marks, only the last bias can be served.
void forget_marks() {
  FOR_SHARE(i, pass.face_count * pass.levels * LEVEL_PAGES * LEVEL_PAGES) marks[i] = 0u;
  if (gl_LocalInvocationIndex == 0u) counts.requests = 0u;
}

void choose_bias(bool is_known) {
  int old = pass.keeps_bias ? int(imageLoad(report, ivec2(0)).x) : 0;
  int chosen = is_known ? 0 : LAST_BIAS;
  while (chosen < LAST_BIAS &&
         float(pages_under[chosen]) > float(pass.quota) * (chosen < old ? 1.0 - SPARE : 1.0))
    chosen++;
  bias = chosen;
}

void enter_in_index(int number, uint entry) {
  int size = imageSize(page_index).y;
  uint key = entry | pass.lookup_slot << 21 | NORMAL_FLOAT;
  int row = int((key * 2654435761u) >> 8) & (size - 1);
  bool is_entered = pass.lookup_slot == 0u;
  for (int tries = 0; tries < 16 && !is_entered; tries++) {
    uint found = imageAtomicCompSwap(page_index, ivec2(0, row), 0u, key);
    is_entered = found == 0u || found == key;
    if (is_entered)
      imageStore(page_index, ivec2(1, row), uvec4(number % pass.pool_side | number / pass.pool_side << 8) | NORMAL_FLOAT);
    row = (row + 1) & (size - 1);
  }
}

void use_page(int number, uint entry) {
  pages[number].used_in_turn = pass.turn;
  vec2 place = vec2(number % pass.pool_side, number / pass.pool_side) / 255.0;
  imageStore(table, ivec2(page_of(entry).x, entry / uint(LEVEL_PAGES)),
             vec4(place, pages[number].drawn_in_frame == pass.frame, 1.0));
  enter_in_index(number, entry);
}

bool was_changed(uint entry) {
  vec4 corners = corners_of(entry);
  int first = slice_of(entry) / pass.levels * pass.change_count;
  bool changed = false;
  for (int i = first; i < first + pass.change_count && !changed; i++)
    changed = all(lessThanEqual(vec4(plan.changes[i].xy, corners.xy), vec4(corners.zw, plan.changes[i].zw)));
  return changed;
}

// A page that has left its window cannot be checked for changes, and so is freed too.
void recall_page(int number) {
  Page page = pages[number];
  if (page.owner != pass.owner) return;
  int face = int(page.face_and_exponent & 7u), level = (int(page.face_and_exponent) >> 3) - plan.finest[face];
  int slice = face * pass.levels + clamp(level, 0, pass.levels - 1);
  uvec2 place = page.place - plan.slices[slice].first_place;
  uint entry = entry_of(slice, ivec2(place) & (LEVEL_PAGES - 1));
  if (uint(level) >= uint(pass.levels) || max(place.x, place.y) >= uint(LEVEL_PAGES) ||
      page.front != plan.slices[slice].front || was_changed(entry)) {
    pages[number].owner = 0u;
  } else if ((marks[entry] & bit_of(bias)) != 0u) {
    marks[entry] |= IS_DRAWN;
    use_page(number, entry);
  }
}

// 0 for a page in use, and greatest for a free one. Great ages are told apart only roughly.
int age_of(int number) {
  uint turns = pass.turn - pages[number].used_in_turn;
  int age = turns < 128u ? int(turns) : min(int(8.0 * log2(float(turns))) + 72, AGES - 2);
  return pages[number].owner == 0u ? AGES - 1 : age;
}

bool is_missing(uint entry) { return (marks[entry] & (bit_of(bias) | IS_DRAWN)) == bit_of(bias); }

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

void give_page(uint entry) {
  int turn = int(atomicAdd(given, 1u)), number = int(dirty[turn].x), slice = slice_of(entry);
  int face = slice / pass.levels, exponent = plan.finest[face] + slice % pass.levels;
  dirty[turn].y = entry;
  imageStore(cluster_list, place_of(turn), uvec4(number));
  pages[number] = Page(plan.slices[slice].front, plan.slices[slice].first_place + uvec2(page_of(entry)),
                       pass.owner, uint(exponent << 3 | face), pass.turn, pass.frame);
  use_page(number, entry);
}

void finish() {
  imageStore(report, ivec2(0), vec4(bias, pages_under[bias], missing, pages_under[0]));
  counts.clear_draw = uvec4(6u * missing, 1u, 0u, 0u);
  counts.pair_dispatch.y = missing;
  counts.requests = counts.most_pairs = counts.most_clusters = counts.all_clusters = 0u;
}

void main() {
  bool is_first = gl_LocalInvocationIndex == 0u;
  int pool_size = pass.pool_side * pass.pool_side, half_list = requests.length() / 2;
  uint by_pixels = counts.requests;
  FOR_SHARE(i, AGES) of_age[i] = pages_under[min(i, LAST_BIAS)] = 0u;
  if (is_first) missing = taken = taken_of_youngest = given = 0u;

  // The pixels' own bits are put aside first, since coarser marks fall among them.
  bool is_known = by_pixels <= uint(pairs.length()) && by_pixels <= uint(half_list);
  FOR_SHARE(i, is_known ? by_pixels : 0u) pairs[i] = uvec2(requests[i], marks[requests[i]]);
  SYNC();
  FOR_SHARE(i, is_known ? by_pixels : 0u) mark_coarser_levels(pairs[i].x, pairs[i].y);
  SYNC();
  is_known = is_known && counts.requests + 24u <= uint(requests.length());
  SYNC();
  if (!is_known) forget_marks();
  SYNC();
  FOR_SHARE(i, pass.face_count) mark_coarsest_level(i);
  SYNC();
  FOR_SHARE(i, listed()) {
    uint bits = marks[requests[i]] &= ~7u;
    for (; bits != 0u; bits &= bits - 1u) atomicAdd(pages_under[findLSB(bits) - 3], 1u);
  }
  SYNC();
  if (is_first) choose_bias(is_known);
  SYNC();
  FOR_SHARE(i, pool_size) recall_page(i);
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
