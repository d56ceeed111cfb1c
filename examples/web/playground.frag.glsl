uniform highp sampler2DArray masks;
uniform int layer, channel;
uniform vec4 light;  // (position, 1) for a lamp, or (the direction to it, 0) for a sun.
uniform vec3 color;

in vec3 position, smooth_normal;
out vec4 picture;

const vec3 SKY = vec3(0.16, 0.2, 0.28), LIGHT = vec3(1.0, 0.92, 0.78);

void main() {
  float lit = texelFetch(masks, ivec3(gl_FragCoord.xy, layer), 0)[channel];
  vec3 face_normal = cross(dFdx(position), dFdy(position));
  vec3 normal = normalize(smooth_normal == vec3(0.0) ? face_normal : smooth_normal);
  float facing = max(dot(normal, normalize(light.xyz - position * light.w)), 0.0);
  vec3 linear = color * (SKY * (0.75 + 0.25 * normal.y) + LIGHT * lit * facing);
  picture = vec4(pow(linear, vec3(1.0 / 2.2)), 1.0);
}
