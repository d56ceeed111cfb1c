// A map's answer and whether it is in doubt, in eight bits: the lowest is set for doubt, except
// that 255 is a sure 1, so that a verdict can start as a mask does.
vec4 verdict_of(float visible, bool is_in_doubt) {
  float level = min(floor(visible * 127.5) * 2.0, 252.0);
  return vec4(is_in_doubt ? level + 1.0 : visible == 1.0 ? 255.0 : level) / 255.0;
}

bool is_in_doubt(float verdict) {
  int level = int(verdict * 255.0 + 0.5);
  return (level & 1) == 1 && level < 255;
}

float answer_of(float verdict) { return min(floor(verdict * 127.5 + 0.25) / 126.0, 1.0); }
