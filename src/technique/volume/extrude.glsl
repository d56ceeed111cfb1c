// The vertices of extrusion.h.
layout(std140) uniform Pass {
  mat4 clip_from_eye;                                   // Its z runs from 0 to w.
  vec4 light;                                           // Homogeneous.
  float setback, setback_per_depth, setback_per_slope;  // Of a cap's depth.
  float far_w;                                          // 0 to extrude to infinity.
} pass;

layout(location = 0) in uvec4 vertex;

float own_weight() { return uintBitsToFloat(vertex.w); }

// Homogeneous: w is 0 at infinity.
vec4 extruded_position() {
  vec4 point = vec4(uintBitsToFloat(vertex.xyz), 1.0);
  vec4 away = vec4(point.xyz * pass.light.w - pass.light.xyz, 0.0);
  return own_weight() > 0.0 ? point : away + pass.far_w * point;
}
