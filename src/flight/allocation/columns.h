// The two problems of allocation in their bare form: a sum of columns, each between two bounds.
// Numbers are scaled so that the largest column is about 1.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "keel/execution.h"
#include "keel/math.h"

namespace keel::flight {

/// Force, then torque.
using Wrench = std::array<double, 6>;

/// Summed in two strands, which a compiler can keep in one vector.
KEEL_INLINE double inner(const Wrench& a, const Wrench& b) {
  return (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5]);
}

KEEL_INLINE void add_scaled(Wrench& sum, const Wrench& term, double scale) {
  for (int i = 0; i < 6; ++i) sum[i] += term[i] * scale;
}

/// A full throttle costs this share more than its fuel. That makes the closest wrench's throttles
/// unique, has like thrusters share their work, and wastes at most this much.
inline constexpr double evenness = 0.01;

/// One way in which one thruster can push.
struct Column {
  Wrench wrench{};  ///< At a throttle of 1, like the next two.
  double fuel = 0;
  double size = 0;  ///< Of the force.
  double give = 0;  ///< The throttle that it adds for each unit of profit; see newton.cpp.
  double high = 0;
};

/// Eight columns, field by field. Spare ones are zero.
struct alignas(64) Block {
  using Field = std::array<double, 8>;

  std::array<Field, 6> wrench{};
  Field fuel{}, size{}, give{}, low{}, high{};
  Field throttle{};                ///< The answer.
  Field level{}, rate{}, worth{};  ///< The solvers' working.
};

class Columns {
 public:
  std::vector<Block> blocks;

  std::size_t count() const { return count_; }
  void clear() {
    blocks.clear();
    count_ = 0;
  }
  void add(const Column& column) {
    if (count_ % 8 == 0) blocks.emplace_back();
    set(count_++, column);
  }
  void set(std::size_t i, const Column& column) {
    for (int part = 0; part < 6; ++part) blocks[i / 8].wrench[part][i % 8] = column.wrench[part];
    (*this)(&Block::fuel, i) = column.fuel;
    (*this)(&Block::size, i) = column.size;
    (*this)(&Block::give, i) = column.give;
    (*this)(&Block::high, i) = column.high;
  }

  KEEL_INLINE double& operator()(Block::Field Block::* field, std::size_t i) {
    return (blocks[i / 8].*field)[i % 8];
  }
  KEEL_INLINE double operator()(Block::Field Block::* field, std::size_t i) const {
    return (blocks[i / 8].*field)[i % 8];
  }
  KEEL_INLINE double& throttle(std::size_t i) { return (*this)(&Block::throttle, i); }
  KEEL_INLINE double throttle(std::size_t i) const { return (*this)(&Block::throttle, i); }
  KEEL_INLINE Wrench wrench(std::size_t i) const {
    Wrench result;
    for (int part = 0; part < 6; ++part) result[part] = blocks[i / 8].wrench[part][i % 8];
    return result;
  }

 private:
  std::size_t count_ = 0;
};

/// The columns that the last answer had between their bounds, each as its index plus one.
using Basis = std::array<std::uint32_t, 5>;

struct Reach {
  double distance = 0;  ///< In lengths of the direction.
  Wrench normal{};      ///< Of the face at which it ends; any length.
};

/// The farthest that the sum can go from `origin` along a direction of unit length; none if it
/// cannot be anywhere on that line.
std::optional<Reach> farthest_wrench(Columns& columns, const Wrench& origin,
                                     const Wrench& direction, Basis& basis, Simd simd);

/// Minimises the squared errors of torque and of force, and the fuel, weighted so that each of the
/// three yields wholly to the one before. `prices` are the dual variables, to start from and keep.
void closest_wrench(Columns& columns, const Wrench& demand, Wrench& prices, Simd simd);

/// At their present throttles.
Wrench total_wrench(const Columns& columns, Simd simd);

}  // namespace keel::flight
