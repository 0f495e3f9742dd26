// Finds the part that is at a point.
#include "geometry/collision/vectors.h"
#include "world/damage/bonds.h"

namespace keel {
namespace {

/// With fewer parts, trying them all is quicker than the tree.
constexpr std::size_t many_parts = 64;

Aabb own_box(const WorldState& state, const PartRecord& part) {
  const PreparedShape& shape = state.shape(part.shape);
  return shape.shape.is_solid() ? shape.bounds : bounds_of(collider_of(shape.shape, false));
}

struct Nearest {
  const WorldState& state;
  Vec3 point;
  float distance = std::numeric_limits<float>::infinity();
  std::uint32_t part = none;

  void consider(std::uint32_t other) {
    const float apart = distance_to(state, state.parts[other], point);
    if (apart > distance || (apart == distance && other > part)) return;
    distance = apart;
    part = other;
  }

  /// Looks ever further, until nothing beyond could be nearer.
  void search(const BodyCollider::Compound& compound) {
    float reach = 0.01f;
    while (reach < huge) {
      compound.find(widened({point, point}, reach), {},
                    [&](std::uint32_t other, const Aabb&) { consider(other); });
      if (distance <= reach) return;
      reach = part == none ? 4 * reach : distance;
    }
  }
};

bool has_many(const WorldState& state, std::uint32_t body) {
  const auto& compound = state.colliders[body].compound;
  return compound != nullptr && compound->parts.size() > many_parts;
}

}  // namespace

float distance_to(const WorldState& state, const PartRecord& part, const Vec3& point) {
  const Aabb box = own_box(state, part);
  const Vec3 local = rotate(inverse(part.rotation), point - part.position);
  const Vec3 beyond = math::max(box.low - local, local - box.high);
  const float most = beyond[largest_axis(beyond)];
  return most <= 0 ? most : norm(math::max(beyond, Vec3{}));
}

Aabb box_of(const WorldState& state, const PartRecord& part) {
  return placed_box(own_box(state, part), {part.position, part.rotation});
}

Vec3 center_of(const WorldState& state, const PartRecord& part) {
  const Shape& shape = state.shape(part.shape).shape;
  if (!shape.is_solid()) return part.position;
  return part.position + rotate(part.rotation, to_float(shape.solid().centroid));
}

std::uint32_t part_at(const WorldState& state, std::uint32_t body, const Vec3& point) {
  Nearest nearest{state, point};
  if (has_many(state, body)) {
    nearest.search(*state.colliders[body].compound);
  } else {
    state.for_each_part(body, [&](std::uint32_t part) { nearest.consider(part); });
  }
  return nearest.part != none ? nearest.part : state.bodies[body].first_part;
}

std::uint32_t part_met(const WorldState& state, std::uint32_t part, const DVec3& world_point) {
  const std::uint32_t body = state.parts[part].body;
  if (state.damage.whole_of(body) == none) return part;
  const Motion& motion = state.motions[body];
  const Vec3 arm = to_local({motion.position, motion.rotation}, world_point);
  return part_at(state, body, arm + state.bodies[body].center_of_mass);
}

PartFinder::PartFinder(const WorldState& state, std::uint32_t body) : state_(state) {
  if (has_many(state, body)) {
    compound_ = state.colliders[body].compound;
    parts_.push_back(state.bodies[body].first_part);
  } else {
    state.for_each_part(body, [&](std::uint32_t part) { parts_.push_back(part); });
  }
}

std::uint32_t PartFinder::nearest(const Vec3& point) const {
  Nearest nearest{state_, point};
  if (compound_ != nullptr) nearest.search(*compound_);
  for (const std::uint32_t part : parts_) nearest.consider(part);
  return nearest.part;
}

}  // namespace keel
