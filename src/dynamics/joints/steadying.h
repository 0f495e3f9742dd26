// Makes a light body between joints harder to turn, where sub-steps could not hold it otherwise.
//
// Under great tension a light link quivers faster than they can follow. And a light mount passes
// the torque of a heavy arm only by its own small inertia at a time. Either would gain energy. So
// such a body gets the least inertia that calms it. Forces at rest stay true.
#pragma once

#include <span>
#include <vector>

#include "dynamics/joints/joint_data.h"
#include "dynamics/solver_body.h"

namespace keel {

/// It keeps only scratch memory.
class Steadying {
 public:
  /// Changes the inverse masses, and with them the kicks and the spins that impulses have given.
  void apply(std::span<const ActiveJoint> joints, const JointArrays& arrays,
             const SolverBodies& bodies, float substep);

 private:
  struct Node {
    std::uint32_t joints = 0;
    bool anchored = false;  ///< A joint ties it to something immovable.
    float quiver = 0;       ///< The squared frequency at which its joints' pull swings it: 1/s².
    Sym3 support{};         ///< The greatest inertia that a joint makes it turn with it,
    Sym3 burden{};          ///< and the sum of the others.
    Vec3 jolt{};            ///< The spin that it has been given since the last step.
  };

  static void steady(const Node& node, std::uint32_t slot, const SolverBodies& bodies,
                     float substep);

  std::vector<Node> nodes_;  ///< By slot, up to the last one that a joint can move.
};

}  // namespace keel
