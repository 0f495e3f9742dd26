// The last few moments of a World or a pixel::World, for rollback.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "keel/error.h"

namespace keel {

/// Holds a snapshot for each of the latest `capacity` ticks, and reuses their memory. A tick is the
/// game's own count of steps, from zero up.
template <class AnyWorld>
class SnapshotRing {
 public:
  explicit SnapshotRing(std::size_t capacity) : slots_(capacity) {
    if (capacity == 0) throw Error("a ring needs room for at least one snapshot");
  }

  void store(std::uint64_t tick, const AnyWorld& world) {
    Slot& slot = slots_[tick % slots_.size()];
    world.snapshot(slot.snapshot);
    slot.tick = tick;
  }

  bool contains(std::uint64_t tick) const { return slots_[tick % slots_.size()].tick == tick; }

  /// Forgets the later ticks, since their future is about to be played again.
  void rewind(std::uint64_t tick, AnyWorld& world) {
    if (!contains(tick)) throw Error("the ring does not hold tick " + std::to_string(tick));
    world.restore(slots_[tick % slots_.size()].snapshot);
    for (Slot& slot : slots_) {
      if (slot.tick > tick) slot.tick.reset();
    }
  }

 private:
  struct Slot {
    std::optional<std::uint64_t> tick{};
    decltype(std::declval<const AnyWorld&>().snapshot()) snapshot{};
  };

  std::vector<Slot> slots_;
};

}  // namespace keel
