#include "geometry/hull/fit.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "geometry/hull/condition.h"
#include "geometry/hull/fans.h"

namespace keel {
namespace {

using Vector = std::vector<double>;

/// A move by this share of the solid's size on an axis costs as much as one allowed error.
constexpr double allowed_move = 0.012;

/// An error of more than this many allowances counts for ever less (Cauchy's loss), so that a ledge
/// that few triangles cannot copy does not spoil the fit at other drafts.
constexpr double outlier = 3;

constexpr int rounds = 8;
constexpr int solver_steps = 60;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void add_scaled(Vector& sum, const Vector& v, double scale) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += v[i] * scale;
}

double cost_of(const Vector& errors, const Vector& moves) {
  double cost = dot(moves, moves);
  for (const double e : errors)
    cost += outlier * outlier * math::log(1 + math::square(e / outlier));
  return cost;
}

/// Scales each row of a linear system, so that least squares follows the slope of cost_of.
void discount_outliers(std::vector<Vector>& columns, Vector& errors) {
  for (std::size_t row = 0; row < errors.size(); ++row) {
    const double weight = 1 / square_root(1 + math::square(errors[row] / outlier));
    errors[row] *= weight;
    for (Vector& column : columns) column[row] *= weight;
  }
}

/// Solves (JᵀJ + damping) x = b by conjugate gradients, given J's columns.
Vector solve(const std::vector<Vector>& columns, const Vector& damping, Vector b) {
  Vector x(b.size()), direction = b, image(b.size());
  double squared = dot(b, b);
  for (int step = 0; step < solver_steps && squared > 1e-12; ++step) {
    Vector rows(columns[0].size());
    for (std::size_t i = 0; i < x.size(); ++i) add_scaled(rows, columns[i], direction[i]);
    for (std::size_t i = 0; i < x.size(); ++i) {
      image[i] = dot(columns[i], rows) + damping[i] * direction[i];
    }
    const double stride = squared / dot(direction, image);
    add_scaled(x, direction, stride);
    add_scaled(b, image, -stride);
    const double before = std::exchange(squared, dot(b, b));
    for (std::size_t i = 0; i < x.size(); ++i) {
      direction[i] = b[i] + direction[i] * (squared / before);
    }
  }
  return x;
}

/// Levenberg and Marquardt's least squares. The unknowns are the moves of each vertex along each
/// axis, in units of allowed_move.
class Fit {
 public:
  Fit(const Surface& sector, const Mirrors& mirrors, const Surface& solid)
      : start_(sector),
        mirrors_(mirrors),
        fans_(sector),
        conditions_(conditions_of(solid)),
        unit_(bounds_of(solid).size() * allowed_move),
        moves_(3 * sector.vertices.size()),
        damping_(moves_.size(), 10),
        errors_(errors_of(sector)) {}

  Surface result() const { return moved(moves_); }

  /// Returns false once no step helps.
  bool improve() {
    std::vector<Vector> columns = slopes();
    Vector discounted = errors_;
    discount_outliers(columns, discounted);
    Vector downhill(moves_.size());
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      downhill[i] = -dot(columns[i], discounted) - moves_[i];
    }
    for (int attempt = 0; attempt < 10; ++attempt) {
      Vector moves = moves_;
      add_scaled(moves, solve(columns, damping_, downhill), 1);
      hold_back(moves);
      const Vector errors = errors_of(moved(moves));
      const bool better = cost_of(errors, moves) < cost_of(errors_, moves_);
      for (double& damping : damping_) damping = better ? 1 + (damping - 1) / 3 : damping * 4;
      if (!better) continue;
      moves_ = moves;
      errors_ = errors;
      return true;
    }
    return false;
  }

 private:
  Surface moved(const Vector& moves) const {
    Surface sector = start_;
    for (std::size_t v = 0; v < sector.vertices.size(); ++v) {
      DVec3 move;
      for (int k = 0; k < 3; ++k) move[k] = moves[3 * v + k] * unit_[k];
      sector.vertices[v] += along_mirrors(move, start_.vertices[v], mirrors_);
    }
    return sector;
  }

  /// Every condition's figures for some of a sector's triangles and their images.
  Vector figures_of(const Surface& sector, std::span<const std::uint32_t> triangles) const {
    Surface piece{.vertices = sector.vertices};
    for (const std::uint32_t index : triangles) piece.triangles.push_back(sector.triangles[index]);
    drop_unused_vertices(piece);
    piece = whole_of(std::move(piece), mirrors_);
    Vector all;
    for (const Condition& condition : conditions_) {
      const Condition::Figures figures = condition.figures(immerse(piece, condition.plane()));
      all.insert(all.end(), figures.begin(), figures.end());
    }
    return all;
  }

  Vector errors_of(const Surface& sector) const {
    Vector errors = figures_of(sector, indices_below(sector.triangles.size()));
    auto error = errors.begin();
    for (const Condition& condition : conditions_) {
      for (const double wanted : condition.wanted()) *error++ -= wanted;
    }
    return errors;
  }

  /// How the errors change with each unknown. Only the triangles round its vertex take part.
  std::vector<Vector> slopes() const {
    constexpr double nudge = 0.01;
    Surface sector = result();
    std::vector<Vector> columns(moves_.size(), Vector(errors_.size()));
    for (std::uint32_t v = 0; v < sector.vertices.size(); ++v) {
      const DVec3 place = sector.vertices[v], reach = along_mirrors(unit_, place, mirrors_);
      const Vector before = figures_of(sector, fans_[v]);
      for (int k = 0; k < 3; ++k) {
        if (reach[k] == 0) continue;
        sector.vertices[v][k] += reach[k] * nudge;
        add_scaled(columns[3 * v + k], figures_of(sector, fans_[v]), 1 / nudge);
        add_scaled(columns[3 * v + k], before, -1 / nudge);
        sector.vertices[v] = place;
      }
    }
    return columns;
  }

  /// Whether a trial turns a triangle too far, or pushes it through a mirror.
  bool spoils(const Surface& trial, const Triangle& t) const {
    const Corners c = trial.corners(t);
    const DVec3 before = area_vector(start_.corners(t)), after = area_vector(c);
    const auto crosses = [&](int k) { return c[0][k] < 0 || c[1][k] < 0 || c[2][k] < 0; };
    return keel::dot(before, after) < 0.3 * length(before) * length(after) ||
           std::ranges::any_of(mirrors_, crosses);
  }

  /// Takes back the new moves of each spoilt triangle's corners, and damps them for next time.
  void hold_back(Vector& moves) {
    for (bool again = true; again;) {
      again = false;
      const Surface trial = moved(moves);
      for (const Triangle& t : trial.triangles) {
        if (!spoils(trial, t)) continue;
        for (const std::size_t v : t) {
          for (std::size_t i = 3 * v; i < 3 * v + 3; ++i) {
            if (std::exchange(moves[i], moves_[i]) == moves_[i]) continue;
            damping_[i] *= 10;
            again = true;
          }
        }
      }
    }
  }

  const Surface start_;
  const Mirrors& mirrors_;
  const Fans fans_;
  const std::vector<Condition> conditions_;
  const DVec3 unit_;
  Vector moves_;
  Vector damping_;  ///< At least 1, which is the cost of the move itself.
  Vector errors_;
};

}  // namespace

void fit_hydrostatics(Surface& sector, const Mirrors& mirrors, const Surface& solid) {
  Fit fit(sector, mirrors, solid);
  for (int round = 0; round < rounds; ++round) {
    if (!fit.improve()) break;
  }
  sector = fit.result();
}

}  // namespace keel
