// The force that a craft asks of its thrust: by the stick, for a velocity, or for a place.
#if defined(KEEL_FLIGHT_GUIDANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_FLIGHT_GUIDANCE_INL_H
#undef KEEL_FLIGHT_GUIDANCE_INL_H
#else
#define KEEL_FLIGHT_GUIDANCE_INL_H
#endif

#include "flight/pilot/braking-inl.h"
#include "flight/pilot/coupled-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

KEEL_INLINE Mask follows(const flight::OrdersOf<Float>& orders, flight::Law law) {
  return abs(orders.law - static_cast<float>(law)) < 0.5f;
}

/// In the body's frame, and for each kilogram.
struct Situation {
  const Envelope& envelope;
  const Matrix3<Float>& to_body;
  Float3 change;   ///< To the ordered velocity, without the stick's or homing's.
  Float3 known;    ///< Other acceleration, relative to the goal's.
  Float3 offset;   ///< To the goal.
  bool navigated;  ///< Whether any lane might have one.
  Mask turning;
  float dt, lag;
};

/// The velocity towards the goal from which the craft can still stop there.
inline Float3 homing_velocity(const Situation& at, const Room& room, Mask homing, Float limit) {
  constexpr float there = 1e-4f;  // m.
  const Envelope& envelope = at.envelope;
  const Float distance = length(at.offset);
  homing = homing & (distance > there);
  if (!any(homing)) return {0.0f, 0.0f, 0.0f};

  Float seconds = envelope.hopeful_time_for(room, where(homing, -at.offset));
  if (const Mask turning = homing & at.turning; any(turning)) {
    // It may have to brake any way. A convex envelope holds a ball of its weakest axis over √3.
    Float slowest = 0.0f;
    for (int axis = 0; axis < 6; axis += 2) {
      const Float one_way = envelope.time_for(room, axis_vector(axis));
      const Float other_way = envelope.time_for(room, axis_vector(axis + 1));
      const Mask is_flat = ~is_finite(min(one_way, other_way));  // It flies only across this axis.
      slowest = select(is_flat, slowest, max(max(one_way, other_way), slowest));
    }
    seconds = select(turning, max(slowest * distance * 1.7321f, seconds), seconds);
  }
  // Braking must share the thrust until any drift has been ended.
  const Float present = -dot(at.change, at.offset) / (distance * distance);
  const Float drift_time = envelope.time_for(room, where(homing, at.change + at.offset * present));
  const Float rate =
      homing_rate(seconds, present, where(is_finite(drift_time), drift_time), at.lag, at.dt);
  return where(homing, no_longer_than(at.offset * rate, limit));
}

/// A full stick gives the most thrust along it.
KEEL_INLINE Float3 manual_demand(const Envelope& envelope, const Room& room, const Float3& stick,
                                 Mask& blocked) {
  const Float time = envelope.time_for(room, stick);
  blocked = ~is_finite(time);
  const Float3 demand = where(time > 0.0f, stick * (largest_part(stick) / time));
  if (!any(blocked)) return demand;
  Float strongest = 0.0f;
  for (int axis = 0; axis < 6; ++axis)
    strongest = max(envelope.support(axis_vector(axis)), strongest);
  return select(blocked, stick * strongest, demand);
}

struct Guidance {
  Float3 demand, thrust;  ///< The two differ only where the demand cannot be met.
  Float error;            ///< The square of the distance or the speed that it is out by.
};

KEEL_INLINE Guidance guide(const Situation& at, const flight::OrdersOf<Float>& orders,
                           flight::PlanOf<Float>& plan) {
  using flight::Law;
  const Envelope& envelope = at.envelope;
  const Mask manual = follows(orders, Law::manual), homing = follows(orders, Law::homing);
  const Mask coupled = ~(manual | follows(orders, Law::off));
  const Room room = envelope.room_from(where(coupled, -at.known));

  Float3 asked = orders.stick * orders.speed;
  if (at.navigated && any(homing))
    asked = select(homing, homing_velocity(at, room, homing, orders.speed), asked);
  const Float3 change = at.change + asked, wanted = at.to_body * orders.wanted + asked;
  Float3 line = wanted;
  if (const Mask stops = dot(wanted, wanted) < 1e-20f; any(stops)) {
    const Mask steers = dot(orders.steer, orders.steer) > 0.0f;
    line = select(stops, select(steers, at.to_body * orders.steer, orders.stick), wanted);
  }
  // Less than this is rounding, and chasing it would never let the thrusters fall silent.
  const Mask acts = coupled & (dot(change, change) > 1e-18f + dot(asked, asked) * 1e-12f);
  const Maneuver maneuver{where(acts, change), wanted,
                          where(dot(line, line) > 1e-20f, normalized(line))};

  const Mask least = follows(orders, Law::least_drift);
  const Progress progress =
      fly_coupled(envelope, room, maneuver, least | homing | follows(orders, Law::anti_drift),
                  least, plan, at.dt);
  Mask blocked = coupled & ~is_finite(progress.time);
  const Mask flat_out = blocked | follows(orders, Law::max_thrust);
  Float3 net = select(flat_out, maneuver.change, progress.step) * (1 / at.dt);
  if (at.lag > 0) {
    const Float time = envelope.hopeful_time_for(room, maneuver.change);
    const Float rate = spooling_rate(time, at.lag, at.dt);
    net = select(is_finite(time), no_longer_than(net, length(maneuver.change) * rate), net);
  }
  Float3 demand = room.origin + net;
  if (any(manual)) {
    Mask stuck;
    demand = select(manual, manual_demand(envelope, room, orders.stick, stuck), demand);
    blocked = blocked | (manual & stuck);
  }
  Float3 thrust = demand;
  if (any(blocked | flat_out))
    thrust = select(blocked | flat_out, envelope.nearest(demand), demand);
  return {select(blocked, demand, thrust), thrust,
          where(coupled, max(dot(change, change), where(homing, dot(at.offset, at.offset))))};
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
