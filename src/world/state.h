// All that changes in a world. A snapshot is a copy of it, and the hash covers it.
#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "core/slots.h"
#include "dynamics/integrator.h"
#include "keel/world.h"
#include "world/characters.h"
#include "world/joints.h"

namespace keel {

/// A shape with what has been worked out from it so far.
struct PreparedShape {
  Shape shape;
  std::uint64_t hash = 0;
  std::optional<Hull> hull;  ///< From when it is first needed on a sea.
};

/// What a step does not read. Like every array element here it has no padding, for the hash.
struct BodyRecord {
  std::uint64_t tag = 0;
  BodyType type = BodyType::dynamic;
  std::uint32_t material = 0;
  std::uint32_t first_part = none, last_part = none;
  std::uint32_t place = none;  ///< In the list of moving bodies of its type.
  Vec3 center_of_mass{};       ///< In the body's frame.
  WaterScales water{};
  Filter filter{};
  std::uint32_t sensor = 0;
  std::uint32_t island = none;  ///< While it sleeps, what it shares with those that wake with it.
};

struct PartRecord {
  std::uint64_t tag = 0;
  std::uint32_t body = none, shape = none, material = 0;
  std::uint32_t previous = none, next = none;  ///< Among the body's parts.
  Vec3 position{};                             ///< In the body's frame, like the next two.
  Quat rotation{};
  Vec3 center_of_mass{};
  float mass = 0;
};

struct WorldState {
  Time time{};
  DVec3 gravity{};
  std::shared_ptr<const Weather> weather;  ///< Null if there is no sea.

  Slots<ShapeId> shape_ids;
  /// Shared with snapshots, and copied before a change. The Hulls never move.
  std::shared_ptr<std::vector<std::shared_ptr<const PreparedShape>>> shapes;
  std::vector<std::uint32_t> shape_users;
  std::vector<Material> materials;

  Slots<BodyId> body_ids;
  std::vector<BodyRecord> bodies;
  std::vector<Motion> motions;
  std::vector<Pose> previous;
  std::vector<Inertial> inertials;
  std::vector<float> damping;
  std::vector<Vec6> applied;
  std::vector<std::uint32_t> dynamic, kinematic;

  Slots<PartId> part_ids;
  std::vector<PartRecord> parts;

  JointSet joints;
  CharacterSet characters;

  // By part, and empty if there is no sea.
  std::vector<HullPart> hull_parts;  ///< Follows from the rest, and so is not hashed.
  std::vector<HullMemory> hull_memories;
  std::vector<Load>
      water_loads;  ///< After a step, a body's first part has the sum for all of them.

  const PreparedShape& shape(std::uint32_t index) const { return *(*shapes)[index]; }
  std::uint32_t index_of(BodyId body) const { return body_ids.index_of(body, "body"); }
  BodyRecord& record(BodyId body) { return bodies[index_of(body)]; }
  const BodyRecord& record(BodyId body) const { return bodies[index_of(body)]; }
  Motion& motion(BodyId body) { return motions[index_of(body)]; }
  const Motion& motion(BodyId body) const { return motions[index_of(body)]; }
  Inertial& inertial(BodyId body) { return inertials[index_of(body)]; }

  template <class Visit>
  void for_each_body_array(const Visit& visit) {
    std::apply([&](auto&... arrays) { (visit(arrays), ...); },
               std::tie(bodies, motions, previous, inertials, damping, applied));
  }

  template <class Visit>
  void for_each_part(std::uint32_t body, const Visit& visit) const {
    for (std::uint32_t part = bodies[body].first_part; part != none; part = parts[part].next) {
      visit(part);
    }
  }

  std::uint64_t hash() const;
};

}  // namespace keel
