// Exponential decay, in forms that keep their digits when there is little of it.
#pragma once

#include "core/scalar_math.h"

namespace keel::math {

/// Of e⁻ˣᵗ as t goes from 0 to 1.
struct Decay {
  double mean;   ///< (1 − e⁻ˣ) / x, which is 1 at x = 0.
  double twice;  ///< Integrated twice: (1 − mean) / x, which is 1/2 there.
};

/// For x that is not negative.
inline Decay decay(double x) {
  if (x > 0.1) {
    const double mean = (1 - exp(-x)) / x;
    return {mean, (1 - mean) / x};
  }
  double sum = 1;
  for (int n = 10; n > 2; --n) sum = 1 - sum * (x * (1.0 / n));
  return {1 - x * (sum / 2), sum / 2};
}

/// log(1 + x) / x, for x above −1. Dividing by the rounded sum cancels that rounding.
inline double log_slope(double x) {
  const double sum = 1 + x;
  return sum == 1 ? 1 : log(sum) / (sum - 1);
}

}  // namespace keel::math
