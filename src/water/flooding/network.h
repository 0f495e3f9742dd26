// One step of flow among compartments and the sea, solved for the heads at its end.
//
// Each passage passes its conductance times the drop in head across it at the end of the step. That
// cannot overshoot, however large the passage or the step. The conductances are then corrected
// until they give the mean of the true flows at the start and the end. Heights are along `up`.
#pragma once

#include <cstdint>
#include <vector>

#include "core/function_ref.h"
#include "water/flooding/sounding.h"

namespace keel {

/// A compartment that some passage reaches.
struct Cell {
  std::uint32_t compartment;
  Gauge gauge;
  double water, room;  ///< m³, at the start.
  double head;         ///< Above the top, if it is full and under pressure.
  double area;         ///< Of the surface.
  bool full;

  // At a head h it has gained `gained` + `area` (h − `anchor`).
  double anchor = 0, gained = 0;
  double solved = 0;
  std::uint32_t reach = 0;  ///< The first cell that its row of the matrix names.
};

/// A slot of even width from `low` to `high`.
struct Passage {
  std::uint32_t inner, outer;  ///< Cells; the second may be outboard.
  double sea;                  ///< The head beyond it, if so.
  double low, high;
  double gain;  ///< Its discharge coefficient and area, times √(2g) and the step.

  double volume = 0;  ///< The result: m³ into the inner cell.
  double first_volume = 0, drop = 0, conductance = 0;
  bool inward = false;
  bool falls = false;  ///< The water beyond it is below its sill, and so has no say.
};

/// A cell's water, in m³, with its level and the area of its surface.
struct Storage {
  double water, level, area;
};

/// Gives a cell's storage from its level, or from its water.
struct Soundings {
  FunctionRef<Storage(const Cell&, double level)> at_level;
  FunctionRef<Storage(const Cell&, double water)> holding;
};

class FlowNetwork {
 public:
  std::vector<Cell> cells;
  std::vector<Passage> passages;

  /// Fills each passage's volume and each cell's head. Returns the greatest drop at the start.
  double solve(const Soundings& soundings);

 private:
  double head_beyond(const Passage& passage) const {
    return passage.outer == outboard ? passage.sea : cells[passage.outer].head;
  }
  double drop_across(const Passage& passage) const;
  void linearise(Passage& passage, bool first) const;
  void solve_heads();

  std::vector<double> matrix_;
};

}  // namespace keel
