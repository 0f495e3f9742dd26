#pragma once

#include <span>
#include <string>
#include <string_view>

namespace keel::io {

/// Such as: unknown key "mas"; the nearest known key is "mass".
std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> known);

}  // namespace keel::io
