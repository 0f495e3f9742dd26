// What queries and characters share.
#pragma once

#include <cstdint>

#include "geometry/collision/collision.h"
#include "keel/query.h"

namespace keel {

struct WorldState;

bool sees(const WorldState& state, const QueryFilter& filter, std::uint32_t body);

struct Ball {
  DVec3 center{};
  double radius = 0;
};

/// Holds the shape with a little room to spare.
Ball ball_around(const Placed& shape);

}  // namespace keel
