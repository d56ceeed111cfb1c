// Sizes the casters' draw by the list, and reports how long that would have been.
#include "technique/virtual/lists.glsl"

layout(local_size_x = 1) in;

void main() {
  counts.caster_draw = uvec4(uint(3 * GROUP_TRIANGLES) * min(counts.groups, pass.list_room), 1u, 0u, 0u);
  imageStore(report, ivec2(1, 0), uvec4(counts.groups));
}
