// Textures of mesh_texture.h's width, read as arrays.
const int POOL_BITS = 12;
const int POOL_WIDTH = 1 << POOL_BITS;

ivec2 place_of(int index) { return ivec2(index & (POOL_WIDTH - 1), index >> POOL_BITS); }

vec2 uv_of(int index, float per_row) {
  return (vec2(place_of(index)) + 0.5) * vec2(1.0 / float(POOL_WIDTH), per_row);
}
