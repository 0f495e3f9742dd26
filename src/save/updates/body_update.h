// What a server sends of its bodies. Shapes, materials and parts are named by places in the update.
#pragma once

#include "save/formats/boats.h"
#include "save/formats/damage.h"
#include "save/formats/floods.h"
#include "save/formats/joints.h"
#include "save/formats/rails.h"
#include "save/formats/sea.h"

namespace keel::save {

struct SentShape {
  std::uint64_t key = 0;
  std::optional<Shape> shape{};
};

struct SentPart {
  PartId id{};
  PartRecord record{};
  std::uint32_t cell = none;  ///< Of its shape, if that is cut.
  Vec3 mass_shift{};
};

struct SentBond {
  std::uint32_t a = 0, b = none;
  std::optional<Seam> seam{};  ///< Else it is this join of a cut shape.
  std::uint32_t join = none, flags = 0;
  float strength = 0, health = 1;
};

struct SentFlood {
  Vessel vessel{};
  Flood flood = blank<Flood>();  ///< Its interior may be left out.
  std::uint64_t interior_hash = 0;
};

struct SentBody {
  BodyId id{};
  BodyRecord record{};
  Motion motion{};
  Inertial inertial{};
  Extent extent{};
  float damping = 0;
  std::optional<DVec3> gravity{};
  WaterScales scales{};
  std::vector<SentPart> parts{};
  std::optional<Assembly> assembly{};
  std::vector<SentBond> bonds{};
  std::optional<SentFlood> flood{};
  std::optional<rig::Outfit> boat{};
  std::optional<double> fuel_weighed{};
  std::optional<Rider> rider{};
  std::vector<Rail> rail{};
};

struct SentJoint {
  JointId id{};
  JointLink link{};  ///< With the server's indices.
  JointRecord record{};
  JointSettings settings{};
  JointMemory memory{};
};

struct WholeBodies {
  std::vector<SentShape> shapes{};
  std::vector<Material> materials{};
  std::vector<SentBody> bodies{};
  flight::Fleet craft{};  ///< By place among the bodies.
  std::vector<SentJoint> joints{};
};

/// A pose is that of the body's origin, since the client's centre of mass may be out of date.
struct SentMove {
  BodyId id{};
  Pose pose{};
  DVec3 velocity{};
  Vec3 spin{};
};

struct MovedBodies {
  Time time{};
  std::vector<SentMove> moves{};
  std::string wholes{};  ///< An archive of its own, so that its empty columns cost nothing.
};

KEEL_FIELDS(SentShape, key, shape)
KEEL_FIELDS(SentPart, id, record, cell, mass_shift)
KEEL_FIELDS(SentBond, a, b, seam, join, flags, strength, health)
KEEL_FIELDS(SentFlood, vessel, flood, interior_hash)
KEEL_FIELDS(SentBody, id, record, motion, inertial, extent, damping, gravity, scales, parts,
            assembly, bonds, flood, boat, fuel_weighed, rider, rail)
KEEL_FIELDS(SentJoint, id, link, record, settings, memory)
KEEL_FIELDS(WholeBodies, shapes, materials, bodies, craft, joints)
KEEL_FIELDS(SentMove, id, pose, velocity, spin)
KEEL_FIELDS(MovedBodies, time, moves, wholes)

/// Equal for shapes that can stand in for each other.
inline std::uint64_t key_of(const PreparedShape& entry) {
  return Hasher().add(entry.hash).add(std::uint64_t{entry.pieces.size()}).value();
}

WholeBodies gather(const WorldState& state, std::span<const BodyId> bodies, bool with_shapes);

/// Fills in the interiors that were left out, and throws unless it can all be applied.
void complete(WholeBodies& update, const WorldState& state);
void lay_over(const WholeBodies& update, World& world, std::vector<BodyId>& added,
              std::vector<BodyId>& ousted);

}  // namespace keel::save
