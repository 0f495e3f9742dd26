#include "water/waves/coast.h"

#include <algorithm>

#include "core/checks.h"
#include "core/float_mode.h"
#include "water/sea_impl.h"
#include "water/waves/making.h"

namespace keel {
namespace {

constexpr std::size_t max_map_side = 8192;
constexpr std::size_t max_dry_regions = 1024;  // Each hull and each query looks at all of them.
constexpr float shallowest = 0.01f;

void check_map(const SeaMap& map, const std::string& name, double low, double high) {
  if (map.values.empty()) return;
  require_within(map.corner, farthest_wave, name + "'s corner");
  require_between(map.spacing, 1e-3, 1e9, name + "'s spacing");
  if (map.columns == 0 || map.values.size() % map.columns != 0) {
    throw Error(name + " has " + std::to_string(map.values.size()) +
                " values, which do not fill rows of " + std::to_string(map.columns));
  }
  require_between(map.columns, 2, max_map_side, name + "'s number of columns");
  require_between(static_cast<double>(map.values.size()) / map.columns, 2, max_map_side,
                  name + "'s number of rows");
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    if (map.values[i] >= low && map.values[i] <= high) continue;
    require_between(map.values[i], low, high,
                    name + "'s value in row " + std::to_string(i / map.columns) + ", column " +
                        std::to_string(i % map.columns));
  }
}

float value_at(const SeaMap& map, const DVec3& point, float otherwise) {
  if (map.values.empty()) return otherwise;
  const double u = math::clamp((point.x - map.corner.x) / map.spacing, 0.0, map.columns - 1.0);
  const double v = math::clamp((point.z - map.corner.z) / map.spacing, 0.0, map.rows() - 1.0);
  const std::size_t column = math::min(static_cast<std::uint32_t>(u), map.columns - 2);
  const std::size_t row = math::min(static_cast<std::uint32_t>(v), map.rows() - 2);
  const auto along = [&](std::size_t first) {
    return mix<double>(map.values[first], map.values[first + 1], u - static_cast<double>(column));
  };
  const std::size_t first = row * map.columns + column;
  return static_cast<float>(
      mix(along(first), along(first + map.columns), v - static_cast<double>(row)));
}

}  // namespace

Site site_of(const SeaField& field, const DVec3& point) {
  Site site{field.depth, 0};
  if (field.coast != nullptr) {
    site = {value_at(field.coast->depth, point, field.depth),
            value_at(field.coast->shelter, point, 0)};
  }
  return {math::clamp(site.depth, shallowest, deepest), site.shelter};
}

bool is_becalmed(const SeaField& field, const DVec3& point) {
  return field.coast != nullptr && (value_at(field.coast->shelter, point, 0) == 1 ||
                                    value_at(field.coast->depth, point, 1) <= 0);
}

DryBox::DryBox(const DryRegion& region)
    : center(region.position),
      half(region.size / 2),
      sine(static_cast<float>(math::sin(region.heading))),
      cosine(static_cast<float>(math::cos(region.heading))),
      open(center.y + half.y >= 0) {}

bool DryBox::is_near(const DryRegion& region, const DVec3& point, float radius) {
  const double reach = (region.size.x + region.size.z) / 2 + radius;
  return math::abs(point.x - region.position.x) < reach &&
         math::abs(point.z - region.position.z) < reach;
}

float DryBox::share_of(const DVec3& point, float side) const {
  const Vec3 from = to_float(point - center);
  const auto share = [&](float inside) { return math::clamp(0.5f + inside / side, 0.0f, 1.0f); };
  return share(half.x - math::abs(from.x * cosine - from.z * sine)) *
         share(half.z - math::abs(from.x * sine + from.z * cosine)) *
         share(half.y + (open ? from.y : -math::abs(from.y)));
}

std::optional<float> dry_floor(const WaveSet& waves, DVec3 point) {
  // A point on a wall or a roof is inside, so the search goes on down through regions that abut.
  const auto holds = [&](const DryRegion& region) {
    return region.position.y - region.size.y / 2 < point.y && DryBox::is_near(region, point, 0) &&
           DryBox(region).share_of(point, 1e-3f) > 0;
  };
  std::optional<float> floor;
  for (auto found = std::ranges::find_if(waves.dry, holds); found != waves.dry.end();
       found = std::ranges::find_if(waves.dry, holds)) {
    point.y = found->position.y - found->size.y / 2;
    floor = static_cast<float>(point.y);
  }
  return floor;
}

Seabed seabed_of(const SeaMap& depth) {
  const FloatMode mode;
  if (depth.values.empty()) throw Error("the depth map is empty");
  check_map(depth, "the depth map", -deepest, deepest);
  const double half = depth.spacing / 2.0;
  Seabed seabed{
      {depth.columns, depth.rows(), depth.spacing, depth.values},
      {depth.corner.x + (depth.columns - 1) * half, 0, depth.corner.z + (depth.rows() - 1) * half}};
  for (float& height : seabed.shape.heights) height = 0 - height;
  return seabed;
}

void Sea::set_coast(const Coast& coast) {
  const FloatMode mode;
  check_map(coast.depth, "the depth map", -deepest, deepest);
  check_map(coast.shelter, "the shelter map", 0, 1);
  Hasher hasher;
  for (const SeaMap* map : {&coast.depth, &coast.shelter}) {
    hasher.add(map->corner).add(map->spacing).add(map->columns).add(map->values);
  }
  const bool open_sea = coast.depth.values.empty() && coast.shelter.values.empty();
  impl_->waves->coast =
      open_sea ? nullptr : std::make_shared<const CoastData>(CoastData{coast, hasher.value()});
  impl_->find_waves();
}

const Coast& Sea::coast() const {
  static const Coast open_sea;
  return impl_->field.coast != nullptr ? *impl_->field.coast : open_sea;
}

float Sea::depth_at(const DVec3& point) const {
  const FloatMode mode;
  require_finite(point, "a point in the sea");
  return value_at(coast().depth, point, def().depth);
}

float Sea::shelter_at(const DVec3& point) const {
  const FloatMode mode;
  require_finite(point, "a point in the sea");
  return value_at(coast().shelter, point, 0);
}

void Sea::set_dry_regions(std::span<const DryRegion> regions) {
  require_between(static_cast<double>(regions.size()), 0, max_dry_regions,
                  "the number of dry regions");
  for (const DryRegion& region : regions) {
    require_within(region.position, farthest_wave, "position");
    for (int axis = 0; axis < 3; ++axis) require_between(region.size[axis], 1e-3, 1e9, "size");
    require_between(region.heading, -1e3, 1e3, "heading");
  }
  impl_->waves->dry = std::vector(regions.begin(), regions.end());
}

std::span<const DryRegion> Sea::dry_regions() const { return impl_->waves->dry; }

}  // namespace keel
