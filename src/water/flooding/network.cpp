#include "water/flooding/network.h"

#include <algorithm>
#include <cmath>

namespace keel {
namespace {

/// Metres. Below this drop, flow goes as the drop and not as its root, whose slope has no bound.
constexpr double least_drop = 1e-6;
constexpr int max_rounds = 12;

double height_of(const Cell& cell) { return cell.gauge.top - cell.gauge.bottom; }
double mean_area(const Cell& cell) { return (cell.water + cell.room) / height_of(cell); }

/// Torricelli's law, summed up the slot: it is drowned below the lower head, and a weir above.
double volume_through(const Passage& passage, double upper, double lower) {
  if (lower >= passage.high) return passage.gain * std::sqrt(upper - lower);
  const double drowned = math::max(lower, passage.low), over = upper - drowned;
  const double above = math::max(upper - passage.high, 0.0), root = std::sqrt(over);
  const double weir = (over * root - above * std::sqrt(above)) * (2.0 / 3);
  return passage.gain * ((drowned - passage.low) * root + weir) / (passage.high - passage.low);
}

/// Brings a cell's storage up to date with its solved head. Returns whether the old was wrong.
bool follow_head(Cell& cell, const Soundings& soundings) {
  const Gauge& gauge = cell.gauge;
  const double assumed = cell.gained + cell.area * (cell.solved - cell.anchor);
  const auto store = [&](double level, double gained, double area) {
    // The slope from the last round is the safer, where the surface is shrinking to nothing.
    const double moved = level - cell.anchor;
    if (math::abs(moved) > 1e-4 * height_of(cell))
      area = math::max(area, (gained - cell.gained) / moved);
    cell.anchor = level;
    cell.gained = gained;
    cell.area = math::max(area, 1e-4 * mean_area(cell));
  };
  cell.head = cell.solved;
  if (cell.full) {
    if (cell.solved >= gauge.top) return false;
    cell.full = false;
    cell.head = gauge.top;
    store(gauge.top, cell.room, mean_area(cell));
    return true;
  }
  if (cell.solved >= gauge.top && assumed >= cell.room) return cell.full = true;
  const double clearance = math::min(gauge.level - gauge.bottom, gauge.top - gauge.level);
  if (math::abs(cell.solved - gauge.level) <= 3e-3 * clearance + 1e-5 * height_of(cell) &&
      cell.anchor == gauge.level)
    return false;

  Storage found = soundings.at_level(cell, math::clamp(cell.solved, gauge.bottom, gauge.top));
  const double error = found.water - cell.water - assumed;
  // In a corner that widens fast, the water that came is a better guide than the head that it gave.
  if (cell.solved > cell.anchor && error > assumed - cell.gained) {
    found = soundings.holding(cell, cell.water + assumed);
    cell.head = found.level;
  }
  store(found.level, found.water - cell.water, found.area);
  return math::abs(error) > 2e-6 * (cell.water + cell.room);
}

}  // namespace

double FlowNetwork::drop_across(const Passage& passage) const {
  return math::max(head_beyond(passage), passage.low) -
         math::max(cells[passage.inner].head, passage.low);
}

void FlowNetwork::linearise(Passage& passage, bool first) const {
  const double inside = cells[passage.inner].head, outside = head_beyond(passage);
  const double lower = math::min(inside, outside);
  passage.drop = drop_across(passage);
  if (math::max(inside, outside) <= passage.low) {
    passage.conductance = 0;
    return;
  }
  passage.inward = outside > inside;
  passage.falls = lower < passage.low;
  const double drop = math::max(math::abs(passage.drop), least_drop);
  const double now = volume_through(passage, math::max(lower, passage.low) + drop, lower);
  if (first) passage.first_volume = passage.inward ? now : -now;
  const double start = passage.inward ? passage.first_volume : -passage.first_volume;
  passage.conductance = math::min((math::max(start, 0.0) + now) / 2, 4 * now) / drop;
}

void FlowNetwork::solve_heads() {
  const std::size_t count = cells.size();
  const auto at = [&](std::size_t row, std::size_t column) -> double& {
    return matrix_[row * count + column];
  };
  // The unknowns are the changes from the present heads.
  for (std::size_t i = 0; i < count; ++i) {
    Cell& cell = cells[i];
    if (cell.full) {
      cell.anchor = cell.head;
      cell.gained = cell.room;
      cell.area = 1e-12 * mean_area(cell);  // Its vent, which keeps the matrix regular.
    }
    for (std::size_t j = cell.reach; j < i; ++j) at(i, j) = at(j, i) = 0;
    at(i, i) = cell.area;
    cell.solved = cell.area * (cell.anchor - cell.head) - cell.gained;
  }
  for (Passage& passage : passages) {
    const std::uint32_t a = passage.inner, b = passage.outer;
    const bool inner_counts = !(passage.falls && passage.inward);
    const bool outer_counts = !(passage.falls && !passage.inward);
    passage.volume = passage.conductance * ((outer_counts ? head_beyond(passage) : passage.low) -
                                            (inner_counts ? cells[a].head : passage.low));
    cells[a].solved += passage.volume;
    if (inner_counts) at(a, a) += passage.conductance;
    if (b == outboard) continue;
    cells[b].solved -= passage.volume;
    if (inner_counts) at(b, a) -= passage.conductance;
    if (!outer_counts) continue;
    at(b, b) += passage.conductance;
    at(a, b) -= passage.conductance;
  }

  // LU within each row's reach. Water is conserved, so the columns are dominant and need no pivots.
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t reach = cells[i].reach;
    for (std::size_t j = reach; j < i; ++j) {
      for (std::size_t k = math::max<std::size_t>(reach, cells[j].reach); k < j; ++k) {
        at(i, j) -= at(i, k) * at(k, j);
        at(j, i) -= at(j, k) * at(k, i);
      }
      at(i, j) /= at(j, j);
      at(i, i) -= at(i, j) * at(j, i);
      cells[i].solved -= at(i, j) * cells[j].solved;
    }
    at(i, i) = math::max(at(i, i), cells[i].area);  // As it is, but for rounding.
  }
  for (std::size_t i = count; i-- > 0;) {
    cells[i].solved /= at(i, i);
    for (std::size_t j = cells[i].reach; j < i; ++j) cells[j].solved -= at(j, i) * cells[i].solved;
  }

  for (Passage& passage : passages) {
    const double outer = passage.outer == outboard ? 0 : cells[passage.outer].solved;
    const double inner = cells[passage.inner].solved;
    passage.volume += passage.conductance * (!passage.falls   ? outer - inner
                                             : passage.inward ? outer
                                                              : -inner);
  }
  for (Cell& cell : cells) cell.solved += cell.head;
}

double FlowNetwork::solve(const Soundings& soundings) {
  double greatest = 0, tallest = 0;
  for (std::uint32_t i = 0; i < cells.size(); ++i) {
    Cell& cell = cells[i];
    cell.reach = i;
    cell.anchor = cell.gauge.level;
    if (cell.area <= 0) cell.area = mean_area(cell);
    tallest = math::max(tallest, height_of(cell));
  }
  for (Passage& passage : passages) {
    linearise(passage, true);
    greatest = math::max(greatest, math::abs(passage.drop));
    if (passage.outer == outboard) continue;
    std::uint32_t& reach = cells[math::max(passage.inner, passage.outer)].reach;
    reach = math::min(reach, math::min(passage.inner, passage.outer));
  }
  if (greatest < 2e-6 * tallest) return 0;  // Levels are not known more closely.
  if (matrix_.size() < math::square(cells.size())) matrix_.resize(math::square(cells.size()));

  for (int round = 1;; ++round) {
    solve_heads();
    bool changed = false;
    for (Cell& cell : cells) changed = follow_head(cell, soundings) || changed;
    const auto has_moved = [&](const Passage& passage) {
      return math::abs(drop_across(passage) - passage.drop) >
             0.01 * math::abs(passage.drop) + 1e-5 * tallest;
    };
    if (round == max_rounds || !(changed || std::ranges::any_of(passages, has_moved))) break;
    for (Passage& passage : passages) linearise(passage, false);
  }
  for (Passage& passage : passages) {  // Nothing climbs a fall.
    if (passage.falls && (passage.volume > 0) != passage.inward) passage.volume = 0;
  }
  return greatest;
}

}  // namespace keel
