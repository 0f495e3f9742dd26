#pragma once

#include <algorithm>
#include <cstddef>

#include "core/float_mode.h"
#include "keel/execution.h"

namespace keel {

/// Calls body(i) for each i below `count`, on the task system if there is one.
template <class Body>
void parallel_for(TaskSystem* tasks, std::size_t count, const Body& body) {
  const Job job{count,
                [](const void* context, std::size_t index) {
                  const FloatMode mode;
                  (*static_cast<const Body*>(context))(index);
                },
                &body};
  if (tasks != nullptr && count > 1) {
    tasks->run(job);
  } else {
    for (std::size_t index = 0; index < count; ++index) job(index);
  }
}

/// Calls body(begin, end) on ranges of `grain` indices that cover those below `count`.
template <class Body>
void parallel_ranges(TaskSystem* tasks, std::size_t count, std::size_t grain, const Body& body) {
  parallel_for(tasks, (count + grain - 1) / grain, [&](std::size_t range) {
    body(range * grain, std::min(count, (range + 1) * grain));
  });
}

}  // namespace keel
