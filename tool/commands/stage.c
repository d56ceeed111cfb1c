#include <string.h>

#include "commands/names.h"
#include "commands/staging.h"
#include "load/ground.h"
#include "load/load.h"
#include "render/floor.h"
#include "render/picture.h"
#include "render/sunlight.h"

static bool choose_named_clip(stage *stage, const char *name) {
  stage->clip = strcasecmp(name, "all") ? REST_POSE : ALL_CLIPS;
  if (!strcasecmp(name, "none") || (stage->clip == ALL_CLIPS && stage->model.animation.clips))
    return true;
  label *names = clip_names(&stage->model);
  bool found = find_named((flag_value){"animation", "", name}, names, &stage->clip);
  arrfree(names);
  return found;
}

static bool choose_clip(stage *stage) {
  const settings *s = &stage->settings;
  if (s->animation) return choose_named_clip(stage, s->animation);
  bool has_clips = stage->model.animation.clips;
  if (s->has_time && !has_clips && s->turntable_seconds == 0 && s->sun_orbit_seconds == 0)
    warning("%s has no animation, so --time changes nothing", s->scene);
  stage->clip = has_clips && (s->has_time || s->range.is_given || s->motion == MOTION_ANIMATION)
                    ? 0
                    : REST_POSE;
  return true;
}

// Without both ends, the line of sight is taken to be along no axis.
static vec3s choose_up(const settings *s) {
  camera slanted = {.target = {{1, 1, 1}}, .up = s->camera.up};
  return camera_up_axis(s->has_eye && s->has_target ? &s->camera : &slanted);
}

bool stage_load(const settings *s, stage *stage) {
  *stage = (struct stage){
      *s, .up = choose_up(s),
      .shot = {.width = s->width, .height = s->height, .transparent = s->is_transparent}};
  if (!model_load(s->scene, &stage->model) || !choose_clip(stage)) return false;
  if (s->is_z_up && !stage->model.is_upright) model_transform(&stage->model, &Y_UP_FROM_Z_UP);
  stage_survey(stage);
  return true;
}

static bool add_default_sun(stage *stage) {
  light *sun = arraddnptr(stage->lights, 1);
  *sun = choose_sun(&stage->camera);
  shot view = {stage->camera, .width = stage->shot.width, .height = stage->shot.height};
  return !extent_holds(stage->subject.bounds,
                       offset_from(stage->subject.center, view.camera.eye)) ||
         choose_sun_indoors(&stage->renderer, view, sun);
}

sun_position stage_sun(const stage *stage) {
  return sun_position_at(&stage->settings.site, stage->settings.moment.time);
}

bool stage_has_real_sun(const stage *stage) {
  if (!stage->settings.has_place) return false;
  light real = sun_light(&stage->settings.site, stage_sun(stage), stage->up);
  return glms_vec3_eqv(light_direction(&real), light_direction(stage->lights)) &&
         real.desc.angle_degrees == stage->lights->desc.angle_degrees;
}

void stage_set_time(stage *stage, double time) {
  stage->settings.moment.time = time;
  stage->lights[0] = sun_light(&stage->settings.site, stage_sun(stage), stage->up);
}

static void take_given_lights(stage *stage) {
  const settings *s = &stage->settings;
  bool is_flagged = s->lights || s->has_place;
  light *given = is_flagged ? s->lights : stage->model.lights;
  if (s->has_place) arrput(stage->lights, sun_light(&s->site, stage_sun(stage), stage->up));
  if (arrlen(given) > MAX_LIGHTS)
    warning("only the first %d of the file's lights are used", MAX_LIGHTS);
  for (ptrdiff_t i = 0; i < arrlen(given) && i < MAX_LIGHTS; i++) arrput(stage->lights, given[i]);
  stage->follows_lights = given && !is_flagged;
}

static void choose_plane(stage *stage) {
  const settings *s = &stage->settings;
  memcpy(stage->plane, s->plane, sizeof stage->plane);
  if (s->technique == GN_TECHNIQUE_PLANAR && !has_plane(s))
    find_floor(&stage->model, &stage->camera, stage->plane);
}

void stage_restyle(stage *stage, const settings *style) {
  stage->settings = *style;
  stage->shot.source = style->source;
  stage->shot.debug = style->debug;
  stage->renderer.style.uses_lookup = style->style.uses_lookup;
  if (renderer_has_gl(&stage->renderer)) stage->renderer.gl.backend = style->backend;
  renderer_restart(&stage->renderer);
  choose_plane(stage);
  stage_style_lights(stage);
}

static bool equip(stage *stage, const gl_context *gl, bool wait_for_gpu) {
  host_style style = stage->settings.style;
  style.wait_for_gpu = wait_for_gpu;
  gl_context asked = *gl;
  asked.backend = gl->get_proc ? stage->settings.backend : GN_BACKEND_CPU;
  take_given_lights(stage);
  if (!renderer_create(&asked, &stage->model, style, &stage->renderer) ||
      !stage_choose_camera(stage) || (!stage->lights && !add_default_sun(stage)))
    return false;
  stage_restyle(stage, &stage->settings);
  return stage_seek(stage, stage->settings.seconds);
}

// Only a window shows the night, since its keys can move on from there.
static bool check_daylight(const settings *s) {
  if (!s->has_place) return true;
  sun_position sun = sun_position_at(&s->site, s->moment.time);
  return sun_is_up(sun) || complain(
                               "the sun is %.1f° below the horizon at %g,%g on %s; check the "
                               "offset and the signs, or give another time",
                               fabs(sun.elevation), s->site.latitude, s->site.longitude,
                               moment_label(s->moment).text);
}

bool stage_open_for_masks(const settings *s, stage *stage) {
  bool needs_gl = s->backend == GN_BACKEND_GL || s->gl_level || s->device != BEST_DEVICE ||
                  s->source == FROM_REFERENCE || s->style.uses_lookup;
  if (needs_gl) return stage_open(s, true, stage);
  if (!check_daylight(s) || !stage_load(s, stage)) return false;
  headless_try_any(BEST_DEVICE, s->gl_level, &stage->headless);
  return equip(stage, &stage->headless.gl, true);
}

bool stage_open(const settings *settings, bool wait_for_gpu, stage *stage) {
  return check_daylight(settings) && stage_load(settings, stage) &&
         headless_open(settings->device, settings->gl_level, &stage->headless) &&
         equip(stage, &stage->headless.gl, wait_for_gpu);
}

bool stage_open_in(const gl_context *gl, const settings *settings, stage *stage) {
  return stage_load(settings, stage) && equip(stage, gl, false);
}

void stage_close(stage *stage) {
  if (stage->renderer.model) renderer_destroy(&stage->renderer);
  headless_close(&stage->headless);
  model_destroy(&stage->model);
  arrfree(stage->lights);
  arrfree(stage->shot.lights);
}

bool stage_meter(stage *stage) {
  double seconds = stage->seconds;
  return stage_seek(stage, 0) && picture_meter(&stage->renderer, &stage->shot) &&
         stage_seek(stage, seconds);
}

bool stage_can_draw(const stage *stage, const settings *style) {
  return shadows_can_draw(&stage->renderer.gl, style->technique);
}

void stage_play(stage *stage, int clip) {
  stage->clip = clip;
  stage->seconds = 0;
  stage_survey(stage);
  choose_plane(stage);
}

// The renderer keeps lists beside the model's, so it is made again.
bool stage_set_ground(stage *stage, bool has_ground) {
  renderer old = stage->renderer;
  renderer_destroy(&stage->renderer);
  stage->renderer = (renderer){0};
  if (stage->settings.has_ground) ground_remove(&stage->model);
  stage->settings.has_ground = has_ground;
  stage_survey(stage);
  choose_plane(stage);
  return renderer_create(&old.gl, &stage->model, old.style, &stage->renderer);
}
