// Finds the wakes and rings that reach a point. It follows from them and the time.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "water/waves/making.h"

namespace keel {

/// A box seen from above, in the water's frame.
struct WaveBounds {
  double low_x, low_z, high_x, high_z;

  bool holds(double x, double z) const {
    return x >= low_x && x <= high_x && z >= low_z && z <= high_z;
  }
  bool meets(const WaveBounds& other) const {
    return low_x <= other.high_x && other.low_x <= high_x && low_z <= other.high_z &&
           other.low_z <= high_z;
  }
};

/// What one pass of the kernel reads: a run of a trail's marks, or a ring's bands of wavelength.
struct WaveSource {
  static constexpr int terms = 16;
  static constexpr std::int16_t ring = -1;

  WaveBounds bounds;
  std::uint32_t index;      ///< Of its trail or its ring.
  std::int16_t first_mark;  ///< Or `ring`.
  std::int16_t level;       ///< Of the grid that holds it.
  RingAge age;              ///< For a trail, only the seconds, which are those of its first mark.
  float interval;           ///< Between a trail's marks.
};

/// The circle that holds each mark's waves, from the trail's origin. One with none has no radius.
struct TrailReach {
  Trail::Field x, z, radius;
};

/// Hashed grids whose cells double in size. A source is in the finest that it spans two cells of
/// at most, so neither the size of the world nor a mix of dinghies and tankers costs anything.
class WaveIndex {
 public:
  void build(const SeaField& field);

  bool empty() const { return sources_.empty(); }
  std::span<const WaveSource> sources() const { return sources_; }
  /// Above the wind's waves, no wake or ring is likely to reach this.
  float highest_crest() const { return highest_crest_; }

  const TrailReach& reach(std::uint32_t trail) const { return reaches_[trail]; }

  /// Calls visit(source) for each whose box holds a point, until it returns true. Returns whether
  /// it did. The order depends only on the sources.
  template <class Visit>
  KEEL_INLINE bool search(double x, double z, const Visit& visit) const {
    if (!whole_.holds(x, z)) return false;
    const std::int64_t fine_x = fine(x), fine_z = fine(z);
    for (std::uint32_t rest = levels_; rest != 0; rest &= rest - 1) {
      const int level = std::countr_zero(rest);
      const std::int64_t column = fine_x >> level, row = fine_z >> level;
      const std::uint32_t place = 1u << (column & 15) | 1u << (16 + (row & 15));
      const std::size_t bucket = bucket_of(column >> 4, row >> 4, level);
      for (std::uint32_t i = starts_[bucket], end = starts_[bucket + 1]; i < end;) {
        // Sifted with no branch, since none could be predicted.
        std::uint32_t found[64], count = 0;
        for (; i < end && count < std::size(found); ++i) {
          found[count] = entries_[i].source;
          count += (entries_[i].cover & place) == place;
        }
        for (std::uint32_t k = 0; k < count; ++k) {
          const WaveSource& source = sources_[found[k]];
          if (source.level == level && source.bounds.holds(x, z) && visit(source)) return true;
        }
      }
    }
    return false;
  }

 private:
  struct Entry {
    std::uint32_t source;
    std::uint32_t cover;  ///< The sixteenths of the cell that it spans: x's bits, and then z's.
  };

  /// In sixteenths of the finest cell, which is a metre.
  static std::int64_t fine(double x) {
    const auto whole = static_cast<std::int64_t>(x * 16);
    return whole - (static_cast<double>(whole) > x * 16);
  }
  std::size_t bucket_of(std::int64_t column, std::int64_t row, int level) const {
    // Neighbours never share a bucket, and so no source is in one twice.
    const std::uint64_t block = static_cast<std::uint64_t>(column >> 1) * 0x9e37'79b9'7f4a'7c15 +
                                static_cast<std::uint64_t>(row >> 1) * 0xc2b2'ae3d'27d4'eb4f +
                                static_cast<std::uint64_t>(level) * 0x1656'67b1'9e37'79f9;
    return ((block >> 32) << 2 | (column & 1) << 1 | (row & 1)) & (starts_.size() - 3);
  }
  void add(const WaveBounds& bounds, std::size_t index, int first_mark, const RingAge& age,
           float interval);
  void add_trail(const Trail& trail, std::size_t index, const SeaField& field);
  void fill_buckets();

  std::vector<WaveSource> sources_;
  std::vector<TrailReach> reaches_;
  std::vector<std::uint32_t> starts_;  ///< A power of two of buckets, and two more.
  std::vector<Entry> entries_;
  std::uint32_t levels_ = 0;  ///< A bit for each that is in use.
  WaveBounds whole_{};
  float highest_crest_ = 0;
};

}  // namespace keel
