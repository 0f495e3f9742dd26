// Solves joints in the sub-steps of the contact solver, one in each lane.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/slots.h"
#include "dynamics/joints/joint_data.h"
#include "dynamics/joints/steadying.h"
#include "dynamics/solver_body.h"
#include "keel/execution.h"

namespace keel {

/// What the kernels work on.
struct JointStep {
  /// Aligned for the widest lanes.
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };

  /// What a body's joints have in common.
  struct Node {
    std::uint64_t colors = 0;  ///< A bit for each colour among them.
    std::uint32_t joints = 0;
  };

  JointArrays arrays;
  std::vector<ActiveJoint> joints;

  SolverBodies bodies{};
  float substep = 0;  ///< s.
  float elapsed = 0;  ///< Since the step began, once this sub-step has moved the bodies.

  std::vector<Node> nodes;              ///< By body, up to the last one that a joint can move.
  std::vector<std::uint32_t> order;     ///< Places in `joints`.
  std::vector<std::uint32_t> run_ends;  ///< Cut `order` into runs that share no movable body.
  std::vector<Line> batches;            ///< Laid out by the kernel.
  std::size_t batch_count = 0;

  SolverMotion still{};  ///< The world's motion, which stays zero.

  /// Each of a hub's joints reckons with only its share of the hub's mass. If each claimed it all,
  /// their warm starts would overshoot together, and grow. Returns the number of shares.
  float shares(std::uint32_t body) const {
    return body < nodes.size() && nodes[body].joints > 2 ? static_cast<float>(nodes[body].joints)
                                                         : 1;
  }
};

enum class JointStage { prepare, warm_start, push, relax, finish };

void run_joint_stage(JointStep& step, JointStage stage, Simd simd);

class JointSolver final : public Constraints {
 public:
  /// Starts a step with no joints. The arrays must stay put until `finish`.
  void reset(const JointArrays& arrays, Simd simd);
  /// At least one of its bodies must be movable.
  void add(const ActiveJoint& joint) { step_.joints.push_back(joint); }
  const std::vector<ActiveJoint>& joints() const { return step_.joints; }

  void prepare(const SolverBodies& bodies, float dt) override;
  void begin_substep(int index) override;
  void solve(bool push) override;
  /// Writes the memories of the joints that were solved.
  void finish();

 private:
  void count_joints();
  void sort_into_runs();

  Steadying steadying_;
  JointStep step_;
  Simd simd_ = Simd::best;
  std::vector<std::uint8_t> colors_;  ///< By joint.
};

}  // namespace keel
