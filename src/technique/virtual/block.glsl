// What every step knows of the light's turn with the pool.
#define NEEDS_GL_43
#include "shadowmap/table.glsl"
#include "shadowmap/levels.glsl"

layout(std140) uniform Pass {
  vec3 eye;  // From the instances' origin.
  uint light_bit;
  uint owner;  // Of the pages that were drawn for the light as it is now.
  uint lru_stamp;  // Rises with each light that the pool serves.
  uint frame;
  uint quota;
  int face_count, change_count;
  bool keeps_bias;
  int pool_side;  // In pages.
  int first_node, end_node, cull_groups;
  uint list_room;
  uvec2 mark_groups;
  bool is_second_round;
} pass;

// The list starts with two texels for each page that is to be drawn: its place in the pool and its
// face; and the scale and the offsets from face space to the page's clip space. Then come the
// groups of triangles: a page's number in the list, a caster's record, the first triangle and how
// many there are.
const int GROUP_TRIANGLES = 16;

int first_listed_group() { return 2 * pass.pool_side * pass.pool_side; }

// From a page's clip space, which runs from -1 to 1 over it, to the pool's.
vec2 to_pool(uint page, vec2 xy, float w) {
  int side = pass.pool_side;
  return (xy + w * vec2(2 * ivec2(int(page) % side, int(page) / side) + 1 - side)) / float(side);
}
