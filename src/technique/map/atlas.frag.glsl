// Shows the depths in a region of the atlas.
layout(std140) uniform Pass { vec2 corner, size; } region;

uniform sampler2D gn_maps;

in vec2 uv;
out vec4 color;

void main() {
  float depth = texelFetch(gn_maps, ivec2(region.corner + uv * region.size), 0).r;
  color = vec4(depth < 1.0 ? vec3(1.0 - 0.85 * depth) : vec3(0.0, 0.05, 0.15), 1.0);
}
