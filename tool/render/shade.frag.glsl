// Direct light through the masks, plus light from the sky and the ground.
struct Light {
  vec4 point;  // Homogeneous, in eye space.
  vec4 cone;   // Its axis and cosine.
  vec4 color_and_falloff;
  vec4 range_layer_channel;
};

layout(std140) uniform Lights { Light lights[128]; };
uniform int light_count;
uniform bool are_colored;

uniform float sky_depth;
uniform vec3 up;
uniform float sample_number, exposure;
uniform sampler2D depths, colors, normals;
uniform sampler2DArray masks;

in vec2 uv;
flat in mat4 eye_from_screen;
out vec4 picture;

const float DIRECT_GAIN = 1.6;
const vec3 SKY_LIGHT = vec3(0.26, 0.31, 0.42);
const vec3 GROUND_LIGHT = vec3(0.2, 0.17, 0.14);
const vec3 ZENITH = vec3(0.2, 0.38, 0.8), HORIZON = vec3(0.72, 0.8, 0.9),
           NADIR = vec3(0.4, 0.44, 0.5);

vec3 position_at(vec2 pixel, float depth) {
  vec4 point = eye_from_screen * vec4(pixel, depth, 1.0);
  return point.xyz / point.w;
}

vec3 backdrop() {
  float near = 1.0 - sky_depth;
  vec3 ray = position_at(gl_FragCoord.xy, 0.5) - position_at(gl_FragCoord.xy, near);
  float height = dot(normalize(ray), up);
  return mix(HORIZON, height > 0.0 ? ZENITH : NADIR, sqrt(abs(height)));
}

// The share of the sky that nearby surfaces leave open, from a few points of a spiral on screen.
float openness(vec3 position, vec3 normal, float depth) {
#if OCCLUSION
  const int TAPS = 8;
  vec2 size = vec2(textureSize(depths, 0));
  float radius = 0.07 * size.y;
  float reach = 2.0 * distance(position_at(gl_FragCoord.xy + vec2(radius, 0.0), depth), position);
  float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)) + sample_number * 0.618034);
  float closed = 0.0;
  for (int i = 0; i < TAPS; i++) {
    float share = (float(i) + fract(noise * 7.0)) / float(TAPS);
    float angle = 2.399963 * float(i) + 6.283185 * noise;
    vec2 pixel =
        floor(gl_FragCoord.xy + vec2(cos(angle), sin(angle)) * (2.0 + radius * share * share));
    pixel = clamp(pixel, vec2(0.0), size - 1.0);
    float other = textureLod(depths, (pixel + 0.5) / size, 0.0).r;
    vec3 offset = position_at(pixel + 0.5, other) - position;
    float len = length(offset);
    if (other != sky_depth && len > 0.0)
      closed += max(dot(offset, normal) / len - 0.12, 0.0) * max(1.0 - len / reach, 0.0);
  }
  return max(1.0 - 2.4 * closed / float(TAPS), 0.0);
#else
  return 1.0;
#endif
}

// A facet can be in its own shadow while the smooth normal, up to `bend` away, still faces the
// light. Fading out before that keeps the terminator as smooth as the shading.
float diffuse(float cosine, float bend) {
  float start = min(bend, 0.2);
  return max(cosine, 0.0) * smoothstep(0.5 * start, 2.0 * start + 1e-3, cosine);
}

vec3 direct_light(Light light, vec3 position, vec3 normal, float bend) {
  vec3 to_light = light.point.xyz - position * light.point.w;
  float len = length(to_light);
  to_light /= len;
  float nominal = len * light.color_and_falloff.w, of_range = len * light.range_layer_channel.x;
  float share = 2.0 / (1.0 + nominal * nominal) * max(1.0 - of_range * of_range, 0.0);
  share *= clamp((-dot(to_light, light.cone.xyz) - light.cone.w) / (0.1 * (1.0 - light.cone.w)),
                 0.0, 1.0);
  return light.color_and_falloff.rgb * share * diffuse(dot(normal, to_light), bend);
}

vec3 visibility(Light light) {
#if HAS_MASKS
  vec4 texel = textureLod(masks, vec3(uv, light.range_layer_channel.y), 0.0);
  return are_colored ? texel.rgb : vec3(texel[int(light.range_layer_channel.z)]);
#else
  return vec3(1.0);
#endif
}

// Black that, laid over a page, darkens it as much as the shadow darkens the ground.
vec4 caught_shadow(vec3 light, vec3 open_light) {
  const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
  float kept = dot(light, LUMINANCE) / dot(open_light, LUMINANCE);
  return vec4(0.0, 0.0, 0.0, 1.0 - pow(kept, 1.0 / 2.2));
}

// Linear up to the knee, and then easing towards white.
vec3 tone_map(vec3 c) {
  const float KNEE = 0.55;
  vec3 over = max(c - KNEE, 0.0);
  return min(c, KNEE) + (1.0 - KNEE) * (1.0 - exp(-over / (1.0 - KNEE)));
}

vec3 to_srgb(vec3 c) {
  return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

void main() {
  float depth = textureLod(depths, uv, 0.0).r;
  vec3 color = backdrop();
  vec4 see_through = vec4(0.0);
  bool is_solid = false;
  if (depth != sky_depth) {
    vec4 surface = textureLod(colors, uv, 0.0), normal_and_solid = textureLod(normals, uv, 0.0);
    vec3 normal = normalize(2.0 * normal_and_solid.xyz - 1.0);
    vec3 position = position_at(gl_FragCoord.xy, depth);
    vec3 open_light = mix(GROUND_LIGHT, SKY_LIGHT, 0.5 * dot(normal, up) + 0.5);
    vec3 light = open_light * openness(position, normal, depth);
    for (int i = 0; i < light_count; i++) {
      vec3 direct = DIRECT_GAIN * direct_light(lights[i], position, normal, surface.a);
      open_light += direct;
      light += direct * visibility(lights[i]);
    }
    color = tone_map(surface.rgb * surface.rgb * light * exposure);
    see_through = caught_shadow(light, open_light);
    is_solid = normal_and_solid.a > 0.5;
  }
  picture = vec4(to_srgb(color), 1.0);
#if TRANSPARENT
  if (!is_solid) picture = see_through;
#endif
}
