// Gives any bytes to the readers, past the checksum that would stop nearly all of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace keel::fuzz {

/// The first byte says what the rest are read as. Returns whether they were accepted; a refusal
/// that has changed the world aborts.
bool try_reading(std::string_view input);

/// Valid inputs of each kind, small enough to read quickly.
std::vector<std::string> seeds();

}  // namespace keel::fuzz
