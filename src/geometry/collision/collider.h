#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "geometry/collision/triangles.h"

namespace keel {

struct Collider {
  std::vector<Polytope> pieces{};
  std::unique_ptr<const Triangles> triangles{};  ///< In place of pieces.
  Aabb bounds = no_bounds;
};

/// A collider that the first thread to want it makes.
class LazyCollider {
 public:
  const Collider& get(const Shape& shape, bool dynamic) const {
    const Collider* ready = ready_.load(std::memory_order_acquire);
    return ready != nullptr ? *ready : make(shape, dynamic);
  }

  /// Before any get: these are its pieces.
  void preset(std::vector<Polytope> pieces);
  /// Likewise: it is the same as another, if that has been made.
  void share(const LazyCollider& other);

 private:
  const Collider& make(const Shape& shape, bool dynamic) const;

  mutable std::atomic<const Collider*> ready_ = nullptr;
  mutable std::mutex making_;
  mutable std::shared_ptr<const Collider> collider_;
};

}  // namespace keel
