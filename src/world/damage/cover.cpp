// How a body of many parts meets the water: as few shapes as will do, less what they hide.
#include <algorithm>

#include "geometry/collision/vectors.h"
#include "geometry/cutting/cutting.h"
#include "world/damage/bonds.h"

namespace keel {
namespace {

/// A block that has this share of its cells floats whole, less the lift of the others.
constexpr float least_share = 2.0f / 3;

class Coverer {
 public:
  Coverer(const WorldState& state, const CellGroup& group, std::vector<Cover>& covers)
      : whole_(state.shape(group.whole)), group_(group), covers_(covers) {
    for (const std::uint32_t part : group.parts) before_.push_back(before_.back() + (part != none));
  }

  /// With `missing`, it is inside a block that has been counted in full.
  void cover(std::uint32_t index, bool missing) {
    const Cutting::Node& node = cutting_of(whole_.shape)->nodes[index];
    const std::uint32_t there = before_[node.first + node.count] - before_[node.first];
    if (there == (missing ? node.count : 0)) return;
    const float share = static_cast<float>(there) / static_cast<float>(node.count);
    const bool has_shape = index == 0 || node.shape != no_index;
    if (has_shape && (missing ? there == 0 : share >= least_share)) {
      const std::uint32_t shape = index == 0 ? group_.whole : whole_.pieces[node.shape];
      covers_.push_back({shape, group_.place, missing ? -1 : share});
      if (missing || there == node.count) return;
      missing = true;
    }
    cover(index + 1, missing);
    cover(node.second, missing);
  }

 private:
  const PreparedShape& whole_;
  const CellGroup& group_;
  std::vector<Cover>& covers_;
  std::vector<std::uint32_t> before_{0};  ///< By cell: how many earlier ones are there.
};

/// The areas that a shape shows along the body's axes.
Vec3 silhouette_of(const WorldState& state, std::uint32_t shape, const Quat& rotation) {
  const Mat3 axes = to_matrix(rotation);
  return Mat3{absolute(axes.x), absolute(axes.y), absolute(axes.z)} * state.shape(shape).silhouette;
}

/// Added mass over displaced mass. This is exact for a ball and for a long rod, and of the right
/// order for a plate.
float added_share(const Vec3& areas, int axis) {
  return areas[axis] / (areas[(axis + 1) % 3] + areas[(axis + 2) % 3]);
}

}  // namespace

bool join_group(const WorldState& state, const PartRecord& part, std::uint32_t name,
                std::vector<CellGroup>& groups) {
  const PreparedShape& shape = state.shape(part.shape);
  if (shape.whole == none) return false;
  auto group = std::find_if(groups.rbegin(), groups.rend(), [&](const CellGroup& other) {
    const Quat turn = inverse(other.place.rotation) * part.rotation;
    return other.whole == shape.whole && other.place.position == part.position &&
           norm(Vec3{turn.x, turn.y, turn.z}) < 1e-6f;
  });
  if (group == groups.rend()) {
    const std::uint32_t cells = cutting_of(state.shape(shape.whole).shape)->cell_count();
    groups.push_back({shape.whole, {part.position, part.rotation}, std::vector(cells, none)});
    group = groups.rbegin();
  }
  if (group->parts[shape.cell] != none) return false;
  group->parts[shape.cell] = name;
  return true;
}

std::uint32_t find_whole(const WorldState& state, std::uint32_t body) {
  const PartRecord& first = state.parts[state.bodies[body].first_part];
  const std::uint32_t whole = state.shape(first.shape).whole;
  if (whole == none ||
      state.damage.find(body)->parts != cutting_of(state.shape(whole).shape)->cell_count())
    return none;
  std::vector<CellGroup> groups;
  bool alike = true;
  state.for_each_part(body, [&](std::uint32_t part) {
    alike = alike && state.parts[part].material == first.material &&
            join_group(state, state.parts[part], part, groups) && groups.size() == 1;
  });
  return alike ? whole : none;
}

void find_covers(const WorldState& state, std::uint32_t body, std::vector<Cover>& covers) {
  covers.clear();
  const BodyRecord& record = state.bodies[body];
  const PartRecord& first = state.parts[record.first_part];
  const std::uint32_t whole = state.damage.whole_of(body);
  if (whole != none || record.first_part == record.last_part) {
    covers.push_back({whole != none ? whole : first.shape, {first.position, first.rotation}});
    return;
  }
  std::vector<CellGroup> groups;
  state.for_each_part(body, [&](std::uint32_t index) {
    const PartRecord& part = state.parts[index];
    if (!join_group(state, part, index, groups))
      covers.push_back({part.shape, {part.position, part.rotation}});
  });
  for (const CellGroup& group : groups) Coverer(state, group, covers).cover(0, false);
}

Shielding find_shielding(const WorldState& state, std::uint32_t body,
                         std::span<const Cover> covers) {
  Vec3 counted, largest;
  int count = 0;
  for (const Cover& cover : covers) {
    if (cover.share < 0) continue;
    const Vec3 areas = silhouette_of(state, cover.shape, cover.place.rotation);
    counted += areas * cover.share;
    largest = math::max(largest, areas * cover.share);
    ++count;
  }
  if (count < 2) return {};
  DVec3 shown;
  state.for_each_part(body, [&](std::uint32_t part) {
    shown += to_double(silhouette_of(state, state.parts[part].shape, state.parts[part].rotation));
    state.damage.for_each_bond(part, [&](std::uint32_t index) {
      const BondRecord& bond = state.damage.bonds[index];
      if (bond.a != part || bond.b == none || (bond.flags & BondRecord::own_seam) != 0) return;
      const Seam seam = seam_of(state, bond);
      shown -= to_double(absolute(unit_or(cross(seam.u, seam.v), {})) * seam.area);
    });
  });
  const Vec3 exposed = math::min(math::max(to_float(shown), largest), counted);
  Shielding shielding{.friction = dot(exposed, Vec3{1, 1, 1}) / dot(counted, Vec3{1, 1, 1})};
  for (int axis = 0; axis < 3; ++axis) {
    shielding.drag[axis] = exposed[axis] / counted[axis];
    shielding.added_mass[axis] = added_share(exposed, axis) / added_share(counted, axis);
  }
  return shielding;
}

}  // namespace keel
