#include "peer.hpp"

#include <GL/gl.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <vector>

namespace bench {
namespace {

enum Status { SUCCEEDED = 0, FAILED = 1, UNSUPPORTED = 3 };
constexpr int WARM_UP_FRAMES = 2;

// The light moves a little in every frame, so that no shadow work can be reused.
Light nudged_light(const Options &options, int frame) {
  Light light = options.light;
  Vec nudge = Vec(1, 0.5, -0.7) * (1e-5 * (1 + frame % 16));
  if (light.kind == Light::SUN)
    light.direction = (light.direction + nudge).Normalize();
  else
    light.position += nudge * options.target.Length();
  return light;
}

double median_frame_ms(const Options &options, Peer &peer) {
  return median_ms(options, [&](int frame) {
    peer.draw(nudged_light(options, frame));
    glFinish();
  });
}

void write_mask(const Options &options, Peer &peer) {
  peer.draw(options.light);
  std::vector<unsigned char> grey(size_t(options.width) * size_t(options.height));
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, options.width, options.height, GL_RED, GL_UNSIGNED_BYTE, grey.data());
  stbi_flip_vertically_on_write(1);
  if (stbi_write_png(options.mask.c_str(), options.width, options.height, 1, grey.data(), 0) == 0)
    throw std::runtime_error("cannot write " + options.mask);
}

void measure(const Options &options, Peer &peer) {
  peer.set_shadows(true);
  double frame = median_frame_ms(options, peer);
  if (!options.mask.empty()) write_mask(options, peer);
  peer.set_shadows(false);
  double base = median_frame_ms(options, peer);
  const char *renderer = reinterpret_cast<const char *>(glGetString(GL_RENDERER));
  std::cout << R"({"renderer":)" << std::quoted(renderer) << R"(,"frame_ms":)" << frame
            << R"(,"base_ms":)" << base << R"(,"shadow_ms":)" << frame - base << "}\n";
}

}  // namespace

double median_ms(const Options &options, const std::function<void(int)> &frame) {
  std::vector<double> times;
  for (int i = 0; i < WARM_UP_FRAMES + options.frames; i++) {
    auto start = std::chrono::steady_clock::now();
    frame(i);
    std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    if (i >= WARM_UP_FRAMES) times.push_back(time.count());
  }
  std::sort(times.begin(), times.end());
  return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

int run(int argc, char **argv, std::unique_ptr<Peer> (*create)(const Options &)) {
  return run_main(argc, argv, [&](const Options &options) { measure(options, *create(options)); });
}

int run_main(int argc, char **argv, const std::function<void(const Options &)> &work) {
  try {
    work(parse_options(argc, argv));
    return SUCCEEDED;
  } catch (const Unsupported &reason) {
    std::cerr << reason.what() << '\n';
    return UNSUPPORTED;
  } catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return FAILED;
  }
}

}  // namespace bench
