uniform sampler2DArray masks;
uniform int layer, channel;
uniform vec4 color, to_sun;

in vec3 position;
out vec4 picture;

void main() {
  float lit = texelFetch(masks, ivec3(gl_FragCoord.xy, layer), 0)[channel];
  vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
  picture = color * (0.35 + 0.75 * lit * max(dot(normal, normalize(to_sun.xyz)), 0.0));
}
