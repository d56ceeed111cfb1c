// Ogre extrudes only triangles that face the light, where gnomon's cast from both sides.
#pragma once

#include "scene.hpp"

namespace bench {

// Welds the mesh, and gives a reversed twin to each triangle that is not part of a solid.
void make_two_sided(Mesh &mesh);

}  // namespace bench
