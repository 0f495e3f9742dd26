// PNG files, to a coast's maps and from a sea.
#pragma once

#include <filesystem>
#include <string>

#include "keel/world.h"

namespace keel {

/// Reads an image's greys, of 8 or 16 bits, as values from `black` to `white`. Its top row is the
/// map's first. The corner and the spacing are left to the caller. Throws Error, naming the file.
SeaMap load_sea_map(const std::filesystem::path& file, float black, float white);

/// A patch of about a million points that holds a world's bodies, wakes and rings.
SeaPatch patch_about(const World& world);

/// The bytes of a PNG of a world's sea from above, with +X to the right and +Z down. Crests are
/// light and troughs dark. Bodies, land and open dry regions are drawn over it.
std::string sea_picture(const World& world, const SeaPatch& patch);

}  // namespace keel
