#include "draco_grid.h"

#include <draco/compression/encode.h>

#include <array>

namespace {

template <typename Number>
void add_positions(draco::Mesh &mesh, uint32_t side, draco::DataType type) {
  auto positions = std::make_unique<draco::PointAttribute>();
  positions->Init(draco::GeometryAttribute::POSITION, 3, type, false, mesh.num_points());
  for (uint32_t i = 0; i < mesh.num_points(); i++) {
    uint32_t row = i / side;
    std::array<Number, 3> position{static_cast<Number>(i % side), static_cast<Number>(row), 0};
    positions->SetAttributeValue(draco::AttributeValueIndex(i), position.data());
  }
  mesh.AddAttribute(std::move(positions));
}

}  // namespace

char *draco_grid(int side, bool is_quantized, size_t *size) {
  auto n = static_cast<uint32_t>(side);
  draco::Mesh mesh;
  mesh.set_num_points(n * n);
  if (is_quantized)
    add_positions<uint16_t>(mesh, n, draco::DT_UINT16);
  else
    add_positions<float>(mesh, n, draco::DT_FLOAT32);
  for (draco::PointIndex i(0); i < n * (n - 1); ++i) {
    if (i.value() % n == n - 1) continue;
    mesh.AddFace({i, i + 1, i + n});
    mesh.AddFace({i + 1, i + n + 1, i + n});
  }
  draco::EncoderBuffer out;
  draco::Encoder().EncodeMeshToBuffer(mesh, &out);
  *size = out.size();
  return static_cast<char *>(memcpy(malloc(*size), out.data(), *size));
}
