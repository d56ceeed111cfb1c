// Finds each tile's nearest step, between every texel and the next each way.
#define BLOCK_ONLY
#include "shadow/map/cascade.glsl"
#include "shadow/map/tiles.glsl"

uniform sampler2D atlas;

out vec4 tile;

float step_between(float a, float b, float least) { return abs(a - b) > least ? min(a, b) : NO_STEP; }

void main() {
  float least = LEAST_PENUMBRA_TEXELS * min(cascade.texel.x, cascade.texel.y) *
                cascade.depth_per_key / cascade.light_size;
  vec2 uv_per_texel = cascade.uv_per_texel, first = floor(gl_FragCoord.xy) * float(TILE_TEXELS) + 0.5;
  vec2 low = cascade.corner + 0.5, high = cascade.corner + cascade.size - 0.5;
  float nearest = NO_STEP, below[TILE_TEXELS + 1];
  for (int x = 0; x <= TILE_TEXELS; x++) below[x] = 0.0;
  for (int y = 0; y <= TILE_TEXELS; y++) {
    float least_upwards = y > 0 ? least : NO_STEP;
    for (int x = 0; x <= TILE_TEXELS; x++) {
      float depth = textureLod(atlas, clamp(first + vec2(x, y), low, high) * uv_per_texel, 0.0).r;
      nearest = min(nearest, step_between(depth, below[x], least_upwards));
      if (x > 0) nearest = min(nearest, step_between(depth, below[max(x - 1, 0)], least));
      below[x] = depth;
    }
  }
  tile = vec4(nearest);
}
