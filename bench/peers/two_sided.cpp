#include "two_sided.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace bench {
namespace {

void weld(Mesh &mesh) {
  std::map<aiVector3D, unsigned> first;
  for (unsigned &index : mesh.indices)
    index = first.emplace(mesh.vertices[index], index).first->second;
}

// For each triangle: whether its connected part is closed and faces outwards.
std::vector<bool> find_solid(const Mesh &mesh) {
  std::vector<unsigned> parent(mesh.vertices.size());
  std::iota(parent.begin(), parent.end(), 0);
  auto part = [&](unsigned v) {
    while (parent[v] != v) v = parent[v] = parent[parent[v]];
    return v;
  };
  std::map<std::pair<unsigned, unsigned>, int> unmatched;
  for (size_t i = 0; i < mesh.indices.size(); i++) {
    unsigned a = mesh.indices[i], b = mesh.indices[i % 3 == 2 ? i - 2 : i + 1];
    unmatched[std::minmax(a, b)] += int(a < b) - int(b < a);
    parent[part(a)] = part(b);
  }
  std::vector<double> volume(mesh.vertices.size());
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    auto corner = [&](size_t k) { return Vec(mesh.vertices[mesh.indices[i + k]]); };
    volume[part(mesh.indices[i])] += corner(0) * (corner(1) ^ corner(2));
  }
  for (const auto &[edge, count] : unmatched)
    if (count != 0) volume[part(edge.first)] = 0;
  std::vector<bool> solid;
  for (size_t i = 0; i < mesh.indices.size(); i += 3)
    solid.push_back(volume[part(mesh.indices[i])] > 0);
  return solid;
}

}  // namespace

void make_two_sided(Mesh &mesh) {
  weld(mesh);
  std::vector<bool> solid = find_solid(mesh);
  std::vector<unsigned> &indices = mesh.indices;
  for (size_t t = 0; t < solid.size(); t++)
    if (!solid[t])
      indices.insert(indices.end(), {indices[3 * t], indices[3 * t + 2], indices[3 * t + 1]});
}

}  // namespace bench
