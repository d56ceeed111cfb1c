// Marks the pages that a block of 4x4 pixels will read.
#include "technique/receiver.glsl"
#include "technique/virtual/lists.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// The mask's shader rounds otherwise, by less than this.
const float DOUBT = 1e-3;

// Neighbours mostly want the same pages, which are marked once.
ivec4 last_range = ivec4(-1);
ivec2 last_slice_and_bits = ivec2(-1);

// A pixel in step s of its level stays there until the bias is over 3 - s. The guard is doubled, so
// that it holds for the next level too.
void mark_face(Pixel p, int number) {
  gn_Face face = gn_read_face(0, number);
  gn_PageRequest request = gn_request_page(p.light, face, p.receiver);
  ivec2 steps = ivec2(max(request.level + vec2(-DOUBT, DOUBT), 0.0) * float(GN_STEPS_PER_LEVEL));
  steps = clamp(steps, 0, GN_STEPS_PER_LEVEL * levels() - 1);
  vec4 corners = request.uv.xyxy + (1.0 + DOUBT) * vec2(-request.reach, request.reach).xxyy;
  int last = request.outside <= GN_GUARD_TEXELS + 1.0 ? steps.y / GN_STEPS_PER_LEVEL : -1;
  for (int level = steps.x / GN_STEPS_PER_LEVEL; level <= last; level++) {
    ivec2 within = clamp(steps - level * GN_STEPS_PER_LEVEL, 0, GN_STEPS_PER_LEVEL - 1);
    ivec2 slice_and_bits =
        ivec2(number * levels() + level, 0xF << (3 - within.x) | 0xF << (3 - within.y));
    ivec4 range = pages_under(face, level, corners, 2.0 * GN_GUARD_TEXELS);
    if (range != last_range || slice_and_bits != last_slice_and_bits)
      mark_pages(slice_and_bits.x, range, uint(slice_and_bits.y));
    last_range = range;
    last_slice_and_bits = slice_and_bits;
  }
}

// On a tie between a cube's faces, both are marked.
void mark_pixel(Pixel p) {
  vec3 away = -gn_to_light(p.light, p.receiver.position);
  ivec2 faces =
      p.light.is_cube ? ivec2(gn_cube_face(away, DOUBT), gn_cube_face(away, -DOUBT)) : ivec2(0);
  for (int i = 0; i < (faces.x == faces.y ? 1 : 2); i++) mark_face(p, i == 0 ? faces.x : faces.y);
}

void main() {
  for (int i = 0; i < 16; i++) {
    ivec2 place = 4 * ivec2(gl_GlobalInvocationID.xy) + ivec2(i % 4, i / 4);
    Pixel p = pixel_at(min(place, ivec2(camera.size) - 1));
    if (p.receiver.unshadowed > 0.0) mark_pixel(p);
  }
}
