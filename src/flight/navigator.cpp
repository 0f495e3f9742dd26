// Where a craft should be, and how that place moves. It is all in doubles, so that two craft can
// dock in orbit, and it leaves the pilot's kernel only small differences.
#include "core/scalar_math.h"
#include "flight/step.h"

namespace keel::flight {
namespace {

constexpr double stopped = 1e-3;  ///< m/s.
/// A dock's run in starts this near its line: as a share of its length, and in radians.
constexpr double lined_up = 0.01;

DVec3 turned(const Quat& q, const DVec3& v) {
  return rotate(normalized(Quaternion<double>{q.x, q.y, q.z, q.w}), v);
}

/// A frame's attitude a little later, at its present spin.
Quat attitude_after(const Motion& frame, double seconds) {
  const double angle = length(to_double(frame.spin)) * seconds;
  return angle > 1e-12 ? rotation_about(frame.spin, angle) * frame.rotation : frame.rotation;
}

struct Goal {
  DVec3 position{}, velocity{};
};

/// A point that a frame carries.
Goal carried(const Motion& frame, const DVec3& point) {
  const DVec3 arm = turned(frame.rotation, point);
  return {frame.position + arm, frame.velocity + cross(to_double(frame.spin), arm)};
}

Goal hovering(Navigation& navigation, const Motion& own) {
  if (navigation.stage == 0) navigation.spot = own.position;
  if (length(own.velocity) < stopped) navigation.stage = 1;
  return {navigation.spot};
}

Goal docking(CraftDetails& details, const Body& body, const Motion& frame) {
  const Controls& controls = details.controls;
  const Motion& own = *body.motion;
  const DVec3 berth =
      controls.position + turned(controls.attitude, to_double(*body.center_of_mass));
  if (details.navigation.stage == 0 && controls.approach != Vec3{}) {
    const Goal gate = carried(frame, berth + to_double(controls.approach));
    const double near = lined_up * length(controls.approach);
    const Quat askew = inverse(own.rotation) * frame.rotation * controls.attitude;
    if (length(gate.position - own.position) > near ||
        length(gate.velocity - own.velocity) > near ||
        2 * length(Vec3{askew.x, askew.y, askew.z}) > lined_up) {
      return gate;
    }
    details.navigation = {.stage = 1};
  }
  Goal goal = carried(frame, berth);
  // The line of the run in swings with the target, and the craft must swing with it.
  if (details.navigation.stage == 1)
    goal.velocity += cross(to_double(frame.spin), own.position - goal.position);
  return goal;
}

}  // namespace

void navigate(Fleet& fleet, std::uint32_t place, const Body& body, const Step& step) {
  const auto [squadron, slot] = fleet.at(place);
  CraftDetails& details = fleet.details[place];
  const Controls& controls = details.controls;
  Navigation& navigation = details.navigation;
  const Motion& own = *body.motion;
  const Motion frame = body.target != nullptr ? *body.target : Motion{};
  Goal goal;
  Vec3 gravity = body.target != nullptr ? body.target_gravity : Vec3{};
  CourseOf<float> course;
  if (controls.piloting == Piloting::hover) {
    goal = hovering(navigation, own);
    gravity = {};
  } else if (controls.piloting == Piloting::match) {
    goal = {own.position, frame.velocity};
  } else if (controls.piloting == Piloting::arrive) {
    goal = carried(frame, controls.position);
    const Quat attitude =
        squadron.hold.holding[slot] > 0 ? get(squadron.hold.attitude, slot) : own.rotation;
    goal.position += turned(attitude, to_double(*body.center_of_mass));
  } else {
    goal = docking(details, body, frame);
    put(squadron.hold.attitude, slot, attitude_after(frame, step.lead()) * controls.attitude);
    squadron.hold.holding[slot] = 1;
    course.spin = frame.spin;
  }

  // Gravity is known for this step. What else moves the goal is taken to go on as in the last.
  DVec3 acceleration = to_double(gravity);
  if (navigation.last_dt > 0)
    acceleration += (goal.velocity - navigation.goal_velocity) / navigation.last_dt;
  navigation.goal_velocity = goal.velocity + to_double(gravity) * step.dt;
  navigation.last_dt = static_cast<float>(step.dt);

  squadron.velocity[slot] = goal.velocity;
  if (controls.piloting == Piloting::match && controls.brake == 0)
    squadron.velocity[slot] += controls.velocity;
  course.acceleration = to_float(acceleration);
  if (controls.piloting != Piloting::hover || navigation.stage == 1) {
    course.offset =
        to_float(goal.position - own.position + (goal.velocity - own.velocity) * step.lead());
  }
  put(squadron.course, slot, course);
}

}  // namespace keel::flight
