#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/hash.h"

namespace keel {

/// Values that few indices have, and that the rest should pay nothing for.
template <class T>
struct Sparse {
  std::vector<std::uint32_t> indices;  ///< Rising.
  std::vector<T> values;

  /// Null if it has none.
  const T* find(std::uint32_t index) const {
    const auto place = std::ranges::lower_bound(indices, index);
    return place != indices.end() && *place == index ? &values[place - indices.begin()] : nullptr;
  }

  /// A default T if it has none.
  T at(std::uint32_t index) const {
    const T* const value = find(index);
    return value != nullptr ? *value : T{};
  }

  void set(std::uint32_t index, const std::optional<T>& value) {
    auto place = std::ranges::lower_bound(indices, index);
    auto entry = values.begin() + (place - indices.begin());
    const bool held = place != indices.end() && *place == index;
    if (held && value) {
      *entry = *value;
    } else if (held) {
      indices.erase(place);
      values.erase(entry);
    } else if (value) {
      indices.insert(place, index);
      values.insert(entry, *value);
    }
  }

  /// Keeps nothing for a default T.
  void set_unless_default(std::uint32_t index, const T& value) {
    set(index, value == T{} ? std::nullopt : std::optional(value));
  }

  void hash(Hasher& hasher) const { hasher.add(indices).add(values); }
};

}  // namespace keel
