#include "load/isolation.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/messages.h"
#include "load/transfer.h"

// The reader's exit statuses. `memory_ran_out` gives the second.
enum { SENT = SUCCEEDED, OUT_OF_MEMORY = FAILED, REFUSED = 3, UNHEARD };

// Several times what the slowest format and the densest (Draco) need.
static const double BASE_SECONDS = 10, SECONDS_PER_BYTE = 5e-6;
static const double BASE_MEMORY = 2e9, MEMORY_PER_BYTE = 500;

static double allowed_bytes, inherited_memory;

// Never above the user's own limit.
static void set_limit(unsigned resource, double most) {
  static struct rlimit inherited[RLIM_NLIMITS];
  if (!inherited[resource].rlim_max) getrlimit(resource, &inherited[resource]);
  struct rlimit limit = inherited[resource];
  if (most < (double)limit.rlim_cur) limit.rlim_cur = (rlim_t)most;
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
  close(messages);
  close(STDERR_FILENO);
  close(STDOUT_FILENO);
  FILE *stream = fdopen(result, "wb");
  _exit(stream && model_send(&model, stream) && !fflush(stream) ? SENT : UNHEARD);
}

// A list, with a zero at its end. It is whole when the reader ends, or starts to send the model.
static char *receive_messages(int messages) {
  char *text = NULL, block[BUFSIZ];
  for (ssize_t size = 0; (size = TEMP_FAILURE_RETRY(read(messages, block, sizeof block))) > 0;)
    memcpy(arraddnptr(text, (size_t)size), block, (size_t)size);
  arrput(text, 0);
  return text;
}

static void explain_end(const char *path, int status) {
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  bool lacked_memory = WIFEXITED(status) && WEXITSTATUS(status) == OUT_OF_MEMORY;
  if (lacked_memory && memory_limit())
    complain("%s cannot be read: out of memory within %s; raise that", path, memory_limit());
  else if (signal == SIGKILL)
    complain("%s cannot be read: out of memory, or the reader was killed; simplify or split it",
             path);
  else
    complain("%s cannot be read (%s) and may be damaged; export it again, as glTF if you can", path,
             lacked_memory       ? "the reader ran out of memory"
             : signal == SIGXCPU ? "the reader ran out of time"
                                 : "it broke the reader");
}

static bool collect(pid_t reader, const char *path, int result, int messages, model *out) {
  char *said = receive_messages(messages);
  FILE *stream = fdopen(result, "rb");
  if (!stream) memory_ran_out();
  bool received = model_receive(out, stream);
  fclose(stream);
  int status = 0;
  waitpid(reader, &status, 0);
  if (received || (WIFEXITED(status) && WEXITSTATUS(status) == REFUSED))
    relay(said);
  else
    explain_end(path, status);
  arrfree(said);
  return received;
}

// Messages come through a pipe too, since `ulimit -f` would hold for a file.
bool read_in_isolation(bool (*read)(const char *path, model *out), const char *path, model *out) {
  int result[2] = {-1, -1}, messages[2] = {-1, -1};
  fflush(stdout);
  pid_t reader = !pipe(result) && !pipe(messages) ? fork() : -1;
  if (reader < 0) complain("cannot start to read %s (%s); try again", path, strerror(errno));
  if (reader <= 0) close(result[0]);
  if (!reader) run_reader(read, path, result[1], messages[1]);
  close(result[1]);
  close(messages[1]);
  bool received = reader > 0 && collect(reader, path, result[0], messages[0], out);
  close(messages[0]);
  return received;
}
