// From a pilot's controls to the orders that the kernel reads.
#include <array>

#include "core/scalar_math.h"
#include "flight/fleet.h"
#include "flight/limits.h"

namespace keel {

std::string_view name_of(FlightMode mode) {
  constexpr std::array<std::string_view, 4> names{"least-drift", "max-thrust", "stable",
                                                  "anti-drift"};
  return names.at(static_cast<std::size_t>(mode));
}

namespace flight {
namespace {

bool is_autopilot(Piloting piloting) {
  return piloting == Piloting::hover || piloting == Piloting::arrive || piloting == Piloting::dock;
}

Vec3 unit_or_zero(const DVec3& v) { return dot(v, v) > 0 ? to_float(normalized(v)) : Vec3{}; }

OrdersOf<float> orders_for(const FlightControls& controls) {
  OrdersOf<float> orders{.spin = controls.spin, .spin_limit = controls.spin_limit};
  auto law = static_cast<Law>(controls.mode);
  if (controls.piloting == Piloting::off) {
    law = Law::off;
  } else if (is_autopilot(controls.piloting)) {
    law = Law::homing;
    orders.speed = controls.brake ? 0 : controls.speed_limit;
  } else if (controls.piloting == Piloting::decoupled && !controls.brake) {
    law = Law::manual;
    orders.stick = controls.strafe;
  } else {
    // A stick pushed into a corner is no faster than the limit.
    orders.stick = controls.strafe * (1 / math::max(1.0f, length(controls.strafe)));
    orders.steer = unit_or_zero(to_double(controls.steer));
    if (!controls.brake) {
      orders.wanted = to_float(controls.velocity);
      orders.speed = controls.speed_limit;
    } else if (orders.steer == Vec3{}) {
      orders.steer = unit_or_zero(controls.velocity);
    }
  }
  orders.law = static_cast<float>(law);
  orders.navigated = law == Law::homing || controls.piloting == Piloting::match ? 1 : 0;
  return orders;
}

}  // namespace

FlightControls checked(FlightControls controls) {
  if (controls.mode > FlightMode::anti_drift) throw Error("mode is none of the four flight modes");
  if (controls.piloting > Piloting::off) throw Error("piloting is none of the known kinds");
  require_within(controls.velocity, max_speed, "velocity");
  require_within(to_double(controls.strafe), 1, "strafe");
  require_between(controls.speed_limit, 0, max_speed, "speed_limit");
  require_finite(controls.steer, "steer");
  require_within(to_double(controls.spin), max_spin, "spin");
  if (controls.attitude) controls.attitude = checked_rotation(*controls.attitude, "attitude");
  require_between(controls.spin_limit, 0, max_spin, "spin_limit");
  require_within(controls.position, max_distance, "position");
  require_within(to_double(controls.approach), max_arm, "approach");
  return controls;
}

void Fleet::set_controls(std::uint32_t key, const FlightControls& controls) {
  const FlightControls now = checked(controls);
  const auto [squadron, slot] = at(places[key]);
  HoldOf<float> hold = get(squadron.hold, slot);
  PlanOf<float> plan = get(squadron.plan, slot);
  CraftDetails& detail = details[places[key]];
  const Controls& was = detail.controls;

  // A game sets the same controls frame after frame, so only a change may drop what is remembered.
  const OrdersOf<float> orders = orders_for(now);
  const OrdersOf<float> old = get(squadron.orders, slot);
  if (orders.law != old.law || orders.wanted != old.wanted || orders.steer != old.steer ||
      orders.stick != old.stick || orders.speed != old.speed) {
    plan.time_left = plan.arrived = 0;
  }
  if (now.piloting != was.piloting || now.target != was.target || now.position != was.position ||
      now.approach != was.approach) {
    detail.navigation = {};
    put(squadron.course, slot, {});
    plan.arrived = 0;
  }
  if (now.attitude && now.piloting != Piloting::dock) {
    if (hold.attitude != *now.attitude) plan.arrived = 0;
    hold.attitude = *now.attitude;
    hold.holding = 1;
  } else if (was.has_attitude != 0 || was.piloting == Piloting::dock) {
    hold.holding = 0;
  }

  put(squadron.hold, slot, hold);
  put(squadron.plan, slot, plan);
  put(squadron.orders, slot, orders);
  squadron.velocity[slot] = orders.wanted != Vec3{} ? now.velocity : DVec3{};
  squadron.fittings.lit[slot] = now.boost && !is_autopilot(now.piloting) ? 1 : 0;
  detail.controls = {now.velocity,
                     now.position,
                     now.strafe,
                     now.steer,
                     now.spin,
                     now.approach,
                     now.attitude.value_or(Quat{}),
                     now.target,
                     now.speed_limit,
                     now.spin_limit,
                     now.mode,
                     now.piloting,
                     now.brake,
                     now.boost,
                     now.attitude.has_value()};
}

FlightControls Fleet::controls(std::uint32_t key) const {
  const Controls& kept = details[places[key]].controls;
  return {.mode = kept.mode,
          .piloting = kept.piloting,
          .velocity = kept.velocity,
          .strafe = kept.strafe,
          .speed_limit = kept.speed_limit,
          .brake = kept.brake != 0,
          .steer = kept.steer,
          .boost = kept.boost != 0,
          .spin = kept.spin,
          .attitude = kept.has_attitude != 0 ? std::optional(kept.attitude) : std::nullopt,
          .spin_limit = kept.spin_limit,
          .target = kept.target,
          .position = kept.position,
          .approach = kept.approach};
}

void Fleet::lose_target(std::uint32_t key) {
  FlightControls now = controls(key);
  now.target = {};
  if (now.piloting != Piloting::hover) {
    constexpr DVec3 fastest{max_speed, max_speed, max_speed};
    const auto [squadron, slot] = at(places[key]);
    now.velocity = math::min(math::max(squadron.velocity[slot], -fastest), fastest);
    if (now.piloting != Piloting::match) now.strafe = {};
    if (now.piloting == Piloting::dock) now.attitude = {};
    now.piloting = Piloting::coupled;
  }
  set_controls(key, now);
}

void Fleet::forget_place(std::uint32_t key) {
  CraftDetails& detail = details[places[key]];
  const auto [squadron, slot] = at(places[key]);
  detail.navigation = {};
  squadron.plan.time_left[slot] = squadron.plan.arrived[slot] = 0;
  if (detail.controls.has_attitude == 0) squadron.hold.holding[slot] = -1;
}

}  // namespace flight
}  // namespace keel
