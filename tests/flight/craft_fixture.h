// The craft that the flight tests fly.
#pragma once

#include "keel/flight.h"
#include "support/worlds.h"

namespace keel {

inline constexpr float fighter_mass = 50'040, one_g = 9.80665f,
                       fighter_weight = fighter_mass * one_g;

inline CraftDef fighter() {
  return {
      .thrust = {Vec3{3.4f, 4.3f, 4.7f} * fighter_weight, Vec3{3.4f, 4.3f, 8.4f} * fighter_weight}};
}

inline CraftDef round_fighter() {
  CraftDef def = fighter();
  def.envelope = EnvelopeShape::ellipsoid;
  return def;
}

/// The same limits from 24 thrusters: four for each way, 3 m off the axis that they push along.
inline CraftDef fighter_with_thrusters(float spool_time = 0) {
  const AxisLimits limits = fighter().thrust;
  CraftDef def;
  for (int i = 0; i < 24; ++i) {
    const int axis = i / 8;
    const bool back = i / 4 % 2 == 0;
    Thruster thruster{.direction = {},
                      .force = (back ? limits.negative : limits.positive)[axis] / 4,
                      .spool_time = spool_time};
    thruster.direction[axis] = back ? -1 : 1;
    thruster.position[(axis + 1 + i / 2 % 2) % 3] = i % 2 == 0 ? 3 : -3;
    def.thrusters.push_back(thruster);
  }
  return def;
}

inline std::vector<Thruster> scattered_thrusters(int count, float force, Random& random) {
  std::vector<Thruster> thrusters;
  for (int i = 0; i < count; ++i)
    thrusters.push_back(
        {random.vector(3), normalized(random.vector(1)), force * random.uniform(0.5f, 1.5f)});
  return thrusters;
}

inline BodyId add_craft(World& world, const CraftDef& def, const FlightControls& controls = {},
                        BodyDef body = {}) {
  if (!body.mass) body.mass = fighter_mass;
  const BodyId id = add(world, Box{{8, 3, 12}}, body);
  world.set_craft(id, def);
  world.set_controls(id, controls);
  return id;
}

/// One craft, in a world with no gravity until it is given some.
struct Flier {
  World world{{.gravity = {}, .threads = 1}};
  BodyId body;

  explicit Flier(const CraftDef& def, const FlightControls& controls = {},
                 const BodyDef& start = {})
      : body(add_craft(world, def, controls, start)) {}

  DVec3 position() const { return world.pose(body).position; }
  DVec3 velocity() const { return world.velocity(body); }
  Vec3 spin() const { return world.spin(body); }
  FlightStatus status() const { return world.flight_status(body); }
  bool is_silent() const {
    return status().thrust.linear == Vec3{} && status().thrust.angular == Vec3{};
  }
  /// The angle between its attitude and another.
  double angle_to(const Quat& attitude) const {
    const Quat error = inverse(world.pose(body).rotation) * attitude;
    return 2 * std::atan2(length(Vec3{error.x, error.y, error.z}), std::abs(error.w));
  }
};

}  // namespace keel
