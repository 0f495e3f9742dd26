#pragma once

#include <atomic>
#include <memory>

namespace keel::pixel {

/// Copy on write: returns the object, after swapping it for a copy if anything else holds it.
template <class T>
T& owned(std::shared_ptr<T>& shared) {
  if (shared.use_count() > 1) shared = std::make_shared<T>(*shared);
  // Another thread may only just have dropped its share, after reading it.
  std::atomic_thread_fence(std::memory_order_acquire);
  return *shared;
}

}  // namespace keel::pixel
