// Finds where a body made of parts gives way, and what a blast does. It needs no world.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "keel/cutting.h"
#include "keel/mesh.h"
#include "keel/motion.h"

namespace keel {

/// How far a section deforms before a blow parts it, as a share of the size of what it holds.
inline constexpr float ductility = 0.005f;

/// One part. All is in the body's frame, and from the body's centre of mass.
struct Member {
  Vec3 center{};  ///< Of its mass.
  float volume = 0;
  MassProperties mass{};
  Vec6 load{};          ///< A force or an impulse, and its moment about `center`.
  bool struck = false;  ///< A blow lands on it.
};

/// A bond between two members.
struct Link {
  /// For `b`: the ground, or the rest of a body of which the members are only some.
  static constexpr std::uint32_t outside = 0xffff'ffff;

  std::uint32_t a = 0, b = outside;
  Seam seam{};
  float strength = 0;  ///< Pa. It may be infinite, and one of zero holds nothing.
};

/// Takes from each member's load what accelerates it, so that the rest is what its links carry.
/// This is for a free body. Forces that go by mass, such as weight, would cancel and may be left
/// out.
void subtract_inertia(std::span<Member> members, const MassProperties& body, const Vec3& spin = {});

/// Some links that together hold one side of a body to the other.
struct WeakSection {
  float strain = 0;  ///< As a share of what they can bear: at 1, they break.
  std::vector<std::uint32_t> links{};
};

/// Roughly the most strain that any load of a given size could make. It says when to look closer.
struct Frailty {
  static constexpr float unknown = 1e30f;

  float to_force = unknown;         ///< For each newton, at any point.
  float to_spread = unknown;        ///< For each N/m³, spread through the volume in any way.
  float to_acceleration = unknown;  ///< For each m/s², spread through the mass likewise.
  float to_energy = unknown;        ///< For each joule of a blow.
};

struct Blow {
  float impulse = 0;  ///< N s, to stop the approach.
  float speed = 0;    ///< Of that approach.
};

/// Tries each member alone, and each piece that a plane along the body's axes would cut off. It
/// keeps only scratch memory. Each answer is valid until the next call.
class Surveyor {
 public:
  Surveyor();
  Surveyor(Surveyor&&) noexcept;
  Surveyor& operator=(Surveyor&&) noexcept;
  ~Surveyor();

  /// The section whose stress is nearest to its strength. Below `floor`, it may give none.
  const WeakSection& under_load(std::span<const Member> members, std::span<const Link> links,
                                float floor = 0);
  /// As the last call of under_load found it.
  const Frailty& frailty() const;

  /// The loads are impulses. The strain is the blow's energy over what breaking the section takes.
  const WeakSection& under_blow(std::span<const Member> members, std::span<const Link> links,
                                const Blow& blow, float floor = 0);

 private:
  std::unique_ptr<class SectionSweep> sweep_;
  Frailty frailty_;
};

struct Blast {
  DVec3 position{};
  float radius = 5;         ///< m. Beyond it, nothing is felt.
  float pressure = 1e6f;    ///< Pa, at the centre.
  float duration = 0.005f;  ///< s. A surface takes the pressure for this long, as one impulse.

  /// It falls as the square of the share of the radius that is left.
  float pressure_at(float distance) const;
  /// J: the pressure summed over its volume.
  float energy() const;
};

/// Throws Error if it is invalid.
void check(const Blast& blast);

/// The impulse on the side of a closed mesh that faces a blast, and its moment about the origin.
/// All is in the mesh's frame. Seams cover the faces that they lie on.
Vec6 blast_impulse(const Blast& blast, const Mesh& hull, std::span<const Seam> covered = {});

/// From a point to the nearest of a seam.
float distance_to(const Seam& seam, const Vec3& point);

}  // namespace keel
