#pragma once

#include <optional>
#include <string>

#include "save/codec/type.h"

namespace keel::save {

struct FieldDifference {
  std::string path;  ///< Such as "motions[3].velocity.x".
  std::string a, b;  ///< The two values, each with the digits that tell it from all others.
};

/// The first field, in the order of the type, in which two values differ.
std::optional<FieldDifference> first_difference(const Type& type, const void* a, const void* b);

}  // namespace keel::save
