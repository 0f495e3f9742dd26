// A layout of thrusters as the solvers' columns. It is working memory, and keeps its room.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "flight/allocation/columns.h"
#include "keel/thrusters.h"

namespace keel::flight {

/// Throws if any is invalid. Returns them with directions of unit length.
std::vector<Thruster> checked_thrusters(std::span<const Thruster> thrusters);
void set_health(std::span<Thruster> thrusters, std::size_t index, float health);

/// Wrenches here are in newtons and newton metres, in the body's frame.
class Rig {
 public:
  /// The thrusters must outlive its use. `boost` says whether the afterburner is lit.
  void load(std::span<const Thruster> thrusters, const Vec3& center_of_mass, bool boost, Simd simd);
  /// From here on, keeps each throttle to what it can reach in `dt` from these settings.
  void limit_spooling(std::span<const ThrusterSetting> settings, double dt);

  /// The distance is zero where there is no way forward, and then the throttles are too.
  Reach farthest(const Vec6& origin, const Vec6& direction, Basis& basis);
  void approach(const Vec6& demand, Wrench& prices);
  /// The same, and then takes out the millionth by which a force within reach falls short. Held
  /// against gravity through long steps, even that would show as a distance.
  void meet(const Vec6& demand, Wrench& prices);
  /// The most that its product with `direction` can be, whatever else the thrust does.
  double support(const Vec6& direction) const;

  // Of the last answer.
  Vec6 thrust() const;
  /// Returns the fuel that they burn, in kg/s.
  double write_settings(std::span<ThrusterSetting> settings) const;

 private:
  /// A corner of the polytope that stands for all that a gimballed thruster can do.
  struct Tip {
    DVec3 throttle{};  ///< Along the thrust.
    Column column{};
  };

  /// Its thrust is a blend of its tips, the first of which is idle. Each has a column that leads to
  /// it from the key tip, whose own share is what the others leave.
  struct Gimbal {
    std::uint32_t thruster = 0, first_column = 0, first_tip = 0, count = 0;
    std::uint32_t key = 0;
  };

  Column column_of(const Thruster& thruster, const DVec3& force) const;
  double ceiling(const Thruster& thruster) const;
  Wrench total() const;
  Wrench scaled(const Vec6& wrench) const;

  // gimbals.cpp
  void add_gimbal(std::uint32_t thruster);
  void place_tips(const Gimbal& gimbal, const DVec3& idle, double ceiling);
  void idle_gimbals();
  void lay_gimbal_columns();
  /// After an answer. If it asked too much of a gimbal, changes keys and returns false.
  bool settle_gimbals(int round);
  DVec3 throttle_of(const Gimbal& gimbal) const;
  /// Calls solve() until it fails or its answer suits every gimbal.
  template <class Solve>
  bool solve_with_gimbals(const Solve& solve);

  std::span<const Thruster> thrusters_;
  DVec3 center_{};
  bool boost_ = false;
  Simd simd_ = Simd::best;
  double per_force_ = 1, per_torque_ = 1, per_fuel_ = 1;  ///< The scales of the columns.

  Columns columns_;  ///< By thruster: forward and any reverse; then the gimbals'.
  std::size_t fixed_count_ = 0;
  Wrench offset_{};  ///< The sum of the key tips' wrenches, which the columns add to.
  std::vector<Gimbal> gimbals_;
  std::vector<Tip> tips_;
  std::vector<double> sound_;  ///< By column: the best throttles so far that suit every gimbal.
};

}  // namespace keel::flight
