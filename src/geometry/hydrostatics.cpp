#include "keel/hydrostatics.h"

#include <utility>

#include "core/checks.h"
#include "core/float_mode.h"
#include "geometry/immersion.h"
#include "geometry/limits.h"
#include "geometry/repair/repair.h"

namespace keel {
namespace {

struct Sample {
  double value = 0, slope = 0;
};

/// Where a function rises through zero, by Newton's method, bisecting whenever that would leave the
/// bracket. The function's last call is at the result.
template <class Function>
double find_root(const Function& function, double low, double high, double tolerance) {
  double x = (low + high) / 2;
  for (int steps_left = 80;; --steps_left) {
    const Sample sample = function(x);
    if (math::abs(sample.value) <= tolerance || steps_left == 0) return x;
    (sample.value < 0 ? low : high) = x;
    if (sample.slope > 0) x -= sample.value / sample.slope;
    if (x <= low || x >= high) x = (low + high) / 2;
  }
}

/// Moves a plane along its normal until `volume` lies under it.
Immersion settle(const Surface& surface, Waterplane& plane, double volume) {
  const DVec3 level_origin = plane.origin - plane.up * dot(plane.origin, plane.up);
  const auto [low, high] = extent_along(surface, plane.up);
  Immersion immersion;
  const auto excess = [&](double height) {
    plane.origin = level_origin + plane.up * height;
    immersion = immerse(surface, plane);
    return Sample{immersion.volume - volume, immersion.area};
  };
  find_root(excess, low, high, 1e-11 * volume);
  return immersion;
}

}  // namespace

struct Hydrostatics::Data {
  RepairedMesh mesh;
  Bounds bounds;
  double volume;
  double density;

  Waterplane plane(double heel, double trim) const {
    return inclined_plane(bounds.center(), bounds.beam_axis(), heel, trim);
  }

  double displacement_of(double mass) const {
    require_positive(mass, "mass");
    if (mass > volume * density * (1 + 1e-12)) {
      throw Error("a mass of " + to_text(mass) + " kg sinks: the whole hull displaces only " +
                  to_text(volume * density) + " kg");
    }
    return mass / density;
  }
};

Hydrostatics::Hydrostatics(const Mesh& mesh, double density) {
  const FloatMode mode;
  require_positive(density, "density");
  RepairedMesh repaired = repair(mesh);
  const Bounds bounds = bounds_of(repaired.surface);
  const double volume = volume_of(repaired.surface);
  data_ = std::make_shared<Data>(Data{std::move(repaired), bounds, volume, density});
}

const std::vector<std::string>& Hydrostatics::repairs() const { return data_->mesh.repairs; }
double Hydrostatics::bottom() const { return data_->bounds.low.y; }
double Hydrostatics::top() const { return data_->bounds.high.y; }

Flotation Hydrostatics::at_waterline(double waterline) const {
  const FloatMode mode;
  require_between(waterline, -max_shape_size, max_shape_size, "waterline");
  Waterplane plane = data_->plane(0, 0);
  plane.origin.y = waterline;
  Immersion wet = immerse(data_->mesh.surface, plane);
  if (wet.volume <= 0) {
    throw Error("the hull is out of the water: its lowest point is " +
                to_text(math::abs(bottom() - waterline)) + " m above the waterline");
  }
  const DVec3 buoyancy = plane.from_local(wet.center_of_buoyancy());
  DVec3 flotation = plane.from_local(wet.center_of_flotation());
  DVec3 radii = wet.metacentric_radii();
  if (waterline > top()) {  // What is left of the waterplane is rounding.
    wet.area = 0;
    radii = {};
    flotation = {buoyancy.x, waterline, buoyancy.z};
  }
  return {.waterline = waterline,
          .draft = waterline - bottom(),
          .volume = wet.volume,
          .mass = wet.volume * data_->density,
          .wetted_area = wet.wetted_area,
          .waterplane_area = wet.area,
          .center_of_buoyancy = buoyancy,
          .center_of_flotation = flotation,
          .transverse_metacenter = buoyancy.y + radii.x,
          .longitudinal_metacenter = buoyancy.y + radii.z};
}

Flotation Hydrostatics::at_mass(double mass) const {
  const FloatMode mode;
  Waterplane plane = data_->plane(0, 0);
  settle(data_->mesh.surface, plane, data_->displacement_of(mass));
  return at_waterline(plane.origin.y);
}

Righting Hydrostatics::at_heel(double heel, double mass, const DVec3& center_of_mass) const {
  const FloatMode mode;
  require_between(heel, -pi, pi, "heel");
  require_finite(center_of_mass, "center_of_mass");
  const double volume = data_->displacement_of(mass);

  DVec3 lever;  // From the centre of mass to that of buoyancy, in the waterplane's frame.
  const auto trimming_arm = [&](double trim) {
    Waterplane plane = data_->plane(heel, trim);
    const Immersion wet = settle(data_->mesh.surface, plane, volume);
    lever = wet.center_of_buoyancy() - plane.to_local(center_of_mass);
    return Sample{lever.z, lever.y + wet.metacentric_radii().z};  // The slope is the long GM.
  };
  const double tolerance = 1e-8 * length(data_->bounds.size());
  const double trim = find_root(trimming_arm, -pi / 2, pi / 2, tolerance);
  if (!(math::abs(lever.z) <= tolerance)) {
    throw Error("at " + to_text(heel / degree) +
                " degrees of heel the hull goes end over end: no trim brings its buoyancy under "
                "this centre of mass");
  }
  return {-lever.x, trim};
}

}  // namespace keel
