#include "geometry/repair/parts.h"

#include <utility>

#include "geometry/limits.h"
#include "geometry/repair/lids.h"
#include "geometry/repair/sides.h"

namespace keel {
namespace {

/// Whether a skin is open enough to be a sail or a wall. `lid` is the sum of its lids' area
/// vectors. A hemisphere's lid has half the skin's area. So may that of a shallow boat, or of a
/// deckhouse with no floor, but those lie level.
bool is_spread_out(double skin_area, const DVec3& lid) {
  return length(lid) > 0.45 * skin_area && math::abs(lid.y) < 0.8 * length(lid);
}

/// Closes a skin whose triangles agree with each other, and turns it outward.
Part closed_part(Surface skin, Rim rim, std::size_t turned) {
  const std::size_t count = skin.triangles.size();
  const double area = area_of(skin);
  const Bounds bounds = bounds_of(skin);
  const std::size_t lids = rim.cover(skin);
  const double signed_volume = volume_of(skin);
  if (signed_volume < 0) {
    for (Triangle& t : skin.triangles) std::swap(t[1], t[2]);
    turned = count - turned;
  }
  DVec3 lid{};
  for (std::size_t i = count; i < skin.triangles.size(); ++i) {
    lid += area_vector(skin.corners(skin.triangles[i]));
  }
  const double volume = math::abs(signed_volume);
  if (volume <= min_thickness_ratio * length(bounds.size()) * area || is_spread_out(area, lid)) {
    skin.triangles.resize(count);
    return {std::move(skin), bounds};
  }
  return {std::move(skin), bounds, volume, volume / area, turned, lids};
}

class PartFinder {
 public:
  explicit PartFinder(const Surface& surface)
      : surface_(surface),
        twins_(twin_sides(surface)),
        facing_(surface.triangles.size(), Facing::unknown),
        renamed_(surface.vertices.size(), no_index) {}

  bool has_reached(std::uint32_t triangle) const { return facing_[triangle] != Facing::unknown; }

  /// Spreads out from a triangle, turning each neighbour to agree with it.
  Part part_at(std::uint32_t seed) {
    Surface skin;
    Rim rim;
    std::size_t turned = 0;
    std::vector<std::uint32_t> members{seed};
    facing_[seed] = Facing::kept;
    for (std::size_t next = 0; next < members.size(); ++next) {
      const std::uint32_t index = members[next];
      const bool turn = facing_[index] == Facing::turned;
      Triangle t = surface_.triangles[index];
      for (std::uint32_t& vertex : t) {
        if (renamed_[vertex] == no_index) renamed_[vertex] = skin.add(surface_.vertices[vertex]);
        vertex = renamed_[vertex];
      }
      for (std::uint32_t i = 0; i < 3; ++i) {
        if (join_twin(3 * index + i, members)) continue;
        const std::uint32_t from = t[i], to = t[(i + 1) % 3];
        rim.add(turn ? to : from, turn ? from : to);
      }
      skin.triangles.push_back(turn ? Triangle{t[0], t[2], t[1]} : t);
      turned += turn ? 1 : 0;
    }
    for (const std::uint32_t index : members) {
      for (const std::uint32_t vertex : surface_.triangles[index]) renamed_[vertex] = no_index;
    }
    return closed_part(std::move(skin), std::move(rim), turned);
  }

 private:
  enum class Facing : std::uint8_t { unknown, kept, turned };

  /// Whether the triangle across a side continues the skin. Adds it to `members` if it is new.
  bool join_twin(std::uint32_t side, std::vector<std::uint32_t>& members) {
    const std::uint32_t twin = twins_[side];
    if (twin == open_side || twin == crowded_side) return false;
    const bool agrees = side_start(surface_, side) == side_end(surface_, twin);
    const bool kept = facing_[side / 3] == Facing::kept;
    const Facing needed = agrees == kept ? Facing::kept : Facing::turned;
    if (!has_reached(twin / 3)) {
      facing_[twin / 3] = needed;
      members.push_back(twin / 3);
    }
    return facing_[twin / 3] == needed;
  }

  const Surface& surface_;
  std::vector<std::uint32_t> twins_;
  std::vector<Facing> facing_;
  std::vector<std::uint32_t> renamed_;  ///< Each vertex's index in the part being found.
};

}  // namespace

std::vector<Part> parts_of(const Surface& surface) {
  PartFinder finder(surface);
  std::vector<Part> parts;
  for (std::uint32_t triangle = 0; triangle < surface.triangles.size(); ++triangle) {
    if (!finder.has_reached(triangle)) parts.push_back(finder.part_at(triangle));
  }
  return parts;
}

}  // namespace keel
