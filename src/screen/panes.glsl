// A pane has pixels to answer; or only blocks' answers to write; or nothing to do.
const float PANE_OPEN = 0.0, PANE_ANSWERED = 0.5, PANE_SETTLED = 1.0;

const ivec2 PANE_GRID = ivec2(40, 24);  // As in panes.c.

// A multiple of 16, like the bands of geometry/cascade.h.
ivec2 pane_pixels(ivec2 screen) { return 16 * ((screen - 1) / (16 * PANE_GRID) + 1); }
