// How a context with no GL behaves towards its host's threads and memory.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "world.h"

typedef struct host {
  pthread_t thread;
  long allocations, failing_allocation, blocks, task_runs;
} host;

static void *reallocate(void *user, void *block, size_t size) {
  host *host = user;
  CHECK(pthread_equal(pthread_self(), host->thread));
  if (size && ++host->allocations == host->failing_allocation) return NULL;
  host->blocks += (size != 0) - (block != NULL);
  if (size) return realloc(block, size);
  free(block);
  return NULL;
}

static world *open_for(host *host, uint32_t threads, gn_tasks_callback run_tasks) {
  *host = (struct host){pthread_self()};
  return world_open(&GN_DESC(gn_context_desc, .backend = GN_BACKEND_CPU, .reallocate = reallocate,
                             .user = host, .threads = threads, .run_tasks = run_tasks));
}

// Enough triangles for their BVH to be built in parallel. The truth does not have them.
static void add_leaves(world *w) {
  enum { LEAVES = 20000 };
  static float corners[LEAVES][3][3];
  for (int i = 0; corners[0][0][0] == 0 && i < LEAVES; i++) {
    int leaf = LEAVES - 1 - i;
    double center[3] = {between(-12, -4), between(9, 11), between(-8, 0)};
    for (int k = 0; k < 9; k++)
      corners[leaf][k / 3][k % 3] = (float)(center[k % 3] + between(-0.06, 0.06));
  }
  gn_mesh mesh = gn_mesh_create(
      w->gn, &GN_DESC(gn_mesh_desc, .positions = corners, .vertex_count = 3 * (size_t)LEAVES));
  CHECK(gn_caster_create(w->gn, &GN_DESC(gn_caster_desc, .mesh = mesh)).id);
}

static world *render_leafy_yard(host *host, uint32_t threads, gn_tasks_callback run_tasks) {
  world *w = open_for(host, threads, run_tasks);
  world_add_yard(w);
  add_leaves(w);
  w->light_desc.filter = GN_FILTER_AUTO;
  world_look(w, YARD_CAMERA);
  CHECK(world_render(w, PLAIN_HOST) == GN_OK);
  return w;
}

typedef struct lent_task {
  gn_task task;
  void *work;
} lent_task;

static void *run_lent_task(void *argument) {
  const lent_task *lent = argument;
  lent->task(lent->work);
  return NULL;
}

static void run_on_own_threads(void *user, gn_task task, void *work, uint32_t count) {
  pthread_t threads[3];
  lent_task lent = {task, work};
  CHECK(count <= COUNT_OF(threads));
  ((host *)user)->task_runs++;
  for (uint32_t i = 0; i < count; i++)
    CHECK(!pthread_create(&threads[i], NULL, run_lent_task, &lent));
  for (uint32_t i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

static void run_in_turn(void *user, gn_task task, void *work, uint32_t count) {
  ((host *)user)->task_runs++;
  for (uint32_t i = 0; i < count; i++) task(work);
}

static void masks_do_not_depend_on_who_traces_them(void) {
  const struct {
    uint32_t threads;
    gn_tasks_callback run_tasks;
  } crews[] = {{1}, {0}, {2}, {7}, {3, run_on_own_threads}, {5, run_in_turn}};
  static uint8_t first[PIXELS];
  for (size_t i = 0; i < COUNT_OF(crews); i++) {
    host host;
    world *w = render_leafy_yard(&host, crews[i].threads, crews[i].run_tasks);
    gn_context_info info = GN_DESC(gn_context_info);
    CHECK(gn_context_query(w->gn, &info) == GN_OK &&
          (!crews[i].threads || info.threads == crews[i].threads));
    if (!i) memcpy(first, w->mask, PIXELS);
    CHECK(!memcmp(first, w->mask, PIXELS) && !host.task_runs == !crews[i].run_tasks);
    world_close(w);
    CHECK(host.blocks == 0);
  }
}

// ThreadSanitizer and qemu cannot start a thread in the child of a process that has several.
static void a_forked_child_goes_on(void) {
  if (getenv("GNOMON_TEST_NO_FORK")) return;
  static uint8_t before[PIXELS];
  host host;
  world *w = render_leafy_yard(&host, 3, NULL);
  memcpy(before, w->mask, PIXELS);
  pid_t child = fork();
  CHECK(child >= 0 && world_render(w, PLAIN_HOST) == GN_OK && !memcmp(before, w->mask, PIXELS));
  world_close(w);
  if (!child) _exit(EXIT_SUCCESS);
  int status = -1;
  CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void a_warm_frame_allocates_nothing(void) {
  host host;
  world *w = render_leafy_yard(&host, 2, NULL);
  gn_caster mover = world_add(w, shape_box(), (pose){{0, 3, 0}, {1, 1, 1}});
  long allocations = 0;
  for (int frame = 0; frame < 8; frame++) {
    double matrix[16];
    if (frame == 4) allocations = host.allocations;
    pose_matrix(w, (pose){{0.1 * frame, 3, 0}, {1, 1, 1}}, matrix);
    CHECK(!gn_caster_move_f64(w->gn, mover, matrix) && !world_render(w, PLAIN_HOST));
  }
  CHECK(host.allocations == allocations);
  world_close(w);
}

static void a_frame_that_lacks_memory_says_so_and_the_next_is_right(void) {
  bool has_failed = true;
  long which = 0;
  while (has_failed) {
    host host;
    world *w = open_for(&host, 2, NULL);
    world_add(w, shape_square(), (pose){{0, 0, 0}, {15, 1, 15}});
    world_add(w, shape_box(), (pose){{0, 1, 0}, {1, 1, 1}});
    world_look(w, YARD_CAMERA);
    host.failing_allocation = host.allocations + ++which;
    gn_result result = world_render(w, FULL_HOST);
    has_failed = host.allocations >= host.failing_allocation;
    CHECK(result == (has_failed ? GN_ERROR_OUT_OF_MEMORY : GN_OK));
    host.failing_allocation = 0;
    world_check(w, FULL_HOST);
    world_close(w);
    CHECK(host.blocks == 0);
  }
  CHECK(which > 10);
}

int main(int argc, char **argv) {
  const test tests[] = {
      NAMED(masks_do_not_depend_on_who_traces_them),
      NAMED(a_forked_child_goes_on),
      NAMED(a_warm_frame_allocates_nothing),
      NAMED(a_frame_that_lacks_memory_says_so_and_the_next_is_right),
  };
  return run_tests(argc, argv, tests, COUNT_OF(tests));
}
