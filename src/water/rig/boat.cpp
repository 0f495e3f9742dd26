// One boat for another engine: a flotilla of one.
#include "keel/boat.h"

#include <array>

#include "core/checks.h"
#include "core/float_mode.h"
#include "water/rig/under_way.h"
#include "water/scales.h"

namespace keel {

struct Boat::Impl : rig::Flotilla {};

Boat::Boat(const BoatDef& def, float density) : impl_(std::make_unique<Impl>()) {
  const FloatMode mode;
  require_positive(density, "density");
  if (!def.hull) throw Error("a boat with no world needs its hull's form; see measure_hull");
  impl_->set(0, def, *def.hull, density);
}

Boat::Boat(const Boat& other) : impl_(std::make_unique<Impl>(*other.impl_)) {}

Boat& Boat::operator=(const Boat& other) {
  if (this != &other) *impl_ = *other.impl_;
  return *this;
}

Boat::~Boat() = default;

BoatDef Boat::def() const { return impl_->def(0); }
void Boat::set_controls(const BoatControls& controls) { impl_->set_controls(0, controls); }
BoatControls Boat::controls() const { return impl_->controls(0); }
void Boat::set_route(const Route& route) { impl_->set_route(0, route); }
void Boat::drop_anchor(std::size_t anchor) { impl_->order_anchor(0, anchor, true); }
void Boat::weigh_anchor(std::size_t anchor) { impl_->order_anchor(0, anchor, false); }

BoatStatus Boat::status() const {
  const FloatMode mode;
  return impl_->status(0);
}

WaterScales Boat::hull_scales(WaterScales scales) const {
  const FloatMode mode;
  scales.slamming *= rig::slamming_left(impl_->boats[0]);
  return scales;
}

Load Boat::step(const BoatBody& body, const Sea& sea, const Wind& wind, Time dt,
                const std::function<std::optional<double>(const DVec3&)>& ground) {
  const FloatMode mode;
  require_positive(to_seconds(dt), "dt");
  require_positive(body.mass.mass, "mass");
  require_finite(body.motion.position, "position");
  require_finite(body.motion.velocity, "velocity");
  checked_rotation(body.motion.rotation, "rotation");
  require_finite(body.motion.spin, "spin");
  require_finite(body.center_of_mass, "center_of_mass");
  check_water_scales(body.scales);

  rig::BoatRecord& boat = impl_->boats[0];
  std::array<WaterSample, 2> water;
  std::array<DVec3, 2> points;
  std::array<std::optional<Wash>, 2> washes;
  rig::place_gauges(boat, body, points, washes);
  sea.sample(points, washes, water);
  const Load load = rig::sail_on(*impl_, boat, body, rig::elements_of(sea, wind, dt), water).load;
  rig::take_soundings(*impl_, sea, [&](const DVec3& point, double) {
    return ground ? ground(point) : std::nullopt;
  });
  return load;
}

}  // namespace keel
