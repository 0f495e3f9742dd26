// What the cases on the water share.
#pragma once

#include "race.h"

namespace keel::bench {

/// A closed, round-bilged hull of about 4 × `rings` × `stations` triangles, `length` long.
Mesh hull_mesh(float length, std::uint32_t stations, std::uint32_t rings);

/// On flat water. Jolt's time for 1,000 of them is the yardstick.
Stage boxes(int count, const Options& options);

}  // namespace keel::bench
