#include "loft.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace keel::shipyard {
namespace {

constexpr int stations_per_end = 11;
constexpr int midbody_stations_per_length = 14;
constexpr int section_edges = 7;
constexpr double camber = 0.04;  ///< Rise of the deck's middle, as a share of the half beam.

/// The side towards +X, from the keel up to the deck's edge, and then the deck's middle.
using Station = std::array<DVec3, section_edges + 2>;

double mix(double a, double b, double share) { return a + (b - a) * share; }

Section mix(const Section& a, const Section& b, double share) {
  return {mix(a.flare, b.flare, share), mix(a.deadrise, b.deadrise, share),
          1 / mix(1 / a.fullness, 1 / b.fullness, share)};
}

/// A rational quadratic Bézier curve in the unit square. Its points crowd where it bends.
DVec3 point_on(const Section& section, double t) {
  const double keel = (1 - t) * (1 - t), corner = 2 * t * (1 - t) * section.fullness, edge = t * t;
  return DVec3{corner * (1 - section.flare) + edge, corner * section.deadrise + edge, 0} /
         (keel + corner + edge);
}

/// How much of the fin's depth there is at a share of the length forward of amidships.
double fin_outline(double along) {
  return std::clamp(std::min((0.2 - along) / 0.14, (along + 0.15) / 0.05), 0.0, 1.0);
}

/// `side` is 1 for the bow and −1 for the stern; `u` runs from 0 at the midship section to 1.
Station station(const Design& design, const End& end, double side, double u) {
  const double parabola = 1 - u * u;
  const double outline = mix(parabola, std::sqrt(parabola), end.bluntness);
  const double half_beam = design.beam / 2 * mix(end.width, 1, outline);
  const double keel = -design.draft + end.rocker * u * u * u;
  const double deck = design.freeboard + end.sheer * u * u;
  const double along = side * (0.5 - end.taper * (1 - u));
  const Section section = mix(design.midship, end.section, u * u);

  Station points;
  for (int i = 0; i <= section_edges; ++i) {
    const DVec3 unit = point_on(section, static_cast<double>(i) / section_edges);
    const double setback = side * end.rake * u * u * (1 - unit.y);
    points[i] = {half_beam * unit.x, mix(keel, deck, unit.y), along * design.length - setback};
  }
  points.front().y -= design.fin * fin_outline(along);
  points.back() = {0, deck + camber * half_beam, along * design.length};
  return points;
}

/// From stern to bow, closer together at the ends.
std::vector<Station> stations_of(const Design& design) {
  const auto spaced = [](int i) {
    const double even = static_cast<double>(i) / stations_per_end;
    return even * (1.5 - 0.5 * even);
  };
  std::vector<Station> stations;
  for (int i = stations_per_end; i >= 0; --i) {
    stations.push_back(station(design, design.stern, -1, spaced(i)));
  }
  const double midbody = 1 - design.bow.taper - design.stern.taper;
  const long bays = std::lround(midbody * midbody_stations_per_length);
  for (long i = 1; i < bays; ++i) {
    Station next = stations.back();
    for (DVec3& point : next) point.z += midbody * design.length / static_cast<double>(bays);
    stations.push_back(next);
  }
  for (int i = 0; i <= stations_per_end; ++i) {
    stations.push_back(station(design, design.bow, 1, spaced(i)));
  }
  return stations;
}

/// Adds each triangle with its mirror image, and welds the vertices that meet.
class MirroredMesh {
 public:
  void add(const DVec3& a, const DVec3& b, const DVec3& c) {
    add({vertex(a, 1), vertex(b, 1), vertex(c, 1)});
    add({vertex(a, -1), vertex(c, -1), vertex(b, -1)});
  }

  const Mesh& mesh() const { return mesh_; }

 private:
  void add(const Triangle& t) {
    if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) mesh_.triangles.push_back(t);
  }

  std::uint32_t vertex(const DVec3& point, double side) {
    const std::array mm{std::lround(1000 * side * point.x), std::lround(1000 * point.y),
                        std::lround(1000 * point.z)};
    const auto [entry, added] = indices_.try_emplace(mm, mesh_.vertices.size());
    const auto metres = [&](int axis) { return static_cast<float>(mm[axis]) / 1000; };
    if (added) mesh_.vertices.push_back({metres(0), metres(1), metres(2)});
    return entry->second;
  }

  Mesh mesh_;
  std::map<std::array<long, 3>, std::uint32_t> indices_;
};

}  // namespace

Mesh loft(const Design& design) {
  const std::vector<Station> stations = stations_of(design);
  const Station& transom = stations.front();
  MirroredMesh hull;
  for (int i = 0; i < section_edges; ++i) hull.add(transom.back(), transom[i + 1], transom[i]);
  for (std::size_t s = 0; s + 1 < stations.size(); ++s) {
    const Station &aft = stations[s], &fore = stations[s + 1];
    // With this diagonal, no triangle at the stem lies in the plane of symmetry.
    for (int i = 0; i <= section_edges; ++i) {
      hull.add(aft[i], aft[i + 1], fore[i]);
      hull.add(aft[i + 1], fore[i + 1], fore[i]);
    }
  }
  return hull.mesh();
}

}  // namespace keel::shipyard
