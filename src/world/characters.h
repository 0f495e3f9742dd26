// Ties walking characters to a world.
#pragma once

#include "core/hash.h"

namespace keel {

struct WorldImpl;

/// The characters' share of the state.
struct CharacterSet {
  void hash(Hasher&) const {}
};

/// After the bodies have moved through a step of `dt` seconds.
inline void move_characters(WorldImpl&, double) {}

}  // namespace keel
