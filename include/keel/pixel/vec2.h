// Vectors in the plane. +X is right and +Y up; angles turn anticlockwise.
#pragma once

#include "keel/math.h"

namespace keel::pixel {

struct Vec2 {
  double x = 0, y = 0;

  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

KEEL_INLINE constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
KEEL_INLINE constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
KEEL_INLINE constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
KEEL_INLINE constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
KEEL_INLINE constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
KEEL_INLINE constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
KEEL_INLINE constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
KEEL_INLINE constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
KEEL_INLINE constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn anticlockwise.
KEEL_INLINE constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }
KEEL_INLINE double length(Vec2 a) { return square_root(dot(a, a)); }

}  // namespace keel::pixel
