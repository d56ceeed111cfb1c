// Sizes the casters' draw by the list. If that was too short, the light gives up its pages and asks
// for a second round with coarser ones, so that no caster is missing while the CPU makes the list
// longer.
#include "technique/virtual/lists.glsl"

layout(local_size_x = 1) in;

// Their keys stay, since others may have probed past them.
void strike_from_index() {
  ivec2 size = imageSize(page_index);
  for (int i = size.x; i < size.x * size.y; i += 2) {
    ivec2 at = ivec2(i % size.x, i / size.x);
    if (imageLoad(page_index, at).x >> 21 == gn_page_key(0, 0u) >> 21)
      imageStore(page_index, at + ivec2(1, 0), uvec4(GN_NO_PAGE));
  }
}

// A long group falls in half as many pages at each coarser level. Half of the list is left for the
// others.
void ask_for_second_round() {
  int levels_up = int(ceil(log2(2.0 * float(counts.groups) / float(pass.list_room))));
  counts.least_bias =
      min(int(imageLoad(report, ivec2(0)).x) + GN_STEPS_PER_LEVEL * levels_up, GN_LAST_BIAS);
  for (int i = 0; i < pass.pool_side * pass.pool_side; i++)
    if (pages[i].owner == pass.owner) pages[i].owner = 0u;
  strike_from_index();
}

void main() {
  bool is_short = counts.groups > pass.list_room;
  counts.caster_draw =
      uvec4(uint(3 * GROUP_TRIANGLES) * min(counts.groups, pass.list_room), 1u, 0u, 0u);
  if (pass.is_second_round) return;
  imageStore(report, ivec2(1, 0), uvec4(counts.groups));
  counts.mark_again = is_short ? uvec4(pass.mark_groups, 1u, 0u) : uvec4(0u);
  counts.allocate_again = uvec4(is_short);
  counts.cull_dispatch = uvec4(0u);
  if (is_short) ask_for_second_round();
}
