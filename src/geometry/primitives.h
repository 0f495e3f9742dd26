// The solids and hulls of the shapes that have closed forms.
#pragma once

#include "geometry/surface.h"

namespace keel {

SolidProperties solid_of(const Box& box);
SolidProperties solid_of(const Capsule& capsule);

/// Each has its shape's mirror symmetries and exactly its volume.
Surface hull_of(const Box& box);
Surface hull_of(const Capsule& capsule);

}  // namespace keel
