#pragma once

#include <cstdint>

namespace keel {

/// For its lifetime, puts this thread in IEEE 754's default mode: round to nearest, with
/// subnormals and no traps. Every entry point and task holds one, whatever the host has set.
class FloatMode {
 public:
  FloatMode();
  ~FloatMode();
  FloatMode(const FloatMode&) = delete;
  FloatMode& operator=(const FloatMode&) = delete;

 private:
  std::uint64_t saved_;
};

}  // namespace keel
