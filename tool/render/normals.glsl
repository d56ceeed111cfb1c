in vec3 position;
in vec4 normal_and_bend;
flat in float is_perspective;

// Both are turned to the camera. This one takes derivatives, so it must come before any discard.
vec3 find_face_normal() {
  vec3 face = normalize(cross(normalize(dFdx(position)), normalize(dFdy(position))));
  // At the horizon, a derivative can reach past infinity and change its sign.
  return dot(face, position) * is_perspective > 0.0 ? -face : face;
}

vec3 find_smooth_normal(vec3 face) {
  vec3 normal = normal_and_bend.xyz;
  return dot(normal, normal) > 1e-8 ? normalize(faceforward(normal, -face, normal)) : face;
}
