// A world's state, and the working memory that follows from it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/checks.h"
#include "core/float_mode.h"
#include "world/state.h"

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

struct WorldImpl {
  WorldState state;

  std::unique_ptr<TaskSystem> pool;
  Execution execution;
  std::optional<Sea> sea;
  Hydrodynamics hydrodynamics;
  std::vector<Motion> midway;
  JointScratch joints;
  Events events;

  // shapes.cpp
  /// The table of shapes, made this world's own.
  std::vector<std::shared_ptr<const PreparedShape>>& own_shapes();
  std::uint32_t material_index(MaterialId material) const;

  // parts.cpp
  /// Throws if the part is invalid. `body_material` serves if it names none.
  PartRecord checked_part(const PartDef& def, std::uint32_t body_material) const;
  PartId attach(std::uint32_t body, const PartRecord& part);
  void detach(std::uint32_t part);
  /// Sums a body's mass from its parts, which keep their place and motion.
  void weigh(std::uint32_t body);

  // afloat.cpp
  /// Brings a body's entries in the water's arrays up to date.
  void fit_hulls(std::uint32_t body);
  /// Has the water meet the body afresh, as after a teleport.
  void forget_water(std::uint32_t body);
  /// Adds the loads on a body's other parts to its first part's. Returns that, or null if it is
  /// dry.
  const Load* sum_water_loads(std::uint32_t body);
  /// The added mass that an impulse meets now, unless the body is dry.
  std::optional<Sym6> added_mass(std::uint32_t body) const;

  // step.cpp
  void step(Time dt);
};

}  // namespace keel
