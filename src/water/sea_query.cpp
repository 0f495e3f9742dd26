// Height, normal and velocity at the points that a game asks about.
#include "core/targets.h"
#include "water/sea_field.h"
#include "water/waves/coast.h"
#include "water/waves/listening.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/sea_query.cpp"
#include <hwy/foreach_target.h>

#include "water/sea_reader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

constexpr int max_sweeps = 48;

/// Sweeps until the water found in each lane is under its point.
void converge(const SeaReader& reader, const SeaField& field, SeaReader::Reading& reading) {
  const auto finest_cell =
      static_cast<float>(1 / field.grids[field.grid_count - 1].cells_per_meter);
  const float tolerance = finest_cell < 0.5f ? finest_cell * 0.01f : 0.005f;
  SeaReader::Shifts guess{};
  for (int sweep = 0; sweep < max_sweeps; ++sweep) {
    reader.sweep(guess, reading);
    const Level miss = reading.rest - reading.read_at[0];
    const Mask open = miss.x * miss.x + miss.z * miss.z > tolerance * tolerance;
    if (!any(open)) return;
    // A lane that is done keeps its guess, and so reads the same again whatever the others need.
    // Late in the search, half steps settle the overshoot that a wide trough gives.
    const float share = sweep < 8 ? 1.0f : 0.5f;
    for (int c = 0; c < field.grid_count; ++c) {
      const Level change = reading.shift(c) - guess.of[c];
      guess.of[c] =
          guess.of[c] + Level{where(open, change.x * share), where(open, change.z * share)};
    }
  }
}

/// Calls visit(first, count, reader, reading, y) for each run of points that fills the lanes.
template <class Visit>
KEEL_INLINE void read_points(const SeaField& field, std::span<const DVec3> points,
                             const Visit& visit) {
  for (std::size_t first = 0; first < points.size(); first += lanes) {
    const int count = static_cast<int>(HWY_MIN(points.size() - first, std::size_t{lanes}));
    DVec3 anchors[lanes];
    PerLane y;
    for (int lane = 0; lane < lanes; ++lane) {
      anchors[lane] = points[first + (lane < count ? lane : 0)];
      y[lane] = static_cast<float>(anchors[lane].y);
    }
    const SeaReader reader(field, field.grid_count, anchors, count);
    SeaReader::Reading reading;
    reading.rest = {};
    if (field.grid_count > 0) converge(reader, field, reading);
    visit(first, count, reader, reading, y.joined());
  }
}

}  // namespace

void sample_wind(const SeaField& field, std::span<const DVec3> points,
                 std::span<WaterSample> samples) {
  read_points(field, points,
              [&](std::size_t first, int count, const SeaReader& reader,
                  const SeaReader::Reading& reading, Float y) HWY_ATTR {
                const Water water = reader.water(reading, y, 0);
                const PerLane height(water.surface);
                const PerLane3 normal(reader.normal(reading.rest));
                const PerLane3 velocity(water.velocity + splat(field.current));
                for (int lane = 0; lane < count; ++lane) {
                  samples[first + lane] = {height[lane], normal[lane], velocity[lane]};
                }
              });
}

void wind_heights(const SeaField& field, std::span<const DVec3> points, float* heights) {
  read_points(field, points,
              [&](std::size_t first, int count, const SeaReader& reader,
                  const SeaReader::Reading& reading, Float y) HWY_ATTR {
                const PerLane height(reader.water(reading, y, 0).surface);
                for (int lane = 0; lane < count; ++lane) heights[first + lane] = height[lane];
              });
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void sample_sea(const SeaField& field, std::span<const DVec3> points,
                std::span<WaterSample> samples, Simd simd,
                std::span<const std::optional<Wash>> washes) {
  KEEL_KERNEL(sample_wind)[simd](field, points, samples);
  if (field.felt != nullptr) add_waves(field, points, washes, samples, simd);
  if (field.waves->dry.empty()) return;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (const std::optional<float> floor = dry_floor(*field.waves, points[i])) {
      samples[i] = {.height = *floor, .dry = true};
    }
  }
}

void wind_heights(const SeaField& field, std::span<const DVec3> points, float* heights, Simd simd) {
  KEEL_KERNEL(wind_heights)[simd](field, points, heights);
}

}  // namespace keel
#endif
