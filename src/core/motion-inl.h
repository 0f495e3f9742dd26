// The floats of a Motion, in lanes.
#if defined(KEEL_CORE_MOTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_CORE_MOTION_INL_H
#undef KEEL_CORE_MOTION_INL_H
#else
#define KEEL_CORE_MOTION_INL_H
#endif

#include "core/records-inl.h"
#include "keel/motion.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

struct Attitude {
  Quaternion<Float> rotation;
  Float3 spin;
  Float unused;
};
static_assert(sizeof(Motion) - offsetof(Motion, rotation) == sizeof(Attitude) / lanes);

KEEL_INLINE Attitude gather_attitude(const Motion* motions, const Batch& batch) {
  return gather<Attitude>([&](int lane) { return &motions[batch[lane]].rotation; });
}

KEEL_INLINE void scatter_attitude(const Attitude& attitude, Motion* motions, const Batch& batch) {
  scatter(attitude, [&](int lane) { return &motions[batch[lane]].rotation; });
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
