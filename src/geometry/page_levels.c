#include "geometry/page_levels.h"

// A level's front moves in steps of this many texels, and keeps two steps before the anchor. That
// is room for receivers and their penumbras, and near enough for floats.
static const double FRONT_STEP_TEXELS = 32768;

// A soft light's pages leave out what is before their front, so a sun's step is only as deep as
// gives a penumbra of so many texels, or as so many screens are high.
static const double FRONT_STEP_PENUMBRA = 12, LEAST_STEP_SCREENS = 1;

// Taps go past a face's limit, and read the same face.
static const double FACE_OVERLAP = 1.25;

// Where the line of sight is in the middle of the box, or the nearest that it gets to that.
static vec3 middle_of_sight(const camera *camera, box bounds) {
  vec3 from = vec4_project(camera_unproject(camera, camera->width / 2.0, camera->height / 2.0, 1));
  vec3 along = gn_camera_ray(camera, from), per = {1 / along.x, 1 / along.y, 1 / along.z};
  bounds = box_from_origin(bounds, vec3_add(from, camera->eye));
  vec3 a = {bounds.low.x * per.x, bounds.low.y * per.y, bounds.low.z * per.z};
  vec3 b = {bounds.high.x * per.x, bounds.high.y * per.y, bounds.high.z * per.z};
  vec3 enter = vec3_min(a, b), leave = vec3_max(a, b);
  double middle =
      (fmax(fmax(enter.x, enter.y), fmax(enter.z, 0)) + fmin(fmin(leave.x, leave.y), leave.z)) / 2;
  return vec3_add(vec3_add(from, camera->eye), vec3_scale(along, isfinite(middle) ? middle : 0));
}

// Pixels are smallest at the eye, unless they are all of one size.
static vec3 find_anchor(const light_space *space, const paged_face *f, const camera *camera,
                        box casters) {
  vec3 focus = camera_is_orthographic(camera) ? middle_of_sight(camera, casters) : camera->eye;
  vec4 seen = mat4_apply_point(&f->face_from_world, focus);
  box range = f->casters;
  if (!space->emitter.is_sun) {
    range.low.z = -1 / range.low.z;
    range.high.z = -1 / range.high.z;
    seen.w = greater(seen.w, range.low.z);
  }
  return vec3_min(vec3_max((vec3){seen.x / seen.w, seen.y / seen.w, seen.z}, range.low),
                  range.high);
}

static void place_levels(const light_space *space, double light_size, paged_face *f) {
  for (int i = 0; i < count_levels(space); i++) {
    double texel = ldexp(1, f->finest + i), page = PAGE_TEXELS * texel;
    // Rounded, so that no step lies at the world's origin, where cameras stay.
    double step = f->front_step * texel * f->scale,
           front = step * (round(f->anchor.z / step) - 2.5);
    f->levels[i] =
        (page_level){{round(f->anchor.x / page) - LEVEL_PAGES / 2.0,
                      round(f->anchor.y / page) - LEVEL_PAGES / 2.0},
                     space->emitter.is_sun ? front : greater(front, FINE_FROM_RADII * light_size)};
  }
}

void gn_level_face(const light_space *space, int face, const camera *camera, box casters_in_world,
                   double light_size, paged_face *out) {
  bool is_sun = space->emitter.is_sun;
  struct face widened = space->faces[face];
  widened.limit *= FACE_OVERLAP;
  *out = (paged_face){widened.face_from_eye, .casters = box_empty()};
  for (int i = 0; !is_sun && i < 4; i++)
    out->face_from_world.column[i].z = out->face_from_world.column[i].w;
  if (box_is_empty(casters_in_world)) return;
  box casters = gn_casters_in_face(space, &widened, casters_in_world);
  if (!box_has_volume(casters)) return;
  out->casters = casters;
  out->anchor = find_anchor(space, out, camera, casters_in_world);
  out->scale = is_sun ? 1 : exp2(ceil(log2(out->anchor.z)));
  double nearest = is_sun ? casters.low.z : -1 / casters.low.z;
  double texel = greater(greater(box_size(casters).x, box_size(casters).y) / (PAGE_TEXELS / 2.0),
                         (out->anchor.z - nearest) / out->scale / FRONT_STEP_TEXELS);
  out->finest = ilogb(texel) + 2 - count_levels(space);
  out->front_step = is_sun && light_size > 0
                        ? clamp(FRONT_STEP_PENUMBRA / light_size,
                                LEAST_STEP_SCREENS * camera->height, FRONT_STEP_TEXELS)
                        : FRONT_STEP_TEXELS;
  place_levels(space, light_size, out);
}
