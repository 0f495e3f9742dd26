#include "rail/chase.h"

#include "core/scalar_math.h"
#include "keel/rescale.h"

namespace keel {

// The offset can be many times the camera's distance, so only a bounded share of it is shown.
DVec3 camera_goal(const ChaseCameraDef& def, const RailState& state) {
  const double surge = state.offset / (math::abs(state.offset) + 2 * def.distance);
  return {-def.follow * state.right.position, def.height + def.follow * state.up.position,
          -def.distance * (1 + def.stretch * surge)};
}

// A critically damped spring trails a steadily moving goal by 2 / ω of its speed, and about that
// place it swings as it would about a still one.
void trail_camera(const ChaseCameraDef& def, RailState& state, const DVec3& old_goal,
                  double seconds) {
  const DVec3 goal = camera_goal(def, state);
  if (goal == old_goal && state.camera == goal && state.camera_velocity == DVec3{}) return;
  const DVec3 drift = (goal - old_goal) / seconds, lag = drift / (pi * def.hertz);
  DVec3 stretch = state.camera - old_goal + lag, speed = state.camera_velocity - drift;
  Spring(def.hertz, 1, seconds).apply(stretch, speed, {});
  // Coming to rest keeps it from ending among the subnormal numbers, which are slow.
  if (dot(stretch, stretch) + dot(speed, speed) < 1e-20) stretch = speed = {};
  state.camera = goal - lag + stretch;
  state.camera_velocity = drift + speed;
}

}  // namespace keel
