// Finds the parts near a place, for queries. Many threads may search at once.
#pragma once

#include <cstdint>

#include "core/function_ref.h"
#include "dynamics/proxy_tree.h"
#include "geometry/collision/collision.h"

namespace keel {

struct WorldImpl;

/// Visits each body whose box meets one of a few boxes within its travel, which may be zero. The
/// order differs from run to run, so break ties by index.
void find_bodies(const WorldImpl& world, std::span<Sweep> sweeps,
                 SweepVisitor<std::uint32_t> visit);

/// The same for parts, and the box `center` ± `half`. Each visit returns the fraction of the travel
/// that is still of interest.
void find_parts(const WorldImpl& world, const DVec3& center, const Vec3& half, const Vec3& travel,
                FunctionRef<float(std::uint32_t)> visit);

/// A part where it is now, about `origin`.
Placed place_part(const WorldImpl& world, std::uint32_t part, const DVec3& origin);

}  // namespace keel
