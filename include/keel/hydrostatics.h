// How a mesh floats in still water, worked out on all its triangles, in doubles.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "keel/math.h"
#include "keel/mesh.h"

namespace keel {

/// A hull upright and on an even keel. Points and heights are in the mesh's frame, +Y up.
struct Flotation {
  double waterline = 0;        ///< The y of the water's surface.
  double draft = 0;            ///< From the hull's lowest point up to the waterline.
  double volume = 0;           ///< Displaced, m³.
  double mass = 0;             ///< Displaced, kg.
  double wetted_area = 0;      ///< m².
  double waterplane_area = 0;  ///< m². Zero under water.
  DVec3 center_of_buoyancy{};
  DVec3 center_of_flotation{};  ///< Of the waterplane; under water, straight above the other.
  /// The y of each metacentre. Less the y of the centre of mass, it is the metacentric height, GM.
  double transverse_metacenter = 0;
  double longitudinal_metacenter = 0;
};

/// A hull held at an angle of heel, and free to rise and to trim.
struct Righting {
  double gz = 0;    ///< The righting arm, m. It has the heel's sign while it rights the hull.
  double trim = 0;  ///< Radians. Positive dips the end with the greater x or z.
};

/// Cheap to copy, and safe to share between threads. Each call throws Error for bad input.
class Hydrostatics {
 public:
  /// Repairs the mesh as Shape does. `density` is the water's, in kg/m³.
  explicit Hydrostatics(const Mesh& mesh, double density = 1025);

  /// What had to be repaired, one sentence each.
  const std::vector<std::string>& repairs() const;

  /// The y of the repaired hull's lowest and highest points.
  double bottom() const;
  double top() const;

  /// The waterline must be above the bottom.
  Flotation at_waterline(double waterline) const;

  /// The mass must not sink the hull.
  Flotation at_mass(double mass) const;

  /// `heel` is in radians: a right-handed turn about the longer of the x and z axes, or z if the
  /// hull is square.
  Righting at_heel(double heel, double mass, const DVec3& center_of_mass) const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace keel
