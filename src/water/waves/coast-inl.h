// Reads a coast's maps in lanes, and says how much of a wave they leave.
#if defined(KEEL_WATER_WAVES_COAST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_WATER_WAVES_COAST_INL_H
#undef KEEL_WATER_WAVES_COAST_INL_H
#else
#define KEEL_WATER_WAVES_COAST_INL_H
#endif

#include "core/lanes-inl.h"
#include "water/sea_field.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// A horizontal vector.
struct Level {
  Float x, z;
};
KEEL_INLINE Level operator+(Level a, Level b) { return {a.x + b.x, a.z + b.z}; }
KEEL_INLINE Level operator-(Level a, Level b) { return {a.x - b.x, a.z - b.z}; }
KEEL_INLINE Level operator*(Level a, Float k) { return {a.x * k, a.z * k}; }
KEEL_INLINE Float dot(Level a, Level b) { return a.x * b.x + a.z * b.z; }

/// The sea at one place.
struct Shore {
  Float depth, shelter;

  /// The share of its height that a wave keeps, having come here from another place.
  KEEL_INLINE Float share_of(Float wavenumber, const Shore& from) const {
    const Float shoaled = shoal(wavenumber * depth) / shoal(wavenumber * from.depth);
    return min(shoaled, 1.0f) * (1.0f - max(shelter - from.shelter, 0.0f));
  }

 private:
  /// Within 0.03 of the root of Kitaigorodskii's factor, which turns JONSWAP into the TMA spectrum.
  KEEL_INLINE static Float shoal(Float kh) {
    const Float x = clamp(kh * (1 / 2.8f), 1e-12f, 1.0f);
    return x * (2.0f - x);
  }
};

/// Reads the maps near one anchor point in each lane.
class CoastReader {
 public:
  void anchor(const Coast& coast, const DVec3* anchors) {
    depth_ = cells_of(coast.depth, anchors);
    shelter_ = cells_of(coast.shelter, anchors);
  }

  Shore at(const SeaField& field, Level offset) const {
    return {read(field.coast->depth, depth_, offset, field.depth),
            read(field.coast->shelter, shelter_, offset, 0)};
  }

 private:
  static Level cells_of(const SeaMap& map, const DVec3* anchors) {
    if (map.values.empty()) return {};
    const double scale = 1.0 / map.spacing;
    PerLane u, v;
    for (int lane = 0; lane < lanes; ++lane) {
      u[lane] = static_cast<float>((anchors[lane].x - map.corner.x) * scale);
      v[lane] = static_cast<float>((anchors[lane].z - map.corner.z) * scale);
    }
    return {u.joined(), v.joined()};
  }

  KEEL_INLINE static Float read(const SeaMap& map, Level anchor, Level offset, float otherwise) {
    if (map.values.empty()) return otherwise;
    const Level place = anchor + offset * (1 / map.spacing);
    const auto columns = static_cast<float>(map.columns), rows = static_cast<float>(map.rows());
    const Float u = clamp(place.x, 0.0f, columns - 1), v = clamp(place.z, 0.0f, rows - 1);
    const Float column = min(floor(u), columns - 2), row = min(floor(v), rows - 2);
    const IntTag tag;
    const auto stride = hn::Set(tag, static_cast<std::int32_t>(map.columns));
    const auto first =
        hn::Add(hn::Mul(hn::ConvertTo(tag, row.raw), stride), hn::ConvertTo(tag, column.raw));
    const auto along = [&](const float* values) HWY_ATTR {
      const Float left = hn::GatherIndex(FloatTag(), values, first);
      return left + (Float(hn::GatherIndex(FloatTag(), values + 1, first)) - left) * (u - column);
    };
    const Float near = along(map.values.data());
    return near + (along(map.values.data() + map.columns) - near) * (v - row);
  }

  Level depth_, shelter_;  ///< In cells.
};

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
