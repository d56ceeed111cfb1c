// The flags of `gnomon bench` that a peer takes.
#pragma once

#include <assimp/types.h>

#include <string>

namespace bench {

using Vec = aiVector3t<double>;

struct Light {
  enum { SUN, POINT, SPOT } kind = SUN;
  Vec position, direction;
  double cone = 0;  // The full angle, in degrees.
};

// Positions are relative to the eye, so that distant worlds stay exact in single precision.
struct Options {
  std::string scene, mask;
  int width = 0, height = 0, frames = 0;
  Vec eye, target, up;
  double fov = 0, near = 0, far = 0;
  double ortho = 0;  // The view's height, or 0 for perspective.
  Light light;
};

// Throws if they are wrong.
Options parse_options(int argc, char **argv);

inline double aspect(const Options &options) { return double(options.width) / options.height; }

}  // namespace bench
