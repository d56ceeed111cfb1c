// One light's table, as a uniform block. table.h has its size.
layout(std140) uniform Light { uvec4 texels[640]; } table;

vec4 gn_read(int texel) { return uintBitsToFloat(table.texels[texel]); }
