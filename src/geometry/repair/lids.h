#pragma once

#include <cstddef>
#include <map>
#include <utility>

#include "geometry/surface.h"

namespace keel {

/// The directed edges of a surface that no edge runs back along.
class Rim {
 public:
  /// Cancels an edge that runs the other way, if there is one.
  void add(std::uint32_t from, std::uint32_t to);

  /// Closes each loop of the rim with a lid, and uses it up. Returns how many there were.
  std::size_t cover(Surface& surface);

 private:
  std::uint32_t take_edge_from(std::uint32_t vertex);

  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges_;  ///< How many of each.
};

}  // namespace keel
