#if BLENDS
flat in float weight;
out vec4 count;
#endif
#if WRITES_DEPTH
in vec2 z_and_w;
flat in float setback_per_slope;
#endif

void main() {
#if BLENDS
  count = vec4(gl_FrontFacing ? weight : -weight);
#endif
#if WRITES_DEPTH
  // What clip control, depth clamping and a polygon offset would do.
  float depth = z_and_w.x / z_and_w.y;
  gl_FragDepth = clamp(depth + setback_per_slope * fwidth(depth), 0.0, 1.0);
#endif
}
