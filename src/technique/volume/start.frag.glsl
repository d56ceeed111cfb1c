// Starts the mask, and writes the depth that volumes are tested against.
#include "technique/pixel.glsl"

// A surface can be lifted only towards the camera, which takes a long way where it is seen edge on.
const float MIN_VIEW_COSINE = 0.25;

void main() {
  Pixel p = own_pixel();
  Surface s = p.surface;
  float lift =
      gn_grazing(p.receiver.cosine) * (s.is_caster ? s.bulge : GN_LIFT_PIXELS * s.seen.pixel);
  float rise = max(dot(s.normal, s.seen.nearer), MIN_VIEW_COSINE * length(s.seen.nearer));
  write_visibility(p, 1.0);
  gl_FragDepth = s.z > 0.0 ? min(s.z + (s.error + lift) / rise, 1.0) : 1.0;
}
