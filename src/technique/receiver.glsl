// The draw's one light, and how it meets a pixel's surface.
#include "shadowmap/table.glsl"
#include "shadowmap/light.glsl"
#include "surface/surface.glsl"

struct Pixel {
  gn_Light light;
  Surface surface;
  gn_Receiver receiver;  // For the sky, `unshadowed` is 0.
};

// Each pixel of a 3x3 block has penumbra taps of its own, turned and spaced to fall between its
// neighbours' (Keller and Heidrich, "Interleaved Sampling", 2001). resolve.frag.glsl joins them.
void interleave(inout gn_Light light, ivec2 place) {
  const float PIXEL_TURN = 2.5987;  // Near no simple share of a turn, or of the golden one.
  float number = float(place.x % 3 + 3 * (place.y % 3));
  light.phase = (number + 0.5) / 9.0;
  light.first_direction = vec2(cos(number * PIXEL_TURN), sin(number * PIXEL_TURN));
#if LOW_QUALITY
  light.taps = 8;
#elif HIGH_QUALITY
  light.taps = 40;
#else
  light.taps = 18;
#endif
  light.searches = light.taps;
}

// What the options tell is made constant, so that the compiler drops the other cases.
gn_Light own_light(ivec2 place) {
  gn_Light light = gn_read_light(0);
#if IS_LAMP
  light.point.w = 1.0;
#else
  light.point.w = 0.0;
#endif
#if CUBE
  light.is_cube = true;
#else
  light.is_cube = false;
#endif
#if HARD
  light.edge = GN_HARD;
#elif BLURRED
  light.edge = GN_BLURRED;
#elif SOFT
  light.edge = GN_SOFT;
  interleave(light, place);
#else
  light.edge = GN_SHARP;
#endif
  return light;
}

// A surface whose slope is unknown is taken to face the light, so that casters alone decide its
// shadow. It may rise by a few pixels under a filter.
Pixel pixel_at(ivec2 place) {
  const float UNKNOWN_RISE_PIXELS = 2.0;
  gn_Light light = own_light(place);
  Surface s = surface_at(place);
  gn_Receiver receiver = gn_receive(
      light, s.seen.position, s.has_normal ? s.normal : vec3(0.0), s.seen.pixel,
      s.error + (s.has_normal ? 0.0 : UNKNOWN_RISE_PIXELS * s.seen.pixel), s.bend, s.bulge);
  if (!(s.z > 0.0)) receiver.unshadowed = 0.0;
  receiver.is_flat = goes_on_along(s, place, ivec2(1, 0)) && goes_on_along(s, place, ivec2(0, 1));
  return Pixel(light, s, receiver);
}
