// The geometry of a ship's compartments, in the body's frame. Immutable, and shared by sister
// ships.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "keel/flooding.h"
#include "water/flooding/skin.h"

namespace keel {

/// Triangles as the kernel reads them. Spare ones have no area.
struct TriangleBlock {
  static constexpr int size = 16;
  float corners[3][3][size];  ///< By corner, axis and triangle; from the chamber's centre.
};

/// A point of an open compartment's rim, and the length of rim that it stands for.
struct RimPoint {
  Vec3 position;
  Vec3 outward;
  float length;
};

/// The shape of one compartment.
struct Chamber {
  struct Measures {
    double volume = 0;  ///< Zero if it has gone with another piece of the ship.
    Vec3 center{}, low{}, high{};
    Sym3 spread{};       ///< ⟨r rᵀ⟩ about the centre.
    Sym3 swirl{};        ///< The inertia about it that each kg of water shows.
    float top_area = 0;  ///< Of an open one.
    std::uint32_t triangles = 0;
    std::uint32_t open = 0, hollow = 0;
    std::uint32_t unused = 0;
  };

  std::string name;
  Measures measures;
  std::vector<TriangleBlock> blocks;
  std::vector<HalfSpace> region;  ///< What the hull was cut by.
  std::vector<RimPoint> rim;
  std::uint64_t hash = 0;

  Corners triangle(std::size_t index) const;
  Skin skin() const;
  Bounds bounds() const { return {to_double(measures.low), to_double(measures.high)}; }
  /// How far outside it a hole may be, since compartments are often drawn inside the plating.
  double slack() const;
  bool holds(const DVec3& point) const;

  struct Wall {
    DVec3 point, normal;
    double distance;
  };
  Wall nearest_wall(const DVec3& point) const;
  /// Whether it is open, and the point is over its top by no more than `reach`.
  bool lies_under(const DVec3& point, double reach) const;
  /// What cargo collides with. The first thread to want it makes it.
  const Shape& walls() const;

 private:
  mutable std::once_flag walls_made_;
  mutable std::optional<Shape> walls_;
};

/// All that a chamber is made from. An empty skin gives one that has gone.
struct ChamberPlan {
  std::string name;
  Skin skin;
  std::vector<HalfSpace> region;
  bool open = false, hollow = false;
};
std::shared_ptr<const Chamber> make_chamber(ChamberPlan plan);
std::uint64_t hash_of(const Chamber& chamber);

/// Whether one of a skin's triangles is in the top that an open compartment lacks.
bool is_on_top(const Corners& triangle, const Skin& skin, double tolerance);
/// The points of the rim of a skin with no top. Sets `top_area`.
std::vector<RimPoint> find_rim(const Skin& skin, float& top_area);

struct Interior {
  std::vector<std::shared_ptr<const Chamber>> chambers;
  /// The rims, as openings that rise from their positions by `area` over the length of the normal.
  std::vector<Opening> rims;
  std::vector<std::uint32_t> hollows;
  Vec3 low{}, high{};    ///< A box about them all.
  float slosh_time = 0;  ///< s, for the water to follow a change of acceleration.
  std::uint64_t hash = 0;

  const Chamber& operator[](std::uint32_t index) const { return *chambers[index]; }
  std::optional<std::uint32_t> chamber_at(const DVec3& point) const;
  /// The nearest of a chamber's walls that has no other chamber behind it, if one is within reach.
  std::optional<Chamber::Wall> outer_wall(std::uint32_t index, const DVec3& point,
                                          double reach) const;
};
std::shared_ptr<const Interior> make_interior(std::vector<std::shared_ptr<const Chamber>> chambers);

/// Points of a solid so bounded that are nearer than this count as one.
double tolerance_for(const Bounds& bounds);

/// A point or skin of one frame, in the frame where that one has this pose.
DVec3 placed(const DVec3& point, const Vec3& position, const Quat& rotation);
Skin placed(Skin skin, const Vec3& position, const Quat& rotation);

/// A box about a hull. It is snug for each piece's own box.
Bounds bounds_of(std::span<const HullPiece> hull);

/// What lies of a hull within a region, which lies within `bounds`. Its faces are not merged.
Skin hull_within(std::span<const HullPiece> hull, std::span<const HalfSpace> region,
                 const Bounds& bounds);

/// Throws Error for a compartment that is invalid, outside the hull or overlapping another.
std::shared_ptr<const Interior> lay_out(std::span<const CompartmentDef> defs,
                                        std::span<const HullPiece> hull);

/// "compartment 2", or its name in quotes.
std::string compartment_label(const std::string& name, std::size_t index);

}  // namespace keel
