// Which bodies take part in a step: how they set out, wake and fall asleep.
#include <utility>

#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

constexpr double sleep_delay = 0.5;  ///< Seconds.

}  // namespace

void WorldImpl::begin_journeys(double dt) {
  travel.dt = dt;
  travel.is_under_way = true;
  travel.findings.resize(
      std::max(travel.findings.size(), state.sprites.size() / bodies_a_task + 1));
  travel.awake.clear();
  travel.journeys.resize(state.sprites.size());
  travel.motions.resize(state.sprites.size());
  for (std::uint32_t body = 0; body < state.sprites.size(); ++body) {
    if (!is_body(body)) continue;
    Sprite& sprite = state.sprites[body];
    const Vec2 force = std::exchange(sprite.force, {}), thrust = sprite.frame.out(sprite.thrust);
    const double torque = std::exchange(sprite.torque, 0);
    const double twist =
        (sprite.thrust_torque - cross(sprite.balance, sprite.thrust)) * sprite.frame.flip;
    travel.journeys[body] = {
        .start = sprite.frame,
        .acceleration = gravity() + (force + thrust) * sprite.motion.inverse_mass,
        .spin_rate = (torque + twist + sprite.steady_torque) * sprite.motion.inverse_inertia,
        .until = dt,
        .end = sprite.frame,
        .is_driven = force != Vec2{} || sprite.thrust != Vec2{} || sprite.steady_torque != 0,
        .island = body};
    if (!sprite.is_asleep()) travel.awake.push_back(body);
  }
}

void WorldImpl::wake(std::uint32_t body) {
  state.sprites[body].still = 0;
  while (state.sprites[body].is_asleep()) {
    Sprite& sprite = state.sprites[body];
    sprite.still = 0;
    if (travel.is_under_way) travel.awake.push_back(body);
    body = std::exchange(sprite.next_sleeper, none);
  }
}

void WorldImpl::let_sleep() {
  travel.is_under_way = false;
  for (const std::uint32_t body : travel.awake) {
    Sprite& sprite = state.sprites[body];
    sprite.is_new = 0;
    const double speed =
        norm(sprite.motion.velocity) + math::abs(sprite.motion.spin) * sprite.reach;
    const Journey& journey = travel.journeys[body];
    sprite.is_touching = journey.is_borne;
    sprite.is_jammed = journey.bounces >= max_bounces;
    const bool is_still = speed < still_speed && journey.is_touching && !journey.is_driven;
    sprite.still = is_still ? sprite.still + travel.dt : 0;
    if (sprite.still < sleep_delay) travel.journeys[travel.island_of(body)].is_restless = true;
  }
  if (!state.rules.sleep) return;
  for (const std::uint32_t body : travel.awake) {
    const std::uint32_t island = travel.island_of(body);
    if (travel.journeys[island].is_restless) continue;
    Sprite &sprite = state.sprites[body], &head = state.sprites[island];
    if (!head.is_asleep()) head.next_sleeper = island;
    if (body != island) sprite.next_sleeper = std::exchange(head.next_sleeper, body);
    sprite.motion.velocity = {};
    sprite.motion.spin = 0;
  }
}

}  // namespace keel::pixel
