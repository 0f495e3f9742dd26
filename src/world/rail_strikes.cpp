// A rider is kinematic, so the solver has no contacts between it and what cannot be pushed. A game
// must still know that its ship has flown into a wall, so those meetings are found here.
#include <algorithm>
#include <utility>

#include "core/scalar_math.h"
#include "world/world_impl.h"

namespace keel {
namespace {

/// Parts this close are touching. Metres.
constexpr float touching_gap = 1e-3f;

auto parts_of(const ContactEvent& event) { return std::pair(event.a.part, event.b.part); }
auto parts_of(const Strike& strike) { return std::pair(strike.obstacle.part, strike.rider.part); }

/// On a body that is not dynamic.
bool is_triangles(const Shape& shape) {
  return !shape.is_solid() || std::holds_alternative<Mesh>(shape.source());
}

/// The mean of the points that touch. The others are only near.
Manifold::Point middle_of(const Manifold& manifold) {
  const std::span points(manifold.points, manifold.count);
  const float least = std::ranges::min(points, {}, &Manifold::Point::separation).separation;
  Vec3 arm_a, arm_b;
  float count = 0;
  for (const Manifold::Point& point : points) {
    if (point.separation > least + touching_gap) continue;
    arm_a += point.arm_a;
    arm_b += point.arm_b;
    ++count;
  }
  return {arm_a / count, arm_b / count, least};
}

/// A rider and an obstacle through one step, with the obstacle's centre of mass held at the origin.
class Passing {
 public:
  Passing(WorldImpl& world, std::uint32_t obstacle, std::uint32_t rider, double dt)
      : world_(world),
        obstacle_(world.state.motions[obstacle]),
        rider_(world.state.motions[rider]),
        dt_(static_cast<float>(dt)),
        offset_(to_float(rider_.position - obstacle_.position)),
        travel_(to_float((rider_.velocity - obstacle_.velocity) * dt)) {}

  /// In the obstacle's frame, a box that holds a rider of this radius all the way.
  Aabb reach(float radius) const {
    const Vec3 middle = rotate(inverse(obstacle_.rotation), offset_ + travel_ / 2);
    float half = radius + length(travel_) / 2 + touching_gap;
    half += (length(middle) + half) * math::min(length(obstacle_.spin) * dt_, 2.0f);
    return {middle - Vec3{half, half, half}, middle + Vec3{half, half, half}};
  }

  void meet(std::uint32_t obstacle_part, std::uint32_t rider_part) const {
    const WorldState& state = world_.state;
    Moving a =
        world_.part_in_motion(obstacle_part, {{}, obstacle_.rotation}, {}, obstacle_.spin * dt_);
    Moving b =
        world_.part_in_motion(rider_part, {offset_, rider_.rotation}, travel_, rider_.spin * dt_);
    const auto shape_of = [&](std::uint32_t part) -> const Shape& {
      return state.shape(state.parts[part].shape).shape;
    };
    // Sensors have contacts of their own, except where both sides are made of triangles.
    const bool sensor = state.bodies[state.parts[obstacle_part].body].sensor != 0;
    if (sensor && !(is_triangles(shape_of(obstacle_part)) && is_triangles(shape_of(rider_part))))
      return;
    b.collider = &collider_of(shape_of(rider_part), true);

    std::vector<Manifold>& manifolds = world_.rails.manifolds;
    manifolds.clear();
    collide(a, b, touching_gap, manifolds);
    if (manifolds.empty()) return;
    const Manifold& first = *std::ranges::min_element(manifolds, {}, &Manifold::time);
    const auto [arm_a, arm_b, separation] = middle_of(first);
    const Vec3 closing = cross(obstacle_.spin, arm_a) - cross(rider_.spin, arm_b) - travel_ / dt_;
    world_.rails.touches.push_back(
        {.a = state.touched(obstacle_part),
         .b = state.touched(rider_part),
         .point = obstacle_.position + obstacle_.velocity * dt_ + to_double(arm_a),
         .normal = first.normal,
         .speed = math::max(dot(closing, first.normal), 0.0f),
         .sensor = sensor});
  }

 private:
  WorldImpl& world_;
  const Motion &obstacle_, &rider_;
  float dt_;
  Vec3 offset_, travel_;
};

void find_touches(WorldImpl& world, std::uint32_t obstacle, std::uint32_t rider, double dt) {
  const WorldState& state = world.state;
  if (obstacle == rider || state.bodies[obstacle].type == BodyType::dynamic ||
      state.bodies[rider].sensor != 0 || !filters_agree(state, obstacle, rider)) {
    return;
  }
  const Passing passing(world, obstacle, rider, dt);
  const auto meet = [&](std::uint32_t part) {
    if (state.colliders[rider].only != nullptr)
      return passing.meet(part, state.bodies[rider].first_part);
    state.for_each_part(rider, [&](std::uint32_t own) { passing.meet(part, own); });
  };
  const auto& compound = state.colliders[obstacle].compound;
  if (compound == nullptr) return meet(state.bodies[obstacle].first_part);
  compound->find(passing.reach(state.extents[rider].radius), state.bodies[obstacle].center_of_mass,
                 [&](std::uint32_t part, const Aabb&) { meet(part); });
}

/// Fills the keys of the pairs with a rider whose boxes meet in this step.
void find_rider_keys(WorldImpl& world) {
  RailScratch& scratch = world.rails;
  const BodyTrees& trees = world.trees;
  scratch.members.clear();
  for (const Rider& rider : world.state.rails.riders) scratch.members.push_back(rider.body);
  scratch.tree.set_items(scratch.members, world.state.bodies.size());
  scratch.tree.refit(trees.proxies, world.execution);
  scratch.keys.clear();
  for (const ProxyTree* other : {&trees.awake, &trees.resting}) {
    scratch.tree.find_pairs(0, scratch.tree.branch_count(), *other, trees.proxies.data(),
                            scratch.keys, world.execution.simd);
  }
  std::ranges::sort(scratch.keys);
  scratch.keys.erase(std::ranges::unique(scratch.keys).begin(), scratch.keys.end());
}

}  // namespace

void report_strikes(WorldImpl& world, double dt) {
  RailSet& set = world.state.rails;
  if (set.riders.empty() && set.strikes.empty()) return;
  std::vector<ContactEvent>& touches = world.rails.touches;
  touches.clear();
  find_rider_keys(world);
  for (const std::uint64_t key : world.rails.keys) {
    auto obstacle = static_cast<std::uint32_t>(key >> 32), rider = static_cast<std::uint32_t>(key);
    if (!set.carries(rider) || world.state.bodies[rider].sensor != 0) std::swap(obstacle, rider);
    if (set.carries(rider)) find_touches(world, obstacle, rider, dt);
  }

  const auto parts = [](const auto& meeting) { return parts_of(meeting); };
  std::ranges::sort(touches, {}, parts);
  for (const Strike& old : set.strikes) {
    if (std::ranges::binary_search(touches, parts_of(old), {}, parts)) continue;
    world.events.ends.push_back({.a = old.obstacle, .b = old.rider, .sensor = old.sensor != 0});
  }
  for (const ContactEvent& touch : touches) {
    if (std::ranges::binary_search(set.strikes, parts_of(touch), {}, parts)) continue;
    world.events.begins.push_back(touch);
    if (!touch.sensor && touch.speed > world.state.rules.hit_speed)
      world.events.hits.push_back(touch);
  }
  set.strikes.clear();
  for (const ContactEvent& touch : touches) {
    set.strikes.push_back({touch.a, touch.b, touch.sensor ? 1u : 0u});
  }
}

}  // namespace keel
