// Takes a hull's particulars from its triangles.
#include <algorithm>
#include <limits>

#include "core/checks.h"
#include "core/float_mode.h"
#include "core/scalar_math.h"
#include "geometry/immersion.h"
#include "keel/boat.h"

namespace keel {
namespace {

constexpr int stations = 16;
constexpr double far = std::numeric_limits<double>::infinity();

std::vector<Corners> triangles_of(std::span<const PlacedShape> parts) {
  std::vector<Corners> triangles;
  for (const PlacedShape& part : parts) {
    require_finite(part.position, "position");
    const Quat rotation = checked_rotation(part.rotation, "rotation");
    const Mesh& mesh = part.shape.hull();
    const auto corner = [&](std::uint32_t i) {
      return to_double(part.position + rotate(rotation, mesh.vertices[i]));
    };
    for (const Triangle& t : mesh.triangles)
      triangles.push_back({corner(t[0]), corner(t[1]), corner(t[2])});
  }
  return triangles;
}

/// Where an edge passes a value on one axis.
DVec3 crossing(const DVec3& a, const DVec3& b, int axis, double value) {
  return a + (b - a) * ((value - a[axis]) / (b[axis] - a[axis]));
}

/// Of what is not above `waterline`.
Bounds bounds_below(std::span<const Corners> triangles, double waterline) {
  Bounds bounds;
  for (const Corners& t : triangles) {
    for (int i = 0; i < 3; ++i) {
      const DVec3 &a = t[i], &b = t[(i + 1) % 3];
      if (a.y > waterline) continue;
      bounds.include(a);
      if (b.y > waterline) bounds.include(crossing(a, b, 1, waterline));
    }
  }
  return bounds;
}

double volume_below(std::span<const Corners> triangles, const DVec3& origin) {
  Immersion immersion;
  for (const Corners& t : triangles) immersion.add({t[0] - origin, t[1] - origin, t[2] - origin});
  return immersion.volume;
}

/// A cut across the hull. All but `top` are of its wet part.
struct Section {
  double area = 0, draft = 0;
  double beam = 0;  ///< Of the water that it parts at the surface, so without a catamaran's gap.
  double top = 0;   ///< Above the waterline.
};

Section section_at(std::span<const Corners> triangles, double z, double waterline) {
  Section section;
  for (const Corners& t : triangles) {
    // The cut runs the same way round every closed surface.
    std::optional<DVec3> from, to;
    for (int i = 0; i < 3; ++i) {
      const DVec3 &a = t[i], &b = t[(i + 1) % 3];
      if ((a.z > z) != (b.z > z)) (a.z > z ? from : to) = crossing(a, b, 2, z);
    }
    if (!from || !to) continue;
    section.top = math::max(section.top, math::max(from->y, to->y) - waterline);
    if (from->y > waterline && to->y > waterline) continue;
    const DVec3 a = from->y > waterline ? crossing(*from, *to, 1, waterline) : *from;
    const DVec3 b = to->y > waterline ? crossing(*from, *to, 1, waterline) : *to;
    section.beam += b.x - a.x;
    section.area += (b.x - a.x) * (waterline - (a.y + b.y) / 2);
    section.draft = math::max(section.draft, waterline - math::min(a.y, b.y));
  }
  return {math::abs(section.area), section.draft, math::abs(section.beam), section.top};
}

/// The middle one, which a mast or a fin does not sway.
double median(std::array<double, stations> values) {
  std::ranges::sort(values);
  return values[stations / 2];
}

}  // namespace

HullForm measure_hull(std::span<const PlacedShape> parts, float volume) {
  const FloatMode mode;
  require_positive(volume, "volume");
  const std::vector<Corners> triangles = triangles_of(parts);
  if (triangles.empty()) throw Error("a hull needs at least one solid shape");

  const Bounds whole = bounds_below(triangles, far);
  DVec3 origin = whole.center();
  double low = whole.low.y, waterline = whole.high.y;
  for (int i = 0; i < 20; ++i) {
    origin.y = (low + waterline) / 2;
    (volume_below(triangles, origin) < volume ? low : waterline) = origin.y;
  }
  origin.y = waterline;

  const Bounds wet = bounds_below(triangles, waterline);
  const DVec3 size = wet.size();
  std::array<double, stations> drafts{}, tops{};
  for (int i = 0; i < stations; ++i) {
    const Section section =
        section_at(triangles, wet.low.z + size.z * (i + 0.5) / stations, waterline);
    drafts[i] = section.draft;
    tops[i] = section.top;
  }
  // A V that rises by s in each metre has an area of b d − s b² / 4.
  const Section after = section_at(triangles, wet.low.z + size.z / 16, waterline);
  const double rise =
      4 * (after.beam * after.draft - after.area) / (after.beam * after.beam + 1e-30);
  return {.stern = to_float(DVec3{wet.center().x, waterline, wet.low.z}),
          .length = static_cast<float>(size.z),
          .beam = static_cast<float>(size.x),
          .draft = static_cast<float>(math::max(median(drafts), size.y / 10)),
          .freeboard = static_cast<float>(median(tops)),
          .volume = static_cast<float>(volume_below(triangles, origin)),
          .planing_beam = static_cast<float>(after.beam),
          .planing_draft = static_cast<float>(after.draft),
          .deadrise = static_cast<float>(math::clamp(rise, 0.0, 1.0))};
}

}  // namespace keel
