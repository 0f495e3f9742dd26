// Cuts compartments out of a hull, and checks that they belong there.
#include <algorithm>

#include "core/checks.h"
#include "geometry/convex.h"
#include "geometry/limits.h"
#include "water/flooding/interior.h"

namespace keel {
namespace {

constexpr std::size_t max_chamber_triangles = 20'000;
constexpr std::size_t max_convex_points = 256;

Skin centered_box(const Vec3& size) {
  return box_skin({to_double(size) / -2, to_double(size) / 2});
}

Bounds box_about(const HullPiece& piece) {
  Bounds bounds;
  const Mat3 axes = to_matrix(piece.rotation);
  if (const auto* box = std::get_if<Box>(&piece.shape->source())) {
    const Vec3 half = Mat3{math::abs(axes.x), math::abs(axes.y), math::abs(axes.z)} * box->size / 2;
    return {to_double(piece.position - half), to_double(piece.position + half)};
  }
  for (const Vec3& vertex : piece.shape->hull().vertices)
    bounds.include(to_double(axes * vertex + piece.position));
  return bounds;
}

Skin piece_skin(const HullPiece& piece) {
  const auto* box = std::get_if<Box>(&piece.shape->source());
  return placed(box != nullptr ? centered_box(box->size) : skin_of(to_surface(piece.shape->hull())),
                piece.position, piece.rotation);
}

/// Of a convex skin.
std::vector<HalfSpace> sides_of(const Skin& skin) {
  std::vector<HalfSpace> sides;
  for (const Corners& triangle : skin) {
    const DVec3 normal = normalized(area_vector(triangle));
    const auto same = [&](const HalfSpace& side) { return dot(side.normal, normal) > 1 - 1e-12; };
    if (std::ranges::none_of(sides, same)) sides.push_back({normal, dot(normal, triangle[0])});
  }
  return sides;
}

void check(const CompartmentDef& def) {
  if (def.box && !def.convex.empty()) throw Error("give box or convex, not both");
  for (int axis = 0; def.box && axis < 3; ++axis)
    require_between((*def.box)[axis], 1e-3, max_shape_size, "box");
  require_between(static_cast<double>(def.convex.size()), 0, max_convex_points, "convex points");
  require_within(to_double(def.position), max_shape_size, "position");
  require_between(static_cast<double>(def.count), 1, max_compartments, "count");
  require_between(def.permeability, 0.01f, 1, "permeability");
  if (def.hollow && !def.box && def.convex.empty()) throw Error("hollow needs a box or convex");
}

/// The box or convex shape, before the hull trims it.
Skin outer_skin(const CompartmentDef& def, const Bounds& hull) {
  const Quat rotation = checked_rotation(def.rotation, "rotation");
  if (def.box) return placed(centered_box(*def.box), def.position, rotation);
  if (def.convex.empty()) return box_skin(hull);
  const Skin skin = placed(skin_of(convex_hull(def.convex)), def.position, rotation);
  return merged(skin, tolerance_for(bounds_of(skin)));
}

/// A box in a curved hull has corners outside it, and loses them. One that pokes out of the hull's
/// own box, or is nearly all outside, is a mistake.
void require_inside(const CompartmentDef& def, const Skin& outer, double inside, const Bounds& hull,
                    const std::string& label) {
  const Bounds bounds = bounds_of(outer);
  const double share = inside / volume_of(outer);
  const bool within_box = hull.meets({bounds.center(), bounds.center()}, 0);
  if (!def.hollow && share < (def.clip || (!def.box && def.convex.empty()) ? 1e-9 : 0.1)) {
    throw Error(label + " is outside its hull" +
                (within_box ? "; if it is the space between parts, make it hollow" : ""));
  }
  if (def.hollow && share > 0.25) throw Error(label + " is hollow, but the hull is solid there");
  const DVec3 beyond = math::max(hull.low - bounds.low, bounds.high - hull.high);
  for (int axis = 0; axis < 3 && (def.hollow || !def.clip); ++axis) {
    if (beyond[axis] <= 0.02 * hull.size()[axis]) continue;
    throw Error(label + " reaches " + to_text(beyond[axis]) + " m outside its hull along " +
                "xyz"[axis] + (def.hollow ? "" : "; move it, or set clip to trim it"));
  }
}

void require_apart(const Chamber& chamber, std::span<const std::shared_ptr<const Chamber>> others) {
  const double tolerance = tolerance_for(chamber.bounds());
  for (std::size_t i = 0; i < others.size(); ++i) {
    const Chamber& other = *others[i];
    const std::string label = compartment_label(chamber.name, others.size());
    if (!chamber.name.empty() && chamber.name == other.name) throw Error(label + " is given twice");
    if (!chamber.bounds().meets(other.bounds(), -4 * tolerance) ||
        chamber.measures.hollow != other.measures.hollow)
      continue;
    const double shared = volume_of(clipped(chamber.skin(), other.region, tolerance));
    if (shared <= 0.01 * math::min(chamber.measures.volume, other.measures.volume)) continue;
    throw Error(label + " overlaps " + compartment_label(other.name, i) + " by " + to_text(shared) +
                " cubic metres");
  }
}

void add_chambers(const CompartmentDef& def, std::span<const HullPiece> hull,
                  const Bounds& hull_bounds, std::vector<std::shared_ptr<const Chamber>>& made) {
  check(def);
  if (made.size() + def.count > max_compartments) {
    throw Error("a ship has at most " + std::to_string(max_compartments) + " compartments");
  }
  const std::string label = compartment_label(def.name, made.size());
  const Skin outer = outer_skin(def, hull_bounds);
  const std::vector<HalfSpace> sides = sides_of(outer);
  const double tolerance = tolerance_for(hull_bounds);
  Skin skin = hull_within(hull, sides, bounds_of(outer));
  require_inside(def, outer, volume_of(skin), hull_bounds, label);
  const bool whole = def.hollow || volume_of(skin) > 0.9999 * volume_of(outer);
  if (whole) {
    skin = outer;
  } else {
    skin = merged(std::move(skin), tolerance);
  }

  const Bounds bounds = bounds_of(skin);
  DVec3 along;
  along[2 - bounds.beam_axis()] = 1;
  const auto bulkhead = [&](std::size_t i) {
    return dot(along, bounds.low + bounds.size() * (double(i) / double(def.count)));
  };
  for (std::size_t i = 0; i < def.count; ++i) {
    ChamberPlan plan{def.name, skin, sides, def.open, def.hollow};
    if (def.count > 1) {
      const HalfSpace ends[] = {{-along, -bulkhead(i)}, {along, bulkhead(i + 1)}};
      if (!def.name.empty()) plan.name += "-" + std::to_string(i + 1);
      plan.skin = merged(clipped(skin, ends, tolerance), tolerance);
      plan.region.insert(plan.region.begin(), std::begin(ends), std::end(ends));
    }
    if (volume_of(plan.skin) < 1e-9) throw Error(label + " has a stretch with no hull in it");
    if (plan.skin.size() > max_chamber_triangles) {
      throw Error(label + " would need over " + std::to_string(max_chamber_triangles) +
                  " triangles to follow the hull; give it a box or convex that fits inside");
    }
    auto chamber = make_chamber(std::move(plan));
    if (def.open && chamber->rim.empty()) throw Error(label + " is open, but has no top to lose");
    require_apart(*chamber, made);
    made.push_back(std::move(chamber));
  }
}

}  // namespace

DVec3 placed(const DVec3& point, const Vec3& position, const Quat& rotation) {
  const Quaternion<double> turn{rotation.x, rotation.y, rotation.z, rotation.w};
  return rotate(normalized(turn), point) + to_double(position);
}

Skin placed(Skin skin, const Vec3& position, const Quat& rotation) {
  for (Corners& triangle : skin) {
    for (DVec3& corner : triangle) corner = placed(corner, position, rotation);
  }
  return skin;
}

Bounds bounds_of(std::span<const HullPiece> hull) {
  Bounds all;
  for (const HullPiece& piece : hull) {
    if (!piece.shape->is_solid()) continue;
    const Bounds bounds = box_about(piece);
    all.include(bounds.low);
    all.include(bounds.high);
  }
  return all;
}

Skin hull_within(std::span<const HullPiece> hull, std::span<const HalfSpace> region,
                 const Bounds& bounds) {
  const double tolerance = tolerance_for(bounds);
  Skin skin;
  for (const HullPiece& piece : hull) {
    if (!piece.shape->is_solid() || !box_about(piece).meets(bounds, -tolerance)) continue;
    const Skin inside = clipped(piece_skin(piece), region, tolerance);
    skin.insert(skin.end(), inside.begin(), inside.end());
  }
  return skin;
}

std::shared_ptr<const Interior> lay_out(std::span<const CompartmentDef> defs,
                                        std::span<const HullPiece> hull) {
  const Bounds bounds = bounds_of(hull);
  if (bounds.low.x > bounds.high.x) throw Error("compartments need a solid hull to be in");
  std::vector<std::shared_ptr<const Chamber>> chambers;
  for (const CompartmentDef& def : defs) add_chambers(def, hull, bounds, chambers);
  return make_interior(std::move(chambers));
}

}  // namespace keel
