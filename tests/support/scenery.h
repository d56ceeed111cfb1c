// A few boxes on a floor, any camera on them, and the shadows that geometry gives. It has no GL.
#pragma once

#include "load/model.h"

enum { FLOOR_BOX, FLOATING_BOX, BOX_COUNT = 6, MAX_PLANES = 6 };

extern const float BOX_CORNERS[8][3];
extern const uint16_t BOX_INDICES[36];

typedef struct scenery {
  mat4s world_from_box[BOX_COUNT];
  double planes[MAX_PLANES][4];  // As gn_cut_casters takes them.
  int plane_count;
} scenery;

scenery scenery_create(void);

// Every kind lights all of the scenery.
gn_light_desc scenery_light(gn_light_type type);

// How a host projects. All zeros is the camera of the tutorials.
typedef struct optics {
  bool orthographic, off_axis, infinite, left_handed, flips_y;
  bool reversed, zero_to_one, upper_left;
  vec2s jitter;  // In pixels.
  float turn;    // Of the eye round the scenery, in radians.
  int width, height;
} optics;

vec3s optics_eye(const optics *optics);
mat4s optics_view_from_world(const optics *optics);
mat4s optics_clip_from_view(const optics *optics);

enum { IN_SHADOW = 0, IN_LIGHT = 255, ON_FLOOR = 1, UNJUDGED = 2 };

// For each pixel, at the place `sample` within it: IN_SHADOW or IN_LIGHT, and then ON_FLOOR,
// UNJUDGED for a surface that the eye or the light grazes, or 0.
image scenery_trace(const scenery *scenery, const optics *optics, const gn_light_desc *light,
                    vec2s sample);

typedef struct verdict {
  int shaded;   // Pixels that should be dark.
  int wrong;    // Those on the wrong side of a half.
  int blotted;  // The wrong ones that are not beside an edge.
} verdict;

verdict scenery_judge(const image *truth, const image *mask, bool floor_only);
