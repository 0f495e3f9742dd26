// Elementary functions made of additions, multiplications, divisions and square roots, so that
// they give the same bits everywhere, which libm's do not. Each is good to about 1e-15.
#pragma once

#include "keel/math.h"

namespace keel::math {

double sin(double x);
double cos(double x);
double atan2(double y, double x);
double exp(double x);
/// Of a positive number.
double log(double x);
/// Of a base that is not negative.
double pow(double base, double exponent);
double tanh(double x);

/// These compare and select, so that signed zeros come out alike on every processor.
template <class T>
KEEL_INLINE constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
KEEL_INLINE constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
KEEL_INLINE constexpr T clamp(T x, T low, T high) {
  return min(max(x, low), high);
}
template <class T>
KEEL_INLINE constexpr T abs(T x) {
  return x < 0 ? -x : x;
}
template <class T>
KEEL_INLINE constexpr T square(T x) {
  return x * x;
}
template <class T>
KEEL_INLINE constexpr Vector3<T> min(const Vector3<T>& a, const Vector3<T>& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
template <class T>
KEEL_INLINE constexpr Vector3<T> max(const Vector3<T>& a, const Vector3<T>& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
template <class T>
KEEL_INLINE constexpr Vector3<T> abs(const Vector3<T>& a) {
  return {abs(a.x), abs(a.y), abs(a.z)};
}

}  // namespace keel::math
