// A panel method: Green's identity with the potential constant on each panel, which gives
// 2π φ = Σ (φ Ω − ∂φ/∂n ∫ dS / r) at each panel's centre.
#include "water/potential_flow.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/scalar_math.h"

namespace keel {
namespace {

// With this many, a sphere is within 2% and a cube within 7%. The cost goes with the cube of it.
constexpr double wanted_panels = 220;

struct Panel {
  Facet facet;
  DVec3 center, normal;
  double area, reach_squared;

  explicit Panel(const Facet& f) : facet(f), center(f.center()), area(length(f.area_vector())) {
    normal = f.area_vector() / area;
    reach_squared = 0;
    for (const DVec3& corner : {f.a, f.b, f.c}) {
      reach_squared = math::max(reach_squared, dot(corner - center, corner - center));
    }
  }
  /// Its normal speed for each of the body's six motions.
  Vector6<double> mode() const { return {normal, cross(center, normal)}; }
};

std::vector<Panel> make_panels(std::span<const Facet> surface) {
  double area = 0;
  for (const Facet& facet : surface) area += length(facet.area_vector());
  std::vector<Panel> panels;
  for (const Facet& facet : surface) {
    const double share = length(facet.area_vector()) / area;
    if (share < 1e-12) continue;
    const int n = math::max(1, static_cast<int>(std::lround(square_root(share * wanted_panels))));
    const auto at = [&](int i, int j) {
      return facet.a + ((facet.b - facet.a) * i + (facet.c - facet.a) * j) / n;
    };
    for (int i = 0; i < n; ++i) {
      for (int j = 0; i + j < n; ++j) {
        panels.emplace_back(Facet{at(i, j), at(i + 1, j), at(i, j + 1)});
        if (i + j + 1 < n) panels.emplace_back(Facet{at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)});
      }
    }
  }
  return panels;
}

struct Influence {
  double solid_angle;  ///< Positive from outside.
  double source;       ///< ∫ dS / r.
};

Influence influence(const Panel& panel, const DVec3& point) {
  const DVec3 offset = point - panel.center;
  const double height = dot(offset, panel.normal), distance_squared = dot(offset, offset);
  if (distance_squared > 36 * panel.reach_squared) {
    const double source = panel.area / square_root(distance_squared);
    return {source * height / distance_squared, source};
  }
  const DVec3 r[3] = {panel.facet.a - point, panel.facet.b - point, panel.facet.c - point};
  const double d[3] = {length(r[0]), length(r[1]), length(r[2])};
  double denominator = d[0] * d[1] * d[2], source = 0;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    denominator += dot(r[i], r[j]) * d[(i + 2) % 3];
    const double edge = length(r[j] - r[i]), slack = d[i] + d[j] - edge;
    if (slack > 0) {
      source += dot(cross(r[i], r[j]), panel.normal) / edge * math::log(1 + 2 * edge / slack);
    }
  }
  // Van Oosterom and Strackee (1983). A panel subtends nothing at its own centre.
  const double angle =
      distance_squared > 0 ? 2 * math::atan2(2 * panel.area * height, denominator) : 0;
  return {angle, source - height * angle};
}

using Row = std::vector<double>;

/// Gaussian elimination. Each row ends in six right-hand sides, which become the solutions.
void solve(std::vector<Row>& rows) {
  const std::size_t n = rows.size();
  for (std::size_t k = 0; k < n; ++k) {
    std::size_t pivot = k;
    for (std::size_t i = k + 1; i < n; ++i) {
      if (math::abs(rows[i][k]) > math::abs(rows[pivot][k])) pivot = i;
    }
    std::swap(rows[k], rows[pivot]);
    for (std::size_t i = k + 1; i < n; ++i) {
      const double factor = rows[i][k] / rows[k][k];
      for (std::size_t j = k + 1; j < n + 6; ++j) rows[i][j] -= factor * rows[k][j];
    }
  }
  for (std::size_t k = n; k-- > 0;) {
    for (std::size_t side = n; side < n + 6; ++side) {
      rows[k][side] /= rows[k][k];
      for (std::size_t i = 0; i < k; ++i) rows[i][side] -= rows[i][k] * rows[k][side];
    }
  }
}

/// A fin whose two sides have unlike panels can make the equations all but singular. No true
/// potential of a unit speed exceeds the hull's radius, so while one does, the diagonal is raised.
std::vector<Row> solve_soundly(const std::vector<Row>& equations, double radius) {
  const std::size_t n = equations.size();
  for (double raise = 0;; raise = 3 * raise + 0.03) {
    std::vector<Row> rows = equations;
    for (std::size_t i = 0; i < n; ++i) rows[i][i] += raise;
    solve(rows);
    const auto is_sound = [&](const Row& row) {
      return length(DVec3{row[n], row[n + 1], row[n + 2]}) <= radius;
    };
    if (raise > 10 || std::ranges::all_of(rows, is_sound)) return rows;
  }
}

}  // namespace

Symmetric6<double> solve_added_mass(std::span<const Facet> surface) {
  const std::vector<Panel> panels = make_panels(surface);
  const std::size_t n = panels.size();
  std::vector<Row> rows;
  for (std::size_t i = 0; i < n; ++i) {
    Row& row = rows.emplace_back();
    Vector6<double> sources;
    double surrounded = 0;
    for (std::size_t j = 0; j < n; ++j) {
      const Influence effect = influence(panels[j], panels[i].center);
      row.push_back(i == j ? 2 * pi : -effect.solid_angle);
      surrounded -= effect.solid_angle;
      sources = sources + panels[j].mode() * effect.source;
    }
    // A point on the skin has the hull on half of its sky. Where a simplified hull folds through
    // itself one does not, and its equation would wreck all the others. It gets no potential.
    if (math::abs(surrounded - 2 * pi) > pi) {
      for (std::size_t j = 0; j < n; ++j) row[j] = i == j ? 2 * pi : 0;
      sources = {};
    }
    for (int mode = 0; mode < 6; ++mode) row.push_back(sources[mode]);
  }
  double radius = 0;
  for (const Facet& facet : surface) radius = math::max(radius, length(facet.a));
  rows = solve_soundly(rows, radius);  // For minus the potential.

  Symmetric6<double> added;
  for (std::size_t i = 0; i < n; ++i) {
    const Vector6<double> push = panels[i].mode() * panels[i].area;
    for (int row = 0; row < 6; ++row) {
      for (int column = 0; column <= row; ++column) {
        added(row, column) +=
            (rows[i][n + row] * push[column] + rows[i][n + column] * push[row]) / 2;
      }
    }
  }
  return added;
}

}  // namespace keel
