#include "load/gltf/draco_decoder.h"

#include <draco/compression/decode.h>

extern "C" {
#include "common/memory.h"
#include "load/gltf/component_type.h"
}

struct draco_geometry {
  std::unique_ptr<draco::PointCloud> points;
};

namespace {

int component_type_of(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return INT8;
    case draco::DT_UINT8: return UINT8;
    case draco::DT_INT16: return INT16;
    case draco::DT_UINT16: return UINT16;
    case draco::DT_UINT32: return UINT32;
    case draco::DT_FLOAT32: return FLOAT;
    default: return 0;
  }
}

draco_array make_array(size_t count, draco::DataType type, int width) {
  auto stride = static_cast<size_t>(width) * static_cast<size_t>(draco::DataTypeLength(type));
  return {static_cast<char *>(allocate(count, stride)), count * stride, count,
          component_type_of(type), width};
}

}  // namespace

draco_geometry *draco_decode(const char *data, size_t size) {
  draco::DecoderBuffer buffer;
  buffer.Init(data, size);
  auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
  return decoded.ok() ? new draco_geometry{std::move(decoded).value()} : nullptr;
}

void draco_destroy(draco_geometry *geometry) { delete geometry; }

draco_array draco_indices(const draco_geometry *geometry) {
  const auto *mesh = dynamic_cast<const draco::Mesh *>(geometry->points.get());
  if (mesh == nullptr || mesh->num_faces() == 0) return {};
  draco_array out = make_array(size_t{3} * mesh->num_faces(), draco::DT_UINT32, 1);
  for (uint32_t i = 0; i < out.count; i++) {
    uint32_t index = mesh->face(draco::FaceIndex(i / 3))[i % 3].value();
    memcpy(out.data + i * sizeof index, &index, sizeof index);
  }
  return out;
}

draco_array draco_attribute(const draco_geometry *geometry, int id) {
  const draco::PointCloud &points = *geometry->points;
  const draco::PointAttribute *from = points.GetAttributeByUniqueId(static_cast<uint32_t>(id));
  if (from == nullptr || component_type_of(from->data_type()) == 0) return {};
  draco_array out = make_array(points.num_points(), from->data_type(), from->num_components());
  for (uint32_t i = 0; i < out.count; i++)
    from->GetMappedValue(draco::PointIndex(i), out.data + i * (out.size / out.count));
  return out;
}
