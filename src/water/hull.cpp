// Prepares a shape for the water kernel.
#include <cmath>

#include "core/float_mode.h"
#include "core/scalar_math.h"
#include "keel/error.h"
#include "keel/water.h"
#include "water/hull_data.h"
#include "water/potential_flow.h"

namespace keel {
namespace {

using DVec6 = Vector6<double>;
using DSym6 = Symmetric6<double>;
using Lower6 = std::array<DVec6, 6>;  ///< The rows of a lower triangular matrix.

/// The sum of `term` at the middles of a facet's sides, which is exact for a quadratic.
template <class Term>
auto integrate(const Facet& facet, const Term& term) {
  return (term((facet.a + facet.b) / 2) + term((facet.b + facet.c) / 2) +
          term((facet.c + facet.a) / 2)) *
         (length(facet.area_vector()) / 3);
}

DVec6 mode_at(const Facet& facet, const DVec3& point) {
  const DVec3 normal = normalized(facet.area_vector());
  return {normal, cross(point, normal)};
}

/// Cholesky's factor. A motion that moves no water, such as a sphere's spin, would make it
/// singular, so each diagonal entry gains a trace of its kind.
Lower6 factor(const DSym6& s, double radius) {
  const double trace = 1e-6 * (math::abs(s(0, 0)) + math::abs(s(1, 1)) + math::abs(s(2, 2)));
  Lower6 l{};
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column <= row; ++column) {
      const double rest = s(row, column) - dot(l[row], l[column]);
      // No entry of a true factor exceeds this, and so a rough matrix cannot grow into a wild one.
      const double most = square_root(math::max(s(row, row), 0.0));
      l[row][column] =
          row != column
              ? math::clamp(rest / l[column][column], -most, most)
              : square_root(math::max(rest, 0.0) + (row < 3 ? trace : trace * radius * radius));
    }
  }
  return l;
}

/// Shares the whole hull's added mass among its faces, so that the wet ones give that of a floating
/// hull. Each face pushes water along its normal; one linear map, the same for all, makes the sum
/// over every face the true matrix. Any partial sum is then positive semi-definite too.
std::vector<Sym6> share_added_mass(std::span<const Facet> facets, const DSym6& whole,
                                   double radius) {
  DSym6 pushed;
  for (const Facet& facet : facets) {
    pushed = pushed + integrate(facet, [&](const DVec3& p) { return outer(mode_at(facet, p), 1); });
  }
  const Lower6 from = factor(pushed, radius), to = factor(whole, radius);
  std::vector<Sym6> shares;
  for (const Facet& facet : facets) {
    shares.push_back(to_float(integrate(facet, [&](const DVec3& point) {
      const DVec6 mode = mode_at(facet, point);
      DVec6 whitened, mapped;
      for (int i = 0; i < 6; ++i) whitened[i] = (mode[i] - dot(from[i], whitened)) / from[i][i];
      for (int i = 0; i < 6; ++i) mapped[i] = dot(to[i], whitened);
      return outer(mapped, 1);
    })));
  }
  return shares;
}

/// Puts probes at the centres of near-cubic cells of the hull's box. There, a straight line through
/// two readings has nearly the true mean across both cells.
void place_probes(HullData& hull) {
  Vec3 low = hull.points[0], high = low;
  for (const Vec3& point : hull.points) {
    low = math::min(low, point);
    high = math::max(high, point);
  }
  const Vec3 size = high - low;
  hull.length = math::max(size.x, math::max(size.y, size.z));
  std::array<int, 3> cells{2, 2, 2};
  for (;;) {
    int widest = 2;
    for (const int axis : {0, 1}) {
      if (size[axis] * cells[widest] > size[widest] * cells[axis]) widest = axis;
    }
    const int count = cells[0] * cells[1] * cells[2];
    if (count + count / cells[widest] > static_cast<int>(max_probes)) break;
    ++cells[widest];
  }
  Vec3& spacing = hull.probe_spacing;
  for (int axis = 0; axis < 3; ++axis) spacing[axis] = size[axis] / cells[axis];
  for (int i = 0; i < cells[0] * cells[1] * cells[2]; ++i) {
    const int x = i % cells[0], y = i / cells[0] % cells[1], z = i / (cells[0] * cells[1]);
    hull.probes.push_back(
        low + Vec3{(x + 0.5f) * spacing.x, (y + 0.5f) * spacing.y, (z + 0.5f) * spacing.z});
  }

  const int strides[3] = {1, cells[0], cells[0] * cells[1]};
  hull.vertices.reserve(hull.points.size());
  for (const Vec3& point : hull.points) {
    HullData::Vertex vertex{};
    vertex.weights.fill(1);
    for (int axis = 0; axis < 3; ++axis) {
      const float place = (point[axis] - low[axis]) / spacing[axis] - 0.5f;
      const int first = math::clamp(static_cast<int>(place), 0, cells[axis] - 2);
      for (int corner = 0; corner < 8; ++corner) {
        const int upper = corner >> axis & 1;
        vertex.probes[corner] += static_cast<std::uint8_t>((first + upper) * strides[axis]);
        vertex.weights[corner] *= upper == 1 ? place - first : 1 - (place - first);
      }
    }
    hull.vertices.push_back(vertex);
  }
}

HullData prepare(const Shape& shape) {
  const FloatMode mode;
  if (!shape.is_solid()) throw Error("a triangle mesh or height field has no volume to float");
  HullData hull{};
  const SolidProperties& solid = shape.solid();
  hull.centroid = to_float(solid.centroid);
  hull.volume = static_cast<float>(solid.volume);
  const double half_trace = (solid.inertia.xx + solid.inertia.yy + solid.inertia.zz) / 2;
  hull.spread =
      to_float(solid.inertia * -1 + Symmetric3<double>{half_trace, half_trace, half_trace});
  for (const Vec3& vertex : shape.hull().vertices) {
    hull.points.push_back(vertex - hull.centroid);
    hull.radius = math::max(hull.radius, length(hull.points.back()));
  }
  place_probes(hull);

  hull.faces.reserve(shape.hull().triangles.size());
  hull.when_wet.reserve(shape.hull().triangles.size());
  std::vector<Facet> facets;
  Symmetric3<double> skin_inertia;
  double skin = 0;
  for (const Triangle& t : shape.hull().triangles) {
    const Facet facet{to_double(hull.points[t[0]]), to_double(hull.points[t[1]]),
                      to_double(hull.points[t[2]])};
    const double area = length(facet.area_vector());
    if (area == 0) continue;
    facets.push_back(facet);
    skin += area;
    skin_inertia = skin_inertia + integrate(facet, [](const DVec3& p) { return point_inertia(p); });

    const DVec3 push = facet.area_vector() / 12;
    const DVec6 motion = mode_at(facet, facet.center());
    hull.faces.push_back({{static_cast<std::uint16_t>(t[0]), static_cast<std::uint16_t>(t[1]),
                           static_cast<std::uint16_t>(t[2])},
                          to_float(push),
                          {to_float(cross(facet.a, push)), to_float(cross(facet.b, push)),
                           to_float(cross(facet.c, push))},
                          {to_float(motion.linear), to_float(motion.angular)},
                          static_cast<float>(area)});
    hull.when_wet.push_back({{},
                             to_float(facet.area_vector()),
                             to_float(facet.center() * area),
                             static_cast<float>(area)});
  }
  hull.skin_inertia = to_float(skin_inertia * (1 / skin));

  const DSym6 whole = solve_added_mass(facets);
  hull.added_mass = to_float(whole);
  const std::vector<Sym6> shares = share_added_mass(facets, whole, hull.radius);
  for (std::size_t i = 0; i < shares.size(); ++i) hull.when_wet[i].added_mass = shares[i];
  return hull;
}

}  // namespace

Hull::Hull(const Shape& shape) : data_(std::make_shared<const HullData>(prepare(shape))) {}

const Sym6& Hull::added_mass() const { return data_->added_mass; }

}  // namespace keel
