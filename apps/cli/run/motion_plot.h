#pragma once

#include <span>
#include <string>
#include <vector>

#include "keel/io/scene.h"
#include "output/plot.h"
#include "run/boat_chart.h"

namespace keel::cli {

/// Height, roll, pitch and speed against time, for the first few of some bodies. Those on rails
/// or with compartments get panels for that as well, and boats a chart.
class MotionPlot {
 public:
  MotionPlot(const World& world, std::span<const SceneBody> bodies);

  /// Takes in fragments while there is room, and the new ids of bodies that have undocked.
  void follow(std::span<const SceneBody> bodies);
  void record(const World& world);
  /// Leaves out the panels that hold nothing but zero, unless all do.
  std::string svg(const std::string& title) const;

 private:
  std::vector<BodyId> bodies_, riders_, floodable_;
  std::vector<std::string> names_;  ///< Of `bodies_`.
  std::vector<Panel> panels_;
  BoatChart chart_;
};

}  // namespace keel::cli
