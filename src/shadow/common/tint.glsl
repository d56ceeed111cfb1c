// How a debug view marks a pixel in the draft. Any other value there is left untinted.
vec4 tint(float hue) { return vec4(hue, hue < 0.0 ? 1.0 : 0.5, 0.0, 0.0); }

// As in overlay.h.
const float NO_TINT = -1.0, WHITE_TINT = 1.0;
float numbered_tint(int number) { return 0.99 * fract(0.382 * float(number)); }
