// One step of a fleet, for whichever host owns the bodies.
#pragma once

#include <algorithm>

#include "core/parallel.h"
#include "flight/allocation/rig.h"
#include "flight/fleet.h"

namespace keel::flight {

struct Step {
  double dt;
  Integration integration;
  Simd simd;

  /// How far into the step, in seconds, the forces act.
  double lead() const { return integration == Integration::midpoint ? dt / 2 : 0; }
};

/// An Airframe that points into its host's own arrays, since copying one would cost half as much as
/// flying it.
struct Body {
  const Motion* motion;
  const float* mass;  ///< With the inertia after it, as in MassProperties.
  const Vec3* center_of_mass;
  Vec6* forces;          ///< Those that its engine will apply. The step adds the thrust to them.
  const Motion* target;  ///< These two are read only if the craft is navigated.
  Vec3 target_gravity;
};

/// A squadron's bodies, for one step.
struct alignas(64) Sortie {
  /// Beside their forces: an acceleration, such as gravity, and a torque.
  Vector6<Each<float>> known;
  Vector3<Each<float>> change;  ///< To the ordered velocity; the step fills it in.
  Each<Body> bodies;
  unsigned present = 0;  ///< A bit for each slot that has a body. The rest stay as they are.
  unsigned pushing = 0;  ///< Likewise, for each that the step gave any thrust.
  Each<Motion> targets;  ///< Room for a host that has to work them out.
  Vec6 spare;            ///< The forces on a body that is not there.
};

/// Sets the course of a craft that hovers or follows a target.
void navigate(Fleet& fleet, std::uint32_t place, const Body& body, const Step& step);

/// Tasks may fly different squadrons at once, each with a rig of its own.
void fly(Fleet& fleet, std::uint32_t squadron, const Step& step, Sortie& sortie, Rig& rig);

/// Calls work(squadron, sortie, rig) for each squadron, with working memory for it.
template <class Work>
void for_each_squadron(const Fleet& fleet, TaskSystem* tasks, std::vector<Rig>& rigs,
                       const Work& work) {
  const std::size_t grain = fleet.thrusters.empty() ? 16 : 2;
  rigs.resize(std::max(rigs.size(), fleet.squadrons.size() / grain + 1));
  parallel_ranges(tasks, fleet.squadrons.size(), grain, [&](std::size_t begin, std::size_t end) {
    Sortie sortie{};
    for (std::size_t i = begin; i < end; ++i) {
      sortie.present = sortie.pushing = 0;
      work(static_cast<std::uint32_t>(i), sortie, rigs[begin / grain]);
    }
  });
}

}  // namespace keel::flight
