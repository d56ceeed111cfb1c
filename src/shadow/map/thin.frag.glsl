out vec4 mark;

#if WRITES_DEPTH
in vec3 z_w_deviation;
#endif

void main() {
#if WRITES_DEPTH
  gl_FragDepth = clamp(0.5 * z_w_deviation.x / z_w_deviation.y + 0.5, 0.0, 1.0);
#endif
  mark = vec4(1.0);
}
