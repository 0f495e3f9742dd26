// Shares a ship's compartments out when it breaks, and puts two ships' together when they dock.
#pragma once

#include <optional>
#include <span>

#include "core/function_ref.h"
#include "keel/flooding.h"

namespace keel {

struct Parting {
  std::span<const HullPiece> gone;
  FunctionRef<std::span<const HullPiece>()>
      kept;  ///< Asked for only if much of a compartment goes.
  FunctionRef<bool(const Vec3&)> goes;
};

/// Leaves what stays in `ship`, and returns what goes, unless that has no compartment. Both keep
/// the ship's frame and its indices.
std::optional<FloodState> split_flood(FloodState& ship, const Parting& parting);

/// The same, in a frame where the old one has this pose.
FloodState moved_flood(FloodState ship, const Vec3& position, const Quat& rotation);

/// Appends the other's compartments, holes, doors and pumps to the ship's own.
void join_floods(FloodState& ship, const FloodState& other);

}  // namespace keel
