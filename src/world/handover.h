// What is fixed to a body stays with its piece when the body breaks or docks.
#pragma once

#include <cstdint>

#include "core/function_ref.h"
#include "geometry/collision/collision.h"

namespace keel {

/// Some or all of one body's parts have gone to another, and both have been weighed again.
struct Handover {
  std::uint32_t from = 0, to = 0;
  /// From's frame in to's. A piece that breaks off keeps its parent's frame, so only docking
  /// changes it.
  Transform frame{};
  /// Whether what is fixed at this point of from's frame goes too.
  FunctionRef<bool(const Vec3&)> goes;
};

}  // namespace keel
