#include "gpu/rectangle.glsl"

// The caster's first skinned vertex; its mesh's first vertex and influence; its first joint.
layout(location = 1) in uvec4 own_firsts;

flat out ivec4 firsts;

void main() {
  firsts = ivec4(own_firsts);
  gl_Position = vec4(rectangle_corner(), 0.0, 1.0);
}
