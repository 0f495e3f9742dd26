#pragma once

#include <span>
#include <vector>

#include "keel/io/scene.h"
#include "output/map.h"

namespace keel::cli {

/// The tracks of boats, seen from above, in bounded memory.
class BoatChart {
 public:
  BoatChart(const World& world, std::span<const SceneBody> bodies);

  void record(const World& world);
  /// None if there are no boats.
  std::vector<Map> maps() const;

 private:
  std::vector<BodyId> boats_;
  std::vector<Track> tracks_, routes_;
  std::size_t steps_ = 0, stride_ = 1;
};

}  // namespace keel::cli
