#include "commands/agreement.h"

#include <string.h>

#include "commands/numbering.h"

static const gn_technique DEBUGGED_TECHNIQUES[] = {
    [GN_DEBUG_VOLUMES] = GN_TECHNIQUE_VOLUME, [GN_DEBUG_RAYS] = GN_TECHNIQUE_EXACT,
    [GN_DEBUG_CASCADES] = GN_TECHNIQUE_MAP,   [GN_DEBUG_ATLAS] = GN_TECHNIQUE_MAP,
    [GN_DEBUG_PENUMBRA] = GN_TECHNIQUE_MAP,   [GN_DEBUG_PAGES] = GN_TECHNIQUE_VIRTUAL};

gn_technique debugged_technique(gn_debug view) { return DEBUGGED_TECHNIQUES[view]; }

bool has_maps(const settings *s) {
  return s->source == FROM_LIBRARY && (!s->technique || s->technique == GN_TECHNIQUE_MAP ||
                                       s->technique == GN_TECHNIQUE_VIRTUAL);
}

bool has_plane(const settings *s) {
  return s->plane[0] != 0 || s->plane[1] != 0 || s->plane[2] != 0;
}

static bool check_camera(const settings *s) {
  const camera *c = &s->camera;
  if (c->fov > 0 && c->ortho > 0)
    return complain("--fov and --ortho contradict each other; give one");
  if (s->camera_name && s->has_eye)
    return complain("--camera and --eye contradict each other; give one");
  if (c->far > 0 && c->far <= c->near)
    return complain("--far is not beyond --near; make it larger");
  return !s->has_eye || !s->has_target || glms_vec3_norm2(offset_from(c->eye, c->target)) > 0 ||
         complain("--eye and --target are the same point; move one of them");
}

// A debug view is of one technique, and so chooses it.
static bool settle_debug(settings *s) {
  if (!s->debug) return true;
  gn_technique shown = debugged_technique(s->debug);
  if (s->source == FROM_REFERENCE || (s->technique && s->technique != shown))
    return complain("that --debug view is of another technique; give --technique %s",
                    technique_name(shown));
  if (s->debug == GN_DEBUG_RAYS && s->backend == GN_BACKEND_CPU)
    return complain("--debug rays shows which pixels GL traces; give --backend gl");
  if (s->debug == GN_DEBUG_RAYS) s->backend = GN_BACKEND_GL;
  s->technique = shown;
  return true;
}

static bool check_path(const settings *s) {
  return !s->style.uses_lookup || has_maps(s) ||
         complain("--path lookup reads maps; give --technique map or virtual");
}

static bool settle_transparency(settings *s) {
  s->has_ground |= s->is_transparent;
  return !s->is_transparent || !s->output || !image_is_jpeg(s->output) ||
         complain("a JPEG cannot be --transparent; end the picture's name in .png");
}

static bool check_numbered(const char *pattern) {
  return !pattern || has_number_place(pattern) ||
         complain("every frame would be written to %s; put #### or %%04d in its name", pattern);
}

static bool check_frames(const settings *s) {
  const frame_range *range = &s->range;
  bool are_many = range->is_all || range->first < range->last;
  for (render_file file = 0; are_many && file < RENDER_FILE_COUNT; file++)
    if (!check_numbered(given_path(s, file))) return false;
  bool turns = s->turntable_seconds > 0 || s->sun_orbit_seconds > 0;
  return !turns || range->is_given || s->has_time ||
         complain("--turntable and --sun-orbit take time; give --frames all, or a --time");
}

static bool check_real_sun(const settings *s) {
  if (s->has_place != s->has_date)
    return complain("the real sun needs both --place and --date; give --%s too",
                    s->has_place ? "date" : "place");
  if (s->has_north && !s->has_place)
    return complain("--north turns the real sun; give --place and --date too");
  return !s->has_place || arrlen(s->lights) < MAX_LIGHTS ||
         complain("there are too many lights; give at most %d, with the real sun", MAX_LIGHTS);
}

static bool check_study(const settings *s) {
  if (!s->has_place && !s->has_date)
    return complain(
        "sun-hours needs to know where and when; give --place LAT,LON and --date YYYY-MM-DD");
  if (s->csv && !s->points)
    return complain("--csv writes the rows of a file of points; give --points too");
  return !s->csv || !s->output || strcmp(s->csv, s->output) != 0 ||
         complain("the picture and the CSV file are both %s; give them different names", s->csv);
}

bool settle_flags(command_set command, settings *settings) {
  return check_camera(settings) && settle_debug(settings) && check_path(settings) &&
         settle_transparency(settings) && check_frames(settings) &&
         (command != SUN_HOURS || check_study(settings)) && check_real_sun(settings);
}
