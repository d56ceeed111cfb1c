// GL draws every shadow here. This takes the place of the library's own function, so that the
// linker leaves out the CPU's kernels, which would nearly double the download.
#include "trace/kernel.h"

const kernel *gn_find_kernel(const char *name) {
  static const kernel NONE = {.name = "none"};
  (void)name;
  return &NONE;
}
