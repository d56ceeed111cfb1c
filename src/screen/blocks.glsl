// A block's shape is four numbers, in nearness. One that is nearly a plane has minus that of its
// middle, its change for a pixel along x and along y, and how far its pixels stray from that plane.
// Any other has the two spans of geometry/receivers.h.
const int BLOCK_PIXELS = 4;
const float BLOCK_REACH = 1.5;  // From its middle to its outer pixels' centres.

const vec2 NO_SPAN = vec2(2.0, -1.0);
const float NO_ANSWER = 0.5;  // The answers are 0 and 1.

bool is_plane(vec4 shape) { return shape.x < 0.0; }
bool is_sky(vec4 shape) { return shape == vec4(NO_SPAN, NO_SPAN); }

vec4 spans_of(vec4 shape) {
  float reach = BLOCK_REACH * (abs(shape.y) + abs(shape.z)) + shape.w;
  return is_plane(shape) ? vec4(-shape.x - reach, -shape.x + reach, NO_SPAN) : shape;
}

vec2 join_spans(vec2 a, vec2 b) { return vec2(min(a.x, b.x), max(a.y, b.y)); }

// Adds a span to the far or the near one of two, by the half of the whole that it is in.
vec4 add_to_its_half(vec4 halves, vec2 span, vec2 whole) {
  bool is_far = span.x + span.y <= whole.x + whole.y;
  return vec4(join_spans(halves.xy, is_far ? span : NO_SPAN),
              join_spans(halves.zw, is_far ? NO_SPAN : span));
}
