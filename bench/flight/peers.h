// The two problems of allocation, as general solvers are given them.
#pragma once

#include <memory>

#include "layouts.h"

struct glp_prob;

namespace keel::bench {

class Glpk {
 public:
  enum class Method { primal, dual };

  explicit Glpk(const Layout& layout, Method method = Method::primal);

  /// Starts from the last basis, unless it is told to forget that.
  double largest(const Vec6& unit_direction);
  /// The least total force that gives a wrench, to within `slack` in each part.
  double least_effort(const Vec6& wrench, double slack);
  void forget();

 private:
  double solve();

  std::unique_ptr<glp_prob, void (*)(glp_prob*)> problem_;
  int count_;
  Method method_;
};

/// Minimises fuel plus the weighted squared errors of force and torque, as a problem with bounds
/// alone, which is qpOASES's quickest kind.
class QpOases {
 public:
  struct Settings {
    double force, torque;  ///< The weights.
    bool careful = false;  ///< Its settings for reliability, in place of those for speed.
  };

  QpOases(const Layout& layout, const Settings& settings);
  ~QpOases();

  /// Hot-starts, unless it is told to forget. Returns the throttles.
  std::span<const double> closest(const Vec6& demand);
  void forget();
  /// Of the last answer.
  Vector6<double> thrust() const;
  int failures() const;

 private:
  std::unique_ptr<struct QpOasesData> data_;
};

}  // namespace keel::bench
