// A lamp that is set in a surface is on either side of it, as rounding has it. What is within a few
// roundings of the lamp is clipped away, so that it shines out whichever side it is on.
float clearance_of(vec4 in_clip, float rounding) {
#if IS_LAMP
  const float CLEAR_ROUNDINGS = 100.0;
  return in_clip.w - CLEAR_ROUNDINGS * rounding;
#else
  return 0.5;
#endif
}
