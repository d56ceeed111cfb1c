// A facet's second word: the top bits of its tolerance, and the steps of a float from the z in the
// depth buffer to its own.
const int STEP_BITS = 18, MOST_STEPS = (1 << (STEP_BITS - 1)) - 1;
const uint STEP_MASK = (1u << STEP_BITS) - 1u;

// Keeps `tested_z` within reach of `z`.
uint pack_facet_depth(float z, float tolerance, inout float tested_z) {
  int steps = clamp(floatBitsToInt(z) - floatBitsToInt(tested_z), -MOST_STEPS, MOST_STEPS);
  if (min(z, tested_z) <= 0.0) steps = 0;
  tested_z = intBitsToFloat(floatBitsToInt(z) - steps);
  return ((floatBitsToUint(tolerance) + STEP_MASK) & ~STEP_MASK) | uint(steps + MOST_STEPS);
}

float unpack_facet_z(uint word, float tested_z) {
  int steps = int(word & STEP_MASK) - MOST_STEPS;
  return tested_z > 0.0 ? intBitsToFloat(floatBitsToInt(tested_z) + steps) : 0.0;
}

float unpack_facet_tolerance(uint word) { return uintBitsToFloat(word & ~STEP_MASK); }
