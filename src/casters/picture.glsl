// Samples the picture of a cut-out or of glass, as scene/cutout.h has it. `cutout` is the first texel
// of a mesh's header, whose width is 0 if it has none. Whoever includes this defines gn_heap_texel.
ivec2 gn_picture_size(uvec4 cutout) { return ivec2(cutout.yz & 0xFFFFFFu); }

float gn_picture_pixel(uvec4 cutout, int plane, vec2 pixel) {
  const uint CLAMP = 1u, MIRROR = 2u;
  vec2 size = vec2(gn_picture_size(cutout));
  vec2 inside = mix(mod(pixel + 0.5, size), pixel, equal(cutout.yz >> 24, uvec2(CLAMP)));
  inside = mix(inside, size - abs(mod(pixel + 0.5, 2.0 * size) - size),
               equal(cutout.yz >> 24, uvec2(MIRROR)));
  ivec2 at = ivec2(clamp(inside, vec2(0.0), size - 1.0));
  int byte = (plane * int(size.y) + at.y) * int(size.x) + at.x;
  uvec4 words = gn_heap_texel(int(cutout.x) + (byte >> 4));
  uvec2 pair = (byte & 8) == 0 ? words.xy : words.zw;
  return float(((byte & 4) == 0 ? pair.x : pair.y) >> 8 * (byte & 3) & 0xFFu) / 255.0;
}

// Bilinear. Plane 0 is alpha.
float gn_sample_picture(uvec4 cutout, int plane, vec2 uv) {
  vec2 place = uv * vec2(gn_picture_size(cutout)) - 0.5, first = floor(place), share = place - first;
  vec2 low = vec2(gn_picture_pixel(cutout, plane, first),
                  gn_picture_pixel(cutout, plane, first + vec2(1.0, 0.0)));
  vec2 high = vec2(gn_picture_pixel(cutout, plane, first + vec2(0.0, 1.0)),
                   gn_picture_pixel(cutout, plane, first + 1.0));
  vec2 both = mix(low, high, share.y);
  return mix(both.x, both.y, share.x);
}

// The alpha test. The vertices' alpha is in z.
bool gn_is_solid(uvec4 cutout, vec3 uv) {
  return gn_sample_picture(cutout, 0, uv.xy) * uv.z >= uintBitsToFloat(cutout.w);
}
