#include "options.hpp"

#include <map>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace bench {
namespace {

using Flags = std::map<std::string, std::string>;

Flags read_flags(int argc, char **argv) {
  Flags flags = {{"--size", "1280x720"}, {"--eye", ""},    {"--target", ""},  {"--up", "0,1,0"},
                 {"--fov", "50"},        {"--ortho", "0"}, {"--near", "0.1"}, {"--far", "1000"},
                 {"--sun", ""},          {"--point", ""},  {"--spot", ""},    {"--mask", ""},
                 {"--frames", "20"}};
  if (argc < 2 || argc % 2 != 0) {
    std::string usage = "Give a scene, and then any of these flags, each with a value:";
    for (const auto &flag : flags) usage += " " + flag.first;
    throw std::runtime_error(usage);
  }
  for (int i = 2; i < argc; i += 2) {
    if (flags.count(argv[i]) == 0) throw std::runtime_error(std::string(argv[i]) + " is unknown");
    flags[argv[i]] = argv[i + 1];
  }
  return flags;
}

std::vector<double> numbers(const Flags &flags, const std::string &flag, size_t count) {
  std::istringstream text(flags.at(flag));
  std::vector<double> values(count);
  for (size_t i = 0; i < count; i++) text.ignore(i == 0 ? 0 : 1) >> values[i];
  if (text.fail() || !text.eof())
    throw std::runtime_error(flag + " needs just " + std::to_string(count) + " numbers");
  return values;
}

Vec vec_at(const std::vector<double> &values, size_t first = 0) {
  return {values[first], values[first + 1], values[first + 2]};
}

Light read_light(const Flags &flags, const Vec &eye) {
  if (!flags.at("--spot").empty()) {
    std::vector<double> spot = numbers(flags, "--spot", 7);
    return {Light::SPOT, vec_at(spot) - eye, vec_at(spot, 3).Normalize(), spot[6]};
  }
  if (!flags.at("--point").empty())
    return {Light::POINT, vec_at(numbers(flags, "--point", 3)) - eye, {}};
  return {Light::SUN, {}, vec_at(numbers(flags, "--sun", 3)).Normalize()};
}

}  // namespace

Options parse_options(int argc, char **argv) {
  Flags flags = read_flags(argc, argv);
  auto number = [&](const char *flag) { return numbers(flags, flag, 1)[0]; };
  auto vec = [&](const char *flag) { return vec_at(numbers(flags, flag, 3)); };
  std::vector<double> size = numbers(flags, "--size", 2);
  Options options;
  options.scene = argv[1];
  options.mask = flags["--mask"];
  options.width = int(size[0]);
  options.height = int(size[1]);
  options.frames = int(number("--frames"));
  options.eye = vec("--eye");
  options.target = vec("--target") - options.eye;
  options.up = vec("--up");
  options.fov = number("--fov");
  options.near = number("--near");
  options.far = number("--far");
  options.ortho = number("--ortho");
  options.light = read_light(flags, options.eye);
  if (options.width < 1 || options.height < 1 || options.frames < 1)
    throw std::runtime_error("--size and --frames must be positive");
  return options;
}

}  // namespace bench
