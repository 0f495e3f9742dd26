// Questions about where things are. Everything is in the world's frame, in metres.
#pragma once

#include <cstdint>

#include "keel/id.h"
#include "keel/math.h"

namespace keel {

/// Which bodies a query sees.
struct QueryFilter {
  std::uint32_t mask = 0xffff'ffff;  ///< Those whose layers share a bit with it.
  BodyId ignore{};                   ///< Such as the one that asks.
  bool sensors = false;
};

struct Ray {
  DVec3 origin{};
  DVec3 direction{0, 0, 1};  ///< Of any length but zero.
  double reach = 1000;
};

/// A shape that moves along a line without turning.
struct ShapeCast {
  ShapeId shape{};
  DVec3 position{};  ///< Of the shape's origin, at the start.
  Quat rotation{};
  DVec3 direction{0, 0, 1};  ///< Of any length but zero.
  double reach = 1000;
};

/// Asks for each part that a shape overlaps, or that is within `reach` of its surface.
struct Overlap {
  ShapeId shape{};
  DVec3 position{};
  Quat rotation{};
  float reach = 0;
};

struct Hit {
  BodyId body{};
  PartId part{};
  std::uint64_t body_tag = 0, part_tag = 0;
  DVec3 point{};  ///< On the part.
  Vec3 normal{};  ///< Out of the part.
  /// For a cast, how far it went: 0 if it started inside. For an overlap, the separation: negative
  /// by the depth where the two overlap.
  double distance = 0;

  friend constexpr bool operator==(const Hit&, const Hit&) = default;
};

/// The inside of a solid is dry, and so is a compartment above its water.
struct Wetness {
  bool wet = false;
  float depth = 0;  ///< The head of water over the point, m.
  BodyId body{};    ///< Whose compartment the point is in, if any.
  std::uint32_t compartment = 0;
};

}  // namespace keel
