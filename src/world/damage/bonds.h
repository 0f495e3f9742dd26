// Finding, making and breaking the bonds between parts.
#pragma once

#include <span>
#include <vector>

#include "world/world_impl.h"

namespace keel {

/// A bond that has not been made yet.
struct NewBond {
  std::uint32_t a = none, b = none;
  Seam seam{};  ///< In the body's frame.
  float strength = 0;
  std::uint32_t flags = 0;
  std::uint32_t join = none;  ///< If its seam is one that a cut shape keeps.
};

// bonds.cpp

/// In the body's frame.
Seam seam_of(const WorldState& state, const BondRecord& bond);
/// None if there is none.
std::uint32_t bond_between(const DamageSet& set, std::uint32_t a, std::uint32_t b);
/// In place of any between the same two parts.
void put_bond(WorldState& state, const NewBond& bond);
void drop_bond(WorldState& state, std::uint32_t bond);
/// One that breaks leaves cracks.
void set_health(WorldState& state, std::uint32_t bond, float health, BreakCause cause);
/// After any change to a body's parts or bonds.
void doubt(WorldState& state, std::uint32_t body);
/// Finds a body's bonds if it has none yet, and readies its parts to become bodies.
void make_breakable(WorldImpl& world, std::uint32_t body);
/// Gives a body the bonds to the ground that suit its type.
void fit_footings(WorldState& state, std::uint32_t body);
/// The least time between two surveys of a body that is not breaking.
Time survey_rest(const Assembly& assembly);

// joining.cpp. The bonds that these return name parts by their places in `parts`.

Seam placed(const Seam& seam, const Transform& place);
float weaker_strength(const WorldState& state, const PartRecord& a, const PartRecord& b);
/// Those within each cut shape, and with `touching`, between all other parts that touch.
std::vector<NewBond> find_inner_bonds(const WorldState& state, std::span<const PartRecord> parts,
                                      bool touching);
/// From each of the parts, which are in a body's frame, to a part `b` of that body.
std::vector<NewBond> find_outer_bonds(const WorldImpl& world, std::span<const PartRecord> parts,
                                      std::uint32_t body);
/// To the ground; none for a dynamic body.
std::vector<NewBond> find_footings(const WorldState& state, std::span<const PartRecord> parts,
                                   BodyType type);
/// Throws if the definition is invalid. The ends are left for the caller.
NewBond checked_bond(const WorldState& state, const PartRecord& a, const PartRecord& b,
                     const BondDef& def);

// building.cpp

/// A body's parts and bonds, checked and ready to be made.
struct Blueprint {
  std::vector<PartRecord> parts{};
  std::vector<std::uint32_t> firsts{};  ///< Where each PartDef's begin. A cut shape gives many.
  std::vector<NewBond> bonds{};
  bool bonded = false, breakable = false;

  /// Throws if the part is invalid.
  void add(const WorldImpl& world, const PartDef& def, std::uint32_t body_material, BodyType type);
  /// Throws if a part of a breakable body is left loose.
  void bond(const WorldState& state, const DamageDef& def, BodyType type);
  /// Rounds the masses a little, so that those of any pieces add up to `mass` with no rounding.
  void share_exactly(float mass);
  /// Adds the parts and bonds to a body, and returns the parts' indices.
  std::vector<std::uint32_t> build(WorldImpl& world, std::uint32_t body) const;
};

/// Once a new body has been weighed.
void launch(WorldImpl& world, std::uint32_t body, const DamageDef& def);

// split.cpp

/// Makes a body of each piece that the cracks have cut off, and returns them.
std::vector<BodyId> split_cracked(WorldImpl& world);
/// A body with no parts yet, that is otherwise like another and moves with it.
std::uint32_t add_twin(WorldImpl& world, std::uint32_t body);
/// With their bonds, but for those to parts that stay. `frame` is their old frame in the new.
void move_parts(WorldImpl& world, std::span<const std::uint32_t> parts, std::uint32_t to,
                const Transform& frame);

// locate.cpp

/// From a point of the body's frame to a part's box; negative inside.
float distance_to(const WorldState& state, const PartRecord& part, const Vec3& point);
/// Along the axes of the body's frame.
Aabb box_of(const WorldState& state, const PartRecord& part);
Vec3 center_of(const WorldState& state, const PartRecord& part);

/// Remembers which parts a body has, to find the nearest after some have left it.
class PartFinder {
 public:
  PartFinder(const WorldState& state, std::uint32_t body);
  std::uint32_t nearest(const Vec3& point) const;

 private:
  const WorldState& state_;
  std::shared_ptr<const BodyCollider::Compound> compound_;  ///< For a large body.
  std::vector<std::uint32_t> parts_;                        ///< For a small one.
};

// cover.cpp

/// The parts that are cells of one cut shape in one place.
struct CellGroup {
  std::uint32_t whole;
  Transform place;
  std::vector<std::uint32_t> parts;  ///< By cell; none for one that is missing.
};

/// Puts a part with the other cells of its shape. Returns false if it is no cell, or a second copy.
bool join_group(const WorldState& state, const PartRecord& part, std::uint32_t name,
                std::vector<CellGroup>& groups);

}  // namespace keel
