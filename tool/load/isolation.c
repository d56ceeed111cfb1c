#include "load/isolation.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/messages.h"
#include "load/transfer.h"

enum { REFUSED = 3 };  // The reader's exit status, once it has said why.

// Several times what the slowest format (IFC) and the densest (Draco) need.
static const double BASE_SECONDS = 10, SECONDS_PER_BYTE = 5e-6;
static const double BASE_MEMORY = 2e9, MEMORY_PER_BYTE = 500;

static double allowed_bytes, inherited_memory;

static void set_limit(unsigned resource, double most) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = most < (double)limit.rlim_max ? (rlim_t)most : limit.rlim_max;
  setrlimit(resource, &limit);
}

static double address_space_in_use(void) {
  char pages[32] = "inf";
  FILE *file = fopen("/proc/self/statm", "r");
  if (file) {
    fgets(pages, sizeof pages, file);
    fclose(file);
  }
  return strtod(pages, NULL) * (double)sysconf(_SC_PAGESIZE);
}

void isolation_allow(size_t bytes) {
  allowed_bytes += (double)bytes;
  set_limit(RLIMIT_CPU, BASE_SECONDS + SECONDS_PER_BYTE * allowed_bytes);
  set_limit(RLIMIT_AS, inherited_memory + BASE_MEMORY + MEMORY_PER_BYTE * allowed_bytes);
}

void isolation_lift(void) {
  allowed_bytes = INFINITY;
  isolation_allow(0);
}

static _Noreturn void run_reader(bool (*read)(const char *, model *), const char *path, int result,
                                 int messages) {
  dup2(messages, STDERR_FILENO);
  dup2(messages, STDOUT_FILENO);
  set_limit(RLIMIT_CORE, 0);
  inherited_memory = address_space_in_use();
  isolation_allow(0);
  model model = {0};
  if (!read(path, &model)) _exit(REFUSED);
  FILE *stream = fdopen(result, "wb");
  _exit(stream && model_send(&model, stream) && !fflush(stream) ? SUCCEEDED : FAILED);
}

static void relay_messages(int messages) {
  off_t size = lseek(messages, 0, SEEK_END);
  char *text = allocate((size_t)size + 1, 1);
  if (pread(messages, text, (size_t)size, 0) > 0) relay(text);
  free(text);
}

static const char *describe_end(int status) {
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) return "reading it does not end";
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) return "memory ran out";
  return "it broke the reader";
}

static bool collect(pid_t reader, const char *path, int result, int messages, model *out) {
  FILE *stream = fdopen(result, "rb");
  bool received = stream && model_receive(out, stream);
  if (stream) fclose(stream);
  int status = 0;
  waitpid(reader, &status, 0);
  bool refused = WIFEXITED(status) && WEXITSTATUS(status) == REFUSED;
  if (received || refused) relay_messages(messages);
  if (!received && !refused)
    complain("%s is damaged or cut short (%s); export it again, as glTF if you can", path,
             describe_end(status));
  return received;
}

bool read_in_isolation(bool (*read)(const char *path, model *out), const char *path, model *out) {
  int ends[2] = {-1, -1}, messages = memfd_create("messages", 0);
  fflush(stdout);
  pid_t reader = messages >= 0 && !pipe(ends) ? fork() : -1;
  if (reader < 0) complain("cannot start to read %s (%s); try again", path, strerror(errno));
  if (reader <= 0) close(ends[0]);
  if (!reader) run_reader(read, path, ends[1], messages);
  close(ends[1]);
  bool received = reader > 0 && collect(reader, path, ends[0], messages, out);
  close(messages);
  return received;
}
