// What many tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <string>

#include "keel/error.h"
#include "keel/math.h"

namespace keel {

/// Matches a callable that throws an Error whose message holds `cause`.
inline auto refuses(const std::string& cause) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(cause));
}

MATCHER_P2(IsNear, expected, tolerance, "") {
  *result_listener << "is (" << arg.x << ", " << arg.y << ", " << arg.z << "), wanted ("
                   << expected.x << ", " << expected.y << ", " << expected.z << ")";
  const DVec3 error{double{arg.x} - expected.x, double{arg.y} - expected.y,
                    double{arg.z} - expected.z};
  return length(error) <= tolerance;
}

/// Seeded, and alike with every standard library.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  float uniform(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24f;
  }
  std::size_t below(std::size_t count) { return engine_() % count; }
  Vec3 vector(float size) {
    return {uniform(-size, size), uniform(-size, size), uniform(-size, size)};
  }
  Quat rotation() {
    const Vec3 v = vector(1);
    return normalized(Quat{v.x, v.y, v.z, uniform(-1, 1)});
  }

 private:
  std::mt19937 engine_;
};

}  // namespace keel
