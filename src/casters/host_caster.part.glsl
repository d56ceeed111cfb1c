// For the vertex shader of a draw callback. ES cannot clamp depth, so there the vertices that are
// nearer the light than the map are brought back to its front.
uniform highp mat4 gn_clip_from_mesh;

highp vec4 gn_caster_position(highp vec3 position_in_mesh) {
  highp vec4 in_clip = gn_clip_from_mesh * vec4(position_in_mesh, 1.0);
#ifdef GL_ES
  if (in_clip.w > 0.0) in_clip.z = max(in_clip.z, -in_clip.w);
#endif
  return in_clip;
}
