// What collision needs of a body's parts. It follows from them, and so is not hashed.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/slots.h"
#include "geometry/collision/collision.h"

namespace keel {

struct BodyCollider {
  const Collider* only = nullptr;  ///< If there is just one part, or one shape for them all.
  Transform mount{};               ///< Its place, from the centre of mass.

  /// The order of a search depends on the edits that the tree has had, so no result may.
  struct Compound {
    std::vector<std::uint32_t> parts;   ///< By place in the tree; none for an empty one.
    std::vector<std::uint32_t> vacant;  ///< The empty places.
    BoxHierarchy tree;
    Vec3 origin;  ///< Of the tree, in the body's frame.

    /// Visits each part whose box meets `box`, and its box. Both are about the point `from` of the
    /// body's frame.
    template <class Visit>
    void find(const Aabb& box, const Vec3& from, const Visit& visit) const {
      const Vec3 shift = from - origin;
      tree.find({box.low + shift, box.high + shift}, [&](std::uint32_t place) {
        const Aabb own = tree.box(place);
        if (parts[place] != none) visit(parts[place], Aabb{own.low - shift, own.high - shift});
      });
    }

    /// Likewise along a path. Each visit returns the fraction still of interest, and so does this.
    template <class Visit>
    float sweep(BoxSweep path, const Vec3& from, Simd simd, const Visit& visit) const {
      path.box = {path.box.low + (from - origin), path.box.high + (from - origin)};
      const auto visit_place = [&](std::size_t, std::uint32_t place) {
        return parts[place] != none ? visit(parts[place]) : path.limit;
      };
      tree.sweep({&path, 1}, visit_place, simd);
      return path.limit;
    }
  };
  std::shared_ptr<Compound> compound{};  ///< Shared with snapshots, and copied before a change.

  friend bool operator==(const BodyCollider& a, const BodyCollider& b) {
    using Bits = std::array<std::uint32_t, sizeof(Transform) / 4>;
    return a.only == b.only && a.compound == b.compound &&
           std::bit_cast<Bits>(a.mount) == std::bit_cast<Bits>(b.mount);
  }
};

/// The box along the outer frame's axes that holds one in a frame of its own.
Aabb placed_box(const Aabb& box, const Transform& place);

}  // namespace keel
