#include "commands/settings.h"

#include <popt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/agreement.h"
#include "common/memory.h"
#include "common/paths.h"
#include "common/scan.h"
#include "render/headless.h"

enum { MAX_FRAMES = 100000, MAX_DEVICE = 1000, MAX_FPS = 10000 };

static const char *const TECHNIQUE_NAMES[] = {"auto",   "map",   "volume",
                                              "planar", "exact", "virtual"};

const char *technique_name(gn_technique technique) { return TECHNIQUE_NAMES[technique]; }

const char *backend_name(gn_backend backend) {
  return (const char *[]){"auto", "gl", "cpu"}[backend];
}

const char *given_path(const settings *s, render_file file) {
  return (const char *[]){s->output,     s->mask,   s->depth_map,
                          s->normal_map, s->id_map, s->camera_json}[file];
}

static bool set_text(char **field, flag_value v) {
  free(*field);
  *field = text_of("%s", v.text);
  return *v.text || refuse(v, "a name");
}

static bool add_light(settings *s, flag_value v, gn_light_type type) {
  if (arrlen(s->lights) == MAX_LIGHTS)
    return complain("there are too many lights; give at most %d", MAX_LIGHTS);
  return parse_light(v, type, arraddnptr(s->lights, 1));
}

static bool set_ground(settings *s, flag_value v) {
  s->has_ground = true;
  s->has_ground_height = strcmp(v.text, "auto") != 0;
  return !s->has_ground_height || parse_numbers(v, 1, &s->ground_height);
}

static bool set_array(char **field, flag_value v) {
  return set_text(field, v) &&
         (path_has_extension(v.text, ".npy") || refuse(v, "a name that ends in .npy"));
}

// Declares a function that takes a flag's value into the settings.
#define READER(name, expression)                \
  static bool name(settings *s, flag_value v) { \
    int choice = 0;                             \
    (void)v, (void)choice;                      \
    return expression;                          \
  }
#define CHOOSE(assignment) (parse_choice(v, &choice) && ((assignment), true))

static void choose_technique(settings *s, int choice) {
  bool is_reference = choice == COUNT_OF(TECHNIQUE_NAMES);
  s->source = is_reference ? FROM_REFERENCE : FROM_LIBRARY;
  s->technique = is_reference ? GN_TECHNIQUE_AUTO : (gn_technique)choice;
}

// clang-format off
READER(read_output,    set_text(&s->output, v))
READER(read_mask,      set_text(&s->mask, v) && (!image_is_jpeg(v.text) || refuse(v, "a .png, to keep its values")))
READER(read_depth_map, set_array(&s->depth_map, v))
READER(read_normal_map, set_array(&s->normal_map, v))
READER(read_id_map,    set_array(&s->id_map, v))
READER(read_camera_json, set_text(&s->camera_json, v))
READER(read_points,    set_text(&s->points, v))
READER(read_csv,       set_text(&s->csv, v))
READER(read_size,      parse_size(v, &s->width, &s->height))
READER(read_z_up,      s->is_z_up = true)
READER(read_ground,    set_ground(s, v))
READER(read_clear,     s->is_transparent = true)
READER(read_camera,    set_text(&s->camera_name, v))
READER(read_eye,       s->has_eye = parse_numbers(v, 3, s->camera.eye.at))
READER(read_target,    s->has_target = parse_numbers(v, 3, s->camera.target.at))
READER(read_up,        parse_direction(v, &s->camera.up))
READER(read_fov,       parse_positive(v, 180, &s->camera.fov))
READER(read_ortho,     parse_positive(v, INFINITY, &s->camera.ortho))
READER(read_near,      parse_positive(v, INFINITY, &s->camera.near))
READER(read_far,       parse_positive(v, INFINITY, &s->camera.far))
READER(read_sun,       add_light(s, v, GN_LIGHT_SUN))
READER(read_point,     add_light(s, v, GN_LIGHT_POINT))
READER(read_spot,      add_light(s, v, GN_LIGHT_SPOT))
READER(read_place,     s->has_place = parse_place(v, &s->site))
READER(read_moment,    s->has_date = parse_moment(v, &s->moment))
READER(read_days,      s->has_date = parse_days(v, &s->days))
READER(read_step,      parse_minutes(v, &s->step_minutes))
READER(read_north,     s->has_north = parse_degrees(v, &s->site.north))
READER(read_animation, set_text(&s->animation, v))
READER(read_time,      s->has_time = parse_seconds(v, &s->seconds))
READER(read_range,     parse_range(v, &s->range))
READER(read_fps,       parse_positive(v, MAX_FPS, &s->fps))
READER(read_turntable, parse_period(v, &s->turntable_seconds))
READER(read_sun_orbit, parse_period(v, &s->sun_orbit_seconds))
READER(read_skip,      s->skips_existing = true)
READER(read_technique, CHOOSE(choose_technique(s, choice)))
READER(read_filter,    CHOOSE(s->filter = (gn_filter)choice))
READER(read_quality,   CHOOSE(s->quality = (gn_quality)choice))
READER(read_plane,     parse_plane(v, s->plane))
READER(read_method,    CHOOSE(s->volume_method = (gn_volume_method)choice))
READER(read_debug,     CHOOSE(s->debug = (gn_debug)(choice + 1)))
READER(read_path,      CHOOSE(s->style.uses_lookup = choice))
READER(read_gl,        CHOOSE(s->gl_level = (gn_gl_level)choice))
READER(read_backend,   CHOOSE(s->backend = (gn_backend)choice))
READER(read_device,    parse_whole(v, 0, MAX_DEVICE, &s->device))
READER(read_normals,   CHOOSE(s->style.normals_from_depth = choice))
READER(read_depth,     CHOOSE(s->style.depth_bits = 32 - 8 * choice))
READER(read_frames,    parse_whole(v, 1, MAX_FRAMES, &s->frames))
READER(read_motion,    CHOOSE(s->motion = (motion)choice))
READER(read_json,      s->json = true)
READER(read_passes,    s->lists_passes = true)
READER(read_help,      s->wants_help = true)
// clang-format on

// A choice's words are in the order of its enum, with the default first. Two flags can share a
// name if no command takes both.
static const struct flag {
  const char *name, *form, *help;
  bool (*read)(settings *, flag_value);
  command_set commands;
  char letter;
} FLAGS[] = {
    {"output", "FILE", "the picture, as .png or .jpg (default: the scene's name)", read_output,
     RENDER, 'o'},
    {"output", "FILE", "the sheet, as .png or .jpg (default: the scene's name, and -compare.png)",
     read_output, COMPARE, 'o'},
    {"output", "FILE",
     "the heat map, as .png or .jpg (default without --points: the scene's name, and "
     "-sun-hours.png)",
     read_output, SUN_HOURS, 'o'},
    {"mask", "FILE", "the shadow mask; with several lights, m.png becomes m-0.png and so on",
     read_mask, RENDER | BENCH},
    {"depth-map", "FILE.npy", "each pixel's distance along the line of sight; 0 for the sky",
     read_depth_map, RENDER},
    {"normal-map", "FILE.npy", "each pixel's normal, in the scene's axes", read_normal_map, RENDER},
    {"id-map", "FILE.npy", "each pixel's object, counted from 1; 0 for the sky", read_id_map,
     RENDER},
    {"camera-json", "FILE", "the camera, with OpenCV's matrices", read_camera_json, RENDER},
    {"points", "FILE", "a CSV file with the columns x,y,z, and optionally nx,ny,nz", read_points,
     SUN_HOURS},
    {"csv", "FILE", "those rows, with the column sun_hours added (default: stdout)", read_csv,
     SUN_HOURS},
    {"size", "WxH", "in pixels (default: 1280x720)", read_size, STAGING},
    {"size", "WxH", "of the frames that are timed (default: 1920x1080)", read_size, CHECK},
    {"z-up", NULL, "turn a file whose up is +Z upright; other flags are in the turned scene",
     read_z_up, STAGING},
    {"ground", "[HEIGHT]", "put a floor at this height (default: under the model)", read_ground,
     STAGING},
    {"transparent", NULL, "write RGBA, with no sky, and a floor that keeps only its shadow",
     read_clear, RENDER},
    {"camera", "NAME", "one of the file's, by name or number; auto frames the scene instead",
     read_camera, STAGING},
    {"eye", "X,Y,Z", "where the camera is (default: the file's, or a good view)", read_eye,
     STAGING},
    {"target", "X,Y,Z", "what it looks at", read_target, STAGING},
    {"up", "X,Y,Z", "which way is up (default: 0,1,0)", read_up, STAGING},
    {"fov", "DEGREES", "the vertical field of view", read_fov, STAGING},
    {"ortho", "HEIGHT", "an orthographic view of this height", read_ortho, STAGING},
    {"near", "D", "the near plane's distance", read_near, STAGING},
    {"far", "D", "the far plane's distance", read_far, STAGING},
    {"sun", "DX,DY,DZ",
     "a sun, by the way its light travels; may add ,angle=DEGREES ,color=RRGGBB ,intensity=I",
     read_sun, DRAWING},
    {"point", "X,Y,Z", "a lamp; may add ,radius=R ,range=D ,color=RRGGBB ,intensity=I", read_point,
     DRAWING},
    {"spot", "X,Y,Z,DX,DY,DZ,CONE", "a lamp with a cone of this full angle; options as for --point",
     read_spot, DRAWING},
    {"place", "LAT,LON",
     "where on Earth the scene is, for the real sun; north and east are positive", read_place,
     STAGING | INFO},
    {"date", "YYYY-MM-DDThh:mm+hh:mm", "the real sun's moment, with its offset from UTC",
     read_moment, DRAWING | INFO},
    {"date", "DAY[..DAY]", "a day, as YYYY-MM-DD, or the first and last of a range to average",
     read_days, SUN_HOURS},
    {"step", "MINUTES",
     "the most time between two positions of the sun (default: from 1 to 10, by the work)",
     read_step, SUN_HOURS},
    {"north", "DEGREES", "how far north is from -Z, clockwise from above: 90 is +X (default: 0)",
     read_north, STAGING | INFO},
    {"animation", "NAME",
     "one of the file's, by name or number, or all, or none (default: the first)", read_animation,
     STAGING},
    {"time", "SECONDS", "a moment of the animation, which loops (default: the rest pose)",
     read_time, STAGING},
    {"frames", "A-B",
     "write these frames, counted from 0, or all; #### in a file's name takes the number",
     read_range, RENDER},
    {"fps", "N", "frames in a second (default: 30)", read_fps, RENDER},
    {"turntable", "SECONDS", "the model turns once in this time", read_turntable, RENDER},
    {"sun-orbit", "SECONDS", "every sun goes once round the sky in this time", read_sun_orbit,
     RENDER},
    {"skip-existing", NULL, "leave out frames whose files are there already", read_skip, RENDER},
    {"technique", "auto|map|volume|planar|exact|virtual|reference",
     "reference ray-traces with Embree", read_technique, ONE_TECHNIQUE},
    {"filter", "auto|hard|pcf|pcss|evsm",
     "hard is 0 or 1, pcf and evsm are blurred, pcss is a true penumbra; auto is pcss for a light "
     "with a size, and else crisp",
     read_filter, DRAWING},
    {"quality", "medium|low|high", "how many taps a penumbra takes", read_quality, DRAWING},
    {"plane", "NX,NY,NZ,D",
     "what planar shadows fall on: the points with N.p = D (default: the floor)", read_plane,
     DRAWING},
    {"volume-method", "auto|zpass|zfail", "how volumes are counted; zpass is wrong in shadow",
     read_method, DRAWING},
    {"path", "mask|lookup", "ask for masks, or call gn_shadow as a forward renderer does",
     read_path, ONE_TECHNIQUE},
    {"debug", "volumes|rays|cascades|atlas|penumbra|pages",
     "show how a technique works, over the picture", read_debug, RENDER | VIEW},
    {"gl", "best|es3|3.3", "the GL level to run at", read_gl, STAGING | INFO},
    {"backend", "auto|gl|cpu",
     "where auto and exact shadows are traced; auto is the CPU if there is no GPU, and needs no GL "
     "for --mask alone",
     read_backend, DRAWING | INFO},
    {"device", "N", "the EGL device, as `gnomon info` lists them (default: a GPU)", read_device,
     HEADLESS | SUN_HOURS | CHECK},
    {"normals", "face|depth", "give the library face normals, or let it take them from depth",
     read_normals, DRAWING},
    {"depth", "32|24|16", "the camera's depth buffer: reversed floats, or so many bits", read_depth,
     DRAWING},
    {"frames", "N", "how many frames to time (default: 20)", read_frames, BENCH},
    {"frames", "N", "how many frames to time for each technique (default: 5)", read_frames,
     COMPARE},
    {"motion", "light|camera|object|none|animation", "what moves in each frame", read_motion,
     TIMING},
    {"json", NULL, "print one line of JSON", read_json, TIMING | CHECK | INFO},
    {"passes", NULL, "also list the passes that the library gave GL in the last frame", read_passes,
     BENCH},
    {"help", NULL, "show this help", read_help, STAGING | INFO | CHECK, 'h'},
};

// The one that such a command takes, or NULL.
static const struct flag *find_flag(const char *name, command_set commands) {
  for (const struct flag *f = FLAGS; f < FLAGS + COUNT_OF(FLAGS); f++)
    if (f->commands & commands && !strcmp(f->name, name)) return f;
  return NULL;
}

const char *flag_form(const char *name) {
  const struct flag *f = find_flag(name, DRAWING);
  return f ? f->form : "";
}

bool flag_read(settings *settings, const char *name, const char *text) {
  const struct flag *f = find_flag(name, DRAWING);
  return f && f->read(settings, (flag_value){name, f->form, text});
}

static void print_help(const command *command) {
  printf("Usage: gnomon %s %s\n\n%s.\n\n", command->name, command->arguments, command->summary);
  for (const struct flag *f = FLAGS; f < FLAGS + COUNT_OF(FLAGS); f++) {
    if (!(f->commands & command->bit)) continue;
    printf(f->letter ? "  -%c, " : "  ", f->letter);
    printf("--%s %s\n        %s\n", f->name, f->form ? f->form : "", f->help);
  }
  printf("\nExamples:\n%s", command->examples);
}

static bool read_flags(const command *command, poptContext parser, settings *out) {
  int number = 0;
  while ((number = poptGetNextOpt(parser)) > 0) {
    const char *name = FLAGS[number - 1].name;
    const struct flag *f = find_flag(name, command->bit);
    char *text = poptGetOptArg(parser);
    bool read = f ? f->read(out, (flag_value){f->name, f->form, text})
                  : complain("%s does not take --%s; see `gnomon %s --help`", command->name, name,
                             command->name);
    free(text);
    if (!read) return false;
  }
  return number == -1 || complain("%s: %s; see `gnomon %s --help`", poptBadOption(parser, 0),
                                  poptStrerror(number), command->name);
}

static bool read_scene(const command *command, poptContext parser, settings *out) {
  const char *scene = poptGetArg(parser), *extra = poptGetArg(parser);
  if (command->bit == CHECK)
    return !scene || complain("check has scenes of its own; leave out \"%s\"", scene);
  if (scene) out->scene = text_of("%s", scene);
  if (extra)
    return complain(
        "\"%s\" is one argument too many; give one scene, and quote names or values with spaces",
        extra);
  if (command->bit == INFO)
    return scene || !out->json || out->has_place || out->has_date ||
           complain("--json describes a scene or the sun; give a scene, or --place and --date");
  return scene ||
         complain("no scene is given; try `gnomon %s two-suns`, or a model's path", command->name);
}

// popt would take a scene's name for an optional value, and a negative number for a flag. So a
// --ground that no number follows is given a value. The list is to free.
static const char **fill_in_ground(int argc, const char **argv) {
  const char **filled = allocate((size_t)argc + 1, sizeof *filled);
  for (int i = 0; i < argc; i++) {
    const char *next = i + 1 < argc ? argv[i + 1] : "";
    bool has_height = scan_number(&next, &(double){0}) && !*skip_spaces(next);
    filled[i] = strcmp(argv[i], "--ground") != 0 || has_height ? argv[i] : "--ground=auto";
  }
  return filled;
}

bool settings_parse(const command *command, int argc, const char **argv, settings *out) {
  *out = (settings){.width = command->bit == CHECK ? 1920 : 1280,
                    .height = command->bit == CHECK ? 1080 : 720,
                    .device = BEST_DEVICE,
                    .fps = 30,

                    .frames = command->bit == COMPARE ? 5 : 20};
  struct poptOption options[COUNT_OF(FLAGS) + 1] = {0};
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
    options[i] =
        (struct poptOption){FLAGS[i].name, FLAGS[i].letter,
                            FLAGS[i].form ? POPT_ARG_STRING : POPT_ARG_NONE, .val = (int)i + 1};
  const char **words = fill_in_ground(argc, argv);
  poptContext parser = poptGetContext("gnomon", argc, words, options, POPT_CONTEXT_NO_EXEC);
  bool parsed =
      read_flags(command, parser, out) &&
      (out->wants_help || (read_scene(command, parser, out) && settle_flags(command->bit, out)));
  poptFreeContext(parser);
  free(words);
  if (parsed && out->wants_help) print_help(command);
  return parsed;
}

void settings_destroy(settings *settings) {
  free(settings->scene);
  free(settings->output);
  free(settings->mask);
  free(settings->depth_map);
  free(settings->normal_map);
  free(settings->id_map);
  free(settings->camera_json);
  free(settings->points);
  free(settings->csv);
  free(settings->camera_name);
  free(settings->animation);
  arrfree(settings->lights);
}
