// Answers a pixel by rays, unless they take too many steps.
#include "shadow/common/light.glsl"
#include "shadow/common/surface.glsl"
#include "shadow/common/verdict.glsl"
#include "shadow/exact/trace.glsl"

// WebGL wants a buffer for every block that is declared.
#if SECTIONED
#include "shadow/common/sections.glsl"
#endif

uniform sampler2D verdicts;

out vec4 mask;

const float MIN_COSINE = 0.1;
const float MIN_VIEW_COSINE = 0.1;

// A curved surface rises above a pixel's plane by about this share of the way along it.
const float CURVE = 0.1;

// A lamp that is set in a ceiling is not behind it.
const float SHORT_OF_LAMP = 0.9999;

// Shortens a ray to the part that the section planes keep. `from` is in eye space.
void cut_ray(inout Ray ray, vec3 from) {
#if SECTIONED
  for (int i = 0; i < 6; i++) {
    vec4 plane = sections.planes[i / 3][i % 3];
    float height = dot(plane, vec4(from, 1.0)), rise = dot(plane.xyz, ray.along);
    if (rise > 0.0) ray.begin = max(ray.begin, -height / rise);
    if (rise < 0.0) ray.end = min(ray.end, -height / rise);
    if (rise == 0.0 && height < 0.0) ray.end = -1.0;
  }
#endif
}

bool sees_light(Surface surface, vec3 offset, float cosine) {
  float height = surface.error + grazing_lift(cosine) * LIFT_PIXELS * surface.pixel;
  vec3 from = surface.position + offset + surface.normal * (height + CURVE * length(offset));
  vec3 to_light = to_light_from(from);
  float len = length(to_light);
  Ray ray = Ray(from + eye_in_pool, to_light / len, 0.0,
                light_point.w > 0.0 ? len * SHORT_OF_LAMP : 1e30);
  cut_ray(ray, from);
  return !is_blocked(ray, 1.0 / max(cosine, MIN_COSINE));
}

// The step along the surface that moves by so many pixels on the screen.
vec3 step_for(Surface surface, vec2 pixels) {
  vec3 aside = step_at(surface.position, eye_from_screen * vec4(pixels, 0.0, 0.0)) * surface.pixel /
               pixel_per_w;
  vec3 view = normalize(step_at(surface.position, eye_from_screen[2]));
  return aside -
         view * dot(aside, surface.normal) / max(dot(view, surface.normal), MIN_VIEW_COSINE);
}

void main() {
  // Pixels that the depth test has turned away still run beside the others, and must not hold them up.
  if (!is_in_doubt(texelFetch(verdicts, ivec2(gl_FragCoord.xy), 0).r)) steps_left = -1;
  Surface surface = surface_at(nearness_at(gl_FragCoord.xy));
  float cosine = dot(surface.normal, normalize(to_light_from(surface.position)));
#if HARD
  float visible = float(sees_light(surface, vec3(0.0), cosine));
#else
  // Four points on a turned square, no two in one row or column.
  vec3 a = step_for(surface, vec2(0.375, 0.125)), b = step_for(surface, vec2(-0.125, 0.375));
  if (surface.is_guess) a = b = vec3(0.0);  // Only the middle is known to be on the surface.
  float visible = 0.0;
  for (int i = 0; i < 4 && steps_left >= 0; i++)
    visible +=
        0.25 * float(sees_light(surface, (i < 2 ? a : b) * (i % 2 == 0 ? 1.0 : -1.0), cosine));
#endif
  if (steps_left < 0) discard;
  mask = mask_value(visible, cosine);
}
