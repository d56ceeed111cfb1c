// A lamp that is set in a surface is on either side of it, as rounding has it. What is within a few
// roundings of the lamp is clipped away, so that it shines out whichever side it is on.
float clearance_of(float w, float rounding) {
  const float CLEAR_ROUNDINGS = 100.0;
  return w - CLEAR_ROUNDINGS * rounding;
}
