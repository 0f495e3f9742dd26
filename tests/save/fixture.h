// Runs a test on both kinds of world.
#pragma once

#include "keel/replay.h"
#include "keel/save.h"
#include "play.h"
#include "support/temp_folder.h"
#include "support/worlds.h"

namespace keel {

using selftest::make_calls;
using selftest::play_turn;

template <class AnyWorld>
struct Tables : testing::Test {
  static AnyWorld table(std::uint64_t seed, int threads = 1, Simd simd = Simd::best) {
    using Def = std::conditional_t<std::same_as<AnyWorld, World>, WorldDef, pixel::WorldDef>;
    return selftest::set_table(seed, Def{.threads = threads, .simd = simd});
  }

  static AnyWorld played(std::uint64_t seed, std::uint64_t turns) {
    AnyWorld world = table(seed);
    for (std::uint64_t turn = 0; turn < turns; ++turn) play_turn(world, 1000 * seed + turn);
    return world;
  }
};

using BothWorlds = testing::Types<World, pixel::World>;

/// Empty if the two are alike in every field.
template <class AnyWorld>
std::string difference(const AnyWorld& a, const AnyWorld& b) {
  if (const auto found = find_difference(a, b))
    return found->field + ": " + found->a + ", " + found->b;
  return a.hash() == b.hash() ? "" : "the hash";
}

}  // namespace keel
