#include "dynamics/joints/joint_solver.h"

#include <bit>
#include <utility>

namespace keel {

void JointSolver::reset(const JointArrays& arrays, Simd simd) {
  step_.arrays = arrays;
  step_.joints.clear();
  step_.batch_count = 0;
  simd_ = simd;
}

void JointSolver::count_joints() {
  step_.nodes.clear();
  for (const ActiveJoint& joint : step_.joints) {
    for (const std::uint32_t body : {joint.body, joint.base}) {
      if (!step_.bodies.movable(body)) continue;
      if (body >= step_.nodes.size()) step_.nodes.resize(body + 1);
      ++step_.nodes[body].joints;
    }
  }
}

/// Greedy colouring. The order does not depend on the width of the lanes, so neither does a result.
void JointSolver::sort_into_runs() {
  constexpr int overflow = 64;  // The colour of joints that found no other. Each is a run.
  std::array<std::uint32_t, overflow + 1> places{};
  const auto taken = [&](std::uint32_t body, std::uint64_t& unshared) -> std::uint64_t& {
    return step_.bodies.movable(body) ? step_.nodes[body].colors : unshared;
  };
  colors_.clear();
  for (const ActiveJoint& joint : step_.joints) {
    std::uint64_t unshared = 0, used = taken(joint.body, unshared);
    used |= taken(joint.base, unshared);
    const std::uint64_t lowest_free = ~used & (used + 1);
    taken(joint.body, unshared) |= lowest_free;
    taken(joint.base, unshared) |= lowest_free;
    colors_.push_back(static_cast<std::uint8_t>(std::countr_one(used)));
    ++places[colors_.back()];
  }

  step_.run_ends.clear();
  std::uint32_t end = 0;
  for (int color = 0; color < overflow && places[color] > 0; ++color) {
    end += std::exchange(places[color], end);
    step_.run_ends.push_back(end);
  }
  places[overflow] = end;
  while (end < colors_.size()) step_.run_ends.push_back(++end);
  step_.order.resize(colors_.size());
  for (std::uint32_t i = 0; i < colors_.size(); ++i) step_.order[places[colors_[i]]++] = i;
}

void JointSolver::prepare(const SolverBodies& bodies, float dt) {
  step_.bodies = bodies;
  step_.substep = dt / substeps;
  step_.elapsed = 0;
  steadying_.apply(step_.joints, step_.arrays, bodies, step_.substep);
  count_joints();
  sort_into_runs();
  run_joint_stage(step_, JointStage::prepare, simd_);
}

void JointSolver::begin_substep(int index) {
  step_.elapsed = step_.substep * static_cast<float>(index + 1);
  run_joint_stage(step_, JointStage::warm_start, simd_);
}

void JointSolver::solve(bool push) {
  run_joint_stage(step_, push ? JointStage::push : JointStage::relax, simd_);
}

void JointSolver::finish() {
  run_joint_stage(step_, JointStage::finish, simd_);
  step_.batch_count = 0;
}

}  // namespace keel
