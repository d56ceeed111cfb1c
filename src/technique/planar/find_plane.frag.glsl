// Starts the mask, and marks every pixel as done but those that see the plane's lit side.
#include "technique/pixel.glsl"
#include "technique/planar/plane.glsl"

// Camera-relative, of unit length, and positive on the light's side.
layout(std140) uniform Pass { vec4 plane; } pass;

void main() {
  Pixel p = own_pixel();
  Seen seen = p.surface.seen;
  bool is_on_plane = abs(dot(pass.plane, vec4(seen.position, 1.0))) <=
                     p.surface.error + ON_PLANE_PIXELS * seen.pixel;
  bool is_behind = is_on_plane && dot(pass.plane.xyz, seen.nearer) <= 0.0;
  p.receiver.unshadowed = float(gn_is_in_range(p.light, seen.position) && !is_behind);
  write_visibility(p, 1.0);
  gl_FragDepth =
      p.surface.z > 0.0 && is_on_plane && p.receiver.unshadowed > 0.0 ? 0.9 : gl_FragCoord.z - 0.05;
}
