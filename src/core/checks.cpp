#include "core/checks.h"

#include <cmath>
#include <locale>
#include <sstream>

#include "core/scalar_math.h"

namespace keel {
namespace {

[[noreturn]] void refuse(std::string_view name, const std::string& rule, double value) {
  throw Error(std::string(name) + " must be " + rule + ", not " + to_text(value));
}

}  // namespace

std::string to_text(double value) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << value;
  return text.str();
}

void require_finite(double value, std::string_view name) {
  if (!std::isfinite(value)) refuse(name, "finite", value);
}

void require_finite(const Vec3& value, std::string_view name) {
  require_finite(to_double(value), name);
}

void require_finite(const DVec3& value, std::string_view name) {
  for (const double part : {value.x, value.y, value.z}) require_finite(part, name);
}

void require_positive(double value, std::string_view name) {
  require_finite(value, name);
  if (value <= 0) refuse(name, "above zero", value);
}

void require_not_negative(double value, std::string_view name) {
  require_finite(value, name);
  if (value < 0) refuse(name, "zero or more", value);
}

void require_between(double value, double low, double high, std::string_view name) {
  require_finite(value, name);
  // A limit may arrive rounded to a float.
  if (value < math::min<double>(low, static_cast<float>(low)) ||
      value > math::max<double>(high, static_cast<float>(high))) {
    refuse(name, "from " + to_text(low) + " to " + to_text(high), value);
  }
}

void require_within(const DVec3& value, double limit, std::string_view name) {
  for (const double part : {value.x, value.y, value.z}) require_between(part, -limit, limit, name);
}

void require_direction(const Vec3& value, std::string_view name) {
  require_finite(value, name);
  if (dot(value, value) == 0) throw Error(std::string(name) + " must not be zero");
}

Quat checked_rotation(const Quat& value, std::string_view name) {
  const float squared = dot(value, value);
  require_finite(squared, name);
  if (squared < 1e-12f) throw Error(std::string(name) + " must not be zero; none is [0, 0, 0, 1]");
  // One that is already unit keeps its bits, so that a pose read and set again is the same pose.
  return math::abs(squared - 1) < 1e-6f ? value : normalized(value);
}

}  // namespace keel
