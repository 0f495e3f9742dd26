#pragma once

#include <string_view>

#include "core/checks.h"
#include "keel/time.h"

namespace keel {

/// Throws unless a length of time is from zero to `max_seconds`.
inline void require_step(Time length, std::string_view name, int max_seconds = 1'000'000'000) {
  if (length >= Time::zero() && length <= std::chrono::seconds(max_seconds)) return;
  require_between(to_seconds(length), 0, max_seconds, name);
}

}  // namespace keel
