// Shares a ship's compartments out when it breaks, and puts two ships' together when they dock.
#pragma once

#include <optional>
#include <span>

#include "core/function_ref.h"
#include "keel/flooding.h"

namespace keel {

struct Severance {
  std::span<const HullPiece> gone;
  FunctionRef<std::span<const HullPiece>()> kept;  ///< Asked for only if a hollow compartment goes.
  FunctionRef<bool(const Vec3&)> goes;
};

/// Leaves what stays in `ship`, under the same indices. Returns what goes, in the ship's frame and
/// numbered afresh, unless that has no compartment.
std::optional<FloodState> split_flood(FloodState& ship, const Severance& parting);

/// Whether some compartment has lost half of its shape.
bool is_half_gone(const FloodState& ship);
/// Cuts the compartments that have lost any afresh from the hull that is left. Call it once all the
/// pieces of a break have gone, if one took a compartment or the ship is half gone.
void recut(FloodState& ship, std::span<const HullPiece> hull);

/// The same, in a frame where the old one has this pose.
FloodState moved_flood(FloodState ship, const Vec3& position, const Quat& rotation);

/// Appends the other's compartments, holes, doors and pumps to the ship's own.
void join_floods(FloodState& ship, const FloodState& other);

}  // namespace keel
