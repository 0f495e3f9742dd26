// Random numbers that any compiler makes alike, whatever its flags.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "keel/math.h"

namespace keel::selftest {

/// The dice of one turn. Each throw has a number of its own, so the order in which a compiler
/// evaluates arguments cannot matter. Real values have few bits, and so no arithmetic here rounds.
class Roll {
 public:
  explicit Roll(std::uint64_t seed) : seed_(seed) {}

  std::size_t below(std::size_t count, std::uint64_t die) const {
    std::uint64_t bits = seed_ * 1000 + die;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 29) * 0x9e37'79b9'7f4a'7c15 + 1;
    return (bits >> 32) % count;
  }
  bool one_in(std::size_t count, std::uint64_t die) const { return below(count, die) == 0; }

  /// From 0 to `size`, which must itself have few bits.
  float upto(float size, std::uint64_t die) const {
    return static_cast<float>(below(257, die)) * size * 0x1p-8f;
  }
  float within(float size, std::uint64_t die) const { return upto(2 * size, die) - size; }
  Vec3 vector(float size, std::uint64_t die) const {
    return {within(size, die + 100), within(size, die + 200), within(size, die + 300)};
  }
  /// Not of unit length, which Keel sees to.
  Quat rotation(std::uint64_t die) const {
    const Vec3 axis = vector(1, die);
    return {axis.x, axis.y, axis.z, 0.5f};
  }

  /// An empty one, if there are none.
  template <class Id>
  Id among(const std::vector<Id>& ids, std::uint64_t die) const {
    return ids.empty() ? Id{} : ids[below(ids.size(), die)];
  }

 private:
  std::uint64_t seed_;
};

}  // namespace keel::selftest
