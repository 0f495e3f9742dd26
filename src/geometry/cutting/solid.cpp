#include "geometry/cutting/solid.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "geometry/collision/vectors.h"

namespace keel {
namespace {

/// The two faces of an edge get the very same point, whichever way they run along it.
DVec3 crossing(const DVec3& low, const DVec3& high, int axis, double offset) {
  if (high[axis] == offset) return high;
  DVec3 point = low + (high - low) * ((offset - low[axis]) / (high[axis] - low[axis]));
  point[axis] = offset;
  return point;
}

/// Puts two lists of points on one line in order along it.
void line_up(std::vector<DVec3>& exits, std::vector<DVec3>& entries) {
  if (exits.size() < 2) return;
  Bounds line;
  for (const DVec3& point : exits) line.include(point);
  const int axis = longest_axis(line.size());
  const auto place = [axis](const DVec3& p) { return std::tuple(p[axis], p.x, p.y, p.z); };
  std::ranges::sort(exits, {}, place);
  std::ranges::sort(entries, {}, place);
}

}  // namespace

FacedSolid::FacedSolid(const Surface& surface) {
  const double flat = 1e-9 * norm(bounds_of(surface).size());
  std::vector<DVec3> normals, points;
  for (const Triangle& triangle : surface.triangles) {
    const Corners corners = surface.corners(triangle);
    const DVec3 normal = unit_or(area_vector(corners), {});
    std::size_t face = 0;
    while (face < faces_.size() && (dot(normal, normals[face]) < 1 - 1e-12 ||
                                    math::abs(dot(normal, corners[0] - points[face])) > flat))
      ++face;
    if (face == faces_.size()) {
      faces_.emplace_back();
      normals.push_back(normal);
      points.push_back(corners[0]);
    }
    for (int i = 0; i < 3; ++i) {
      const Side side{corners[i], corners[(i + 1) % 3]};
      const auto twin = std::ranges::find_if(faces_[face], [&](const Side& other) {
        return other.from == side.to && other.to == side.from;
      });
      if (twin == faces_[face].end()) {
        faces_[face].push_back(side);
      } else {
        faces_[face].erase(twin);
      }
    }
  }
}

FacedSolid FacedSolid::side(int axis, double offset, bool below) const {
  FacedSolid kept;
  Face lid;
  std::vector<DVec3> exits, entries;
  for (const Face& face : faces_) {
    Face rest;
    const auto keep = [&](const DVec3& from, const DVec3& to) {
      if (from != to) rest.push_back({from, to});
    };
    exits.clear();
    entries.clear();
    for (const auto& [from, to] : face) {
      const bool from_low = from[axis] < offset, to_low = to[axis] < offset;
      if (from_low == to_low) {
        if (from_low == below) keep(from, to);
        continue;
      }
      const DVec3 point = crossing(from_low ? from : to, from_low ? to : from, axis, offset);
      (from_low == below ? exits : entries).push_back(point);
      from_low == below ? keep(from, point) : keep(point, to);
    }
    line_up(exits, entries);
    for (std::size_t i = 0; i < math::min(exits.size(), entries.size()); ++i) {
      keep(exits[i], entries[i]);
      if (exits[i] != entries[i]) lid.push_back({entries[i], exits[i]});
    }
    if (rest.size() >= 3) kept.faces_.push_back(std::move(rest));
  }
  if (lid.size() >= 3) kept.faces_.push_back(std::move(lid));
  return kept;
}

double FacedSolid::volume() const {
  double sum = 0;
  for (const Face& face : faces_) {
    for (const auto& [from, to] : face)
      sum += cone_volume({face[0].from, from, to}, faces_[0][0].from);
  }
  return sum;
}

Bounds FacedSolid::bounds() const {
  Bounds bounds;
  for (const Face& face : faces_) {
    for (const Side& side : face) bounds.include(side.from);
  }
  return bounds;
}

Surface FacedSolid::surface(bool even) const {
  Surface surface;
  std::map<std::tuple<float, float, float>, std::uint32_t> indices;
  const auto index_of = [&](const DVec3& point) {
    const Vec3 p = to_float(point);
    const auto [entry, fresh] = indices.try_emplace({p.x, p.y, p.z});
    if (fresh) entry->second = surface.add(to_double(p));
    return entry->second;
  };
  for (const Face& face : faces_) {
    DVec3 hub = face[0].from;
    if (even && face.size() > 3) {
      hub = {};
      for (const Side& side : face) hub += side.from;
      hub = hub / static_cast<double>(face.size());
    }
    for (const auto& [from, to] : face) {
      const Triangle triangle{index_of(hub), index_of(from), index_of(to)};
      if (!is_collapsed(triangle)) surface.triangles.push_back(triangle);
    }
  }
  drop_unused_vertices(surface);
  return surface;
}

}  // namespace keel
