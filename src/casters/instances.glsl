// Reads the rigid casters' top level, of instances.h.
#include "casters/heap.glsl"

uniform highp usampler2D instances;

uvec4 gn_instance_texel(int index) { return array_texel(instances, index); }

#include "casters/nodes.glsl"
