// Timing another library's shadows.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>

#include "options.hpp"

namespace bench {

// It draws white where the light falls and black elsewhere, into the current framebuffer.
struct Peer {
  virtual ~Peer() = default;
  virtual void set_shadows(bool on) = 0;
  virtual void draw(const Light &light) = 0;
};

// The peer has no way to draw this. The program then ends with a status of 3.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Over the options' frames, after a warm-up. It is given each frame's number.
double median_ms(const Options &options, const std::function<void(int)> &frame);

// Reads the options, and turns exceptions into the exit status.
int run_main(int argc, char **argv, const std::function<void(const Options &)> &work);

// A GL program's whole work: writes the mask, prints the times as JSON, and returns the exit
// status.
int run(int argc, char **argv, std::unique_ptr<Peer> (*create)(const Options &));

}  // namespace bench
