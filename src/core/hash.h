#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace keel {

/// A running hash of bytes. What is added must have no padding.
class Hasher {
 public:
  void add_bytes(const void* bytes, std::size_t size);

  template <class T>
    requires std::is_trivially_copyable_v<T>
  Hasher& add(const T& value) {
    add_bytes(&value, sizeof value);
    return *this;
  }

  template <class T>
    requires std::is_trivially_copyable_v<T>
  Hasher& add(const std::vector<T>& values) {
    add_bytes(values.data(), values.size() * sizeof(T));
    return *this;
  }

  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace keel
