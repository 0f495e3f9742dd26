// Each lane has a triangle. Sums go through sixteen accumulators in one order on every target.
#include "water/flooding/sounding.h"

#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/flooding/sounding.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

constexpr int width = TriangleBlock::size;

struct Sums {
  Float cones = 0.0f, shadows = 0.0f;
  Float3 cone_moment{0.0f, 0.0f, 0.0f}, shadow_moment{0.0f, 0.0f, 0.0f};
  Float shallowest = 1e30f, deepest = -1e30f;
};

/// Each wet triangle is the base of a cone whose apex is in the plane, so the section, which is
/// never built, adds no volume. And the section is the wet triangles' shadow.
KEEL_INLINE void add_triangles(const TriangleBlock& block, int first, const Float3& up, Float level,
                               Sums& sums) {
  const Float3 apex = up * level;
  const auto corner = [&](int k) HWY_ATTR {
    const auto& axes = block.corners[k];
    return Float3{load(axes[0] + first), load(axes[1] + first), load(axes[2] + first)} - apex;
  };
  const Float3 a = corner(0), b = corner(1), c = corner(2);
  const Float height_a = dot(up, a), height_b = dot(up, b), height_c = dot(up, c);
  sums.deepest = max(sums.deepest, -min(min(height_a, height_b), height_c));
  sums.shallowest = min(sums.shallowest, -max(max(height_a, height_b), height_c));

  // The plane cuts a tip off at the corner that is alone on its side.
  const Mask wet_a = height_a < 0.0f, wet_b = height_b < 0.0f, wet_c = height_c < 0.0f;
  if (!any(wet_a | wet_b | wet_c)) return;
  const Mask ab = wet_a ^ wet_b, bc = wet_b ^ wet_c, ca = wet_c ^ wet_a;
  const Mask lone_a = ab & ca, lone_b = ab & bc, lone_c = bc & ca, cut = ab | bc;
  const Float height = select(lone_a, height_a, select(lone_b, height_b, height_c));
  const Float t_first = where(cut, height / (height - select(lone_a, height_b, height_a)));
  const Float t_second = where(cut, height / (height - select(lone_c, height_b, height_c)));
  const Float3 tip_corners =
      select(lone_a, a, select(lone_b, b, c)) * (3.0f - (t_first + t_second)) +
      (select(lone_a, b, a) * t_first + select(lone_c, b, c) * t_second);
  const Mask mostly_wet = (wet_a & wet_b) | (wet_c & ab);
  const Float whole = where(mostly_wet, 1.0f), tip = t_first * t_second * (1.0f - 2.0f * whole);
  const Float share = whole + tip;
  const Float3 corners = (a + b + c) * whole + tip_corners * tip;

  const Float3 normal = cross(b - a, c - a);
  const Float cone = dot(normal, a), shadow = dot(normal, up);
  sums.cones += cone * share;
  sums.shadows += shadow * share;
  sums.cone_moment += corners * cone;
  sums.shadow_moment += corners * shadow;
}

/// Halves sixteen values until one is left.
template <class Join>
KEEL_INLINE float folded(const float (&values)[width], const Join& join) {
  float four[4];
  for (int i = 0; i < 4; ++i)
    four[i] = join(join(values[i], values[i + 8]), join(values[i + 4], values[i + 12]));
  return join(join(four[0], four[2]), join(four[1], four[3]));
}

}  // namespace

Sounding sound(const Chamber& chamber, const Vec3& up, float level) {
  constexpr int fields = sizeof(Sums) / sizeof(Float);
  float partial[fields][width];
  for (int first = 0; first < width; first += lanes) {
    Sums sums;
    for (const TriangleBlock& block : chamber.blocks)
      add_triangles(block, first, splat(up), level, sums);
    for (int k = 0; k < fields; ++k) store(reinterpret_cast<Float*>(&sums)[k], partial[k] + first);
  }
  float total[fields - 2];
  for (int k = 0; k < fields - 2; ++k)
    total[k] = folded(partial[k], [](float a, float b) { return a + b; });
  const float volume = total[0] * (1.0f / 6), area = total[1] * -0.5f;
  const auto moment = [&](int k, float scale, float up_share) {
    return Vec3{total[k] * scale + up.x * up_share, total[k + 1] * scale + up.y * up_share,
                total[k + 2] * scale + up.z * up_share};
  };
  const float sunk = (total[5] * up.x + total[6] * up.y + total[7] * up.z) * (1.0f / 6);
  return {volume,
          area,
          moment(2, 1.0f / 24, level * volume),
          moment(5, -1.0f / 6, level * area + sunk),
          level - folded(partial[9], [](float a, float b) { return a < b ? b : a; }),
          level - folded(partial[8], [](float a, float b) { return b < a ? b : a; })};
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

Sounding sound(const Chamber& chamber, const Vec3& up, float level, Simd simd) {
  return KEEL_KERNEL(sound)[simd](chamber, up, level);
}

}  // namespace keel
#endif
