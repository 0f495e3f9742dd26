// The built-in host for Keel's models: it owns the bodies and the order of a step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "keel/boat.h"
#include "keel/body.h"
#include "keel/character.h"
#include "keel/error.h"
#include "keel/events.h"
#include "keel/execution.h"
#include "keel/flight.h"
#include "keel/flooding.h"
#include "keel/joint.h"
#include "keel/material.h"
#include "keel/query.h"
#include "keel/rail.h"
#include "keel/sea.h"
#include "keel/shape.h"
#include "keel/time.h"

namespace keel {

struct WorldDef {
  DVec3 gravity{0, -9.81, 0};
  bool sleep = true;    ///< Whether bodies at rest stop costing time.
  float hit_speed = 1;  ///< m/s. A slower meeting gives no hit event.
  int threads = 0;      ///< Of the built-in pool; 0 is one for each core, up to 8.
  TaskSystem* tasks =
      nullptr;  ///< The game's job system, in place of the pool. Outlives the world.
  Simd simd = Simd::best;
};

/// Pulls every body towards a point, by the inverse square of the distance.
struct PointGravity {
  DVec3 center{};
  double strength = 0;  ///< G times the mass: m³/s².
  double radius = 1;    ///< Inside it the pull falls to zero, as in a uniform ball.
};

/// All of a world's state at one moment. It shares the shapes, and can be filled again and again.
class Snapshot {
 public:
  Snapshot();
  Snapshot(Snapshot&&) noexcept;
  Snapshot& operator=(Snapshot&&) noexcept;
  ~Snapshot();

 private:
  friend class World;
  std::unique_ptr<struct SnapshotData> state_;
};

/// A call with a stale id or an invalid number throws Error and changes nothing. Many threads may
/// call const functions at once; any other call needs the world to itself.
class World {
 public:
  explicit World(const WorldDef& def = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Advances by `dt`, if that is positive. Never throws.
  void step(Time dt);
  Time time() const;

  DVec3 gravity() const;
  void set_gravity(const DVec3& gravity);
  /// These add to the uniform gravity.
  void set_point_gravity(std::span<const PointGravity> sources);
  DVec3 gravity_at(const DVec3& point) const;

  /// Of the last step.
  const Events& events() const;

  // The sea. With one, gravity must point along −Y.

  void set_sea(const SeaDef& def);
  void blend_sea(const SeaDef& def, Time duration);
  void remove_sea();
  /// At the world's time; null if there is none.
  const Sea* sea() const;
  /// A static body, which a sea of finite depth has unless the game removes it; else none.
  BodyId sea_floor() const;
  /// Starts now. Hulls, splashes and blasts make their own.
  void make_wave(const WaveDef& def);
  /// These two last until the sea is removed.
  void set_coast(const Coast& coast);
  void set_dry_regions(std::span<const DryRegion> regions);

  // Shapes and materials, which bodies share.

  ShapeId add_shape(const Shape& shape);
  /// Throws while a body uses it.
  void remove_shape(ShapeId shape);
  const Shape& shape(ShapeId shape) const;
  MaterialId add_material(const Material& material);
  const Material& material(MaterialId material) const;
  /// In place of the mix of the two materials' own values.
  void set_material_pair(MaterialId a, MaterialId b, const ContactMaterial& contact);

  // Bodies.

  BodyId add_body(const BodyDef& def);
  void remove_body(BodyId body);
  bool contains(BodyId body) const;
  std::size_t body_count() const;
  std::vector<BodyId> bodies() const;
  BodyType type(BodyId body) const;
  std::uint64_t tag(BodyId body) const;

  /// A new part brings its own mass, and a removed one takes its own away. The rest of the body
  /// keeps its place and its motion. The last part cannot be removed. A cut shape gives many parts,
  /// and the id is the first one's.
  PartId add_part(BodyId body, const PartDef& def);
  /// Returns the fragments: what only that part held on to a breakable body.
  std::vector<BodyId> remove_part(PartId part);
  bool contains(PartId part) const;
  BodyId body_of(PartId part) const;
  /// The nearest to a point of the body's frame.
  PartId part_at(BodyId body, const Vec3& local_point) const;
  float mass(PartId part) const;
  /// Its mass changes with the density, and its bonds with the strength.
  void set_material(PartId part, MaterialId material);
  void set_material(BodyId body, MaterialId material);
  std::vector<PartId> parts(BodyId body) const;
  PartDef part(PartId part) const;

  float mass(BodyId body) const;
  /// About the centre of mass, in the body's frame.
  Sym3 inertia(BodyId body) const;
  /// In the body's frame.
  Vec3 local_center_of_mass(BodyId body) const;
  DVec3 world_center_of_mass(BodyId body) const;

  /// Of the body's own origin. A `blend` below 1 goes back towards the pose before the last step.
  Pose pose(BodyId body, float blend = 1) const;
  /// Of the centre of mass, in the world's frame.
  DVec3 velocity(BodyId body) const;
  DVec3 velocity_at(BodyId body, const DVec3& world_point) const;
  /// In the world's frame.
  Vec3 spin(BodyId body) const;

  /// What the water did to the body in the last step; zero if it was dry.
  Load water_load(BodyId body) const;

  /// Teleports.
  void set_pose(BodyId body, const Pose& pose);
  void set_velocity(BodyId body, const DVec3& velocity);
  void set_spin(BodyId body, const Vec3& spin);
  void set_constant_force(BodyId body, const Vec3& local_force);
  void set_damping(BodyId body, float damping);
  void set_water_scales(BodyId body, const WaterScales& scales);
  WaterScales water_scales(BodyId body) const;
  /// None goes back to the world's.
  void set_body_gravity(BodyId body, const std::optional<DVec3>& gravity);
  void set_filter(BodyId body, const Filter& filter);

  /// Touch, waves, a force and any change wake a body, and all that rests with it.
  bool is_asleep(BodyId body) const;
  void wake(BodyId body);

  // Forces and torques act through the next step, or else `during` an interval. One that a game
  // gives in every frame needs the frame's, Ticks::interval, to be the same at any frame rate.
  // "World" and "local" give the frame of the vector and of the point alike; with no point, a force
  // acts at the centre of mass.

  void apply_world_force(BodyId body, const Vec3& force,
                         const std::optional<Interval>& during = {});
  void apply_world_force_at(BodyId body, const Vec3& force, const DVec3& point,
                            const std::optional<Interval>& during = {});
  void apply_world_torque(BodyId body, const Vec3& torque,
                          const std::optional<Interval>& during = {});
  void apply_local_force(BodyId body, const Vec3& force,
                         const std::optional<Interval>& during = {});
  void apply_local_force_at(BodyId body, const Vec3& force, const Vec3& point,
                            const std::optional<Interval>& during = {});
  void apply_local_torque(BodyId body, const Vec3& torque,
                          const std::optional<Interval>& during = {});

  // Impulses act at once. A wet body shares them with the water that it drags along.

  void apply_world_impulse(BodyId body, const Vec3& impulse);
  void apply_world_impulse_at(BodyId body, const Vec3& impulse, const DVec3& point);
  void apply_world_angular_impulse(BodyId body, const Vec3& impulse);
  void apply_local_impulse(BodyId body, const Vec3& impulse);
  void apply_local_impulse_at(BodyId body, const Vec3& impulse, const Vec3& point);
  void apply_local_angular_impulse(BodyId body, const Vec3& impulse);

  // Damage. A call that breaks pieces off makes them bodies at once, and returns those. The
  // heaviest piece, or what the ground holds, stays the body that it was.

  /// Weakens the bonds within its radius, and pushes the dynamic bodies.
  std::vector<BodyId> blast(const Blast& blast);
  /// Takes health from each of a part's bonds. All of it, the default, breaks the part off.
  std::vector<BodyId> damage(PartId part, float amount = 1);
  void repair(PartId part, float amount = 1);
  /// An empty `b` is the ground.
  std::vector<BodyId> set_bond_health(PartId a, PartId b, float health);
  /// In place of any between the two.
  void add_bond(PartId a, PartId b, const BondDef& bond = {});
  /// Adds a part to the body of a neighbour that it need not touch.
  PartId add_part(const PartDef& def, PartId neighbour, const BondDef& bond = {});
  std::vector<Bond> bonds(BodyId body) const;
  /// Of its worst section under the last step's steady loads, as a share of what that can bear.
  float strain(BodyId body) const;
  /// Off, only the calls above harm it, and a blast only pushes it.
  void set_automatic_damage(BodyId body, bool automatic);
  bool has_automatic_damage(BodyId body) const;

  /// Bonds the guest's parts to the host where they are. They keep their ids, and the guest's own
  /// goes stale. Momentum is kept.
  void dock(BodyId host, BodyId guest, const BondDef& bond = {});
  /// Parts the guest that this part came with from its host. It has a new id and its old frame.
  BodyId undock(PartId part);
  /// Whether the part came to its body by docking.
  bool is_docked(PartId part) const;

  // Joints. One goes with either of its bodies.

  JointId add_joint(const JointDef& def);
  void remove_joint(JointId joint);
  bool contains(JointId joint) const;
  JointState joint(JointId joint) const;
  /// Of a hinge or a slider.
  void set_motor(JointId joint, const Motor& motor);
  /// Of a rope or a spring.
  void set_length(JointId joint, float length);

  // Queries. A batch fills one result for each request, on the world's threads.

  std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter = {}) const;
  void cast_rays(std::span<const Ray> rays, std::span<std::optional<Hit>> hits,
                 const QueryFilter& filter = {}) const;
  std::optional<Hit> cast_shape(const ShapeCast& cast, const QueryFilter& filter = {}) const;
  void cast_shapes(std::span<const ShapeCast> casts, std::span<std::optional<Hit>> hits,
                   const QueryFilter& filter = {}) const;
  std::vector<Hit> overlap(const Overlap& overlap, const QueryFilter& filter = {}) const;
  void overlaps(std::span<const Overlap> overlaps, std::span<std::vector<Hit>> hits,
                const QueryFilter& filter = {}) const;

  // Characters, which walk on bodies.

  CharacterId add_character(const CharacterDef& def);
  void remove_character(CharacterId character);
  bool contains(CharacterId character) const;
  /// Holds until it is changed. A jump waits for the next step, whatever is set before that.
  void set_input(CharacterId character, const CharacterInput& input);
  void set_aboard(CharacterId character, const Aboard& aboard);
  /// Teleports.
  void set_position(CharacterId character, const DVec3& position);
  CharacterState character(CharacterId character, float blend = 1) const;

  // Craft: dynamic bodies with a flight computer. Burning limited fuel makes them lighter.

  /// A body that is a craft already keeps its controls and its heat.
  void set_craft(BodyId body, const CraftDef& def);
  void remove_craft(BodyId body);
  bool has_craft(BodyId body) const;
  /// With its torque worked out, and its fuel and damage as they are now.
  CraftDef craft(BodyId body) const;
  /// They hold until they are changed.
  void set_controls(BodyId body, const FlightControls& controls);
  FlightControls controls(BodyId body) const;
  void set_thruster_health(BodyId body, std::size_t thruster, float health);
  /// The body's mass changes with it.
  void set_fuel(BodyId body, double fuel);
  FlightStatus flight_status(BodyId body) const;
  /// Valid until a craft is set or removed, or the world is restored.
  std::span<const ThrusterSetting> thruster_settings(BodyId body) const;

  // Boats: dynamic bodies that are under way on the sea.

  /// A body that is a boat already keeps its orders, its engines' speed, its reefs and its anchors.
  void set_boat(BodyId body, const BoatDef& def = {});
  void remove_boat(BodyId body);
  bool has_boat(BodyId body) const;
  /// With all that was left out filled in.
  BoatDef boat(BodyId body) const;
  /// They hold until they are changed.
  void set_boat_controls(BodyId body, const BoatControls& controls);
  BoatControls boat_controls(BodyId body) const;
  /// One with no waypoints gives the helm back to the controls.
  void set_route(BodyId body, const Route& route);
  Route route(BodyId body) const;
  void drop_anchor(BodyId body, std::size_t anchor = 0);
  void weigh_anchor(BodyId body, std::size_t anchor = 0);
  BoatStatus boat_status(BodyId body) const;

  // The wind, which boats alone feel. It starts calm.

  void set_wind(const WindDef& def, Time blend = {});
  void add_gust(const Gust& gust);
  const Wind& wind() const;
  /// At the world's time.
  Vec3 wind_at(const DVec3& point) const;

  // Rails. A body on one is kinematic: it goes where the rail says, and pushes dynamic bodies
  // aside. It has contact events with static and kinematic bodies too, and passes through them.

  /// Along +Z, from where the body is.
  void set_rail(BodyId body, const RailDef& def = {});
  /// Teleports it to this distance along the rail's path, in place of any rail that it was on.
  void set_rail(BodyId body, const Rail& rail, double distance = 0);
  /// It goes back to its own type, and keeps its velocity and spin.
  void remove_rail(BodyId body);
  bool has_rail(BodyId body) const;
  Rail rail(BodyId body) const;
  /// Holds until it is changed. A key that goes down and up between steps counts for one step.
  void set_rail_input(BodyId body, const RailInput& input);
  RailInput rail_input(BodyId body) const;
  void set_rail_throttle(BodyId body, double throttle);
  RailState rail_state(BodyId body) const;
  /// Teleports.
  void set_rail_state(BodyId body, const RailState& state);
  CameraView chase_camera(BodyId body, float blend = 1) const;

  // Flooding. With no compartments, a body still has events when it capsizes or sinks.

  /// Lays compartments out in the body's parts as they are now, in place of any that it had.
  void set_flood(BodyId body, const FloodDef& def);
  void set_flood(BodyId body, const Flood& flood);
  void remove_flood(BodyId body);
  bool has_flood(BodyId body) const;
  /// Valid until the next step or restore, or a body gains or loses its compartments.
  const Flood& flood(BodyId body) const;
  /// The same, to work its doors, pumps and patches. It wakes the body.
  Flood& edit_flood(BodyId body);
  Fate fate(BodyId body) const;
  Wetness wetness(const DVec3& point) const;
  void wetness(std::span<const DVec3> points, std::span<Wetness> results) const;

  // Rollback.

  Snapshot snapshot() const;
  /// The same, reusing a snapshot's memory.
  void snapshot(Snapshot& into) const;
  /// Takes a snapshot of this world or of any other.
  void restore(const Snapshot& snapshot);
  /// Becomes what another world is now, and keeps its own threads.
  void restore(const World& other);
  /// For looking ahead. It shares all that is immutable, and steps on its caller's thread.
  World copy() const;
  /// Of the whole state. Equal on every machine, thread count and vector width.
  std::uint64_t hash() const;

 private:
  friend struct WorldAccess;
  std::unique_ptr<struct WorldImpl> impl_;
};

}  // namespace keel
