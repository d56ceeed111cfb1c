// Hard shadows by Embree's coherent packets, on every core. It is timed at its best: one flat BVH,
// and depths and face normals already in memory.
#include <stb/stb_image_write.h>

#include <array>
#include <cmath>
#include <iostream>

#include "peer.hpp"
#include "scene.hpp"

#if EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace bench {
namespace {

constexpr int SIDE = 4, LANES = SIDE * SIDE;  // A packet is a square of pixels.
constexpr float LIFT = 2e-5F;  // A ray starts this share of its distance above its surface.

#if EMBREE_MAJOR >= 4
void intersect(RTCScene bvh, RTCRayHit &ray) { rtcIntersect1(bvh, &ray); }

void occlude(RTCScene bvh, const int *valid, RTCRay16 &rays) {
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  rtcOccluded16(valid, bvh, &rays, &arguments);
}
#else
void intersect(RTCScene bvh, RTCRayHit &ray) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(bvh, &context, &ray);
}

void occlude(RTCScene bvh, const int *valid, RTCRay16 &rays) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  rtcOccluded16(valid, bvh, &context, &rays);
}
#endif

// A pixel's ray is corner + x * right + y * down.
struct Lens {
  aiVector3D corner, right, down;
};

Lens lens_of(const Options &options) {
  Vec ahead = Vec(options.target).Normalize(), aside = (ahead ^ options.up).Normalize();
  double pixel = 2 * std::tan(options.fov * M_PI / 360) / options.height;
  Vec right = aside * pixel, down = (ahead ^ aside) * pixel;
  return {ahead - right * ((options.width - 1) / 2.0) - down * ((options.height - 1) / 2.0), right,
          down};
}

// One packet's, so that a lane's numbers lie side by side.
struct alignas(64) Surfaces {
  float depth[LANES], normal[3][LANES];
};

RTCScene build_bvh(const Scene &scene) {
  RTCDevice device = rtcNewDevice(nullptr);
  RTCScene bvh = rtcNewScene(device);
  rtcSetSceneBuildQuality(bvh, RTC_BUILD_QUALITY_HIGH);
  for (const Instance &instance : scene.instances) {
    const Mesh &mesh = scene.meshes[instance.mesh];
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto *vertex = static_cast<aiVector3D *>(
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                sizeof(aiVector3D), mesh.vertices.size()));
    for (const aiVector3D &v : mesh.vertices) *vertex++ = instance.transform * Vec(v);
    auto *indices = static_cast<unsigned *>(
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                sizeof(unsigned[3]), mesh.indices.size() / 3));
    std::copy(mesh.indices.begin(), mesh.indices.end(), indices);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(bvh, geometry);
    rtcReleaseGeometry(geometry);
  }
  rtcCommitScene(bvh);
  return bvh;
}

size_t packet_at(const Options &options, int x, int y) {
  return size_t(y / SIDE) * size_t(options.width / SIDE) + size_t(x / SIDE);
}

std::vector<Surfaces> look(const Options &options, const Lens &lens, RTCScene bvh) {
  std::vector<Surfaces> seen(packet_at(options, 0, options.height));
#pragma omp parallel for
  for (int i = 0; i < options.width * options.height; i++) {
    int x = i % options.width, y = i / options.width, lane = y % SIDE * SIDE + x % SIDE;
    aiVector3D along = lens.corner + lens.right * float(x) + lens.down * float(y);
    RTCRayHit ray = {};
    ray.ray = {0,   0, 0, float(options.near), along.x, along.y, along.z, 0, float(options.far),
               ~0U, 0, 0};
    ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    intersect(bvh, ray);
    if (ray.hit.geomID == RTC_INVALID_GEOMETRY_ID) continue;
    aiVector3D normal = aiVector3D(ray.hit.Ng_x, ray.hit.Ng_y, ray.hit.Ng_z).Normalize();
    Surfaces &packet = seen[packet_at(options, x, y)];
    packet.depth[lane] = ray.ray.tfar;
    for (unsigned a = 0; a < 3; a++)
      packet.normal[a][lane] = normal * along > 0 ? -normal[a] : normal[a];
  }
  return seen;
}

// Returns whether any ray is valid. Each loop over the lanes becomes vector code.
bool aim_rays(const Lens &lens, const Light &light, const Surfaces &seen, int x, int y,
              RTCRay16 &rays, int *valid) {
  const bool is_sun = light.kind == Light::SUN;
  const aiVector3D source = is_sun ? -light.direction : light.position;
  float *from[3] = {rays.org_x, rays.org_y, rays.org_z},
        *along[3] = {rays.dir_x, rays.dir_y, rays.dir_z};
  float cosines[LANES] = {}, kept = is_sun ? 0 : 1, end = is_sun ? 1e30F : 1;
  for (unsigned a = 0; a < 3; a++) {
    float corner = lens.corner[a], right = lens.right[a], down = lens.down[a], target = source[a];
#pragma omp simd
    for (int i = 0; i < LANES; i++) {
      int column = x + i % SIDE, row = y + i / SIDE;
      from[a][i] = (corner + right * float(column) + down * float(row) + seen.normal[a][i] * LIFT) *
                   seen.depth[i];
      along[a][i] = target - kept * from[a][i];
      cosines[i] += along[a][i] * seen.normal[a][i];
    }
  }
  int any = 0;
#pragma omp simd reduction(| : any)
  for (int i = 0; i < LANES; i++) {
    rays.tnear[i] = rays.time[i] = 0;
    rays.tfar[i] = end;
    rays.mask[i] = ~0U;
    rays.flags[i] = 0;
    any |= valid[i] = cosines[i] > 0 ? -1 : 0;
  }
  return any != 0;
}

void shade(const Options &options, const Lens &lens, RTCScene bvh,
           const std::vector<Surfaces> &seen, unsigned char *mask) {
#pragma omp parallel for schedule(dynamic, 2)
  for (int y = 0; y < options.height; y += SIDE) {
    for (int x = 0; x < options.width; x += SIDE) {
      RTCRay16 rays;
      alignas(64) int valid[LANES];
      if (aim_rays(lens, options.light, seen[packet_at(options, x, y)], x, y, rays, valid))
        occlude(bvh, valid, rays);
      for (int row = 0; row < SIDE; row++) {
        unsigned char *out = mask + ptrdiff_t(y + row) * options.width + x;
        for (int i = row * SIDE; i < (row + 1) * SIDE; i++)
          *out++ = (unsigned char)(valid[i] & (rays.tfar[i] >= 0 ? 255 : 0));
      }
    }
  }
}

void measure(const Options &options) {
  if (options.ortho > 0 || options.width % SIDE != 0 || options.height % SIDE != 0)
    throw Unsupported("it takes perspective pictures whose sides are multiples of 4");
  Lens lens = lens_of(options);
  RTCScene bvh = build_bvh(load_scene(options));
  std::vector<Surfaces> seen = look(options, lens, bvh);
  std::vector<unsigned char> mask(size_t(options.width) * size_t(options.height));
  double ms = median_ms(options, [&](int) { shade(options, lens, bvh, seen, mask.data()); });
  if (!options.mask.empty() &&
      stbi_write_png(options.mask.c_str(), options.width, options.height, 1, mask.data(), 0) == 0)
    throw std::runtime_error("cannot write " + options.mask);
  std::cout << R"({"shadow_ms":)" << ms << "}\n";
}

}  // namespace
}  // namespace bench

int main(int argc, char **argv) { return bench::run_main(argc, argv, bench::measure); }
