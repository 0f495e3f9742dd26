// The farthest wrench along a line, by the dual simplex method with bound flipping.
//
// It maximises t in Σ throttle × wrench − t × direction = origin. Every throttle has two bounds, so
// any basis is dual feasible once each other column is put at the bound that it favours: there is
// no first phase, and last step's basis serves whatever has changed. Rows that no column has taken
// keep a slack that must be zero, which is all that a flat or crippled layout needs.
#include <bit>
#include <utility>

#include "core/scalar_math.h"
#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flight/allocation/simplex.cpp"
#include <hwy/foreach_target.h>

#include "flight/allocation/eight-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::flight::HWY_NAMESPACE {
namespace {

/// Thrusters come as floats, so a layout that is meant to balance does so only this well.
constexpr double tolerance = 1e-6;
constexpr double least_pivot = 1e-9;
/// A remembered column that has become nearly dependent on the others is left out.
constexpr double least_warm_pivot = 1e-4;
constexpr int max_pivots = 200;
constexpr double never = 1e300;
constexpr std::size_t slack = ~std::size_t{0};

/// A trace of fuel keeps idle thrusters off. A trace that differs from column to column breaks the
/// ties of a symmetric layout, on which the method could cycle.
constexpr double fuel_cost = 1e-8, tie_cost = 1e-11;
alignas(64) constexpr Block::Field ties{0.137, 0.731, 0.419, 0.953, 0.283, 0.607, 0.059, 0.841};

template <class T>
KEEL_INLINE T cost_of(const T& fuel, const T& size, const T& tie, std::size_t block) {
  return fuel * fuel_cost + size * (tie * (1 + 0.01 * static_cast<double>(block))) * tie_cost;
}

/// While it works, a column in the basis keeps its throttle at mid-range, and its row's value is
/// counted from there. Each other column's level is the distance that its throttle buys.
class Simplex {
 public:
  KEEL_INLINE Simplex(Columns& columns, const Wrench& direction, const Basis& basis)
      : columns_(columns) {
    Wrench backwards;
    for (int row = 0; row < 6; ++row) {
      inverse_[row][row] = 1;
      backwards[row] = -direction[row];
      if (math::abs(direction[row]) > math::abs(direction[distance_row_])) distance_row_ = row;
    }
    pivot(distance_row_, backwards);
    for (const std::uint32_t index : basis) {
      if (index > 0 && index <= columns.count()) resume(index - 1);
    }
  }

  KEEL_INLINE std::optional<Reach> solve(const Wrench& origin) {
    price(origin);
    for (int pivots = 0; pivots < max_pivots; ++pivots) {
      const Wrench values = in_basis(rest_);
      const auto [row, excess] = worst_row(values);
      if (excess == 0) {
        for (int i = 0; i < 6; ++i) {
          if (basic_[i] != slack) columns_.throttle(basic_[i]) += held(i, values[i]);
        }
        return Reach{values[distance_row_], inverse_[distance_row_]};
      }
      if (!replace(row, excess)) break;
    }
    return {};
  }

  Basis basis() const {
    Basis basis{};
    int count = 0;
    for (const std::size_t column : basic_) {
      if (column != slack) basis[count++] = static_cast<std::uint32_t>(column + 1);
    }
    return basis;
  }

 private:
  KEEL_INLINE double low(std::size_t column) const { return columns_(&Block::low, column); }
  KEEL_INLINE double high(std::size_t column) const { return columns_(&Block::high, column); }
  KEEL_INLINE double size(std::size_t column) const { return columns_(&Block::size, column); }

  /// The nearest value that a row may have.
  KEEL_INLINE double held(int row, double value) const {
    const double half = basic_[row] != slack ? (high(basic_[row]) - low(basic_[row])) / 2 : 0;
    return math::clamp(value, -half, half);
  }

  KEEL_INLINE bool is_negligible(int row, double excess) const {
    return excess * (basic_[row] != slack ? size(basic_[row]) : 1) <= tolerance;
  }

  KEEL_INLINE Wrench in_basis(const Wrench& wrench) const {
    Wrench result;
    for (int row = 0; row < 6; ++row) result[row] = inner(inverse_[row], wrench);
    return result;
  }

  /// Gives a row to the column that has these entries in the present basis.
  KEEL_INLINE void pivot(int row, const Wrench& entries) {
    Wrench lead = inverse_[row];
    const double scale = 1 / entries[row];
    for (double& part : lead) part *= scale;
    for (int i = 0; i < 6; ++i) add_scaled(inverse_[i], lead, -entries[i]);
    inverse_[row] = lead;
  }

  KEEL_INLINE void resume(std::size_t column) {
    const Wrench entries = in_basis(columns_.wrench(column));
    int best = -1;
    double largest = least_warm_pivot * size(column);
    for (int row = 0; row < 6; ++row) {
      if (row == distance_row_ || basic_[row] != slack || math::abs(entries[row]) <= largest)
        continue;
      best = row;
      largest = math::abs(entries[row]);
    }
    if (best < 0) return;
    pivot(best, entries);
    basic_[best] = column;
  }

  /// Puts each column at the bound that it favours.
  KEEL_INLINE void price(const Wrench& origin) {
    Wrench prices{};
    add_scaled(prices, inverse_[distance_row_], -1);
    for (int row = 0; row < 6; ++row) {
      const std::size_t i = basic_[row];
      if (i == slack) continue;
      add_scaled(prices, inverse_[row],
                 cost_of(columns_(&Block::fuel, i), size(i), ties[i % 8], i / 8));
    }
    Tally tally;
    std::size_t index = 0;
    for (Block& block : columns_.blocks) {
      const Eight level =
          worth_of(block, prices) - cost_of<Eight>(block.fuel, block.size, ties, index++);
      const Eight throttle = if_below(0.0, level, block.high, block.low);
      level.store(block.level);
      throttle.store(block.throttle);
      tally.add(block, throttle);
    }
    rest_ = origin;
    add_scaled(rest_, tally.total(), -1);
    for (const std::size_t i : basic_) {
      if (i != slack) move(i, (low(i) + high(i)) / 2);
    }
  }

  KEEL_INLINE void move(std::size_t column, double throttle) {
    add_scaled(rest_, columns_.wrench(column), columns_.throttle(column) - throttle);
    columns_.throttle(column) = throttle;
  }

  /// The row that is farthest past a bound, by the steepest edge, and how far: zero if none is.
  KEEL_INLINE std::pair<int, double> worst_row(const Wrench& values) const {
    std::pair<int, double> worst{0, 0};
    double steepest = 0;
    for (int row = 0; row < 6; ++row) {
      const double excess = values[row] - held(row, values[row]);
      if (row == distance_row_ || is_negligible(row, math::abs(excess))) continue;
      const double slope = excess * excess / inner(inverse_[row], inverse_[row]);
      if (slope <= steepest) continue;
      steepest = slope;
      worst = {row, excess};
    }
    return worst;
  }

  /// The column that gives relief for the least loss of distance, and that price.
  KEEL_INLINE std::pair<std::size_t, double> cheapest() const {
    Eight prices = never;
    for (const Block& block : columns_.blocks) prices = min(prices, block.worth);
    const double price = least(prices);
    for (std::size_t block = 0;; ++block) {
      if (const unsigned found = equal_bits(columns_.blocks[block].worth, price))
        return {block * 8 + std::countr_zero(found), price};
    }
  }

  /// Sends a row's column to the bound that it has passed. Others take up the excess, cheapest
  /// first: each that cannot take it all goes to its other bound, and the last takes the row.
  bool replace(int row, double excess) {
    Wrench relief{};
    add_scaled(relief, inverse_[row], excess > 0 ? 1 : -1);
    for (Block& block : columns_.blocks) {
      const Eight rate = worth_of(block, relief);
      const Eight room = (Eight(block.low) + block.high) - Eight(block.throttle) * 2.0;
      rate.store(block.rate);
      if_below(least_pivot, rate * room, min(abs(block.level / rate), never), never)
          .store(block.worth);
    }
    for (double left = math::abs(excess);;) {
      const auto [column, price] = cheapest();
      if (price == never) return false;
      const double rate = columns_(&Block::rate, column);
      left -= math::abs(rate) * (high(column) - low(column));
      if (is_negligible(row, left)) {
        for (Block& block : columns_.blocks)
          (block.level + Eight(block.rate) * price).store(block.level);
        const std::size_t leaving = std::exchange(basic_[row], column);
        if (leaving != slack) move(leaving, excess > 0 ? high(leaving) : low(leaving));
        move(column, (low(column) + high(column)) / 2);
        pivot(row, in_basis(columns_.wrench(column)));
        return true;
      }
      move(column, rate > 0 ? high(column) : low(column));
      columns_(&Block::worth, column) = never;
    }
  }

  Columns& columns_;
  std::array<Wrench, 6> inverse_{};  ///< Of the basis, by rows.
  std::array<std::size_t, 6> basic_{slack, slack, slack, slack, slack, slack};
  int distance_row_ = 0;
  Wrench rest_{};  ///< What the throttles leave for the basis to give.
};

}  // namespace

std::optional<Reach> farthest_wrench(Columns& columns, const Wrench& origin,
                                     const Wrench& direction, Basis& basis) {
  if (columns.count() == 0) return {};
  Simplex simplex(columns, direction, basis);
  const std::optional<Reach> reach = simplex.solve(origin);
  basis = simplex.basis();
  return reach;
}

}  // namespace keel::flight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel::flight {

std::optional<Reach> farthest_wrench(Columns& columns, const Wrench& origin,
                                     const Wrench& direction, Basis& basis, Simd simd) {
  return KEEL_KERNEL(farthest_wrench)[simd](columns, origin, direction, basis);
}

}  // namespace keel::flight
#endif
