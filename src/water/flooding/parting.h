// Shares a ship's compartments out when it breaks, and puts two ships' together when they dock.
#pragma once

#include <optional>
#include <span>

#include "core/function_ref.h"
#include "keel/flooding.h"

namespace keel {

struct Parting {
  std::span<const HullPiece> gone;
  FunctionRef<std::span<const HullPiece>()> kept;  ///< Asked for only if a hollow compartment goes.
  FunctionRef<bool(const Vec3&)> goes;
};

/// Leaves what stays in `ship`, under the same indices. Returns what goes, in the ship's frame and
/// numbered afresh, unless that has no compartment.
std::optional<FloodState> split_flood(FloodState& ship, const Parting& parting);

/// Whether so much of a compartment has gone that its shape should be cut again.
bool needs_recut(const FloodState& ship);
/// Cuts those from the hull that is left, once all the pieces of a break have gone.
void recut(FloodState& ship, std::span<const HullPiece> hull);

/// The same, in a frame where the old one has this pose.
FloodState moved_flood(FloodState ship, const Vec3& position, const Quat& rotation);

/// Appends the other's compartments, holes, doors and pumps to the ship's own.
void join_floods(FloodState& ship, const FloodState& other);

}  // namespace keel
