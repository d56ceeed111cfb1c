#include "technique/volume/extrude.glsl"

out vec4 clip;
flat out vec4 line_color;

void main() {
  clip = pass.clip_from_eye * extruded_position();
  gl_Position = vec4(clip.xy, 2.0 * clip.z - clip.w, clip.w);
  line_color = own_weight() > 1.5 ? vec4(1.0, 0.0, 0.0, 1.0) : vec4(0.0, 0.2, 1.0, 1.0);
}
