#include "core/scalar_math.h"
#include "timing/step_checks.h"
#include "world/world_impl.h"

namespace keel {

static_assert(sizeof(TimedForce) == 72, "Padding would make the hash differ from run to run.");

void add_timed_force(WorldImpl& world, BodyId body, const Vec6& force, bool local,
                     const Interval& during, const std::optional<Vec3>& point) {
  WorldState& state = world.state;
  require_step(during.delay, "an interval's delay");
  require_step(during.length, "an interval's length");
  check_force(force.linear, state.inertial(body).mass, "force");
  check_force(force.angular, state.inertial(body).mass, "torque");
  if (during.length == Time::zero() || (force.linear == Vec3{} && force.angular == Vec3{})) return;
  const Time start = state.time + during.delay;
  state.timed_forces.push_back({body, start, start + during.length, force, local ? 1u : 0u,
                                point ? 1u : 0u, point.value_or(Vec3{})});
}

void apply_timed_forces(WorldImpl& world, Time dt) {
  WorldState& state = world.state;
  const auto is_gone = [&](const TimedForce& timed) {
    return !state.body_ids.contains(timed.body);
  };
  for (const TimedForce& timed : state.timed_forces) {
    const std::uint32_t body = timed.body.index;
    const Time overlap = math::min(timed.end, state.time) - math::max(timed.start, state.time - dt);
    if (overlap <= Time::zero() || is_gone(timed) || state.bodies[body].type != BodyType::dynamic)
      continue;
    const auto share =
        static_cast<float>(static_cast<double>(overlap.count()) / static_cast<double>(dt.count()));
    const Vec6 force =
        timed.local != 0 ? to_matrix(state.motions[body].rotation) * timed.force : timed.force;
    state.applied[body] = state.applied[body] + force * share;
    if (timed.has_point != 0)
      note_push(state, body, timed.point,
                rotate(inverse(state.motions[body].rotation), force.linear * share));
    world.wake(body);
  }
  std::erase_if(state.timed_forces,
                [&](const TimedForce& timed) { return timed.end <= state.time || is_gone(timed); });
}

}  // namespace keel
