#include "core/checks.h"

#include "core/scalar_math.h"
#include "rail/rules.h"

namespace keel {
namespace {

constexpr double max_speed = 1e6, max_size = 1e6;

void check(const ChaseCameraDef& def) {
  require_between(def.distance, 1e-3, max_size, "distance");
  require_between(def.height, -max_size, max_size, "height");
  require_between(def.look_ahead, 0, max_size, "look_ahead");
  require_between(def.follow, 0, 1, "follow");
  require_between(def.stretch, 0, 1, "stretch");
  require_between(def.hertz, 0.01, 1000, "hertz");
  require_between(def.bank_share, 0, 1, "bank_share");
  require_between(def.field_of_view, degree, 179 * degree, "field_of_view");
  require_between(def.boost_widening, 0, math::min(def.field_of_view, pi - def.field_of_view),
                  "boost_widening");
}

void check(const RailSlide& slide, double bound, std::string_view name) {
  require_between(slide.position, -bound, bound, name);
  require_between(slide.axis, -1, 1, "a slide's axis");
}

}  // namespace

void check_throttle(double throttle) { require_between(throttle, 0, max_speed, "throttle"); }

void check_rail(const RailDef& def) {
  check_throttle(def.throttle);
  require_between(def.boost_factor, 1, 1000, "boost_factor");
  require_between(def.kick, 0, 1, "kick");
  require_between(def.reset_factor, 1, 1000, "reset_factor");
  require_between(def.drain_seconds, 0.01, 1e6, "drain_seconds");
  require_between(def.refill_seconds, 0.01, 1e6, "refill_seconds");
  require_between(def.axis_rise, 0.01, 1e6, "axis_rise");
  require_between(def.axis_fall, 0.01, 1e6, "axis_fall");
  require_between(def.side_speed, 0, max_speed, "side_speed");
  require_between(def.half_width, 0, max_size, "half_width");
  require_between(def.half_height, 0, max_size, "half_height");
  require_between(def.softness, 0, 1, "softness");
  require_between(def.bank, 0, pi, "bank");
  require_between(def.full_bank_turn, 1e-3, 1e6, "full_bank_turn");
  require_between(def.lean, 0, pi / 2, "lean");
  check(def.camera);
}

void check_rail(const RailDef& def, const RailState& state) {
  check_throttle(state.throttle);
  require_between(state.distance, -1e15, 1e15, "distance");
  check(state.right, def.half_width, "right.position");
  check(state.up, def.half_height, "up.position");
  require_between(state.meter, 0, 1, "meter");
  require_between(state.offset, -1e15, 1e15, "offset");
  require_between(state.axis, -1, 1, "axis");
  require_between(state.release_axis, -1, 1, "release_axis");
  require_between(state.release_share, 0, 1, "release_share");
  require_not_negative(state.reset_seconds, "reset_seconds");
  require_within(state.camera, 1e15, "camera");
  require_within(state.camera_velocity, 1e15, "camera_velocity");
  if (state.phase > RailPhase::resetting)
    throw Error("phase must be cruising, accelerating or resetting");
  const double side = state.phase == RailPhase::accelerating ? state.axis
                      : state.phase == RailPhase::resetting  ? state.release_axis
                                                             : 0;
  if ((state.offset > 0 && side <= 0) || (state.offset < 0 && side >= 0)) {
    throw Error("offset must be ahead in a boost, behind in a brake, and else zero");
  }
}

void check_rail(const RailInput& input) {
  require_between(input.right, -1, 1, "right");
  require_between(input.up, -1, 1, "up");
}

}  // namespace keel
