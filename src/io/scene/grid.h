#pragma once

#include <cstdint>
#include <random>

#include "io/toml/value.h"
#include "keel/body.h"

namespace keel::io {

/// Places copies of a body: along x first, then z, then y.
class Grid {
 public:
  explicit Grid(const Value& value);

  /// A double, since that of a mistyped grid may overflow any integer.
  double size() const;

  /// The next copy of `first`.
  BodyDef next(BodyDef first);

 private:
  /// From −1 to 1.
  double draw();

  Vector3<std::uint64_t> count_{1, 1, 1};
  DVec3 spacing_{};
  DVec3 scatter_{};
  float heading_scatter_ = 0;
  std::mt19937_64 random_;  ///< The standard fixes its bits, unlike those of the distributions.
  std::uint64_t index_ = 0;
};

}  // namespace keel::io
