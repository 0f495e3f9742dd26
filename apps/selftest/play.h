// Random calls on the whole API. What a turn does depends only on its seed and on the world, so
// turns can be repeated after a rollback or a load.
#pragma once

#include <cstdint>
#include <span>

#include "keel/pixel/world.h"
#include "keel/world.h"
#include "roll.h"

namespace keel::selftest {

template <class AnyWorld>
struct Call {
  const char* name;
  void (*make)(AnyWorld& world, const Roll& roll);
};

// Each gives a world its ground and its shapes. Even seeds give a sea, or terrain that wraps.
World set_table(std::uint64_t seed, const WorldDef& def = {});
pixel::World set_table(std::uint64_t seed, pixel::WorldDef def);

std::span<const Call<World>> calls_on(const World&);
std::span<const Call<pixel::World>> calls_on(const pixel::World&);

/// Some calls are invalid, and are refused.
template <class AnyWorld>
bool attempt(AnyWorld& world, void (*make)(AnyWorld&, const Roll&), const Roll& roll) {
  try {
    make(world, roll);
    return true;
  } catch (const Error&) {
    return false;
  }
}

template <class AnyWorld>
void make_calls(AnyWorld& world, std::uint64_t seed) {
  const auto calls = calls_on(world);
  for (std::uint64_t i = 0; i < 6; ++i) {
    const Roll roll(6 * seed + i);
    attempt(world, calls[roll.below(calls.size(), 999)].make, roll);
  }
}

/// Makes a few calls, and has `stepper` take a few steps. That may be the world or its recorder.
template <class AnyWorld>
void play_turn(AnyWorld& world, auto& stepper, std::uint64_t seed) {
  make_calls(world, seed);
  const Roll roll(seed);
  const Time dt = step_length(roll.one_in(8, 998) ? 24 : 60);
  for (std::size_t steps = roll.one_in(16, 997) ? 40 : roll.below(3, 996); steps > 0; --steps) {
    stepper.step(dt);
  }
}

template <class AnyWorld>
void play_turn(AnyWorld& world, std::uint64_t seed) {
  play_turn(world, world, seed);
}

}  // namespace keel::selftest
