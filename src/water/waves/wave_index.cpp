#include "water/waves/wave_index.h"

#include <numeric>

#include "core/arrays.h"

namespace keel {
namespace {

constexpr WaveBounds nowhere{1e300, 1e300, -1e300, -1e300};
constexpr int top_level = 31;

WaveBounds both(const WaveBounds& a, const WaveBounds& b) {
  return {math::min(a.low_x, b.low_x), math::min(a.low_z, b.low_z), math::max(a.high_x, b.high_x),
          math::max(a.high_z, b.high_z)};
}

WaveBounds about(double x, double z, double radius) {
  return {x - radius, z - radius, x + radius, z + radius};
}

/// A bit for each sixteenth of a cell that is from the first to the last.
std::uint32_t sixteenths(std::int64_t first, std::int64_t last, std::int64_t cell) {
  const std::int64_t low = math::max<std::int64_t>(first - 16 * cell, 0),
                     high = math::min<std::int64_t>(last - 16 * cell, 15);
  return (2u << high) - (1u << low);
}

struct Circle {
  float x, z, radius;
};

Circle reach_of(const Trail& trail, int mark, float age, float interval, float gravity) {
  // Waves that keep pace with a hull have group velocities on a circle whose diameter is U / 2 in
  // deep water, and within one whose diameter is U in any. The widest miss adds to the radius.
  const float ux = trail.velocity_x[mark], uz = trail.velocity_z[mark];
  const float ax = trail.acceleration_x[mark], az = trail.acceleration_z[mark];
  const float squared = ux * ux + uz * uz, speed = squared * trail.slowness[mark];
  // The stem's velocity may differ by this much while the mark counts.
  const float half = trail.length[mark] / 2;
  const float change = square_root(ax * ax + az * az) * (interval + half * trail.slowness[mark]);
  const float miss = math::min(
      least_miss + young_miss * (speed + change) / (gravity * (age + interval)), most_miss);
  const bool deep = squared <= trail.depth[mark] * (deep_froude * deep_froude * gravity);
  const float lead = deep ? 0.25f : 0.5f, spread = square_root(lead * (lead + 2 * miss));
  return {trail.offset_x[mark] + ux * (lead * age), trail.offset_z[mark] + uz * (lead * age),
          (spread * speed + (spread + lead) * change) * (age + interval) +
              (speed * (1 - lead) + change) * interval + half};
}

}  // namespace

void WaveIndex::add(const WaveBounds& bounds, std::size_t index, int first_mark, const RingAge& age,
                    float interval) {
  const double size = math::max(bounds.high_x - bounds.low_x, bounds.high_z - bounds.low_z);
  const int level = std::bit_width(static_cast<std::uint32_t>(math::min(size + 1, 2e9)));
  sources_.push_back({bounds, static_cast<std::uint32_t>(index),
                      static_cast<std::int16_t>(first_mark),
                      static_cast<std::int16_t>(math::min(level, top_level)), age, interval});
  levels_ |= 1u << sources_.back().level;
  whole_ = both(whole_, bounds);
}

void WaveIndex::add_trail(const Trail& trail, std::size_t index, const SeaField& field) {
  const auto interval = static_cast<float>(to_seconds(trail.interval));
  const auto youngest = static_cast<float>(to_seconds(field.time - trail.due));
  TrailReach& reach = reaches_[index];
  for (int mark = 0; mark < Trail::marks; ++mark) {
    const float age = youngest + static_cast<float>(mark) * interval;
    const bool live =
        trail.section[mark] > 0 && age > -interval && age < (trail.life[mark] + 1) * interval;
    const Circle circle = live ? reach_of(trail, mark, age, interval, field.gravity) : Circle{};
    reach.x[mark] = circle.x;
    reach.z[mark] = circle.z;
    reach.radius[mark] = circle.radius;
  }
  for (int first = 0; first < Trail::marks; first += WaveSource::terms) {
    WaveBounds bounds = nowhere;
    for (int mark = first; mark < first + WaveSource::terms; ++mark) {
      if (reach.radius[mark] == 0) continue;
      bounds =
          both(bounds, about(trail.x + reach.x[mark], trail.z + reach.z[mark], reach.radius[mark]));
    }
    if (bounds.low_x < bounds.high_x) add(bounds, index, first, {youngest, 0, 0}, interval);
  }
  highest_crest_ = math::max(highest_crest_, 3 * trail.height);
}

void WaveIndex::build(const SeaField& field) {
  sources_.clear();
  levels_ = 0;
  whole_ = nowhere;
  highest_crest_ = 0;
  const WaveSet& waves = *field.waves;
  fit(reaches_, waves.trails.size());
  for (std::size_t i = 0; i < waves.trails.size(); ++i) add_trail(waves.trails[i], i, field);
  for (std::size_t i = 0; i < waves.rings.size(); ++i) {
    const Ring& ring = waves.rings[i];
    const RingAge age = age_of(ring, field);
    if (age.share == 0) continue;
    add(about(ring.x, ring.z, age.reach), i, WaveSource::ring, age, 0);
    highest_crest_ = math::max(highest_crest_, 3 * math::abs(ring.height));
  }
  if (!sources_.empty()) fill_buckets();
}

void WaveIndex::fill_buckets() {
  const auto for_each_entry = [&](const auto& visit) {
    for (std::uint32_t i = 0; i < sources_.size(); ++i) {
      const WaveBounds& bounds = sources_[i].bounds;
      const int level = sources_[i].level;
      const std::int64_t left = fine(bounds.low_x) >> level, right = fine(bounds.high_x) >> level;
      const std::int64_t top = fine(bounds.low_z) >> level, bottom = fine(bounds.high_z) >> level;
      for (std::int64_t row = top >> 4; row <= bottom >> 4; ++row) {
        for (std::int64_t column = left >> 4; column <= right >> 4; ++column) {
          visit(bucket_of(column, row, level),
                Entry{i, sixteenths(left, right, column) | sixteenths(top, bottom, row) << 16});
        }
      }
    }
  };
  starts_.assign(std::bit_ceil(4 * sources_.size()) + 2, 0);
  for_each_entry([&](std::size_t bucket, Entry) { ++starts_[bucket + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  fit(entries_, math::max<std::size_t>(starts_.back(), 4 * sources_.size()));
  for_each_entry([&](std::size_t bucket, Entry entry) { entries_[starts_[bucket + 1]++] = entry; });
}

}  // namespace keel
