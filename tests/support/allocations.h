#pragma once

#include <cstddef>

namespace keel {

/// How many times this thread has called `new`. Always zero under ASan, which keeps its own `new`.
std::size_t allocation_count();

}  // namespace keel
