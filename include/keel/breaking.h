// The bonds between a body's parts, and what comes of breaking them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "keel/damage.h"
#include "keel/id.h"

namespace keel {

/// A bond given by hand. The two parts need not touch.
struct BondDef {
  /// m². Else that of the face that they share, or a quarter of a side of the smaller.
  std::optional<float> area{};
  std::optional<float> strength{};  ///< Pa. Else the weaker material's.
  std::optional<Vec3> position{};   ///< In the body's frame. Else where they meet, or half-way.
};

/// Between two of a BodyDef's parts, counted from 0 with its `shape` first.
struct PartBond {
  std::size_t a = 0, b = 0;
  BondDef bond{};
};

struct DamageDef {
  bool automatic = true;          ///< Whether hits, blasts and loads harm it.
  bool find_bonds = true;         ///< Whether parts that touch are bonded.
  std::vector<PartBond> bonds{};  ///< Each takes the place of one that is found.
};

struct Bond {
  PartId a{}, b{};  ///< `b` is empty for a bond to the ground.
  Seam seam{};      ///< In the body's frame.
  float strength = 0;
  float health = 0;  ///< The share of that which is left. At 0 it is broken.
};

enum class BreakCause : std::uint32_t { hit, load, blast, game };

/// A piece has come off, and is a body of its own. It has its parent's frame and tag.
struct BreakEvent {
  BodyId parent{}, fragment{};
  std::uint64_t tag = 0;
  Vec3 position{};  ///< Of the fragment's centre of mass, in that frame.
  BreakCause cause{};
};

}  // namespace keel
