// The textures of gn_array_reserve, read as arrays. The device defines ARRAY_BITS.
ivec2 array_place(int index) { return ivec2(index & ((1 << ARRAY_BITS) - 1), index >> ARRAY_BITS); }

uvec4 array_texel(highp usampler2D array, int index) {
  return texelFetch(array, array_place(index), 0);
}
