#include "geometry/repair/repair.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "geometry/extent.h"
#include "geometry/repair/parts.h"
#include "geometry/repair/rigging.h"
#include "geometry/repair/seams.h"
#include "geometry/repair/survey.h"
#include "geometry/repair/weld.h"
#include "geometry/repair/wrap.h"
#include "keel/error.h"

namespace keel {
namespace {

using Repairs = std::vector<std::string>;

/// The widest crack that is sewn up, as a share of the mesh's size.
constexpr double seam_gap = 5e-5;

/// Notes "Closed 3 openings." from "Closed", 3 and "opening", unless the count is zero.
void note(Repairs& repairs, const char* deed, std::size_t count, const char* thing,
          const char* rest = "") {
  if (count == 0) return;
  repairs.push_back(std::string(deed) + " " + std::to_string(count) + " " + thing +
                    (count == 1 ? "" : "s") + rest + ".");
}

Surface checked_surface(const Mesh& mesh) {
  for (const Triangle& t : mesh.triangles) {
    if (const std::uint32_t last = std::ranges::max(t); last >= mesh.vertices.size()) {
      throw Error("mesh has " + std::to_string(mesh.vertices.size()) +
                  " vertices, but a triangle uses vertex " + std::to_string(last));
    }
  }
  Surface surface = to_surface(mesh);
  drop_unused_vertices(surface);
  require_solid_extent(surface.vertices, "mesh");
  return surface;
}

/// Whether any two closed parts may touch.
bool any_meet(const std::vector<Part>& parts, double gap) {
  std::vector<Bounds> boxes;
  for (const Part& part : parts) {
    if (!part.is_sheet()) boxes.push_back(part.bounds);
  }
  std::ranges::stable_sort(boxes, {}, [](const Bounds& box) { return box.low.x; });
  for (auto a = boxes.begin(); a != boxes.end(); ++a) {
    for (auto b = a + 1; b != boxes.end() && b->low.x <= a->high.x + gap; ++b) {
      if (a->meets(*b, gap)) return true;
    }
  }
  return false;
}

Surface unite(const std::vector<Part>& parts, double gap, Repairs& repairs) {
  Surface closed, whole;
  std::size_t turned = 0, lids = 0, sheets = 0;
  for (const Part& part : parts) {
    append(whole, part.surface);
    if (!part.is_sheet()) append(closed, part.surface);
    turned += part.turned;
    lids += part.lids;
    sheets += part.is_sheet() ? 1 : 0;
  }
  note(repairs, "Turned", turned, "triangle", " to face outward");
  note(repairs, "Closed", lids, "opening");

  const Survey found = survey(closed, whole);
  const bool overlaps = found.overlaps || any_meet(parts, gap);
  const bool has_hollow = found.has_well || found.has_chamber;
  if (overlaps) repairs.emplace_back("Merged parts that touch or overlap into one solid.");
  if (found.has_well) repairs.emplace_back("Closed an open boat or deck across its gunwale.");
  if (found.has_chamber && !found.has_well) {
    repairs.emplace_back("Filled the space that separate surfaces enclose.");
  }
  if (!has_hollow) note(repairs, "Left out", sheets, "surface", " with no thickness");
  if (!has_hollow && !overlaps) return closed;

  Wrapping wrapping = wrap(has_hollow ? whole : closed);
  if (wrapping.lost_rigging) repairs.emplace_back("Cut off slender upperworks and loose fittings.");
  return std::move(wrapping.surface);
}

}  // namespace

RepairedMesh repair(const Mesh& mesh) {
  Surface surface = checked_surface(mesh);
  const Bounds bounds = bounds_of(surface);
  // Far from the origin, rounding to floats opens cracks of its own.
  const double rounding = length(bounds.center()) * std::numeric_limits<float>::epsilon();
  const double gap = math::max(seam_gap * length(bounds.size()), rounding);

  Repairs repairs;
  weld(surface, indices_below(surface.vertices.size()), 0);
  note(repairs, "Removed", drop_duplicate_triangles(surface), "duplicate triangle");
  note(repairs, "Sewed up", sew_seams(surface, gap), "edge", " at cracks and T-junctions");
  drop_unused_vertices(surface);
  require_solid_extent(surface.vertices, "mesh");  // Sewing flattens what is thinner than a crack.

  std::vector<Part> parts = parts_of(surface);
  note(repairs, "Left out", drop_rigging(parts, bounds), "thin part", " (sails, spars or oars)");
  surface = unite(parts, gap, repairs);
  if (volume_of(surface) <= 0) {
    throw Error("mesh has no volume: its surfaces are too flat or too open to keep water out");
  }
  return {std::move(surface), std::move(repairs)};
}

}  // namespace keel
