#pragma once

#include <mutex>
#include <tuple>

#include "core/pages.h"
#include "world/state.h"

namespace keel {

template <class Arrays>
struct PagedTuple;

template <class... Items>
struct PagedTuple<std::tuple<std::vector<Items>&...>> {
  using Copies = std::tuple<Pages<Items>...>;
  using Memories = std::tuple<typename Pages<Items>::Memory...>;
};

using SteadyPages = PagedTuple<decltype(SteadyState::arrays(std::declval<SteadyState&>()))>;

struct SnapshotData {
  LiveState live;
  SteadyPages::Copies steady;
};

/// The pages of a world's last snapshot. Many threads may take one at once.
struct PageMemory {
  SteadyPages::Memories last;
  std::mutex lock;
};

}  // namespace keel
