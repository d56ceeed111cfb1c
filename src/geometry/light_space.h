// How a light sees the world: through one projection, or through the six faces of a cube.
#pragma once

#include "geometry/camera.h"

enum { MAX_FACES = 6 };

// Where receivers are not known, a soft lamp's finest layer holds the casters from so many of its
// radii on.
static const double FINE_FROM_RADII = 8;

// A light's geometry. A point light is a spot light whose cone is the whole sphere.
typedef struct emitter {
  bool is_sun;
  vec3 position;     // In the world. Zero for a sun.
  vec3 direction;    // Of unit length. Zero for a point light.
  double half_cone;  // Radians; pi for a point light.
  double range;      // May be infinite.
} emitter;

// Face space is (u, v, key) after the division by w. The key grows away from the light and is
// affine in (u, v) over any plane: it is the distance for a sun, and -1 / distance for a lamp.
// It is anchored in the world and not at the eye, so texels stay put as the camera moves.
typedef struct face {
  mat4 face_from_eye;
  vec3 u_axis, v_axis, forward;
  double limit;  // The largest |u| and |v| that belong to this face.
} face;

typedef struct light_space {
  emitter emitter;
  vec3 position_from_eye;
  face faces[MAX_FACES];
  int face_count;
} light_space;

static inline bool emitter_reaches_everywhere(const emitter *e) {
  return e->half_cone >= PI && isinf(e->range);
}

// Past 120 degrees one projection spends most of its texels on the rim, and a cube does better.
static inline bool emitter_needs_cube(const emitter *e) {
  return !e->is_sun && e->half_cone > PI / 3;
}

// Whether they cast the same shadows, cones and ranges aside.
static inline bool emitters_coincide(const emitter *a, const emitter *b) {
  return a->is_sun == b->is_sun && (a->is_sun ? vec3_equal(a->direction, b->direction)
                                              : vec3_equal(a->position, b->position));
}

// Ranges aside.
static inline bool emitters_equal(const emitter *a, const emitter *b) {
  return emitters_coincide(a, b) && vec3_equal(a->direction, b->direction) &&
         a->half_cone == b->half_cone;
}

// Its axis, and the chord from there to its rim: unlike a cosine, that is exact if it is narrow.
static inline vec4 emitter_cone(const emitter *e) {
  return vec4_from(e->direction, e->half_cone < PI ? 2 * sin(e->half_cone / 2) : 3);
}

// The pixels that can be within its range.
rect gn_emitter_screen_bounds(const emitter *emitter, const camera *camera);

// The v axis follows the world axis `up_axis`, so that ground lit at a slant is squeezed along one
// axis of the map, which can then be given finer texels than the other.
light_space gn_light_space(const emitter *emitter, vec3 eye, int up_axis);

// For maps whose texels are square: upright edges slant across them.
light_space gn_askew_light_space(const emitter *emitter, vec3 eye);

// False only if no part of the sphere, camera-relative, is within the light's cone and range.
bool gn_light_space_reaches(const light_space *space, vec3 center, double radius);

// Bounds a sphere in face space, without regard to the face's limit. Empty if it is behind a lamp.
box gn_face_bound_sphere(const light_space *space, const face *face, vec3 center, double radius);

// The part of a box in face space that belongs to the face.
box gn_face_crop(const face *face, box bounds);

// From camera-relative space to face space, within the face and the light's range.
box gn_casters_in_face(const light_space *space, const face *face, box casters);

// The light as a homogeneous point camera-relative: towards it from p is xyz - p * w.
static inline vec4 emitter_point(const emitter *e, vec3 eye) {
  return e->is_sun ? vec4_from(vec3_scale(e->direction, -1), 0)
                   : vec4_from(vec3_sub(e->position, eye), 1);
}

static inline vec4 light_space_point(const light_space *space) {
  return space->emitter.is_sun ? emitter_point(&space->emitter, (vec3){0})
                               : vec4_from(space->position_from_eye, 1);
}
