#pragma once

#include <array>
#include <cstddef>

#include "core/scalar_math.h"
#include "dynamics/walking/figure.h"

namespace keel {

/// The surfaces that a character has met in a step.
class Walls {
 public:
  bool full() const { return count_ == walls_.size(); }
  void add(const Bump& bump, const Vec3& push) {
    walls_[count_++] = {bump.obstacle, bump.normal, push};
  }

  /// A travel or a velocity, changed so as to go into no wall. `motion` gives each wall's own, or
  /// is null for walls at rest. The pushes are relaxed in turn, and none may pull.
  Vec3 slid(Vec3 wanted, Vec3 Obstacle::* motion) const {
    constexpr int rounds = 24;
    std::array<float, most> pushed{};
    for (int round = 0; round < rounds; ++round) {
      for (std::size_t i = 0; i < count_; ++i) {
        const Wall& wall = walls_[i];
        const Vec3 relative = motion != nullptr ? wanted - wall.obstacle->*motion : wanted;
        const float more = math::max(-pushed[i], -dot(relative, wall.normal));
        pushed[i] += more;
        wanted += wall.push * more;
      }
    }
    return wanted;
  }

 private:
  static constexpr std::size_t most = 6;
  struct Wall {
    const Obstacle* obstacle;
    Vec3 normal, push;
  };
  std::array<Wall, most> walls_{};
  std::size_t count_ = 0;
};

}  // namespace keel
