#pragma once

#include "geometry/hull/fans.h"
#include "geometry/hull/symmetry.h"

namespace keel {

/// A plan to merge the two ends of an edge.
struct Collapse {
  std::uint32_t a = 0, b = 0;
  DVec3 point{};
  double cost = 0;       ///< m⁶: a squared volume.
  bool pinched = false;  ///< More than two triangles share the edge, images included.
};

/// Places merged vertices so as to keep the volume and sweep as little of it as can be, after
/// Lindstrom and Turk (1998). A vertex on a mirror stays on it.
class CollapsePlanner {
 public:
  /// A plan that makes an edge longer than `long_edge` costs steeply more.
  CollapsePlanner(const Surface& sector, const Fans& fans, const Mirrors& mirrors,
                  double long_edge);

  /// One for each edge.
  std::vector<Collapse> plan_all();
  /// One for each vertex's shortest edge: a quarter of the work, and enough while edges are tiny.
  std::vector<Collapse> plan_shortest();

 private:
  Collapse plan(std::uint32_t a, std::uint32_t b);
  std::size_t gather(std::uint32_t a, std::uint32_t b);
  bool folds(const Collapse& collapse) const;

  const Surface& sector_;
  const Fans& fans_;
  const Mirrors& mirrors_;
  std::vector<DVec3> area_vectors_;
  std::vector<double> areas_;
  double long_edge_;

  // Round the edge being planned.
  std::vector<std::uint32_t> triangles_;
  std::vector<std::uint32_t> ring_;
  std::vector<std::uint8_t> touches_;  ///< For each vertex: 1 if next to a, plus 2 if next to b.
};

}  // namespace keel
