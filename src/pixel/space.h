// Places in the plane. Inside the model, lengths are in pixels.
//
// A position is fixed-point, so that motion is the same at any place, the seam included, and the
// pixels on a path follow from whole numbers alone.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/scalar_math.h"
#include "keel/pixel/vec2.h"

namespace keel::pixel {

inline constexpr int fraction_bits = 16;
inline constexpr std::int32_t unit = 1 << fraction_bits;  ///< One pixel.

// With the largest terrain and sprite, these keep every position inside 32 bits.
inline constexpr int max_stride = 4096;    ///< Pixels along each axis in one straight move.
inline constexpr int outer_margin = 8192;  ///< Pixels beyond the terrain, where things are lost.
inline constexpr int max_reach = 2048;     ///< Pixels from a body's origin to any of its parts.

inline constexpr int batch_size = 256;  ///< Of what a kernel takes at once.
inline constexpr int max_lanes = 16;

struct Pixel {
  int x = 0, y = 0;

  friend constexpr bool operator==(Pixel, Pixel) = default;
  friend constexpr Pixel operator+(Pixel a, Pixel b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Pixel operator-(Pixel a, Pixel b) { return {a.x - b.x, a.y - b.y}; }
};

inline constexpr Pixel sides[] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
/// The eight neighbours, in order around.
inline constexpr Pixel ring[] = {{0, 1},  {1, 1},   {1, 0},  {1, -1},
                                 {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};

/// A position or a displacement, in units.
struct Point {
  std::int32_t x = 0, y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

/// Pixels, with both corners included.
struct Box {
  Pixel low, high;

  Box grown(int by) const { return {low - Pixel{by, by}, high + Pixel{by, by}}; }
};

inline Box box_of(Pixel a, Pixel b) {
  return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}
inline Box joined(const Box& a, const Box& b) {
  return {box_of(a.low, b.low).low, box_of(a.high, b.high).high};
}

inline Pixel pixel_of(Point p) { return {p.x >> fraction_bits, p.y >> fraction_bits}; }
inline Point center_of(Pixel p) { return {p.x * unit + unit / 2, p.y * unit + unit / 2}; }
/// The nearest point of a pixel.
inline Point clamped_to(Pixel p, Point at) {
  return {std::clamp(at.x, p.x * unit, p.x * unit + unit - 1),
          std::clamp(at.y, p.y * unit, p.y * unit + unit - 1)};
}
inline Vec2 to_vec(Point p) { return Vec2{double(p.x), double(p.y)} * (1.0 / unit); }
inline Vec2 to_vec(Pixel p) { return {double(p.x), double(p.y)}; }
inline Point to_point(Vec2 v) {
  const auto nearest = [](double x) { return std::int32_t(x * unit + std::copysign(0.5, x)); };
  return {nearest(v.x), nearest(v.y)};
}

KEEL_INLINE double norm(Vec2 v) { return std::sqrt(dot(v, v)); }
/// The longer of its components.
KEEL_INLINE double extent(Vec2 v) { return math::max(math::abs(v.x), math::abs(v.y)); }
KEEL_INLINE Vec2 unit_or(Vec2 v, Vec2 otherwise) { return dot(v, v) > 0 ? v / norm(v) : otherwise; }
/// Shortened, if need be, until its extent is `limit`.
KEEL_INLINE Vec2 limited(Vec2 v, double limit) {
  return extent(v) > limit ? v * (limit / extent(v)) : v;
}

/// A rotation is its cosine and sine.
KEEL_INLINE Vec2 turned(Vec2 v, Vec2 by) {
  return {by.x * v.x - by.y * v.y, by.y * v.x + by.x * v.y};
}
KEEL_INLINE Vec2 unturned(Vec2 v, Vec2 by) { return turned(v, {by.x, -by.y}); }

/// A number from 0 to 1 that looks random, and is the same for the same seed.
inline double scatter(std::uint64_t seed) {
  for (int round = 0; round < 2; ++round) seed = (seed ^ seed >> 31) * 0x9e37'79b9'7f4a'7c15 + 1;
  return double(seed >> 40) * 0x1p-24;
}

/// One axis of the terrain.
struct Axis {
  std::int32_t size = 1;
  std::int32_t wraps = 0;

  friend constexpr bool operator==(Axis, Axis) = default;
  bool holds(int pixel) const { return unsigned(pixel) < unsigned(size); }
  int wrapped(int pixel) const { return wrap(pixel, size); }
  std::int32_t wrapped_units(std::int32_t at) const { return wrap(at, size * unit); }
  /// The shortest way from one coordinate to another, in pixels.
  double between(std::int32_t from, std::int32_t to) const {
    std::int64_t way = std::int64_t{to} - from;
    const std::int64_t period = std::int64_t{size} * unit;
    if (wraps && (2 * way > period || 2 * way <= -period)) {
      way = (way % period + period) % period;
      if (2 * way > period) way -= period;
    }
    return double(way) * (1.0 / unit);
  }

 private:
  std::int32_t wrap(std::int32_t at, std::int32_t period) const {
    return !wraps || std::uint32_t(at) < std::uint32_t(period) ? at
                                                               : (at % period + period) % period;
  }
};

struct Space {
  Axis x, y;

  friend constexpr bool operator==(Space, Space) = default;
  bool holds(Pixel p) const { return x.holds(p.x) && y.holds(p.y); }
  Pixel wrapped(Pixel p) const { return {x.wrapped(p.x), y.wrapped(p.y)}; }
  Point wrapped(Point p) const { return {x.wrapped_units(p.x), y.wrapped_units(p.y)}; }
  Vec2 between(Point from, Point to) const {
    return {x.between(from.x, to.x), y.between(from.y, to.y)};
  }
  bool is_lost(Pixel p) const {
    return std::min(p.x, p.y) < -outer_margin || p.x > x.size + outer_margin ||
           p.y > y.size + outer_margin;
  }
};

}  // namespace keel::pixel
