// All that changes in a world. A snapshot is a copy of it, and the hash covers it.
#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "core/slots.h"
#include "core/sparse.h"
#include "dynamics/contact.h"
#include "dynamics/integrator.h"
#include "geometry/collision/collision.h"
#include "keel/world.h"
#include "water/waves/wave_set.h"
#include "world/boats/boats.h"
#include "world/characters.h"
#include "world/collider.h"
#include "world/craft.h"
#include "world/damage/set.h"
#include "world/flooding/floods.h"
#include "world/joints.h"
#include "world/rails.h"
#include "world/timed_forces.h"

namespace keel {

/// A shape with what has been worked out from it so far.
struct PreparedShape {
  Shape shape;
  std::uint64_t hash = 0;
  std::optional<Hull> hull{};            ///< From when it is first needed on a sea.
  Aabb bounds{};                         ///< Of a solid.
  Vec3 silhouette{};                     ///< The area that its faces show towards each axis.
  std::vector<std::uint32_t> pieces{};   ///< If it is cut: the indices of its Cutting's shapes.
  std::uint32_t whole = none, cell = 0;  ///< If it is a cell of one that is cut.
};

/// With no hull yet, and no ties to other shapes.
PreparedShape prepared(const Shape& shape);

/// What a step does not read. Like every array element here it has no padding, for the hash.
struct BodyRecord {
  std::uint64_t tag = 0;
  BodyType type = BodyType::dynamic;
  std::uint32_t material = 0;
  std::uint32_t first_part = none, last_part = none;
  std::uint32_t place = none;  ///< In the list of awake bodies of its type.
  Vec3 center_of_mass{};       ///< In the body's frame.
  Filter filter{};
  std::uint32_t sensor = 0;
  std::uint32_t island = none;  ///< While it sleeps, the next in the ring that wakes with it.
};

struct PartRecord {
  std::uint64_t tag = 0;
  std::uint32_t body = none, shape = none, material = 0;
  std::uint32_t next = none;  ///< Among the body's parts.
  Vec3 position{};            ///< In the body's frame, like the rotation.
  Quat rotation{};
  float mass = 0;
};

/// Two bodies whose boxes meet.
struct BodyPair {
  /// Contacts are in a's frame: the immovable one, or else the larger.
  std::uint32_t a = 0, b = 0;
  std::uint32_t sensing = 0;
  std::uint32_t first = 0, count = 0;  ///< Its contacts, with those of two parts together.
  Transform found_at{};                ///< b in a's frame, when they were found.
  float tolerance = 0;  ///< How far b may move from there before they go stale; −1 after an edit.
};

/// How long a body has been slow enough to sleep on something, and to sleep on nothing.
struct Rest {
  float slow = 0, still = 0;
};

struct MaterialPair {
  std::uint32_t a, b;
  ContactMaterial contact;
};

/// What a WorldDef says about the simulation, and not about the machine.
struct WorldRules {
  std::uint32_t sleep = 1;
  float hit_speed = 1;
};

/// The large arrays that a step seldom changes, by body, part or hull. Snapshots share their pages.
struct SteadyState {
  std::vector<BodyRecord> bodies;
  std::vector<Inertial> inertials;
  std::vector<float> damping;
  std::vector<Extent> extents;
  std::vector<BodyCollider> colliders;
  std::vector<PartRecord> parts;
  std::vector<HullPart> hull_parts;  ///< Follows from the rest, and so is not hashed.

  static auto arrays(auto& state) {
    return std::tie(state.bodies, state.inertials, state.damping, state.extents, state.colliders,
                    state.parts, state.hull_parts);
  }
};

struct LiveState {
  WorldRules rules{};
  Time time{};
  DVec3 gravity{};
  std::vector<PointGravity> point_gravity;
  std::shared_ptr<const Weather> weather;  ///< Null if there is no sea.
  WaveSet waves;                           ///< The sea keeps them here.

  Slots<ShapeId> shape_ids;
  /// Shared with snapshots, and copied before a change. The Hulls never move.
  std::shared_ptr<std::vector<std::shared_ptr<const PreparedShape>>> shapes;
  std::vector<std::uint32_t> shape_users;
  std::vector<Material> materials;
  std::vector<MaterialPair> material_pairs;  ///< In order.

  Slots<BodyId> body_ids;
  std::vector<Motion> motions;
  std::vector<Pose> previous;
  std::vector<Vec6> applied;
  std::vector<Rest> rests;
  std::vector<std::uint32_t> dynamic, kinematic;  ///< Those that are awake.
  Sparse<DVec3> own_gravity;
  Sparse<WaterScales> water_scales;
  /// In the last step in which something held it. Empty unless a body is outweighed.
  std::vector<Vec3> accelerations;

  std::size_t sleepers = 0;

  Slots<PartId> part_ids;
  Sparse<Vec3> mass_shifts;  ///< Of a part's centre of mass, from its shape's.

  std::vector<BodyPair> pairs;  ///< By rising pair_key.
  std::vector<Contact> contacts;
  std::vector<BodyPair> dormant_pairs;  ///< With neither body awake. A step does not read them.
  std::vector<Contact> dormant_contacts;
  std::vector<std::uint32_t> disturbed;  ///< Bodies moved, edited or removed since the last step.
  std::vector<Touched> departed;         ///< Parts removed since then.

  JointSet joints;
  CharacterSet characters;
  CraftSet craft;
  RailSet rails;
  FloodSet floods;
  BoatSet boats;
  DamageSet damage;
  std::vector<TimedForce> timed_forces;  ///< In the order that they were given.

  // By hull, and empty if there is no sea. A body has a chain of hulls, which need not be one for
  // each of its parts.
  std::vector<std::uint32_t> next_hulls;
  std::vector<HullMemory> hull_memories;
  std::vector<Load>
      water_loads;  ///< After a step, a body's first hull has the sum for all of them.
  std::vector<std::uint32_t> free_hulls;
  std::vector<std::uint32_t> first_hulls;  ///< By body. With a sea, every body has one.
};

struct WorldState : LiveState, SteadyState {
  const PreparedShape& shape(std::uint32_t index) const { return *(*shapes)[index]; }
  std::uint32_t index_of(BodyId body) const { return body_ids.index_of(body, "body"); }
  BodyRecord& record(BodyId body) { return bodies[index_of(body)]; }
  const BodyRecord& record(BodyId body) const { return bodies[index_of(body)]; }
  Motion& motion(BodyId body) { return motions[index_of(body)]; }
  const Motion& motion(BodyId body) const { return motions[index_of(body)]; }
  Inertial& inertial(BodyId body) { return inertials[index_of(body)]; }

  bool is_awake(std::uint32_t body) const { return bodies[body].place != none; }
  Touched touched(std::uint32_t part) const {
    const std::uint32_t body = parts[part].body;
    return {body_ids.id(body), part_ids.id(part), bodies[body].tag, parts[part].tag};
  }

  template <class Visit>
  void for_each_body_array(const Visit& visit) {
    std::apply([&](auto&... arrays) { (visit(arrays), ...); },
               std::tie(bodies, motions, previous, inertials, damping, applied, extents, rests,
                        colliders));
  }

  template <class Visit>
  void for_each_part(std::uint32_t body, const Visit& visit) const {
    for (std::uint32_t part = bodies[body].first_part; part != none; part = parts[part].next) {
      visit(part);
    }
  }

  /// Needs a sea.
  template <class Visit>
  void for_each_hull(std::uint32_t body, const Visit& visit) const {
    for (std::uint32_t hull = first_hulls[body]; hull != none; hull = next_hulls[hull]) visit(hull);
  }

  std::uint64_t hash() const;
};

}  // namespace keel
