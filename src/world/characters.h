// Ties walking characters to a world.
#pragma once

#include <optional>
#include <vector>

#include "core/slots.h"
#include "keel/character.h"
#include "world/stance.h"

namespace keel {

struct WorldImpl;

struct CharacterRecord {
  std::uint64_t tag = 0;
  Stance local{};  ///< In `frame`, which carries the character along.
  Stance world{};  ///< As the last step left it, in case that body is removed.
  /// The ground; in the air, the vessel if it has its own gravity, and else none.
  BodyId frame{};
  BodyId vessel{};
  Vec3 vessel_gravity{};
  std::uint32_t has_vessel_gravity = 0;
  CharacterInput input{};
  Build build{};
  float mass = 0;
  std::uint32_t mask = 0;
  std::uint32_t unused = 0;

  /// Whether the vessel still exists, and has a gravity of its own.
  bool under_vessel_gravity(const WorldState& state) const;
  Vec3 gravity_at(const WorldImpl& host, const DVec3& point) const;
  BodyId ground() const { return local.posture.standing() ? frame : BodyId{}; }
  /// Goes into the frame that should carry it, and brings `world` up to date.
  void reframe(const WorldState& state, BodyId ground);
  /// If the body that carried it is gone, it is in the air where the last step left it.
  void forget_lost_frame(const WorldState& state);
};

/// What is near one character. Working memory for one task, and empty between steps.
struct Surroundings {
  std::vector<std::uint32_t> parts;
  std::vector<Obstacle> obstacles;  ///< One for each of the parts.
};

/// The characters' share of the state.
struct CharacterSet {
  Slots<CharacterId> ids;
  std::vector<CharacterRecord> records;
  std::vector<std::optional<Shape>> cores;  ///< Follow from the records, and so are not hashed.
  std::vector<Surroundings> surroundings;

  CharacterRecord& record(CharacterId id) { return records[ids.index_of(id, "character")]; }

  void hash(Hasher& hasher) const {
    ids.hash(hasher);
    hasher.add(records);
  }
};

void check_input(const CharacterInput& input);

/// After the bodies have moved through a step of `dt` seconds.
void move_characters(WorldImpl& world, double dt);

}  // namespace keel
