// Checks on input. Each throws an Error that starts with `name`, which is spelt as the field or
// the scene key is, and gives the value that it found.
#pragma once

#include <string>
#include <string_view>

#include "keel/error.h"
#include "keel/math.h"

namespace keel {

/// A number as a message shows it.
std::string to_text(double value);

void require_finite(double value, std::string_view name);
void require_finite(const Vec3& value, std::string_view name);
void require_finite(const DVec3& value, std::string_view name);
/// Finite and above zero.
void require_positive(double value, std::string_view name);
/// Finite, and zero or more.
void require_not_negative(double value, std::string_view name);
void require_between(double value, double low, double high, std::string_view name);
/// No component is further than `limit` from zero.
void require_within(const DVec3& value, double limit, std::string_view name);
/// Finite and not zero.
void require_direction(const Vec3& value, std::string_view name);

/// Returns a finite, non-zero quaternion at unit length.
Quat checked_rotation(const Quat& value, std::string_view name);

}  // namespace keel
