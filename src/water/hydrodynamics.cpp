// Sorts parts into tasks for the water kernel.
#include <algorithm>
#include <functional>

#include "core/checks.h"
#include "core/parallel.h"
#include "core/targets.h"
#include "keel/water.h"
#include "water/hull_loads.h"

namespace keel {
namespace {

// Whole batches on every vector target, and a few microseconds of the simplest hulls.
constexpr std::uint32_t parts_in_a_task = 16;

const HullData* data_of(const HullPart& part) {
  return part.hull != nullptr ? &part.hull->data() : nullptr;
}

}  // namespace

void Hydrodynamics::group_by_hull(std::span<const HullPart> parts) {
  if (std::ranges::equal(parts, hulls_, {}, data_of)) return;
  hulls_.resize(parts.size());
  std::ranges::transform(parts, hulls_.begin(), data_of);
  order_.clear();
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    if (hulls_[i] != nullptr) order_.push_back(i);
  }
  // Addresses differ from run to run, but no result depends on which parts share a batch.
  std::ranges::sort(order_, [&](std::uint32_t a, std::uint32_t b) {
    return hulls_[a] != hulls_[b] ? std::less()(hulls_[a], hulls_[b]) : a < b;
  });
  task_starts_.clear();
  for (std::uint32_t i = 0; i < order_.size(); ++i) {
    if (i == 0 || hulls_[order_[i]] != hulls_[order_[i - 1]] ||
        i - task_starts_.back() == parts_in_a_task) {
      task_starts_.push_back(i);
    }
  }
  task_starts_.push_back(static_cast<std::uint32_t>(order_.size()));
}

void Hydrodynamics::compute(const Sea& sea, Time dt, std::span<const Motion> motions,
                            std::span<const HullPart> parts, std::span<HullMemory> memories,
                            std::span<Load> loads, const Execution& execution) {
  const FloatMode mode;
  require_positive(to_seconds(dt), "dt");
  if (memories.size() != parts.size() || loads.size() != parts.size()) {
    throw Error("there must be one memory and one load for each part");
  }
  for (const HullPart& part : parts) {
    if (part.hull != nullptr && part.body >= motions.size()) {
      throw Error("a part names body " + std::to_string(part.body) + ", but there are only " +
                  std::to_string(motions.size()) + " motions");
    }
  }
  const Simd simd = checked_simd(execution.simd);
  slots_.clear();
  if (parts.empty()) return;
  group_by_hull(parts);

  const SeaField& field = field_of(sea);
  const bool stirred = field.felt != nullptr;
  if (stirred) find_washes(field, motions, parts, {execution.tasks, simd});
  const HullLoadJob job{&field,
                        static_cast<float>(to_seconds(dt)),
                        motions.data(),
                        parts.data(),
                        memories.data(),
                        loads.data(),
                        stirred ? washes_.data() : nullptr,
                        slots_.data()};
  parallel_for(execution.tasks, task_starts_.size() - 1, [&](std::size_t task) {
    compute_hull_loads(
        job,
        std::span(order_).subspan(task_starts_[task], task_starts_[task + 1] - task_starts_[task]),
        simd);
  });
}

Vec6 water_impulse(const Load& load, const MassProperties& mass, const Quat& rotation,
                   const Vec6& other_forces, Time dt) {
  const FloatMode mode;
  require_positive(mass.mass, "mass");
  const auto seconds = static_cast<float>(to_seconds(dt));
  const Sym6 rigid = rigid_mass(mass.mass, rotate(to_matrix(rotation), mass.inertia));
  const Vec6 change = inverse(rigid + load.added_mass + load.damping * seconds) *
                      ((load.force + other_forces) * seconds);
  return rigid * change - other_forces * seconds;
}

}  // namespace keel
