// Worlds and prepared shapes as files or bytes, which are the same on every machine.
//
// Whatever is cut short, altered or from a newer version is refused with an Error that gives the
// reason, and changes nothing. A file is written whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "keel/id.h"

namespace keel {

class Shape;

inline constexpr std::uint32_t format_version = 1;

enum class Contents : std::uint32_t {
  world,
  pixel_world,
  replay,
  pixel_replay,
  shape,
  bodies,
  sprites,
  terrain
};

/// What some bytes hold. Throws unless they are whole.
Contents contents_of(std::string_view bytes);
/// Such as "a saved world".
const char* name_of(Contents contents);

/// What is kept beside a world.
struct Notes {
  struct Name {
    std::string text{};
    std::uint32_t index = 0, generation = 0;  ///< Of the id of a body or a sprite.

    friend bool operator==(const Name&, const Name&) = default;
  };

  std::string game{};         ///< Any bytes, such as the game's own state.
  std::vector<Name> names{};  ///< For `keel diff` and `keel replay` to show.
};

// `AnyWorld` is World or pixel::World. A loaded world keeps its own threads, and goes on exactly as
// the saved one would have, with the same ids.

template <class AnyWorld>
void save_world(const AnyWorld& world, const std::filesystem::path& file, const Notes& notes = {});
template <class AnyWorld>
Notes load_world(AnyWorld& world, const std::filesystem::path& file);

template <class AnyWorld>
std::string world_to_bytes(const AnyWorld& world, const Notes& notes = {});
template <class AnyWorld>
Notes world_from_bytes(AnyWorld& world, std::string_view bytes);

// A baked shape holds its repaired hull and its convex pieces. Machines may prepare one mesh
// differently, but they all load a baked one alike, and need no importer for it.

void save_shape(const Shape& shape, const std::filesystem::path& file);
Shape load_shape(const std::filesystem::path& file);

std::string shape_to_bytes(const Shape& shape);
Shape shape_from_bytes(std::string_view bytes);

}  // namespace keel
