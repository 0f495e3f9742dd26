// The broad phase: an eight-way tree of moving boxes.
//
// Each node has its own origin, in doubles, and its own velocity, and holds its children's boxes as
// floats in that frame. So a cluster costs the same however far out it is and however fast it goes.
// The tree only narrows the search; no result depends on its shape, and no snapshot holds it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/slots.h"
#include "core/sweep.h"
#include "keel/execution.h"
#include "keel/math.h"

namespace keel {

/// A box that travels through a step.
struct Proxy {
  DVec3 center;
  Vec3 half;
  Vec3 travel;
};

/// Names two bodies, whichever comes first.
inline std::uint64_t pair_key(std::uint32_t a, std::uint32_t b) {
  return a < b ? std::uint64_t{a} << 32 | b : std::uint64_t{b} << 32 | a;
}

struct ProxyTree {
  static constexpr std::uint32_t ways = 8;

  struct alignas(32) Node {
    float sides[2][3][ways];  ///< Low and then high, by axis and child.
    DVec3 origin;
    Vec3 travel;
  };

  /// Child c of node n is node 8n + c of the level below, or in level 0 that item.
  struct Level {
    std::vector<Node> nodes;
    std::vector<Proxy> bounds;  ///< Of each node; a negative size if it is empty.
  };

  std::vector<std::uint32_t> items;  ///< Indices of proxies; `none` in a gap.
  std::vector<float> radii;          ///< Of each item, or of none.
  std::vector<Level> levels;
  std::uint32_t top = 0;  ///< The lowest level with few enough nodes for a sweep to try them all.

  /// Makes these the items. Those that stay keep their places.
  void set_items(std::span<const std::uint32_t> wanted, std::size_t proxy_count);

  /// Fits the boxes to the proxies, and sorts the items afresh if the boxes have grown loose.
  void refit(std::span<const Proxy> proxies, const Execution& execution);

  /// Appends the key of each pair of proxies that meet, with one in these branches and the other in
  /// `other`. If that is this tree, each pair is found from one of its branches only.
  void find_pairs(std::size_t first_branch, std::size_t end_branch, const ProxyTree& other,
                  const Proxy* proxies, std::vector<std::uint64_t>& keys, Simd simd) const;

  /// Until the next refit, has sweeps pass by the corners of each item's box that lie outside a
  /// ball about its centre. It does nothing if that has been done.
  template <class RadiusOf>
  void round_off(const RadiusOf& radius_of) {
    if (!radii.empty()) return;
    radii.resize(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      // The leaf's origin is one of its items, and rounding grows with the way from there.
      const Vec3& half = levels[0].bounds[i / ways].half;
      if (items[i] != none) radii[i] = radius_of(items[i]) + 4e-6f * (half.x + half.y + half.z);
    }
  }

  /// Of the nodes in level 1, which a tree has unless it is empty.
  std::size_t branch_count() const { return levels.empty() ? 0 : levels[1].nodes.size(); }
  std::size_t leaf_count() const { return items.size() / ways; }

 private:
  void sort_items(std::span<const Proxy> proxies);
  void fit(std::span<const Proxy> proxies, const Execution& execution);

  struct Spot {
    DVec3 center;
    std::uint32_t item;
  };
  static void split(std::span<Spot> spots);

  std::vector<float> sorted_sizes_;  ///< Each leaf's, when the items were last sorted.
  std::vector<Spot> spots_;
  std::vector<bool> marks_;
};

struct Sweep {
  Proxy box;
  float limit = 1;  ///< The fraction of its travel that is still of interest.
};

/// Visits the items of each tree that each of a few boxes meets on its way, nearer ones first,
/// while they stand still.
void sweep(std::span<const ProxyTree* const> trees, std::span<Sweep> sweeps,
           SweepVisitor<std::uint32_t> visit, Simd simd);

/// Fits some of a level's nodes to their children: `items` into `children`, or with none, directly.
void fit_nodes(ProxyTree::Level& level, std::size_t begin, std::size_t end,
               std::span<const Proxy> children, const std::uint32_t* items, Simd simd);

}  // namespace keel
