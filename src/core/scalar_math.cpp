#include "core/scalar_math.h"

#include <cmath>
#include <limits>

namespace keel::math {
namespace {

/// x − x³/3! + … for `first` = 1, and 1 − x²/2! + … for `first` = 0. For |x| ≤ π/4.
double alternating_series(double x, int first) {
  double sum = 1;
  for (int n = 16 + first; n > 1; n -= 2) sum = 1 - sum * x * x * (1.0 / (n * (n - 1)));
  return first == 1 ? sum * x : sum;
}

/// sin(x + quarters × π/2).
double shifted_sine(double x, int quarters) {
  // π/2 in two pieces, the first with trailing zeros so that its multiples are exact.
  constexpr double high = 1.57079632673412561417, low = 6.07710050650619224932e-11;
  if (!(abs(x) < 1e9)) x = std::fmod(x, 2 * pi);  // Exact, and so alike everywhere.
  if (std::isnan(x)) return x;
  const double nearest = std::floor(x * (2 / pi) + 0.5);
  const int quadrant = (static_cast<int>(nearest) + quarters) & 3;
  const double value = alternating_series((x - nearest * high) - nearest * low, 1 - (quadrant & 1));
  return quadrant < 2 ? value : -value;
}

/// x + sign x³/3 + x⁵/5 + …: atanh for a positive sign, atan for a negative one. For |x| ≤ 0.2.
double odd_series(double x, double sign) {
  const double step = sign * x * x;
  double sum = 0;
  for (int n = 21; n > 0; n -= 2) sum = sum * step + 1.0 / n;
  return sum * x;
}

}  // namespace

double sin(double x) { return shifted_sine(x, 0); }
double cos(double x) { return shifted_sine(x, 1); }

double atan2(double y, double x) {
  const double large = max(abs(x), abs(y));
  if (large == 0) return 0;
  double t = min(abs(x), abs(y)) / large;
  double factor = 1;
  while (t > 0.2) {  // Halves the angle.
    t /= 1 + std::sqrt(1 + t * t);
    factor *= 2;
  }
  double angle = factor * odd_series(t, -1);
  if (abs(y) > abs(x)) angle = pi / 2 - angle;
  if (x < 0) angle = pi - angle;
  return y < 0 ? -angle : angle;
}

double exp(double x) {
  constexpr double ln2_high = 6.93147180369123816490e-01, ln2_low = 1.90821492927058770002e-10;
  if (!(x > -700)) return 0;
  if (x > 709) return std::numeric_limits<double>::infinity();
  const double doublings = std::floor(x * std::numbers::log2e + 0.5);
  const double rest = (x - doublings * ln2_high) - doublings * ln2_low;
  double sum = 1;
  for (int n = 13; n > 0; --n) sum = 1 + sum * (rest * (1.0 / n));
  return std::ldexp(sum, static_cast<int>(doublings));
}

double log(double x) {
  int doublings = 0;
  double mantissa = std::frexp(x, &doublings);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --doublings;
  }
  return doublings * std::numbers::ln2 + 2 * odd_series((mantissa - 1) / (mantissa + 1), 1);
}

double pow(double base, double exponent) {
  if (base == 0) return exponent == 0 ? 1 : 0;
  return exp(exponent * log(base));
}

double tanh(double x) {
  const double e = exp(-2 * abs(x));
  return (x < 0 ? e - 1 : 1 - e) / (1 + e);
}

}  // namespace keel::math
