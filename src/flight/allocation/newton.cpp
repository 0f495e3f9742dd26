// The closest wrench for the least fuel, by Newton's method on the dual.
//
// Put a price on each of the six parts of the wrench. A thruster's profit is the worth of its push
// less its fuel, and its throttle is that times its give, held between its bounds. The right prices
// are those at which the thrusters meet the demand, but for an error of softness × price. That is
// the gradient of a concave, piecewise quadratic function of six numbers, however many thrusters
// there are, and the softness keeps it strictly concave on a layout of any rank.
#include <bit>
#include <span>

#include "core/scalar_math.h"
#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flight/allocation/newton.cpp"
#include <hwy/foreach_target.h>

#include "flight/allocation/eight-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::flight::HWY_NAMESPACE {
namespace {

// The inverse weights of the squared errors, against fuel. They are as far apart as doubles allow.
constexpr double force_softness = 1e-6, torque_softness = 1e-11;
/// A smaller demand is solved as if it were this large, so that softness does not swallow it.
constexpr double small_demand = 1e-3;
constexpr double tolerance = 1e-10;
/// A longer step than this carries enough rounding to need another.
constexpr double exact_step = 1e7;
constexpr int max_steps = 200;

KEEL_INLINE double largest(const Wrench& w, int first, int last) {
  double size = 0;
  for (int i = first; i < last; ++i) size = math::max(size, math::max(w[i], -w[i]));
  return size;
}

class Newton {
 public:
  KEEL_INLINE Newton(Columns& columns, const Wrench& demand, Wrench& prices)
      : blocks_(columns.blocks), demand_(demand), prices_(prices) {
    const double force = largest(demand, 0, 3), torque = largest(demand, 3, 6);
    if (force + torque < small_demand) {
      Eight burning = 0.0;
      for (const Block& block : blocks_) burning = burning + Eight(block.low) * block.size;
      scale_ = math::clamp((force + torque + sum(burning)) / small_demand, 1e-30, 1.0);
      if (force + torque == 0) prices = {};
    }
    // A demand far out of reach is softened in proportion, so that prices stay in range.
    for (int i = 0; i < 3; ++i) {
      softness_[i] = force_softness * math::max(scale_, math::max(force, torque));
      softness_[i + 3] = torque_softness * math::max(scale_, torque);
    }
    for (Block& block : blocks_)
      set_level(block, (worth_of(block, prices) - block.fuel) * (Eight(block.give) * scale_));
  }

  KEEL_INLINE void solve() {
    for (int steps = 0; steps < max_steps; ++steps) {
      const Wrench error = gradient();
      if (largest(error, 0, 6) <= tolerance * scale_) return;
      const Wrench step = newton_step(error);
      const bool crosses = try_step(step);
      const double share = crosses ? best_share(step, error) : 1;
      if (!(share > 0)) return;
      // Levels move by steps, since working them out from high prices would round them afresh.
      add_scaled(prices_, step, share);
      for (Block& block : blocks_) set_level(block, block.level + Eight(block.rate) * share);
      if (!crosses && largest(step, 0, 6) < exact_step) return;
    }
  }

 private:
  /// A level is a throttle before its bounds.
  KEEL_INLINE static void set_level(Block& block, const Eight& level) {
    level.store(block.level);
    clamp(level, block.low, block.high).store(block.throttle);
  }

  KEEL_INLINE Wrench gradient() const {
    Tally tally;
    for (const Block& block : blocks_) tally.add(block, block.throttle);
    Wrench error = tally.total();
    for (int i = 0; i < 6; ++i) error[i] = (demand_[i] - softness_[i] * prices_[i]) - error[i];
    return error;
  }

  /// Only the columns between their bounds answer to a change of prices. Solved by L D Lᵀ.
  KEEL_INLINE Wrench newton_step(Wrench x) const {
    double h[6][6] = {};
    for (int i = 0; i < 6; ++i) h[i][i] = softness_[i];
    for (const Block& block : blocks_) {
      unsigned free = equal_bits(block.level, block.throttle) & ~equal_bits(block.give, 0.0);
      for (; free != 0; free &= free - 1) {
        const int k = std::countr_zero(free);
        HWY_UNROLL(6)
        for (int i = 0; i < 6; ++i) {
          const double weight = block.wrench[i][k] * (block.give[k] * scale_);
          HWY_UNROLL(6)
          for (int j = 0; j <= i; ++j) h[i][j] += weight * block.wrench[j][k];
        }
      }
    }
    HWY_UNROLL(6)
    for (int k = 0; k < 6; ++k) {
      // No pivot can truly be below its softness, whatever rounding makes of it.
      const double inverse = 1 / math::max(h[k][k], softness_[k]);
      HWY_UNROLL(6)
      for (int i = 5; i > k; --i) {
        const double factor = h[i][k] * inverse;
        HWY_UNROLL(6)
        for (int j = k + 1; j <= i; ++j) h[i][j] -= factor * h[j][k];
        x[i] -= factor * x[k];
        h[i][k] = factor;
      }
      x[k] *= inverse;
    }
    HWY_UNROLL(6)
    for (int k = 5; k > 0; --k) {
      HWY_UNROLL(6)
      for (int i = 0; i < k; ++i) x[i] -= h[k][i] * x[k];
    }
    return x;
  }

  /// The columns that the whole step would carry onto a bound, or off one.
  KEEL_INLINE static unsigned crossings(const Block& block) {
    const Eight expected = block.throttle + where_equal(block.level, block.throttle, block.rate);
    return 0xff &
           ~equal_bits(clamp(Eight(block.level) + block.rate, block.low, block.high), expected);
  }

  /// Notes what the step does to each column's worth and level. Returns whether any would cross.
  KEEL_INLINE bool try_step(const Wrench& step) {
    unsigned any = 0;
    for (Block& block : blocks_) {
      const Eight worth = worth_of(block, step);
      worth.store(block.worth);
      (worth * (Eight(block.give) * scale_)).store(block.rate);
      any |= crossings(block);
    }
    return any != 0;
  }

  /// The share of the step, up to 1, at which the dual is highest. Its slope is straight between
  /// the shares at which columns cross, so those are tried until two neighbours bracket the zero.
  double best_share(const Wrench& step, const Wrench& error) const {
    const double start = inner(step, error);
    double curvature = 0;
    for (int i = 0; i < 6; ++i) curvature += softness_[i] * step[i] * step[i];
    const auto slope_at = [&](double share) HWY_ATTR {
      Eight spent = 0.0;
      for (const Block& block : blocks_) {
        const Eight level = block.level + Eight(block.rate) * share;
        spent = spent + (clamp(level, block.low, block.high) - block.throttle) * block.worth;
      }
      return (start - curvature * share) - sum(spent);
    };

    double low = 0, high = 1, at_low = start, at_high = slope_at(1);
    if (at_high >= 0) return 1;
    for (const Block& block : blocks_) {
      for (unsigned left = crossings(block); left != 0; left &= left - 1) {
        const int k = std::countr_zero(left);
        for (const double bound : {block.low[k], block.high[k]}) {
          const double share = (bound - block.level[k]) / block.rate[k];
          if (!(share > low && share < high)) continue;
          const double slope = slope_at(share);
          (slope > 0 ? low : high) = share;
          (slope > 0 ? at_low : at_high) = slope;
        }
      }
    }
    return low + (high - low) * (at_low / (at_low - at_high));
  }

  std::span<Block> blocks_;
  const Wrench& demand_;
  Wrench& prices_;
  Wrench softness_{};
  double scale_ = 1;  ///< Of a small demand, against the least that is solved as it stands.
};

}  // namespace

void closest_wrench(Columns& columns, const Wrench& demand, Wrench& prices) {
  Newton(columns, demand, prices).solve();
}

Wrench total_wrench(const Columns& columns) {
  Tally tally;
  for (const Block& block : columns.blocks) tally.add(block, block.throttle);
  return tally.total();
}

}  // namespace keel::flight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel::flight {

void closest_wrench(Columns& columns, const Wrench& demand, Wrench& prices, Simd simd) {
  KEEL_KERNEL(closest_wrench)[simd](columns, demand, prices);
}

Wrench total_wrench(const Columns& columns, Simd simd) {
  return KEEL_KERNEL(total_wrench)[simd](columns);
}

}  // namespace keel::flight
#endif
