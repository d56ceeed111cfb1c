uniform sampler2D depth;
uniform highp sampler2DShadow first, second, third, fourth;
uniform mat4 eye_from_clip, clip_from_eye[4];

in vec2 uv;
out vec4 mask;

float filtered(highp sampler2DShadow map, vec3 place) {
  vec2 texel = 1.0 / vec2(textureSize(map, 0));
  float sum = 0.0;
  for (int i = 0; i < 4; i++)
    sum += textureLod(map, place + vec3((vec2(i % 2, i / 2) - 0.5) * texel, 0.0), 0.0);
  return sum / 4.0;
}

void main() {
  float z = textureLod(depth, uv, 0.0).r;
  vec4 point = eye_from_clip * vec4(2.0 * vec3(uv, z) - 1.0, 1.0);
  mask = vec4(1.0);
  for (int i = 0; i < 4 && z < 1.0; i++) {
    vec3 place = 0.5 * (clip_from_eye[i] * (point / point.w)).xyz + 0.5;
    if (any(greaterThan(abs(place - 0.5), vec3(0.499)))) continue;
    mask = vec4(i == 0   ? filtered(first, place)
                : i == 1 ? filtered(second, place)
                : i == 2 ? filtered(third, place)
                         : filtered(fourth, place));
    break;
  }
}
