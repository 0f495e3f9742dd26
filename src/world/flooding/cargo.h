#pragma once

#include <cstdint>

namespace keel {

struct WorldImpl;

/// Whether a body is inside another's compartment, out of the sea's reach. It holds between
/// lift_cargo and lower_cargo.
bool is_cargo(const WorldImpl& world, std::uint32_t body);

}  // namespace keel
