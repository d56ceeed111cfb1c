// A view's one array for gn_shadow's table and for glass, as casters/glass.h lays it out.
uniform highp usampler2D gn_table;

uvec4 gn_heap_texel(int index) { return texelFetch(gn_table, ivec2(index & 2047, index >> 11), 0); }
