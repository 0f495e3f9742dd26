// Between one change of rule and the next, the axis and the ship's share are both straight ramps,
// so distances are cubics in time. A step is cut at each change, and no result depends on its
// length.
#include "rail/boost.h"

#include "rail/soft_axis.h"

namespace keel {
namespace {

/// The reset leaves this much of the component, so that the ship always has speed to get home.
constexpr double least_component = 0.1;

double fade_seconds(const RailDef& def) { return def.refill_seconds / def.reset_factor; }

/// The component for a unit of axis, on the side of zero that `side` is.
double axis_gain(const RailDef& def, const RailState& state, double side) {
  return state.throttle * (side >= 0 ? def.boost_factor - 1 : 1 - 1 / def.boost_factor);
}

/// What is left of a ramp that takes the whole of the reset's fade.
Ramp fading(const RailDef& def, const RailState& state, double from, double goal) {
  const double whole = fade_seconds(def);
  if (state.reset_seconds >= whole) return {goal, goal};
  const Ramp all{from, goal, (goal - from) / whole, whole};
  return {all.at(state.reset_seconds), goal, all.slope, whole - state.reset_seconds};
}

/// The ship's share of the component.
Ramp share_ramp(const RailDef& def, const RailState& state) {
  if (state.phase == RailPhase::resetting) return fading(def, state, state.release_share, 1);
  if (state.phase == RailPhase::cruising) return {};
  return {def.kick * state.meter, 0, -def.kick / def.drain_seconds};
}

void change_phase(const RailDef& def, RailState& state, int key) {
  const bool pressed = key != 0 && key * state.axis >= 0;
  if (state.phase == RailPhase::accelerating && (!pressed || state.meter == 0)) {
    state.release_axis = state.axis;
    state.release_share = share_ramp(def, state).from;
    state.reset_seconds = 0;
    state.phase = RailPhase::resetting;
  }
  if (state.phase == RailPhase::resetting && state.offset == 0) state.phase = RailPhase::cruising;
  if (pressed && Rail::is_ready(state)) state.phase = RailPhase::accelerating;
}

/// The integral of the product of two ramps.
double integral(const Ramp& a, const Ramp& b, double time) {
  const double linear = (a.from * b.slope + a.slope * b.from) / 2, square = a.slope * b.slope / 3;
  return time * (a.from * b.from + time * (linear + time * square));
}

/// The first time at which something is true that is so at `late`, and stays so.
template <class Test>
double first_time(double late, const Test& test) {
  double early = 0;
  for (int halving = 0; halving < 53; ++halving) {
    const double middle = (early + late) / 2;
    (test(middle) ? late : early) = middle;
  }
  return late;
}

/// Flies until a rule changes, or else for `seconds`. Returns how long that was.
double fly_stretch(const RailDef& def, RailState& state, int key, double seconds) {
  const bool boosting = state.phase == RailPhase::accelerating;
  const bool resetting = state.phase == RailPhase::resetting;
  const Ramp meter = boosting ? Ramp::at_rate(state.meter, 0, 1 / def.drain_seconds)
                              : Ramp::at_rate(state.meter, 1, 1 / def.refill_seconds);
  const Ramp axis =
      resetting ? fading(def, state, state.release_axis, least_component * state.release_axis)
                : axis_ramp(def, state.axis, boosting ? key : 0);
  const Ramp share = share_ramp(def, state);
  const double gain = axis_gain(def, state, axis.from + axis.goal);
  const auto ships_way = [&](double time) { return gain * integral(axis, share, time); };
  const auto is_home = [&](double time) {
    return math::abs(ships_way(time)) >= math::abs(state.offset);
  };

  double time = math::min(seconds, math::min(meter.seconds, axis.seconds));
  if (boosting) {
    state.offset += ships_way(time);
  } else if (resetting && is_home(time)) {
    time = first_time(time, is_home);
    state.offset = 0;
  } else if (resetting) {
    state.offset -= ships_way(time);
  }
  if (resetting) {
    state.reset_seconds = time < axis.seconds
                              ? math::min(state.reset_seconds + time, fade_seconds(def))
                              : fade_seconds(def);
  }
  state.axis = axis.at(time);
  state.meter = meter.at(time);
  state.distance += (state.throttle + gain * (axis.from + state.axis) / 2) * time;
  return time;
}

}  // namespace

RailSpeeds forward_speeds(const RailDef& def, const RailState& state) {
  const double component = axis_gain(def, state, state.axis) * state.axis;
  const double ship_part = component * share_ramp(def, state).from;
  // A ship that flies its part backwards leaves the mover to make it up twice.
  const double made_up = state.phase == RailPhase::resetting ? 2 * ship_part : 0;
  return {component, ship_part, state.throttle + (component - ship_part) + made_up,
          state.throttle + component};
}

void fly_forward(const RailDef& def, RailState& state, int key, double seconds) {
  while (seconds > 0) {
    change_phase(def, state, key);
    seconds -= fly_stretch(def, state, key, seconds);
    change_phase(def, state, key);
  }
}

}  // namespace keel
