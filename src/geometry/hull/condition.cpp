#include "geometry/hull/condition.h"

namespace keel {
namespace {

constexpr int upright_drafts = 64;

}  // namespace

Condition::Condition(const Surface& solid, const DVec3& size, const Waterplane& plane, double draft)
    : plane_(plane) {
  const Immersion full = immerse(solid, plane);
  if (full.volume <= 0) return;
  buoyancy_ = full.center_of_buoyancy();
  flotation_ = full.center_of_flotation();
  const double volume = full.volume, area = math::max(full.area, volume / draft / 2);
  const double beam = dot(size, math::abs(plane.across)), span = dot(size, math::abs(plane.along));
  // The metacentres' heights above the keel. GM is often a tenth of the transverse one.
  const DVec3 radii = full.metacentric_radii();
  const double km = draft + buoyancy_.y + radii.x, km_long = draft + buoyancy_.y + radii.z;
  // Heeled, it is the righting arm that matters, and the waterplane hardly does.
  const bool upright = plane.up.y == 1;
  const double bulk = upright ? 1 : 4, section = upright ? 1 : 30;
  const Figures allowed{0.002 * area * draft * bulk,         // Draft.
                        0.001 * volume * beam,               // List, or the righting arm.
                        0.002 * volume * km * bulk,          // Height of the centre of buoyancy.
                        0.001 * volume * span * bulk,        // Trim.
                        0.02 * area * section,               // Stiffness in heave,
                        0.002 * volume * km * section,       // in roll,
                        0.02 * volume * km_long * section};  // and in pitch.
  for (std::size_t i = 0; i < allowed.size(); ++i) weights_[i] = 1 / allowed[i];
  wanted_ = figures(full);
}

Condition::Figures Condition::figures(const Immersion& immersion) const {
  const DVec3 moment = immersion.moment - buoyancy_ * immersion.volume;
  const DVec3 squares = immersion.area_squares_about(flotation_);
  Figures result{immersion.volume, moment.x,  moment.y, moment.z,
                 immersion.area,   squares.x, squares.z};
  for (std::size_t i = 0; i < result.size(); ++i) result[i] *= weights_[i];
  return result;
}

std::vector<Condition> conditions_of(const Surface& solid) {
  const Bounds bounds = bounds_of(solid);
  std::vector<Condition> conditions;
  const auto add = [&](double heel, double share_of_depth) {
    Waterplane plane = inclined_plane({}, bounds.beam_axis(), heel, 0);
    const auto [low, high] = extent_along(solid, plane.up);
    const double draft = (high - low) * share_of_depth;
    plane.origin = plane.up * (low + draft);
    conditions.emplace_back(solid, bounds.size(), plane, draft);
  };
  for (int i = 1; i <= upright_drafts; ++i) {
    const double t = i / (upright_drafts + 1.0);
    add(0, 0.02 + 0.98 * t * (1 + t) / 2);  // Closer together where the sections change fastest.
  }
  add(0, 1.25);  // Under water.
  for (const double heel : {-90, -50, -20, 20, 50, 90}) {
    for (const double share : {0.25, 0.45, 0.65}) add(heel * degree, share);
  }
  return conditions;
}

}  // namespace keel
