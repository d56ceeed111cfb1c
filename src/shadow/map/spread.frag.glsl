// Spreads each tile's penumbra to its neighbours along one axis. Two such passes measure a distance
// as the sum of its parts over the root of two, which is never more than the true one.
#define BLOCK_ONLY
#include "shadow/map/cascade.glsl"
#include "shadow/map/tiles.glsl"

uniform sampler2D tiles;

out vec4 tile;

void main() {
#if ALONG_Y
  const int AXIS = 1;
#else
  const int AXIS = 0;
#endif
  float tile_width = float(TILE_TEXELS) * cascade.texel[AXIS];
  float depth_per_tile = sqrt(0.5) * tile_width * cascade.depth_per_key / cascade.light_size;
  int reach = int(cascade.reach / tile_width) + 1, own = int(gl_FragCoord[AXIS]);
  int first = max(own - reach, int(cascade.corner[AXIS]) / TILE_TEXELS);
  int last = min(own + reach, (int(cascade.corner[AXIS] + cascade.size[AXIS]) - 1) / TILE_TEXELS);
  vec2 least = vec2(NO_STEP);
  ivec2 at = ivec2(gl_FragCoord.xy);
  for (at[AXIS] = first; at[AXIS] <= last; at[AXIS]++) {
    vec2 other = texelFetch(tiles, at, 0).xy;
    other.x += depth_per_tile * float(max(abs(at[AXIS] - own) - 1, 0));
    least = other.x < 1.0 ? min(least, other) : least;
  }
  tile = vec4(least, 0.0, 0.0);
}
