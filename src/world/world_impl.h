// A world's state, and the working memory that follows from it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/arrays.h"
#include "core/checks.h"
#include "core/float_mode.h"
#include "dynamics/ballast.h"
#include "dynamics/contact_solver.h"
#include "world/contacts.h"
#include "world/damage/damage.h"
#include "world/snapshot.h"
#include "world/wakes.h"

namespace keel {

// Limits on input, far above real use and low enough that floats cannot overflow.
inline constexpr double max_distance = 1e15;
inline constexpr double max_local_distance = 1e6;
inline constexpr double max_speed = 1e9;
inline constexpr double max_spin = 1e6;
inline constexpr double min_mass = 1e-9, max_mass = 1e24;

inline void check_force(const Vec3& force, double mass, std::string_view name) {
  require_within(to_double(force), 1e12 * mass, name);
}

/// The broad phase. Queries bring it up to date when they need it, under the lock.
struct BodyTrees {
  ProxyTree awake, resting;
  std::vector<Proxy> proxies;
  std::vector<float> margins;
  std::vector<std::uint32_t> members;
  bool regroup_awake = true;    ///< An awake body has come or gone.
  bool regroup_resting = true;  ///< One at rest has, or has changed.
  bool still = false;           ///< They were last fitted for a search, and not for a step.
  ProxyTree edited;             ///< Stands in for the other two, for the bodies edited since then.
  std::vector<std::uint32_t> edits;
  std::vector<bool> is_edited;  ///< By body.
  std::size_t edits_seen = 0;   ///< Among the state's disturbed bodies.
  std::atomic<bool> searchable{false};
  std::mutex lock;
};

struct SolverScratch {
  Ballast ballast;
  ContactSolver solver;
  std::vector<std::uint32_t> slots;  ///< By body; `none` for one that nothing holds.
  std::vector<Response> responses;
  std::vector<std::uint8_t> joint_counts;
  std::vector<SolverMotion> motions;
  std::vector<Sym6> inverse_masses;
  std::vector<Vec6> kicks;
  std::vector<std::uint32_t> free, held;  ///< Dynamic bodies. A held one's slot is its place here.
  std::vector<std::uint32_t> immovable;   ///< These take the later slots.
  std::vector<ContactLink> links;
  std::vector<float> turning_times;
};

struct WorldImpl {
  WorldState state;

  std::unique_ptr<TaskSystem> pool;
  Execution execution;
  mutable std::atomic<bool> threads_lent{false};  ///< To a batch of queries.
  std::optional<Sea> sea;
  Hydrodynamics hydrodynamics;
  WakeScratch wakes;
  /// By a shape's hash, one such that had a hull. It may have gone since.
  std::unordered_map<std::uint64_t, std::uint32_t> hull_owners;
  std::vector<Motion> midway;
  std::vector<DVec3> gravities;
  mutable BodyTrees trees;
  ContactScratch contacts;
  SolverScratch solver;
  std::vector<std::uint32_t> islands;
  JointScratch joints;
  RailScratch rails;
  FloodScratch floods;
  DamageScratch damage;
  std::vector<flight::Rig> rigs;  ///< By task.
  Events events;
  mutable PageMemory pages;

  // shapes.cpp
  /// The table of shapes, made this world's own.
  std::vector<std::shared_ptr<const PreparedShape>>& own_shapes();
  std::uint32_t material_index(MaterialId material) const;

  // parts.cpp
  /// Throws if the part is invalid. `body_material` serves if it names none.
  PartRecord checked_part(const PartDef& def, std::uint32_t body_material, BodyType type) const;
  PartId attach(std::uint32_t body, const PartRecord& part);
  void detach(std::uint32_t part);
  /// These two move a part between bodies, and keep its id.
  void link(std::uint32_t body, std::uint32_t part);
  void unlink(std::uint32_t part);
  /// Counts a part's mass into the sums that a large body keeps, or with −1 out of them.
  void tally(std::uint32_t part, int sign);
  /// Sums a body's mass from its parts, which keep their place and motion.
  void weigh(std::uint32_t body);
  /// The same, and all else that a change of its parts calls for.
  void refit(std::uint32_t body);
  void change_type(std::uint32_t body, BodyType type);

  // forces.cpp
  /// What an impulse meets now, in the world's frame. Zero unless the body is dynamic.
  Sym6 inverse_mass(std::uint32_t body) const;

  // afloat.cpp
  /// Brings a body's entries in the water's arrays up to date.
  void fit_hulls(std::uint32_t body);
  /// Lengthens or shortens a body's chain of hulls.
  void count_hulls(std::uint32_t body, std::size_t count);
  /// Has the water meet the body afresh, as after a teleport.
  void forget_water(std::uint32_t body);
  /// Adds the loads on a body's other hulls to its first one's. Returns that, or null if it is
  /// dry.
  const Load* sum_water_loads(std::uint32_t body);
  /// The added mass that an impulse meets now, unless the body is dry.
  std::optional<Sym6> added_mass(std::uint32_t body) const;

  // collider.cpp
  /// Brings a body's extent and collider up to date with its parts, or else with its edits.
  void fit_collider(std::uint32_t body, bool afresh);
  /// Only the collider, which is not hashed.
  void make_collider(std::uint32_t body);
  /// For a part that comes to a large body, or is about to leave it.
  void edit_collider(std::uint32_t part, bool comes);
  Moving part_in_motion(std::uint32_t part, const Transform& start, const Vec3& travel,
                        const Vec3& turn) const;

  // search.cpp
  /// Fits the trees to the bodies as they will move in the context's step.
  void fit_trees(const StepContext& context, const Execution& on) const;
  /// Stops bodies that a blow has sent through something at rest.
  void catch_strays(double dt);

  // sleep.cpp
  void enlist(std::uint32_t body);
  void delist(std::uint32_t body);
  /// Wakes a body, and all that sleep with it.
  void wake(std::uint32_t body);
  void wake_all();
  /// Wakes the bodies whose boxes meet this one's.
  void wake_near(std::uint32_t body);
  /// For a body that has jumped or changed: its contacts are found afresh, and its neighbours wake.
  void disturb(std::uint32_t body);
  void let_sleep(Time dt);

  // gravity.cpp
  DVec3 gravity_at(const DVec3& point) const;
  /// Half-way through a step.
  DVec3 gravity_on(std::uint32_t body, double dt) const;
  /// That of each awake body; null if it is the same for all.
  const DVec3* find_gravities(double dt);

  // world.cpp
  /// After its state has been replaced.
  void adopt();

  // step.cpp
  StepContext context(double dt);
  void step(Time dt);
  void clear_events();
};

struct WorldAccess {
  static WorldImpl& impl(const World& world) { return *world.impl_; }
};

}  // namespace keel
