// A model's triangles, about the eye. Materials are left out, so cut-outs count as opaque.
#pragma once

#include <vector>

#include "options.hpp"

namespace bench {

using Matrix = aiMatrix4x4t<double>;

struct Mesh {
  std::vector<aiVector3D> vertices;
  std::vector<unsigned> indices;
};

struct Instance {
  unsigned mesh;
  Matrix transform;
};

struct Scene {
  std::vector<Mesh> meshes;
  std::vector<Instance> instances;
};

// Throws if it cannot.
Scene load_scene(const Options &options);

}  // namespace bench
