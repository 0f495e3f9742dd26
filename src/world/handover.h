// What is fixed to a body stays with its piece when the body breaks or docks.
#pragma once

#include <cstdint>

#include "core/function_ref.h"
#include "geometry/collision/collision.h"

namespace keel {

struct WorldImpl;

/// Some or all of one body's parts have gone to another, and both have been weighed again.
struct Handover {
  std::uint32_t from = 0, to = 0;
  /// From's frame in to's. A piece that breaks off keeps its parent's frame, so only docking
  /// changes it.
  Transform frame{};
  /// Whether what is fixed at this point of from's frame goes too.
  FunctionRef<bool(const Vec3&)> goes;
  /// All of `from` has gone, and it is about to be removed. It has not been weighed again.
  bool whole = false;
  /// Of from's mass that has gone. Pieces that come off together count as leaving one by one.
  float share = 1;

  /// A point of from's frame, in to's.
  Vec3 carry(const Vec3& point) const { return frame.position + rotate(frame.rotation, point); }
};

void hand_over(WorldImpl& world, const Handover& handover);

}  // namespace keel
