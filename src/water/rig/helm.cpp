// The helm takes its gains from the boat: what its rudder can do now, its inertia, its length and
// the speed of its steering gear. So it needs no tuning.
#include <cmath>

#include "water/rig/passage.h"

namespace keel::rig {
namespace {

constexpr float turn_in_a_length = 0.6f;  ///< Radians, about, under full rudder.
constexpr float near_miss = 4;            ///< Lengths. It does not circle back for less.
constexpr float layline = 0.9f;  ///< It tacks when the mark bears this share of close-hauled off.

/// To within half a turn of zero.
float wrapped(float angle) {
  return angle - 2 * half_turn * std::floor(angle / (2 * half_turn) + 0.5f);
}

Vec3 level(const DVec3& v) { return to_float(DVec3{v.x, 0, v.z}); }

float rudder_for(Passage& passage, float error) {
  BoatRecord& boat = passage.boat;
  HelmRecord& helm = boat.helm;
  const HullForm& hull = boat.hull;
  const float added_inertia = passage.elements.density * half_turn / 24 * hull.length *
                              math::square(hull.draft * hull.length);
  const float agility =
      math::abs(helm.authority) / (passage.body.mass.inertia.yy + added_inertia) + 1e-9f;
  const float quickness = math::min(square_root(4 * agility), 1.5f / boat.rudder_time);
  // It asks for a rate of turn, gives the rudder that would hold that, and corrects for the rest.
  const float fastest_turn =
      math::max(turn_in_a_length * math::abs(boat.readings.way.z) / hull.length, quickness / 4);
  const float wanted_turn = error * quickness / 2;
  const float lag = wanted_turn - passage.body.motion.spin.y, gain = 1.5f * quickness / agility;
  const float rudder =
      helm.standing - (wanted_turn / fastest_turn + lag * gain) * sign_of(helm.authority);
  if (math::abs(rudder) < 1 && helm.authority > 0) {
    const float learning =
        lag * (1 / fastest_turn + gain) * math::min(quickness, 4 * fastest_turn) / 6;
    helm.standing = either_way(helm.standing - learning * passage.elements.dt, 0.7f);
  }
  return either_way(rudder);
}

/// Moves on from a waypoint that it has reached.
void tick_off(Passage& passage, std::span<const DVec3> waypoints) {
  HelmRecord& helm = passage.boat.helm;
  const DVec3& here = passage.body.motion.position;
  if (helm.on_leg == 0) helm.leg_start = here;
  helm.on_leg = 1;
  const DVec3& mark = waypoints[helm.waypoint];
  const Vec3 to_go = level(mark - here);
  const float distance = length(to_go), own_length = passage.boat.hull.length;
  const bool passed =
      dot(to_go, level(mark - helm.leg_start)) < 0 && distance < near_miss * own_length;
  if (!passed && distance > (helm.radius > 0 ? helm.radius : 1.5f * own_length)) return;
  helm.leg_start = here;
  if (++helm.waypoint == waypoints.size() && helm.loop != 0) helm.waypoint = 0;
}

/// The heading that makes good a bearing across the current.
float heading_to(const Passage& passage, const DVec3& mark) {
  const Vec3 to_go = level(mark - passage.body.motion.position);
  const Vec3 track = to_go / (length(to_go) + tiny), port{track.z, 0, -track.x};
  const float set = either_way(
      dot(passage.elements.current, port) / (math::abs(passage.boat.readings.way.z) + 0.1f), 0.8f);
  return bearing_of(track * square_root(1 - set * set) - port * set);
}

/// The heading to steer under sail, for one that may lie too near the wind.
float beat(Passage& passage, float wanted, float heading) {
  BoatRecord& boat = passage.boat;
  const Vec3 wind = passage.elements.breeze.flow.mean - passage.elements.current;
  const float eye = bearing_of(-wind), mark = wrapped(wanted - eye), bow = wrapped(heading - eye);
  const float limit = boat.close_hauled;
  float& tack = boat.helm.tack;
  if (tack == 0) tack = sign_of(bow);

  // It comes about only with enough way on to carry it through the wind. Else it gathers more.
  const float good_speed = steerage_way(passage, length(wind));
  const float speed = boat.readings.way.z;
  const bool gybes = math::abs(mark - bow) > half_turn;
  if (gybes) {
    tack = sign_of(bow);
    return eye + sign_of(mark) * math::max(math::abs(mark), limit);
  }
  if (speed < good_speed / 4 || math::abs(bow) > half_turn / 2) tack = sign_of(bow);
  if (mark * tack < -layline * limit && speed > good_speed) tack = -tack;
  // A slow boat bears away a little to get going.
  return eye + tack * math::max(mark * tack, limit * (1 + 0.3f * saturate(1 - speed / good_speed)));
}

/// The throttle that takes the way off, no faster than the engines can follow.
float stopping(const Passage& passage, std::span<const PropellerRecord> propellers) {
  const float speed = passage.boat.readings.way.z;
  float pull = tiny, time = tiny;
  for (const PropellerRecord& propeller : propellers) {
    pull += propeller.def.thrust * math::abs(propeller.def.direction.z);
    time = math::max(time, propeller.def.spool_time);
  }
  if (math::abs(speed) * time < 1e-3f * passage.boat.hull.length) return 0;
  const float wanted =
      square_root(passage.body.mass.mass * math::abs(speed) / (time * pull + tiny));
  return -sign_of(speed) * math::min(wanted, math::abs(passage.boat.orders.throttle));
}

}  // namespace

Commands steer(Passage& passage, std::span<const DVec3> waypoints,
               std::span<const PropellerRecord> propellers) {
  BoatRecord& boat = passage.boat;
  const Orders& orders = boat.orders;
  HelmRecord& helm = boat.helm;
  Commands commands{orders.throttle, orders.rudder, orders.reef, orders.rudder};
  if (waypoints.empty() && orders.holds_heading == 0) {
    helm.standing = 0;
    return commands;
  }

  const float heading = bearing_of(boat.readings.bow);
  float wanted = orders.heading;
  if (helm.waypoint < waypoints.size()) tick_off(passage, waypoints);
  if (helm.waypoint < waypoints.size()) {
    wanted = heading_to(passage, waypoints[helm.waypoint]);
    const bool motors = boat.propellers.count > 0 && orders.throttle != 0;
    if (boat.sails.count > 0 && orders.reef < 1 && !motors &&
        passage.elements.breeze.flow.mean != Vec3{})
      wanted = beat(passage, wanted, heading);
  } else if (!waypoints.empty()) {
    return {.throttle = stopping(passage, propellers), .rudder = 0, .reef = 1};
  }
  const float error = wrapped(wanted - heading);
  commands.rudder = rudder_for(passage, error);
  commands.turn = either_way(-3 * error);
  return commands;
}

}  // namespace keel::rig
