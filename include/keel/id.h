#pragma once

#include <compare>
#include <cstdint>

namespace keel {

/// Names one thing in one world. It goes stale when that is removed; the default names nothing.
template <class Kind>
struct Id {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit constexpr operator bool() const { return generation != 0; }
  friend constexpr auto operator<=>(const Id&, const Id&) = default;
};

using BodyId = Id<struct BodyKind>;
using PartId = Id<struct PartKind>;
using JointId = Id<struct JointKind>;
using CharacterId = Id<struct CharacterKind>;
using CraftId = Id<struct CraftKind>;
using ShapeId = Id<struct ShapeKind>;
using MaterialId = Id<struct MaterialKind>;

}  // namespace keel
