#include "view/recipe.h"

#include <string.h>

#include "commands/choices.h"

enum { DIGITS = 7 };

static void print_quoted(const char *path, FILE *to) {
  static const char PLAIN[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_./-";
  const char *quote = path[strspn(path, PLAIN)] ? "'" : "";
  fprintf(to, " %s%s", quote, *path == '-' ? "./" : "");
  for (; *path; path++) *path == '\'' ? fputs("'\\''", to) : fputc(*path, to);
  fputs(quote, to);
}

// With enough digits for a millionth of `scale`, however far from the origin it is.
static void print_numbers(const double at[3], double scale, FILE *to) {
  for (int i = 0; i < 3; i++) {
    double unit = pow(10, floor(log10(scale)) + 1 - DIGITS);
    fprintf(to, i ? ",%.15g" : "%.15g", round(at[i] / unit) * unit + 0);
  }
}

static void print_direction(vec3s direction, FILE *to) {
  print_numbers((double[]){direction.x, direction.y, direction.z}, 1, to);
}

static void print_camera(const stage *stage, double scale, FILE *to) {
  const camera *camera = &stage->shot.camera;
  const struct camera *lens = &stage->camera;
  fputs(" --eye ", to);
  print_numbers(camera->eye.at, scale, to);
  fputs(" --target ", to);
  print_numbers(camera->target.at, scale, to);
  if (!glms_vec3_eqv(camera->up, VEC3(0, 1, 0))) {
    fputs(" --up ", to);
    print_direction(camera->up, to);
  }
  fprintf(to, camera->ortho > 0 ? " --ortho %.7g" : " --fov %.7g",
          camera->ortho > 0 ? camera->ortho : camera->fov);
  if (lens->near > 0) fprintf(to, " --near %.7g", lens->near);
  if (lens->far > 0) fprintf(to, " --far %.7g", lens->far);
}

static void print_color(vec3s color, FILE *to) {
  float intensity = glms_vec3_max(color);
  if (glms_vec3_min(color) < intensity) fputs(",color=", to);
  for (int i = 0; glms_vec3_min(color) < intensity && i < 3; i++) {
    float c = color.raw[i] / intensity;
    fprintf(to, "%02lx",
            lroundf(255 * (c <= 0.0031308F ? 12.92F * c : 1.055F * powf(c, 1 / 2.4F) - 0.055F)));
  }
  if (intensity != 1) fprintf(to, ",intensity=%.4g", intensity);
}

static void print_light(const light *light, double scale, FILE *to) {
  static const char *const FLAGS[] = {
      [GN_LIGHT_SUN] = "sun", [GN_LIGHT_SPOT] = "spot", [GN_LIGHT_POINT] = "point"};
  const gn_light_desc *d = &light->desc;
  fprintf(to, " --%s ", FLAGS[d->type]);
  if (d->type != GN_LIGHT_SUN) print_numbers(d->position, scale, to);
  if (d->type == GN_LIGHT_SPOT) fputc(',', to);
  if (d->type != GN_LIGHT_POINT) print_direction(light_direction(light), to);
  if (d->type == GN_LIGHT_SPOT) fprintf(to, ",%.7g", d->cone_degrees);
  if (d->angle_degrees > 0) fprintf(to, ",angle=%.7g", d->angle_degrees);
  if (d->radius > 0) fprintf(to, ",radius=%.7g", d->radius);
  if (d->range > 0) fprintf(to, ",range=%.7g", d->range);
  print_color(light->color, to);
}

static void print_lights(const stage *stage, double scale, FILE *to) {
  const settings *s = &stage->settings;
  bool is_real = stage_has_real_sun(stage);
  if (is_real)
    fprintf(to, " --place %.15g,%.15g --date %s", s->site.latitude, s->site.longitude,
            moment_label(s->moment).text);
  if (is_real && s->has_north) fprintf(to, " --north %.15g", s->site.north);
  for (ptrdiff_t i = is_real; i < arrlen(stage->shot.lights) && !stage->follows_lights; i++)
    print_light(&stage->shot.lights[i], scale, to);
}

// Only what differs from the defaults.
static void print_style(const settings *s, FILE *to) {
  const settings defaults = {0};
  for (choice c = 0; c < CHOICE_COUNT; c++)
    if (chosen_number(s, c) != chosen_number(&defaults, c))
      fprintf(to, " --%s %s", choice_flag(c), chosen_word(s, c).text);
  if (has_plane(s))
    fprintf(to, " --plane %.15g,%.15g,%.15g,%.15g", s->plane[0], s->plane[1], s->plane[2],
            s->plane[3]);
}

static void print_host(const settings *s, FILE *to) {
  if (s->gl_level != GN_GL_BEST) fprintf(to, " --gl %s", s->gl_level == GN_GL_ES3 ? "es3" : "3.3");
  if (s->backend) fprintf(to, " --backend %s", backend_name(s->backend));
  if (s->style.normals_from_depth) fputs(" --normals depth", to);
  if (s->style.depth_bits) fprintf(to, " --depth %d", s->style.depth_bits);
}

void recipe_print(const stage *stage, FILE *to) {
  const settings *s = &stage->settings;
  const shot *shot = &stage->shot;
  double scale = glms_vec3_norm(offset_from(shot->camera.eye, shot->camera.target));
  fputs("gnomon render", to);
  print_quoted(s->scene, to);
  fprintf(to, " --size %dx%d%s%s", shot->width, shot->height, s->is_z_up ? " --z-up" : "",
          s->has_ground ? " --ground" : "");
  if (s->has_ground && s->has_ground_height) fprintf(to, " %.15g", s->ground_height);
  if (stage->clip == ALL_CLIPS) fputs(" --animation all", to);
  if (stage->clip > 0) fprintf(to, " --animation %d", stage->clip);
  if (stage->clip != REST_POSE) fprintf(to, " --time %.7g", stage->seconds);
  print_camera(stage, scale, to);
  print_lights(stage, scale, to);
  print_style(s, to);
  print_host(s, to);
  fputc('\n', to);
  fflush(to);
}
