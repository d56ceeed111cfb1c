// Marks the pages that a square of four blocks will read. Like pixels are gathered into runs, and each run
// is marked once, at its finest level.
#define COMPUTE
#undef HARD  // It has no bearing on pages.
#define HARD 0

#include "screen/blocks.glsl"
#include "screen/frame.glsl"
#include "shadow/common/light.glsl"
#include "shadow/virtual/lists.glsl"
#include "shadow/virtual/needs.glsl"
#include "shadow/virtual/wish.glsl"

layout(local_size_x = 8, local_size_y = 4) in;

uniform sampler2D needs;

// The resolve rounds otherwise, by less than this.
const float DOUBT = 1e-3;

#if CUBE
const int TRIES = 2;  // Either side of a tie between faces.
#else
const int TRIES = 1;
#endif

struct Run {
  int face;  // -1 if it is empty.
  float per_finest;
  vec2 levels;
  vec4 corners;
  float reach;
};

const Run NO_RUN = Run(-1, 0.0, vec2(0.0), vec4(0.0), 0.0);

// The tries are numbered by block, then by pixel, and then by the side of a tie.
const int BLOCK_TRIES = BLOCK_PIXELS * BLOCK_PIXELS * TRIES, COUNT = 4 * BLOCK_TRIES;

ivec2 block_for(int number) {
  return 2 * ivec2(gl_GlobalInvocationID.xy) + ivec2(number / BLOCK_TRIES % 2, number / BLOCK_TRIES / 2);
}

int try_after(int number, float marked) {
  int next = number + 1, pixel = next % BLOCK_TRIES / TRIES;
  int to_next_corner = next % TRIES > 0 ? 0 : pixel == 4 ? 8 : pixel % 4 == 1 ? 2 : 0;
  if (marked == MARKS_NONE) return (number / BLOCK_TRIES + 1) * BLOCK_TRIES;
  return marked == MARKS_ALL ? next : next + to_next_corner * TRIES;
}

Run run_at(int number, vec2 pixel, Face only_face, float texel_pixels) {
  float nearness = nearness_at(pixel);
  vec4 point = eye_from_screen * vec4(pixel, nearness, 1.0);
  float w = 1.0 / point.w;
  vec3 position = point.xyz * w, to_light = to_light_from(position);
#if CUBE
  int face_number = cube_face(to_light, number % 2 == 0 ? DOUBT : -DOUBT);
  Face face = read_face(face_number);
#else
  const int face_number = 0;
  Face face = only_face;
#endif
  Wish wish = wish_at(face, face.from_eye * vec4(position, 1.0), pixel_per_w * w, texel_pixels);
  bool reads = nearness > 0.0 && light_reaches(to_light) && wish.outside <= GUARD_TEXELS + 1.0;
  return Run(reads ? face_number : -1, face.sizes.x, vec2(wish.level), wish.uv.xyxy, wish.reach);
}

Run joined(Run a, Run b) {
  if (a.face < 0) return b;
  if (b.face < 0) return a;
  return Run(a.face, a.per_finest, vec2(min(a.levels.x, b.levels.x), max(a.levels.y, b.levels.y)),
             vec4(min(a.corners.xy, b.corners.xy), max(a.corners.zw, b.corners.zw)),
             max(a.reach, b.reach));
}

bool is_tight(Run run) {
  vec2 size = (run.corners.zw - run.corners.xy) * run.per_finest;
  return run.levels.y - run.levels.x < 0.5 && max(size.x, size.y) < float(PAGE_TEXELS) * exp2(run.levels.x);
}

// A pixel in step s of its level stays there until the bias is over 3 - s. The guard is doubled, so
// that it holds for the next level too.
void mark_run(Run run) {
  ivec2 steps = ivec2(max(run.levels + vec2(-DOUBT, DOUBT), 0.0) * float(STEPS_PER_LEVEL));
  steps = min(steps, STEPS_PER_LEVEL * pass.levels - 1);
  vec4 corners = run.corners + (1.0 + DOUBT) * vec2(-run.reach, run.reach).xxyy;
  int last = run.face < 0 ? -1 : steps.y / STEPS_PER_LEVEL;
  for (int level = steps.x / STEPS_PER_LEVEL; level <= last; level++) {
    ivec2 within = clamp(steps - level * STEPS_PER_LEVEL, 0, STEPS_PER_LEVEL - 1);
    uint bits = 0xFu << (3 - within.x) | 0xFu << (3 - within.y);
    mark_area(run.face, level, run.per_finest, corners, 2.0 * GUARD_TEXELS, bits);
  }
}

void main() {
  hand_on_camera();
  hand_on_light();
  light_cone.w *= 1.0 + DOUBT;
  light_per_range *= 1.0 - DOUBT;
  Face face = read_face(0);
  vec2 last_pixel = camera.size - 0.5, need_uv_per_pixel = 1.0 / vec2(BLOCK_PIXELS * textureSize(needs, 0));
  float texel_pixels = pass.texel_pixels;

  // Blocks on an outline see two surfaces in turn, so two runs are open at once.
  Run first = NO_RUN, second = NO_RUN;
  for (int number = 0; number < COUNT;) {
    bool fits = true;
    while (fits && number < COUNT) {
      int in_block = number % BLOCK_TRIES / TRIES;
      ivec2 place = block_for(number) * BLOCK_PIXELS + ivec2(in_block % BLOCK_PIXELS, in_block / BLOCK_PIXELS);
      vec2 pixel = min(vec2(place) + 0.5, last_pixel);
      float need = textureLod(needs, pixel * need_uv_per_pixel, 0.0).r;
      Run own = run_at(number, pixel, face, texel_pixels);
      if (need == MARKS_NONE) own.face = -1;
      Run with_first = joined(first, own), with_second = joined(second, own);
      bool fits_first = own.face < 0 || (with_first.face == own.face && is_tight(with_first));
      bool fits_second = !fits_first && with_second.face == own.face && is_tight(with_second);
      if (fits_first) first = with_first;
      if (fits_second) second = with_second;
      fits = fits_first || fits_second || first.face < 0;
      if (fits) number = try_after(number, need);
    }
    for (int i = 0; i < 2; i++) mark_run(i == 0 ? first : second);
    first = second = NO_RUN;
  }
}
