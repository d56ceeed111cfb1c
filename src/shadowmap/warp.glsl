// EVSM's two warps of a depth. The first one's square just fits a float.
vec2 warp(float depth) {
  vec2 powers = exp(vec2(40.0, -10.0) * (2.0 * depth - 1.0));
  return vec2(powers.x, -powers.y);
}
