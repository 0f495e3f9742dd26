#include "readers.h"

#include <cstdlib>

#include "keel/replay.h"
#include "play.h"
#include "save/codec/envelope.h"
#include "save/recording.h"

namespace keel::fuzz {
namespace {

/// A replay is given whole, or as one of the compressed archives inside a valid one.
enum Kind : char { world, replay, inputs, keyframe, kinds };
constexpr char pixel_kinds = kinds, shape = 2 * kinds;

template <class AnyWorld>
constexpr bool is_pixel = std::same_as<AnyWorld, pixel::World>;
template <class AnyWorld>
constexpr Contents saved = is_pixel<AnyWorld> ? Contents::pixel_world : Contents::world;
template <class AnyWorld>
constexpr Contents recorded = is_pixel<AnyWorld> ? Contents::pixel_replay : Contents::replay;

template <class AnyWorld>
AnyWorld table(std::uint64_t seed, std::uint64_t turns) {
  using Def = std::conditional_t<is_pixel<AnyWorld>, pixel::WorldDef, WorldDef>;
  AnyWorld world = selftest::set_table(seed, Def{.threads = 1});
  for (std::uint64_t turn = 0; turn < turns; ++turn) selftest::play_turn(world, 1000 * seed + turn);
  return world;
}

template <class AnyWorld>
const save::Recording& valid_recording() {
  static const save::Recording recording = [] {
    AnyWorld world = table<AnyWorld>(1, 10);
    Recorder recorder(world);
    for (std::uint64_t turn = 0; turn < 2; ++turn) {
      for (std::uint64_t i = 0; i < 6; ++i) selftest::make_calls(world, 6 * turn + i);
      recorder.step(step_length(60));
    }
    return save::unsealed<save::Recording>(recorded<AnyWorld>, recorder.to_bytes());
  }();
  return recording;
}

template <class AnyWorld>
void read_as(Kind kind, std::string_view archive) {
  AnyWorld into({.threads = 1});
  if (kind == world) {
    const std::uint64_t before = into.hash();
    try {
      world_from_bytes(into, save::seal(saved<AnyWorld>, archive));
    } catch (const Error&) {
      if (into.hash() != before) std::abort();
      throw;
    }
    return into.step(step_length(60));
  }
  save::Recording recording = valid_recording<AnyWorld>();
  (kind == inputs ? recording.reels[0].inputs : recording.reels[0].keyframe) =
      save::compress(archive);
  auto played = Replay<AnyWorld>::from_bytes(
      into, kind == replay ? save::seal(recorded<AnyWorld>, archive)
                           : save::sealed(recorded<AnyWorld>, recording));
  played.seek(played.step_count());
  played.verify();
}

template <class AnyWorld>
void add_seeds(char first, std::vector<std::string>& seeds) {
  const auto add = [&](Kind kind, const std::string& archive) {
    seeds.push_back(static_cast<char>(first + kind) + archive);
  };
  for (const std::uint64_t seed : {1, 2}) {
    add(world, save::unseal(saved<AnyWorld>, world_to_bytes(table<AnyWorld>(seed, 60))));
  }
  const save::Recording& recording = valid_recording<AnyWorld>();
  add(replay, save::encode(save::type_of<save::Recording>(), &recording));
  add(inputs, save::decompress(recording.reels[0].inputs));
  add(keyframe, save::decompress(recording.reels[0].keyframe));
}

}  // namespace

bool try_reading(std::string_view input) {
  if (input.empty() || input[0] < 0 || input[0] > shape) return false;
  const auto kind = static_cast<Kind>(input[0] % kinds);
  try {
    if (input[0] == shape) {
      World world({.threads = 1});
      world.set_sea({});
      const Shape read = shape_from_bytes(save::seal(Contents::shape, input.substr(1)));
      for (int i = 0; i < 2; ++i) world.add_body({.shape = world.add_shape(read)});
      world.step(step_length(60));
    } else if (input[0] >= pixel_kinds) {
      read_as<pixel::World>(kind, input.substr(1));
    } else {
      read_as<World>(kind, input.substr(1));
    }
  } catch (const Error&) {
    return false;
  }
  return true;
}

std::vector<std::string> seeds() {
  std::vector<std::string> all;
  add_seeds<World>(0, all);
  add_seeds<pixel::World>(pixel_kinds, all);
  const Convex wedge{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (const Shape& baked : {Shape(wedge), Shape(Mesh{Shape(Box{}).hull()})}) {
    all.push_back(shape + save::unseal(Contents::shape, shape_to_bytes(baked)));
  }
  return all;
}

}  // namespace keel::fuzz
