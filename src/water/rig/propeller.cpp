// A propeller is an actuator disc. It speeds the water through it from V to w, and on to 2w − V
// astern, which gives a thrust of 2ρAw(w − V) and takes that times w in power.
#include "water/rig/passage.h"

namespace keel::rig {
namespace {

/// Solves w²(w − v) = 1: speeds here are over the disc's own at the bollard.
float speed_through_disc(float v) {
  float w = v + 1 / (1 + v * (0.6f + 0.7f * v));
  for (int i = 0; i < 2; ++i) w -= (w * w * (w - v) - 1) / (w * (3 * w - 2 * v));
  return w;
}

}  // namespace

void drive(Passage& passage, PropellerRecord& propeller, float throttle) {
  const Propeller& def = propeller.def;
  PropellerState& state = propeller.state;
  const BoatRecord& boat = passage.boat;
  const float wanted = either_way(throttle * def.direction.z - boat.orders.right * def.direction.x +
                                  propeller.differential * boat.helm.rudder);
  const float swing = def.max_angle * steering_sense(boat.hull, def.position);
  state = {.throttle = toward(state.throttle, wanted, passage.elements.dt / def.spool_time),
           .angle = swing * boat.helm.rudder,
           .immersion = ease(0.5f + passage.depth(def.position) / def.diameter)};
  const Vec3 arm = passage.arm(def.position);
  passage.authority += propeller.differential * arm.x * def.thrust * state.immersion *
                       math::max(math::abs(state.throttle), 0.5f);

  // Thrust goes with the square of the revolutions, and so power with their cube.
  const float sense = sign_of(state.throttle);
  const float pull = def.thrust * math::square(state.throttle) * (sense > 0 ? 1 : def.astern);
  const float at_bollard = square_root(pull / (2 * passage.elements.density * disc_area(def)));
  if (state.immersion == 0) return;

  const auto [sine, cosine] = angle_of(state.angle);
  const Vec3& rest = def.direction;
  const Vec3 shaft{rest.x * cosine + rest.z * sine, rest.y, rest.z * cosine - rest.x * sine};
  const Vec3 way = shaft * sense, travel = passage.through_water(def.position);
  if (def.max_angle > 0) {
    // The leg that it hangs on is a small rudder, which turns half the flow through the disc.
    const Vec3 across{shaft.z, 0, -shaft.x};
    const float ahead = dot(travel, shaft),
                grip = passage.elements.density / 2 * disc_area(def) * state.immersion;
    passage.resist(def.position, across, dot(travel, across),
                   grip * math::max(length(travel), at_bollard));
    passage.authority -= grip * ahead * math::abs(ahead) * swing * arm.z;
  }
  if (at_bollard < 1e-6f) return;

  // Momentum theory fails for a disc that backs into its own wash. It keeps about its bollard pull.
  const float inflow = math::clamp(dot(travel, way) / at_bollard, 0.0f, 1e6f);
  const float through = speed_through_disc(inflow), gain = 1 / (through * through);
  const float thrust = pull * state.immersion / through;
  state.thrust = thrust * sense;
  state.wash = 2 * gain * at_bollard * state.immersion * sense;
  passage.push(def.position, way * thrust);
  passage.damp(def.position, way, thrust / ((through + 2 * gain) * at_bollard));
  passage.authority -= state.thrust * swing * arm.z;
}

}  // namespace keel::rig
