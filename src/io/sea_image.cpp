#include "keel/io/sea_image.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "io/png.h"
#include "water/waves/wave_index.h"
#include "world/world_impl.h"

namespace keel {
namespace {

constexpr png_uint_32 max_side = 8192;
constexpr double picture_points = 1e6;

constexpr Vec3 trough{6, 34, 66}, calm{36, 104, 150}, crest{226, 242, 250};
constexpr Vec3 land{206, 190, 146}, dock{92, 86, 80}, hull{236, 126, 52}, stone{150, 150, 150};

/// The height that all but a few points stay under, so that one splash does not dim the rest.
float full_scale(std::vector<float> heights) {
  for (float& height : heights) height = std::abs(height);
  const auto nearly_all = heights.begin() + std::ssize(heights) * 998 / 1000;
  std::ranges::nth_element(heights, nearly_all);
  return std::max(*nearly_all, 0.01f);
}

Vec3 water_color(float height) {
  const float size = std::min(std::abs(height), 1.0f), share = size * (2 - size);
  return calm + ((height > 0 ? crest : trough) - calm) * share;
}

}  // namespace

SeaMap load_sea_map(const std::filesystem::path& file, float black, float white) try {
  const std::vector<char> bytes = io::read_png_bytes(file);
  io::Png png;
  png.require(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  if (png.width > max_side || png.height > max_side) {
    throw Error("a map has at most " + std::to_string(max_side) + " points along a side");
  }
  SeaMap map{.columns = png.width};
  // Each depth is read as it is stored, since the other would put it through a gamma curve.
  const auto read = [&]<class Grey>(std::vector<Grey> greys) {
    greys.resize(std::size_t{png.width} * png.height);
    png.require(png_image_finish_read(&png, nullptr, greys.data(), 0, nullptr));
    for (const Grey grey : greys) {
      map.values.push_back(
          mix(black, white, static_cast<float>(grey) / std::numeric_limits<Grey>::max()));
    }
  };
  if ((png.format & PNG_FORMAT_FLAG_LINEAR) != 0) {
    png.format = PNG_FORMAT_LINEAR_Y;
    read(std::vector<std::uint16_t>());
  } else {
    png.format = PNG_FORMAT_GRAY;
    read(std::vector<std::uint8_t>());
  }
  return map;
} catch (const Error& error) {
  throw Error("cannot read " + file.string() + ": " + error.what());
}

SeaPatch patch_about(const World& world) {
  const WorldState& state = WorldAccess::impl(world).state;
  DVec3 low{1e300, 0, 1e300}, high{-1e300, 0, -1e300};
  const auto include = [&](const DVec3& center, double radius) {
    low = math::min(low, center - DVec3{radius, 0, radius});
    high = math::max(high, center + DVec3{radius, 0, radius});
  };
  for (const BodyId body : world.bodies()) {
    if (body == world.sea_floor()) continue;
    const double room = world.type(body) == BodyType::fixed ? 0.6 : 3;
    include(state.motions[body.index].position, room * state.extents[body.index].radius);
  }
  if (world.sea() != nullptr && field_of(*world.sea()).drawn != nullptr) {
    for (const WaveSource& source : field_of(*world.sea()).drawn->sources()) {
      const auto& [low_x, low_z, high_x, high_z] = source.bounds;
      const DVec3 center = DVec3{low_x + high_x, 0, low_z + high_z} / 2 + world.sea()->drift();
      include(center, 0.3 * std::max(high_x - low_x, high_z - low_z));
    }
  }
  if (low.x > high.x) include({}, 100);
  const double longest = std::max(high.x - low.x, high.z - low.z);
  const double width = std::max(high.x - low.x, longest / 2),
               height = std::max(high.z - low.z, longest / 2);
  const double spacing = std::clamp(std::sqrt(width * height / picture_points), 1e-4, 1e6);
  const auto count = [&](double size) {
    return static_cast<int>(std::min(size / spacing + 1, 2e3));
  };
  return {(low + high - DVec3{width, 0, height}) / 2, static_cast<float>(spacing), count(width),
          count(height), static_cast<float>(spacing / 2)};
}

std::string sea_picture(const World& world, const SeaPatch& patch) {
  const Sea* const sea = world.sea();
  if (sea == nullptr) throw Error("there is no sea to picture");
  require_between(patch.columns, 1, max_side, "columns");
  require_between(patch.rows, 1, max_side, "rows");
  std::vector<float> heights(static_cast<std::size_t>(patch.columns) * patch.rows);
  sea->heights(patch, heights);
  const auto point = [&](std::size_t i) {
    const std::size_t row = i / patch.columns, column = i % patch.columns;
    return DVec3{patch.corner.x + static_cast<double>(column) * patch.spacing, 0,
                 patch.corner.z + static_cast<double>(row) * patch.spacing};
  };
  std::vector<std::optional<Vec3>> covers(heights.size());
  for (std::size_t i = 0; i < heights.size(); ++i) {
    constexpr float sky = 1000;
    const std::optional<Hit> hit =
        world.cast_ray({point(i) + DVec3{0, sky, 0}, {0, -1, 0}, sky - heights[i]});
    if (hit) covers[i] = stone;
    if (sea->depth_at(point(i)) <= 0) covers[i] = land;
    if (!sea->dry_regions().empty() && sea->sample(point(i)).dry) covers[i] = dock;
    if (hit && world.type(hit->body) != BodyType::fixed) covers[i] = hull;
    if (covers[i]) heights[i] = 0;
  }
  const float scale = 1 / full_scale(heights);
  std::vector<std::uint8_t> pixels;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const Vec3 color = covers[i].value_or(water_color(heights[i] * scale));
    for (int channel = 0; channel < 3; ++channel)
      pixels.push_back(static_cast<std::uint8_t>(color[channel]));
  }
  io::Png png;
  png.width = patch.columns;
  png.height = patch.rows;
  png.format = PNG_FORMAT_RGB;
  return png.encode(pixels.data(), 0, nullptr);
}

}  // namespace keel
