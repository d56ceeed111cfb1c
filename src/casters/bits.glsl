// The count of each byte's bits.
uvec4 gn_count_by_byte(uvec4 words) {
  words -= words >> 1 & 0x55555555u;
  words = (words & 0x33333333u) + (words >> 2 & 0x33333333u);
  return (words + (words >> 4)) & 0x0F0F0F0Fu;
}
