// Tries a device: every technique at every level, held against the CPU back end, and then timed.
#include "check/race.h"
#include "commands/commands.h"
#include "common/memory.h"
#include "common/progress.h"
#include "render/headless.h"

enum { WIDTH = 640, HEIGHT = 360, STILL_FRAMES = 2, MOVING_FRAMES = 3, RACED_SCENES = 2 };

// The last frame is a cut, to where the walk is after so many.
enum { CUT_FRAME = 80 };

// In percent. Detail that is finer than a pixel gives up to half of this.
static const double MOST_BLOTS = 0.3;

static const struct level {
  gn_gl_level level;
  const char *name;
} LEVELS[] = {{GN_GL_BEST, "best"}, {GN_GL_33, "3.3"}, {GN_GL_ES3, "es3"}};

static bool judge_frame(trial *t, int frame, double *worst) {
  double blots = 0;
  trial_walk(t, frame);
  bool judged = renderer_draw_masks(&t->on_gl, &t->shot, (sample){0}) && trial_judge(t, &blots);
  *worst = fmax(*worst, blots);
  return judged;
}

static bool judge_technique(trial *t, gn_technique technique, accuracy_row *own) {
  bool judged = true;
  trial_use(t, technique);
  for (int i = 0; i < STILL_FRAMES; i++) judged = judged && judge_frame(t, 0, &own->still);
  for (int i = 1; i <= MOVING_FRAMES; i++)
    judged =
        judged && trial_nudge(t) && judge_frame(t, i < MOVING_FRAMES ? i : CUT_FRAME, &own->moving);
  return gl_check("checking") && judged;
}

static void add_scene(accuracy_row *row, const accuracy_row *own) {
  bool is_worse = fmax(own->still, own->moving) >= fmax(row->still, row->moving);
  if (own->has_failed || (is_worse && !row->has_failed)) row->scene = own->scene;
  row->still = fmax(row->still, own->still);
  row->moving = fmax(row->moving, own->moving);
  row->has_failed |= own->has_failed;
}

// The rows are by technique, and those that the level lacks have no name.
static void judge_scene(const gl_context *gl, const trial_scene *scene, accuracy_row *rows) {
  trial t;
  bool is_open = trial_open(gl, scene, WIDTH, HEIGHT, &t);
  for (gn_technique technique = GN_TECHNIQUE_MAP; technique <= GN_TECHNIQUE_VIRTUAL; technique++) {
    if (!rows[technique].technique ||
        (technique == GN_TECHNIQUE_PLANAR && !scene->shows_only_floor) ||
        (technique == GN_TECHNIQUE_VOLUME && scene->is_soft))
      continue;
    accuracy_row own = {.scene = scene->name};
    own.has_failed = !is_open || !judge_technique(&t, technique, &own);
    add_scene(&rows[technique], &own);
  }
  trial_close(&t);
  progress_advance(1);
}

static void judge_level(const gl_context *gl, const char *name, findings *findings) {
  accuracy_row rows[GN_TECHNIQUE_VIRTUAL + 1] = {0};
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= GN_TECHNIQUE_VIRTUAL; t++)
    if (shadows_can_draw(gl, t))
      rows[t] = (accuracy_row){name, technique_name(t), .limit = MOST_BLOTS};
  for (int i = 0; i < TRIAL_SCENES; i++) judge_scene(gl, &TRIAL_SCENE_LIST[i], rows);
  for (size_t i = 0; i < COUNT_OF(rows); i++)
    if (rows[i].technique) arrput(findings->accuracy, rows[i]);
}

static bool race(const gl_context *gl, findings *findings) {
  findings->renderer = label_of((const char *)glGetString(GL_RENDERER));
  findings->version = label_of((const char *)glGetString(GL_VERSION));
  bool raced = true;
  for (int i = 0; i < RACED_SCENES; i++) {
    raced &= race_scene(gl, &TRIAL_SCENE_LIST[i], findings);
    progress_advance(1);
  }
  return raced;
}

static bool run(const settings *s) {
  findings findings = {.width = s->width, .height = s->height};
  headless headless;
  if (!headless_open(s->device, GN_GL_BEST, &headless)) return false;
  int device = headless.device;
  progress_begin("scenes", RACED_SCENES + TRIAL_SCENES * COUNT_OF(LEVELS));
  bool raced = race(&headless.gl, &findings);
  headless_close(&headless);
  for (const struct level *l = LEVELS; l < LEVELS + COUNT_OF(LEVELS); l++) {
    if (headless_try(device, l->level, &headless)) judge_level(&headless.gl, l->name, &findings);
    headless_close(&headless);
  }
  progress_end();
  (s->json ? findings_print_json : findings_print)(&findings);
  int faults = findings_count_faults(&findings);
  arrfree(findings.accuracy);
  arrfree(findings.times);
  return raced &&
         (!faults || complain("the device has faults; please send the results in a bug report"));
}

const command CHECK_COMMAND = {
    "check",
    "[flags]",
    "Try every technique on this machine's GPU, and time it",
    "  gnomon check\n"
    "  gnomon check --device 1 --json\n",
    CHECK,
    run,
};
