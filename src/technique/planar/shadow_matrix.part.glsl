mat4 gn_shadow_matrix(vec4 plane, vec4 light) {
  vec4 p = vec4(plane.xyz, -plane.w);
  float height = dot(p, light);
  return mat4(abs(height)) - outerProduct(light, height < 0.0 ? -p : p);
}
