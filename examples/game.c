// A game's frame, in a forward renderer with MSAA and fog: a skinned crowd under a soft sun and
// lamps. docs/games.md explains each step.
#include <stdio.h>

#include "shaders.h"
#include "support/app.h"
#include "support/walker.h"

enum { WALKERS = 48, LAMPS = 4, PIERS = 9, BLOCKS = PIERS + 2, SAMPLES = 4 };

static const vec3s EYE = {{-1, 6, 17}};
static const vec4s TO_SUN = {{-0.6F, 0.42F, -1}};
static const vec4s LAMP_PLACES[LAMPS] = {  // And their ranges.
    {{-6, 3, 4, 6}},
    {{-6, 3, -3, 6}},
    {{6, 3, 4, 6}},
    {{6, 3, -3, 6}}};

typedef struct world {
  mat4s blocks[BLOCKS];
  walker_pose walkers[WALKERS];
  GLuint cube_array, walker_array;
} world;

typedef struct shadows {
  gn_context *gn;
  gn_view view;
  gn_caster walkers[WALKERS];
  gn_light lights[1 + LAMPS];
} shadows;

static mat4s block(vec3s center, vec3s size) {
  return glms_scale(glms_translate_make(center), size);
}

// A floor, and a wall of piers under a lintel.
static void build_world(world *world, const walker_mesh *walker) {
  for (int i = 0; i < PIERS; i++)
    world->blocks[i] = block((vec3s){{5 * (float)i - 24, 3.5F, -9.5F}}, (vec3s){{3, 7, 1}});
  world->blocks[PIERS] = block((vec3s){{-4, 18.5F, -9.5F}}, (vec3s){{43, 23, 1}});
  world->blocks[PIERS + 1] = block((vec3s){{0, -0.5F, 0}}, (vec3s){{120, 1, 120}});
  GLint cube = 0;
  glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &cube);
  world->cube_array = (GLuint)cube;
  world->walker_array = walker_upload(walker);
}

static void draw_world(const world *world, GLuint program) {
  static const vec4s CLOTHES[] = {{{1, 0.15F, 0.1F}}, {{0.15F, 0.6F, 1}}, {{1, 0.75F, 0.15F}}};
  glUseProgram(program);
  glUniform1i(glGetUniformLocation(program, "is_skinned"), false);
  glBindVertexArray(world->cube_array);
  set_vector(program, "color", (vec4s){{0.8F, 0.8F, 0.8F}});
  for (int i = 0; i < BLOCKS; i++) {
    set_matrix(program, "world_from_mesh", world->blocks[i]);
    draw_cube();
  }
  glUniform1i(glGetUniformLocation(program, "is_skinned"), true);
  glBindVertexArray(world->walker_array);
  for (int i = 0; i < WALKERS; i++) {
    set_vector(program, "color", CLOTHES[i % 3]);
    set_matrix(program, "world_from_mesh", world->walkers[i].world_from_mesh);
    glUniformMatrix4fv(glGetUniformLocation(program, "joints"), WALKER_JOINTS, GL_FALSE,
                       *world->walkers[i].joints->raw);
    glDrawElements(GL_TRIANGLES, 36 * WALKER_BOXES, GL_UNSIGNED_INT, NULL);
  }
}

static GLuint create_program(const char *fragment, mat4s clip_from_world) {
  GLuint program = app_program(game_vert, NULL, fragment);
  glUseProgram(program);
  set_matrix(program, "clip_from_world", clip_from_world);
  set_vector(program, "eye", glms_vec4(EYE, 1));
  set_vector(program, "to_sun", TO_SUN);
  glUniform4fv(glGetUniformLocation(program, "lamps"), LAMPS, LAMP_PLACES->raw);
  return program;
}

static GLuint attach_samples(GLenum point, GLenum format) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
  glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, SAMPLES, format, WIDTH, HEIGHT, GL_TRUE);
  glFramebufferTexture(GL_FRAMEBUFFER, point, texture, 0);
  return texture;
}

// All the walkers share one mesh.
static void add_casters(shadows *shadows, const world *world, const walker_mesh *walker) {
  gn_context *gn = shadows->gn;
  gn_mesh cube =
      gn_mesh_create(gn, &GN_DESC(gn_mesh_desc, .positions = CUBE_POSITIONS, .vertex_count = 8,
                                  .indices = CUBE_INDICES, .index_count = 36));
  for (int i = 0; i < BLOCKS; i++)
    gn_caster_create(
        gn, &GN_DESC(gn_caster_desc, .mesh = cube, .world_from_mesh = *world->blocks[i].raw));
  const walker_vertex *v = walker->vertices;
  gn_mesh figure = gn_mesh_create(
      gn, &GN_DESC(gn_mesh_desc, .positions = &v->position, .position_stride = sizeof *v,
                   .vertex_count = sizeof walker->vertices / sizeof *v, .indices = walker->indices,
                   .index_count = sizeof walker->indices / sizeof *walker->indices,
                   .joints = v->joints, .joint_stride = sizeof *v, .joint_type = GN_JOINT_UINT8,
                   .weights = v->weights, .weight_stride = sizeof *v));
  for (int i = 0; i < WALKERS; i++)
    shadows->walkers[i] = gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = figure));
}

// Surfaces read the masks, and fog the lookup's maps. No frame compiles a shader after gn_prepare.
static shadows load_shadows(const app *app, const world *world, const walker_mesh *walker,
                            const gn_frame_desc *frame) {
  gn_context *gn = gn_create(&GN_DESC(gn_context_desc, .get_proc = app->get_proc, .log = app_log));
  shadows shadows = {gn, gn_view_create(gn, &GN_DESC(gn_view_desc, .output = GN_OUTPUT_BOTH))};
  add_casters(&shadows, world, walker);
  gn_light_desc lights[1 + LAMPS] = {
      GN_DESC(gn_light_desc, .direction = {-TO_SUN.x, -TO_SUN.y, -TO_SUN.z}, .angle_degrees = 1)};
  for (int i = 0; i < LAMPS; i++) {
    vec4s at = LAMP_PLACES[i];
    lights[1 + i] = GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .position = {at.x, at.y, at.z},
                            .range = at.w);
  }
  for (int i = 0; i <= LAMPS; i++) shadows.lights[i] = gn_light_create(gn, &lights[i]);
  gn_prepare(gn, shadows.view,
             &GN_DESC(gn_prepare_desc, .frame = frame, .lights = lights, .light_count = 1 + LAMPS));
  return shadows;
}

// gnomon takes the matrices that the vertex shader does.
static void animate(world *world, const shadows *shadows, float seconds) {
  for (int i = 0; i < WALKERS; i++) {
    walker_pose *pose = &world->walkers[i];
    *pose = walker_animate(i, seconds);
    gn_caster_move(shadows->gn, shadows->walkers[i], *pose->world_from_mesh.raw);
    gn_caster_pose(shadows->gn, shadows->walkers[i], *pose->joints->raw, WALKER_JOINTS);
  }
}

int main(int argc, char **argv) {
  static char source[1 << 17];
  static world world;
  app app = app_open(argc, argv);
  walker_mesh walker = walker_build();
  build_world(&world, &walker);
  mat4s v = glms_lookat(EYE, (vec3s){{0, 1.5F, 0}}, GLMS_YUP);
  mat4s p = glms_perspective(glm_rad(40), (float)WIDTH / HEIGHT, 1, 100);
  snprintf(source, sizeof source, "#define GN_WITHOUT_GLASS\n%s%s", gn_glsl(GN_GLSL_LOOKUP),
           game_frag);
  GLuint depth_only = create_program(depth_only_frag, glms_mat4_mul(p, v));
  GLuint shaded = create_program(source, glms_mat4_mul(p, v)), framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  attach_samples(GL_COLOR_ATTACHMENT0, GL_RGB8);
  gn_frame_desc frame =
      GN_DESC(gn_frame_desc, .view_from_world = *v.raw, .clip_from_view = *p.raw,
              .depth_texture = attach_samples(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24),
              .width = WIDTH, .height = HEIGHT, .multisampled = true);
  shadows shadows = load_shadows(&app, &world, &walker, &frame);

  glClearColor(1, 0.93F, 0.8F, 1);
  glEnable(GL_CULL_FACE);
  glDepthFunc(GL_LEQUAL);
  while (app_next_frame(&app)) {
    animate(&world, &shadows, app.seconds);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_world(&world, depth_only);
    gn_render(shadows.gn, shadows.view, &frame);
    gn_bind_lookup(shadows.gn, shadows.view,
                   &GN_DESC(gn_lookup_desc, .program = shaded, .lights = shadows.lights,
                            .light_count = 1 + LAMPS));
    glClear(GL_COLOR_BUFFER_BIT);
    draw_world(&world, shaded);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, app.framebuffer);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, app.framebuffer);
  }
  gn_destroy(shadows.gn);
  return app_close(&app);
}
