// The contacts between the parts of two bodies.
#include <algorithm>
#include <cmath>

#include "core/scalar_math.h"
#include "world/world_impl.h"

namespace keel {
namespace {

ContactMaterial mixed(const WorldState& state, std::uint32_t a, std::uint32_t b) {
  const std::uint64_t key = pair_key(a, b);
  const auto key_of = [](const MaterialPair& pair) { return pair_key(pair.a, pair.b); };
  const auto listed = std::ranges::lower_bound(state.material_pairs, key, {}, key_of);
  if (listed != state.material_pairs.end() && key_of(*listed) == key) return listed->contact;
  const Material &first = state.materials[a], &second = state.materials[b];
  return {std::sqrt(first.static_friction * second.static_friction),
          std::sqrt(first.dynamic_friction * second.dynamic_friction),
          math::max(first.restitution, second.restitution)};
}

/// One body's way through the step, with a's centre of mass held at the origin.
struct Course {
  std::uint32_t body;
  Transform start;
  Vec3 travel, turn;
};

/// In `into`'s frame, a box that holds one of `from`'s throughout the step.
Aabb swept(const Aabb& box, const Course& from, const Course& into, float margin) {
  const Mat3 to_into = to_matrix(inverse(into.start.rotation));
  const Mat3 axes = to_into * to_matrix(from.start.rotation);
  const Vec3 middle = (box.low + box.high) / 2, half = (box.high - box.low) / 2;
  const Vec3 start = axes * middle + to_into * (from.start.position - into.start.position);
  const Vec3 travel = to_into * (from.travel - into.travel);
  const auto size = [](const Vec3& v) { return std::sqrt(dot(v, v)); };
  const float grown = margin + math::min(size(from.turn), 2.0f) * (size(middle) + size(half)) +
                      math::min(size(into.turn), 2.0f) * (size(start) + size(travel) + size(half));
  const Vec3 reach = Mat3{math::abs(axes.x), math::abs(axes.y), math::abs(axes.z)} * half +
                     Vec3{grown, grown, grown};
  return {math::min(start, start + travel) - reach, math::max(start, start + travel) + reach};
}

}  // namespace

void collide_pair(const WorldImpl& world, const BodyPair& pair, const PairFrame& frame, float dt,
                  ContactTask& task) {
  const WorldState& state = world.state;
  const Motion &motion_a = state.motions[pair.a], &motion_b = state.motions[pair.b];
  const Course a{pair.a, {{}, motion_a.rotation}, {}, motion_a.spin * dt};
  const Course b{
      pair.b, {frame.offset, motion_b.rotation}, frame.velocity * dt, motion_b.spin * dt};
  const float margin = world.trees.margins[pair.a] + world.trees.margins[pair.b];

  const auto meet = [&](std::uint32_t part_a, std::uint32_t part_b) {
    task.manifolds.clear();
    collide(world.part_in_motion(part_a, a.start, a.travel, a.turn),
            world.part_in_motion(part_b, b.start, b.travel, b.turn), margin, task.manifolds);
    if (task.manifolds.empty()) return;
    const ContactMaterial material =
        mixed(state, state.parts[part_a].material, state.parts[part_b].material);
    const Mat3 to_a = to_matrix(inverse(a.start.rotation));
    for (const Manifold& manifold : task.manifolds) {
      Contact& contact = task.contacts.emplace_back();
      contact.part_a = part_a;
      contact.part_b = part_b;
      contact.key = manifold.key;
      ContactShapeOf<float>& shape = contact.shape;
      shape.normal = to_a * manifold.normal;
      shape.time = manifold.time;
      shape.count = static_cast<float>(manifold.count);
      shape.static_friction = math::max(material.static_friction, material.dynamic_friction);
      shape.dynamic_friction = material.dynamic_friction;
      shape.restitution = material.restitution;
      contact.outcome.separation = manifold.points[0].separation;
      for (int i = 0; i < 4; ++i) {
        const Manifold::Point& point = manifold.points[i < manifold.count ? i : 0];
        shape.arms[i] = to_a * point.arm_b;
        shape.separations[i] = point.separation;
        contact.outcome.separation = math::min(contact.outcome.separation, point.separation);
      }
    }
  };

  // Visits the parts of `owner` that a box on `other` may reach, each with its own box.
  const auto parts_near = [&](const Course& owner, const Course& other, const Aabb& box,
                              const auto& visit) {
    const auto& compound = state.colliders[owner.body].compound;
    if (compound == nullptr) {
      const Extent& extent = state.extents[owner.body];
      return visit(state.bodies[owner.body].first_part,
                   Aabb{extent.center - extent.half, extent.center + extent.half});
    }
    compound->tree.find(swept(box, other, owner, margin),
                        [&](std::uint32_t i) { visit(compound->parts[i], compound->boxes[i]); });
  };
  const Extent& whole_a = state.extents[pair.a];
  parts_near(b, a, {whole_a.center - whole_a.half, whole_a.center + whole_a.half},
             [&](std::uint32_t part_b, const Aabb& box) {
               parts_near(a, b, box,
                          [&](std::uint32_t part_a, const Aabb&) { meet(part_a, part_b); });
             });
}

}  // namespace keel
