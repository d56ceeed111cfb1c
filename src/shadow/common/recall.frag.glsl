// Picks the blocks that keep their answers: their depths are the same, and no caster has changed between
// them and the light.
#include "gl/unroll.glsl"
#include "screen/history.glsl"
#include "shadow/common/block.glsl"

flat in vec4 lows[4];
flat in vec3 highs[4];
out vec4 answer;

// The block's own size, and room for a map's texels to carry a shadow past its caster.
const float MARGIN_PIXELS = 12.0;

bool meets_change(int i, vec3 from, vec3 per_step, float radius) {
  vec3 a = (lows[i].xyz - radius - from) * per_step, b = (highs[i] + radius - from) * per_step;
  vec3 enter = min(a, b), leave = max(a, b);
  float last = min(min(leave.x, leave.y), leave.z);
#if IS_LAMP
  last = min(last, 1.0);
#endif
  return lows[i].w > 0.0 && !(max(max(enter.x, enter.y), max(enter.z, 0.0)) > last);
}

bool is_disturbed(vec2 span) {
  vec2 middle = gl_FragCoord.xy * float(BLOCK_PIXELS);
  vec4 back = eye_from_screen * vec4(middle, span.x, 1.0), front = eye_from_screen * vec4(middle, span.y, 1.0);
  vec3 end = back.xyz / back.w, center = 0.5 * (end + front.xyz / front.w);
  float radius = distance(end, center) + MARGIN_PIXELS * pixel_per_w / abs(back.w);
  vec3 per_step = 1.0 / (to_light_from(center) + 1e-20);
  bool meets = false;
  FOR_4(meets = meets_change(i, center, per_step, radius) || meets)
  return meets && span.x <= span.y;
}

void main() {
  vec4 spans = spans_of(own_shape());
  if (is_due(own_hash_and_age().a) || is_disturbed(spans.xy) || is_disturbed(spans.zw)) discard;
  answer = vec4(1.0);
}
