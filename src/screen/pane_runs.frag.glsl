// Finds a row's runs of panes, since a long rectangle costs less than its squares would. Texel x has
// the start and the end of run x of open panes, and then of unsettled ones.
#include "screen/panes.glsl"

uniform sampler2D states;

out vec4 runs;

void main() {
  ivec2 own = ivec2(gl_FragCoord.xy);
  vec2 was_in_run = vec2(0.0), begun = vec2(0.0), start = vec2(0.0), len = vec2(0.0);
  for (int x = 0; x < PANE_GRID.x; x++) {
    vec2 is_in_run = step(texelFetch(states, ivec2(x, own.y), 0).rr, vec2(PANE_OPEN, PANE_ANSWERED) + 0.25);
    begun += is_in_run * (1.0 - was_in_run);
    was_in_run = is_in_run;
    start += vec2(lessThanEqual(begun, vec2(own.x)));
    len += is_in_run * vec2(equal(begun, vec2(own.x + 1)));
  }
  runs = vec4(start, start + len).xzyw / 255.0;
}
