#pragma once

#include <cstddef>
#include <vector>

namespace keel {

/// Like resize, but a vector that must grow takes a sixteenth more and not double.
template <class T>
void fit(std::vector<T>& array, std::size_t size) {
  if (size > array.capacity()) array.reserve(size + size / 16);
  array.resize(size);
}

}  // namespace keel
