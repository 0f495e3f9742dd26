#pragma once

#include "pixel/sprites/shape.h"
#include "pixel/sprites/sprite.h"
#include "pixel/terrain/trace.h"

namespace keel::pixel {

/// Moves each atom of a shape in a straight line between two frames, and calls
/// strike(found, from, stride) for each that enters a solid pixel. The ray is the atom.
template <class OnStrike>
void sweep_atoms(const Occupancy& terrain, const Shape& shape, const Frame& from, const Frame& to,
                 Simd simd, const OnStrike& strike) {
  const Placer start(from), end(to);
  alignas(64) std::int32_t x[batch_size], y[batch_size], dx[batch_size], dy[batch_size];
  Strikes strikes;
  for (int first = 0; first < shape.atom_count(); first += batch_size) {
    const Rays rays{x, y, dx, dy, std::min(batch_size, shape.atom_count() - first)};
    const float *across = shape.x.data() + first, *up = shape.y.data() + first;
    for (int i = 0; i < rays.count; ++i) {
      const Point at = start(across[i], up[i]), stride = end(across[i], up[i]) - at;
      x[i] = at.x;
      y[i] = at.y;
      dx[i] = stride.x;
      dy[i] = stride.y;
    }
    for (int i = rays.count; i % max_lanes != 0; ++i) x[i] = y[i] = dx[i] = dy[i] = 0;
    trace(terrain, rays, strikes, simd);
    strikes.in_order(rays, [&](Strike found) {
      const Point at{x[found.ray], y[found.ray]}, stride{dx[found.ray], dy[found.ray]};
      if (found.face == Pixel{}) {  // An atom that was put inside terrain is free to leave it.
        Path path(at, stride);
        if (!path.find([&](Pixel p) { return terrain.is_solid(p); })) return;
        found = {found.ray, path.pixel(), path.normal()};
      }
      found.ray += first;
      strike(found, at, stride);
    });
  }
}

}  // namespace keel::pixel
