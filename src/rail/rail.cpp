// A step of rail flight, and the poses that follow from a state.
#include "keel/rail.h"

#include <utility>

#include "core/float_mode.h"
#include "core/scalar_math.h"
#include "rail/boost.h"
#include "rail/chase.h"
#include "rail/rules.h"
#include "rail/slide.h"
#include "timing/step_checks.h"

namespace keel {
namespace {

DVec3 local_position(const RailState& state) {
  return {0 - state.right.position, state.up.position, state.offset};
}

/// Takes the x and y of a vector from a frame into the world's.
DVec3 aside(const RailFrame& frame, const DVec3& v) { return frame.left * v.x + frame.up * v.y; }

/// The offset is along the path and not its tangent, so the ship stays in the corridor on a bend.
DVec3 ship_position(const Rail& rail, const RailState& state) {
  const RailFrame frame = rail.path().at(state.distance);
  return frame.position + aside(frame, local_position(state));
}

/// Takes −1 to 1 onto itself, flattening towards the ends so that a turn settles without a jolt.
double eased(double x) {
  x = math::clamp(x, -1.0, 1.0);
  return x * (3 - x * x) / 2;
}

/// Positive with the right wing down.
double bank_angle(const RailDef& def, const RailState& state, const RailFrame& frame,
                  double speed) {
  return def.bank *
         eased(state.right.axis - speed * dot(frame.turn, frame.up) / def.full_bank_turn);
}

}  // namespace

RailMove fly_rail(const Rail& rail, RailState& state, const RailInput& input, double seconds) {
  const RailDef& def = rail.def();
  const RailState before = state;
  fly_forward(def, state, (input.boost ? 1 : 0) - (input.brake ? 1 : 0), seconds);
  fly_sideways(def, state.right, def.half_width, input.right, seconds);
  fly_sideways(def, state.up, def.half_height, input.up, seconds);
  if (seconds > 0) trail_camera(def.camera, state, camera_goal(def.camera, before), seconds);
  return {ship_position(rail, before),
          ship_position(rail, state),
          local_position(before),
          local_position(state),
          before.phase,
          state.phase,
          forward_speeds(def, state),
          (state.distance - before.distance) - (state.offset - before.offset)};
}

Rail::Rail(const RailDef& def, RailPath path) : def_(def), path_(std::move(path)) {
  check_rail(def);
}

RailState Rail::start(double distance) const {
  const FloatMode mode;
  RailState state{.throttle = def_.throttle, .distance = distance};
  state.camera = camera_goal(def_.camera, state);
  check_rail(def_, state);
  return state;
}

RailMove Rail::step(RailState& state, const RailInput& input, Time dt) const {
  const FloatMode mode;
  require_step(dt, "dt", 1000);
  check_rail(input);
  check_rail(def_, state);
  return fly_rail(*this, state, input, to_seconds(dt));
}

bool Rail::is_ready(const RailState& state) {
  return state.phase == RailPhase::cruising && state.meter >= 1;
}

RailSpeeds Rail::speeds(const RailState& state) const {
  const FloatMode mode;
  return forward_speeds(def_, state);
}

RailShip Rail::ship(const RailState& state) const {
  const FloatMode mode;
  const RailFrame frame = path_.at(state.distance);
  const double speed = forward_speeds(def_, state).level;
  const DVec3 arm = aside(frame, local_position(state));
  const DVec3 pace{-slide_pace(def_, state.right, def_.half_width),
                   slide_pace(def_, state.up, def_.half_height), 0};
  const DVec3 angles{-def_.lean * eased(pace.y), def_.lean * eased(pace.x),
                     bank_angle(def_, state, frame, speed)};
  Quat rotation = frame.pose().rotation;
  if (angles != DVec3{}) rotation = rotation * rotation_from_angles(angles);
  return {{frame.position + arm, rotation},
          (frame.forward + cross(frame.turn, arm)) * speed + aside(frame, pace) * def_.side_speed};
}

Pose Rail::mover(const RailState& state) const {
  const FloatMode mode;
  return path_.at(state.distance - state.offset).pose();
}

CameraView Rail::camera(const RailState& state) const {
  const FloatMode mode;
  const ChaseCameraDef& def = def_.camera;
  const RailFrame ship = path_.at(state.distance), own = path_.at(state.distance + state.camera.z);
  const DVec3 eye = own.position + aside(own, state.camera);
  const DVec3 sight =
      (ship.position - eye) + aside(ship, local_position(state)) + ship.forward * def.look_ahead;
  const double ahead = dot(sight, own.forward), left = dot(sight, own.left);
  const DVec3 angles{
      math::atan2(-dot(sight, own.up), square_root(ahead * ahead + left * left)),
      math::atan2(left, ahead),
      def.bank_share * bank_angle(def_, state, ship, forward_speeds(def_, state).level)};
  return {{eye, own.pose().rotation * rotation_from_angles(angles)},
          def.field_of_view + def.boost_widening * eased(state.axis)};
}

}  // namespace keel
