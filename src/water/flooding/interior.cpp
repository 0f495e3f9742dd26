#include "water/flooding/interior.h"

#include <algorithm>
#include <cmath>

#include "core/hash.h"

namespace keel {
namespace {

static_assert(sizeof(Chamber::Measures) == 112 && sizeof(Opening) == 60,
              "Padding would make the hash differ from run to run.");

/// Ideal water in an ellipsoid is turned only by the walls' being out of round, and shows
/// (a − b)² / (a + b) for second moments a and b. Frames and fittings drag some more along.
double swirl_about(double a, double b) {
  constexpr double dragged = 0.2;
  return dragged * (a + b) + (1 - dragged) * math::square(a - b) / (a + b);
}

void measure(const Skin& skin, Chamber::Measures& measures) {
  const SolidProperties solid = solid_of(surface_of(skin));
  const Bounds bounds = bounds_of(skin);
  const Symmetric3<double>& inertia = solid.inertia;
  const double half_trace = (inertia.xx + inertia.yy + inertia.zz) / 2;
  const auto spread = Symmetric3<double>{half_trace, half_trace, half_trace} + inertia * -1.0;
  measures.volume = solid.volume;
  measures.center = to_float(solid.centroid);
  measures.low = to_float(bounds.low);
  measures.high = to_float(bounds.high);
  measures.spread = to_float(spread);
  measures.swirl = to_float(Symmetric3<double>{swirl_about(spread.yy, spread.zz),
                                               swirl_about(spread.xx, spread.zz),
                                               swirl_about(spread.xx, spread.yy)});
  measures.triangles = static_cast<std::uint32_t>(skin.size());
}

/// The lowest come first, so that an upright ship's dry triangles are skipped by whole blocks.
std::vector<TriangleBlock> to_blocks(Skin skin, const DVec3& center) {
  std::ranges::stable_sort(skin, {}, [](const Corners& corners) {
    return math::min(corners[0].y, math::min(corners[1].y, corners[2].y));
  });
  constexpr std::size_t size = TriangleBlock::size;
  std::vector<TriangleBlock> blocks((skin.size() + size - 1) / size);
  for (std::size_t i = 0; i < blocks.size() * size; ++i) {
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3 point = to_float((i < skin.size() ? skin[i][corner] : skin[0][0]) - center);
      for (int axis = 0; axis < 3; ++axis)
        blocks[i / size].corners[corner][axis][i % size] = point[axis];
    }
  }
  return blocks;
}

/// A rim is a slot all round, as high as gives it the area of the missing top. Where it borders on
/// another open compartment, the two share one slot between them.
void add_rim(Interior& interior, std::uint32_t index) {
  const Chamber& chamber = interior[index];
  float perimeter = 0;
  for (const RimPoint& point : chamber.rim) perimeter += point.length;
  const auto step = static_cast<float>(chamber.slack());
  for (const RimPoint& point : chamber.rim) {
    const auto next =
        interior.chamber_at(to_double(point.position + point.outward * step - Vec3{0, step, 0}));
    const bool shared = next && *next != index && interior[*next].measures.open != 0;
    const float width = shared ? point.length / 2 : point.length;
    interior.rims.push_back({.position = point.position,
                             .normal = {0, width, 0},
                             .compartment = index,
                             .beyond = shared ? *next : outboard,
                             .area = chamber.measures.top_area * (width / perimeter)});
  }
}

}  // namespace

Corners Chamber::triangle(std::size_t index) const {
  const auto& corners = blocks[index / TriangleBlock::size].corners;
  const std::size_t i = index % TriangleBlock::size;
  const auto corner = [&](int k) {
    return DVec3{corners[k][0][i], corners[k][1][i], corners[k][2][i]} + to_double(measures.center);
  };
  return {corner(0), corner(1), corner(2)};
}

Skin Chamber::skin() const {
  Skin skin(measures.triangles);
  for (std::size_t i = 0; i < skin.size(); ++i) skin[i] = triangle(i);
  return skin;
}

double Chamber::slack() const {
  const DVec3 size = bounds().size();
  return math::min(size.x, math::min(size.y, size.z)) / 10;
}

bool Chamber::holds(const DVec3& point) const {
  if (!bounds().meets({point, point}, 0)) return false;
  int crossings = 0;
  for (std::size_t i = 0; i < measures.triangles; ++i)
    crossings += ray_crossing(triangle(i), point);
  return crossings > 0;
}

Chamber::Wall Chamber::nearest_wall(const DVec3& point) const {
  Wall wall{point, {0, 1, 0}, 1e100};  // Its distance is squared until the end.
  for (std::size_t i = 0; i < measures.triangles; ++i) {
    const Corners corners = triangle(i);
    const DVec3 area = area_vector(corners);
    if (math::square(dot(point - corners[0], area)) >= wall.distance * dot(area, area)) continue;
    const DVec3 nearest = nearest_on(corners, point);
    const double squared = dot(nearest - point, nearest - point);
    if (squared < wall.distance) wall = {nearest, area, squared};
  }
  return {wall.point, normalized(wall.normal), std::sqrt(wall.distance)};
}

bool Chamber::lies_under(const DVec3& point, double reach) const {
  if (measures.open == 0 || point.y < measures.center.y) return false;
  const Bounds box = bounds();
  if (!box.meets({point - DVec3{0, reach, 0}, point}, 0)) return false;
  // Seen from above, the faces that look up cover what is within the rim once.
  int cover = 0;
  for (std::size_t i = 0; i < measures.triangles; ++i) {
    const Corners corners = triangle(i);
    int sides = 0;
    for (int k = 0; k < 3; ++k)
      sides += cross(corners[(k + 1) % 3] - corners[k], point - corners[k]).y >= 0 ? 1 : 0;
    cover += sides == 3 && area_vector(corners).y > 0 ? 1 : 0;
  }
  return cover > 0;
}

const Shape& Chamber::walls() const {
  std::call_once(walls_made_, [&] {
    const Skin whole = skin();
    Skin kept = whole;
    std::erase_if(kept, [&](const Corners& corners) {
      return measures.open != 0 && is_on_top(corners, whole, tolerance_for(bounds()));
    });
    Mesh mesh = to_mesh(surface_of(kept));
    walls_.emplace(TriangleMesh{std::move(mesh.vertices), std::move(mesh.triangles)});
  });
  return *walls_;
}

std::shared_ptr<const Chamber> make_chamber(ChamberPlan plan) {
  const auto made = std::make_shared<Chamber>();
  Chamber& chamber = *made;
  chamber.name = std::move(plan.name);
  chamber.region = std::move(plan.region);
  Chamber::Measures& measures = chamber.measures;
  if (!plan.skin.empty()) {
    measure(plan.skin, measures);
    measures.open = plan.open ? 1 : 0;
    measures.hollow = plan.hollow ? 1 : 0;
    chamber.blocks = to_blocks(plan.skin, to_double(measures.center));
    if (plan.open) chamber.rim = find_rim(plan.skin, measures.top_area);
  }
  chamber.hash = hash_of(chamber);
  return made;
}

std::uint64_t hash_of(const Chamber& chamber) {
  return Hasher().add(chamber.measures).add(chamber.blocks).add(chamber.region).value();
}

std::optional<std::uint32_t> Interior::chamber_at(const DVec3& point) const {
  for (std::uint32_t i = 0; i < chambers.size(); ++i) {
    if (chambers[i]->holds(point)) return i;
  }
  return {};
}

std::optional<Chamber::Wall> Interior::outer_wall(std::uint32_t index, const DVec3& point,
                                                  double reach) const {
  const Chamber& chamber = *chambers[index];
  if (!chamber.bounds().meets({point, point}, reach)) return {};
  std::optional<Chamber::Wall> wall;
  for (std::size_t i = 0; i < chamber.measures.triangles; ++i) {
    const Corners corners = chamber.triangle(i);
    const DVec3 area = area_vector(corners), middle = (corners[0] + corners[1] + corners[2]) / 3;
    // A little in from its edges, which it shares with other walls and other chambers.
    const DVec3 nearest = nearest_on(corners, point) * 0.999 + middle * 0.001;
    const double distance = length(nearest - point);
    if (distance >= reach || area == DVec3{}) continue;
    if (chamber_at(nearest + normalized(area) * chamber.slack())) continue;
    wall = {nearest, normalized(area), reach = distance};
  }
  return wall;
}

std::shared_ptr<const Interior> make_interior(
    std::vector<std::shared_ptr<const Chamber>> chambers) {
  Interior interior{std::move(chambers), {}, {}};
  Hasher hasher;
  Bounds all;
  double widest = 0;
  for (std::uint32_t i = 0; i < interior.chambers.size(); ++i) {
    const Chamber& chamber = interior[i];
    hasher.add(chamber.hash);
    if (chamber.blocks.empty()) continue;
    const Bounds bounds = chamber.bounds();
    all.include(bounds.low);
    all.include(bounds.high);
    widest = math::max(widest, math::min(bounds.size().x, bounds.size().z));
    add_rim(interior, i);
    if (chamber.measures.hollow != 0) interior.hollows.push_back(i);
  }
  if (widest > 0) {
    interior.low = to_float(all.low);
    interior.high = to_float(all.high);
  }
  // A radian of the slowest slosh across a deep tank, on Earth.
  interior.slosh_time = static_cast<float>(std::sqrt(widest / (pi * 9.81)));
  interior.hash = hasher.value();
  return std::make_shared<Interior>(std::move(interior));
}

double tolerance_for(const Bounds& bounds) {
  return 1e-6 * length(math::max(math::abs(bounds.low), math::abs(bounds.high)));
}

std::string compartment_label(const std::string& name, std::size_t index) {
  return "compartment " + (name.empty() ? std::to_string(index) : '"' + name + '"');
}

}  // namespace keel
