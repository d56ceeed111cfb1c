// How far to move a triangle from the light, so that it goes back along its normal by its mesh's
// deviation. `slope` is its distance from the light per unit across.
float deviation_along_light(float deviation, vec2 slope) {
  const float MAX_SLOPE = 10.0;
  return deviation * min(sqrt(1.0 + dot(slope, slope)), MAX_SLOPE);
}
