#include "keel/interpolation.h"

#include "core/checks.h"
#include "core/float_mode.h"

namespace keel {

Pose interpolate(const Pose& from, const Pose& to, float blend) {
  if (blend == 1) return to;
  const FloatMode mode;
  require_between(blend, 0, 1, "blend");
  const Quat &a = from.rotation, &b = to.rotation;
  const float rest = dot(a, b) < 0 ? blend - 1 : 1 - blend;
  return {from.position + (to.position - from.position) * blend,
          normalized(Quat{a.x * rest + b.x * blend, a.y * rest + b.y * blend,
                          a.z * rest + b.z * blend, a.w * rest + b.w * blend})};
}

}  // namespace keel
