#include "load/weld.h"

#include <meshoptimizer.h>

mesh weld(vertex *corners, int material) {
  mesh mesh = {.material = material};
  size_t count = arrlenu(corners);
  arrsetlen(mesh.indices, count);
  size_t distinct =
      meshopt_generateVertexRemap(mesh.indices, NULL, count, corners, count, sizeof *corners);
  arrsetlen(mesh.vertices, distinct);
  meshopt_remapVertexBuffer(mesh.vertices, corners, count, sizeof *corners, mesh.indices);
  arrfree(corners);
  return mesh;
}
