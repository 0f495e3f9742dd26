// What saves and replays need to know of each kind of world.
#pragma once

#include <optional>
#include <string_view>

#include "keel/pixel/world.h"
#include "keel/save.h"
#include "keel/world.h"
#include "pixel/state.h"
#include "save/codec/archive.h"
#include "world/state.h"

namespace keel::save {

template <class AnyWorld>
struct Format;

template <>
struct Format<World> {
  using State = WorldState;
  static constexpr Contents saved = Contents::world, recorded = Contents::replay;

  static const Type& type();
  static const State& state(const World& world);
  /// Checks a state that has been read, works out what follows from it, and gives it to the world.
  /// If it throws, the world is as it was.
  static void install(State state, World& world);
  /// The body that an item of one of the state's lists belongs to.
  static std::optional<std::uint32_t> owner(const State& state, std::string_view list,
                                            std::size_t item);
};

template <>
struct Format<pixel::World> {
  using State = pixel::State;
  static constexpr Contents saved = Contents::pixel_world, recorded = Contents::pixel_replay;

  static const Type& type();
  static const State& state(const pixel::World& world);
  static void install(State state, pixel::World& world);
  static std::optional<std::uint32_t> owner(const State& state, std::string_view list,
                                            std::size_t item);
};

}  // namespace keel::save
