// The contacts between the parts of two bodies.
#include <algorithm>
#include <cmath>

#include "core/materials.h"
#include "core/scalar_math.h"
#include "world/world_impl.h"

namespace keel {
namespace {

ContactMaterial mixed(const WorldState& state, std::uint32_t a, std::uint32_t b) {
  const std::uint64_t key = pair_key(a, b);
  const auto key_of = [](const MaterialPair& pair) { return pair_key(pair.a, pair.b); };
  const auto listed = std::ranges::lower_bound(state.material_pairs, key, {}, key_of);
  if (listed != state.material_pairs.end() && key_of(*listed) == key) return listed->contact;
  return mix(state.materials[a], state.materials[b]);
}

/// One body's way through the step, with a's centre of mass held at the origin.
struct Course {
  Transform start;
  Vec3 travel, turn;
};

/// Takes boxes from one body's frame to boxes in another's that hold them throughout the step.
class Sweeper {
 public:
  Sweeper(const Course& from, const Course& into, float margin)
      : margin_(margin),
        own_turn_(math::min(size(from.turn), 2.0f)),
        other_turn_(math::min(size(into.turn), 2.0f)) {
    const Mat3 to_into = to_matrix(inverse(into.start.rotation));
    axes_ = to_into * to_matrix(from.start.rotation);
    spans_ = {sizes(axes_.x), sizes(axes_.y), sizes(axes_.z)};
    const Vec3 half_way = to_into * (from.travel - into.travel) * 0.5f;
    offset_ = to_into * (from.start.position - into.start.position) + half_way;
    smear_ = sizes(half_way);
  }

  Aabb operator()(const Aabb& box) const {
    const Vec3 middle = (box.low + box.high) / 2, half = (box.high - box.low) / 2;
    const Vec3 center = axes_ * middle + offset_, reach = spans_ * half + smear_;
    const float grown = margin_ + own_turn_ * size(sizes(middle) + half) +
                        other_turn_ * size(sizes(center) + reach);
    return {center - reach - Vec3{grown, grown, grown}, center + reach + Vec3{grown, grown, grown}};
  }

 private:
  static float size(const Vec3& v) { return std::sqrt(dot(v, v)); }
  static Vec3 sizes(const Vec3& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

  Mat3 axes_, spans_;
  Vec3 offset_;  ///< Half-way through the step.
  Vec3 smear_;
  float margin_, own_turn_, other_turn_;
};

bool overlap(const Aabb& a, const Aabb& b) {
  const Vec3 gap = math::max(a.low, b.low) - math::min(a.high, b.high);
  return math::max(gap.x, math::max(gap.y, gap.z)) <= 0;
}

}  // namespace

void collide_pair(const WorldImpl& world, const BodyPair& pair, const PairFrame& frame, float dt,
                  ContactTask& task) {
  const WorldState& state = world.state;
  const Motion &motion_a = state.motions[pair.a], &motion_b = state.motions[pair.b];
  const Course a{{{}, motion_a.rotation}, {}, motion_a.spin * dt};
  const Course b{{frame.offset, motion_b.rotation}, frame.velocity * dt, motion_b.spin * dt};
  const float margin = world.trees.margins[pair.a] + world.trees.margins[pair.b];

  const Collider* const walls =
      state.floods.vessels.empty() ? nullptr : walls_about(state, pair, length(b.travel));
  const auto meet = [&](std::uint32_t part_a, std::uint32_t part_b) {
    task.manifolds.clear();
    collide(walls != nullptr
                ? Moving{walls, {-state.bodies[pair.a].center_of_mass}, a.start, a.travel, a.turn}
                : world.part_in_motion(part_a, a.start, a.travel, a.turn),
            world.part_in_motion(part_b, b.start, b.travel, b.turn), margin, task.manifolds);
    if (task.manifolds.empty()) return;
    const ContactMaterial material =
        mixed(state, state.parts[part_a].material, state.parts[part_b].material);
    const Mat3 to_a = to_matrix(inverse(a.start.rotation));
    for (const Manifold& manifold : task.manifolds) {
      const auto& [p, q, r, s] = manifold.points;
      task.contacts.push_back(
          {.shape = {.normal = to_a * manifold.normal,
                     .time = manifold.time,
                     .arms = {to_a * p.arm_b, to_a * q.arm_b, to_a * r.arm_b, to_a * s.arm_b},
                     .separations = {p.separation, q.separation, r.separation, s.separation},
                     .count = static_cast<float>(manifold.count),
                     .static_friction =
                         math::max(material.static_friction, material.dynamic_friction),
                     .dynamic_friction = material.dynamic_friction,
                     .restitution = material.restitution},
           .outcome = {},
           .part_a = part_a,
           .part_b = part_b,
           .key = manifold.key,
           .touching = 0});
      task.contacts.back().outcome.separation =
          math::min(math::min(p.separation, q.separation), math::min(r.separation, s.separation));
    }
  };

  if (walls != nullptr && state.colliders[pair.b].only == nullptr) {
    return state.for_each_part(
        pair.b, [&](std::uint32_t part) { meet(state.bodies[pair.a].first_part, part); });
  }
  if ((walls != nullptr || state.colliders[pair.a].only != nullptr) &&
      state.colliders[pair.b].only != nullptr) {
    return meet(state.bodies[pair.a].first_part, state.bodies[pair.b].first_part);
  }

  const auto whole = [&](std::uint32_t body) {
    const Extent& extent = state.extents[body];
    return Aabb{extent.center - extent.half, extent.center + extent.half};
  };
  // Visits the parts of a body that may meet a box, each with its own box.
  const auto parts_near = [&](std::uint32_t body, const Aabb& box, const auto& visit) {
    if (!overlap(box, whole(body))) return;
    const auto& compound = state.colliders[body].compound;
    if (compound == nullptr) return visit(state.bodies[body].first_part, whole(body));
    compound->find(box, state.bodies[body].center_of_mass, visit);
  };
  const Sweeper into_a(b, a, margin), into_b(a, b, margin);
  if (!overlap(into_a(whole(pair.b)), whole(pair.a))) return;
  const auto first = static_cast<std::ptrdiff_t>(task.contacts.size());
  parts_near(pair.b, into_b(whole(pair.a)), [&](std::uint32_t part_b, const Aabb& box_b) {
    parts_near(pair.a, into_a(box_b), [&](std::uint32_t part_a, const Aabb& box_a) {
      if (overlap(into_b(box_a), box_b)) meet(part_a, part_b);
    });
  });
  std::ranges::sort(task.contacts.begin() + first, task.contacts.end(), {},
                    [](const Contact& c) { return std::tuple(c.part_b, c.part_a, c.key); });
}

}  // namespace keel
