// For the vertex shaders of batch.h. An instance is a run of one caster's triangles or edges.
#define IS_VERTEX_STAGE
#define VARYING out
#include "casters/material.glsl"

layout(location = 0) in uvec4 matrix_x;
layout(location = 1) in uvec4 matrix_y;
layout(location = 2) in uvec4 matrix_z;
layout(location = 3) in uvec4 matrix_w;
// Its first, its count, its mesh's header, and its caster's rounding.
layout(location = 4) in uvec4 run;
layout(location = 5) in uvec4 first_values;
layout(location = 6) in uvec4 second_values;

#if POSED
layout(location = 7) in uvec4 pose;
uniform highp usampler2D skinned;

vec3 position_of(uint vertex) { return uintBitsToFloat(array_texel(skinned, int(vertex) + int(pose.x)).xyz); }
float pose_volume_scale() { return uintBitsToFloat(pose.y); }
#else
vec3 position_of(uint vertex) { return heap_vector(vertex); }
float pose_volume_scale() { return 1.0; }
#endif

#if SECTIONED
layout(std140) uniform Pass { mat3x4 planes[2]; } sections;  // Those that are not in use are zero.
#endif

mat4 target_from_mesh() {
  return mat4(uintBitsToFloat(matrix_x), uintBitsToFloat(matrix_y), uintBitsToFloat(matrix_z),
              uintBitsToFloat(matrix_w));
}

float caster_rounding() { return uintBitsToFloat(run.w); }
vec4 target_values(int which) { return uintBitsToFloat(which == 0 ? first_values : second_values); }

#if LINES
const int CORNERS = 2;
#else
const int CORNERS = 3;
#endif

// Every instance of a draw has as many vertices, so a short run has some to spare. They all take
// one corner of its first triangle, and so cover nothing.
bool is_spare() { return gl_VertexID >= CORNERS * int(run.y & 0x7FFFFFFFu); }
int own_primitive() { return int(run.x) + (is_spare() ? 0 : gl_VertexID / CORNERS); }

// The top bit of the count turns triangles over, so that a solid's far side is always its back.
int own_corner() {
  int corner = is_spare() ? 0 : gl_VertexID % CORNERS;
  return int(run.y) < 0 ? CORNERS - 1 - corner : corner;
}

uint own_vertex() {
#if LINES
  uvec4 edges = gn_heap_texel(own_primitive() >> 1);
  uvec3 ends = (own_primitive() & 1) == 0 ? edges.xyx : edges.zwz;
#else
  uvec3 ends = gn_heap_texel(own_primitive()).xyz;
#endif
  return own_corner() == 0 ? ends.x : own_corner() == 1 ? ends.y : ends.z;
}

// Returns the vertex in the target's space.
vec4 place_vertex() {
  uint vertex = own_vertex();
  vec4 placed = target_from_mesh() * vec4(position_of(vertex), 1.0);
  pass_on_material(int(run.z), vertex);
#if SECTIONED
  for (int i = 0; i < 2; i++) section_heights[i] = placed * sections.planes[i];
#endif
  return placed;
}
