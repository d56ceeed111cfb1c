// GLFW unloads the driver when it ends. LeakSanitizer would then count all that the driver holds as
// lost, and could not name the owner.
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle) {
  (void)handle;
  return 0;
}
