// Ties damage to a world's bodies: what the rest of the world calls, and its working memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "keel/sea.h"
#include "world/damage/set.h"

namespace keel {

struct WorldImpl;
struct WorldState;

/// A shape that the water meets in place of some of a body's parts.
struct Cover {
  std::uint32_t shape = none;
  Transform place{};  ///< In the body's frame.
  float share = 1;    ///< Of it that is there. −1 takes back the lift of a piece that is missing.
};

/// A body's parts and bonds, or some of them, as the surveyor takes them.
struct Structure {
  std::vector<Member> members;
  std::vector<Link> links;
  std::vector<std::uint32_t> parts, bonds;  ///< By member, and by link.
  std::vector<std::uint32_t> member_of;     ///< By part.
  std::vector<DVec3> points;
  std::vector<WaterSample> samples;
  Surveyor surveyor;
};

struct DamageScratch {
  Structure structure;
  std::vector<PointLoad> loads;
  std::vector<std::uint32_t> due;     ///< Bodies.
  std::vector<std::uint8_t> is_due;   ///< By body.
  std::vector<std::uint32_t> fronts;  ///< By part.
  std::vector<Cover> covers;
};

// cover.cpp
/// Fills the fewest shapes that make up a body.
void find_covers(const WorldState& state, std::uint32_t body, std::vector<Cover>& covers);
/// The cut shape that a body is all of, in one material; none if it is not.
std::uint32_t find_whole(const WorldState& state, std::uint32_t body);

/// How much of the flow about a body's covers the rest of it leaves them, along the body's axes.
struct Shielding {
  Vec3 drag{1, 1, 1}, added_mass{1, 1, 1};
  float friction = 1;
};
Shielding find_shielding(const WorldState& state, std::uint32_t body,
                         std::span<const Cover> covers);

// locate.cpp
/// The part that is nearest to a point of the body's frame.
std::uint32_t part_at(const WorldState& state, std::uint32_t body, const Vec3& point);
/// The part that a contact or a query found. One that is still whole collides as its first part.
std::uint32_t part_met(const WorldState& state, std::uint32_t part, const DVec3& world_point);

// bonds.cpp
/// Makes one if the body has none.
Assembly& assembly_of(WorldState& state, std::uint32_t body);
/// Before a body is removed.
void forget_damage(WorldImpl& world, std::uint32_t body);

// blows.cpp
/// After the solver, and before the bodies move. Where a blow breaks bonds, it takes back what the
/// solver did, so that the next step finds the striker against a loose piece.
void judge_blows(WorldImpl& world, float dt);

// strike.cpp
/// An impulse from the game at a point, in the body's frame, and the energy that it would give the
/// body from rest.
void judge_impulse(WorldImpl& world, std::uint32_t body, const Vec3& point, const Vec3& impulse,
                   float energy);

// loads.cpp
/// A force from the game, for the next step. In the body's frame.
void note_push(WorldState& state, std::uint32_t body, const Vec3& point, const Vec3& force);
/// Last in a step: judges the loads on the bodies that are due, and parts what has come apart.
void finish_damage(WorldImpl& world, Time dt);

}  // namespace keel
