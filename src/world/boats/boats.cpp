// A world's calls for boats and the wind.
#include "world/world_impl.h"

namespace keel {
namespace {

void wake_boats(WorldImpl& world) {
  for (const rig::BoatRecord& boat : world.state.boats.flotilla.boats) world.wake(boat.body);
}

}  // namespace

HullForm measure_body(const WorldImpl& world, std::uint32_t body) {
  const WorldState& state = world.state;
  std::vector<PlacedShape> parts;
  state.for_each_part(body, [&](std::uint32_t index) {
    const PartRecord& part = state.parts[index];
    parts.push_back({state.shape(part.shape).shape, part.position, part.rotation});
  });
  return measure_hull(parts, state.inertials[body].mass / world.sea->def().density);
}

void World::set_boat(BodyId body, const BoatDef& def) {
  const FloatMode mode;
  if (type(body) != BodyType::dynamic) throw Error("a boat must be a dynamic body");
  if (!impl_->sea) throw Error("a boat needs a sea; set one first");
  impl_->state.boats.flotilla.set(body.index, def,
                                  def.hull ? *def.hull : measure_body(*impl_, body.index),
                                  impl_->sea->def().density);
  rig::take_bearings(impl_->state.boats.flotilla.at(body.index),
                     impl_->state.motion(body).rotation);
  wake(body);
}

void World::remove_boat(BodyId body) {
  const FloatMode mode;
  rig::Flotilla& flotilla = impl_->state.boats.flotilla;
  flotilla.remove(flotilla.at(impl_->state.index_of(body)).body);
  wake(body);
  impl_->fit_hulls(body.index);
}

bool World::has_boat(BodyId body) const {
  return impl_->state.boats.flotilla.find(impl_->state.index_of(body)) != nullptr;
}

BoatDef World::boat(BodyId body) const {
  return impl_->state.boats.flotilla.def(impl_->state.index_of(body));
}

void World::set_boat_controls(BodyId body, const BoatControls& controls) {
  rig::Flotilla& flotilla = impl_->state.boats.flotilla;
  // A game gives them in every frame, which must not keep a moored boat awake.
  if (controls == boat_controls(body)) return;
  flotilla.set_controls(body.index, controls);
  wake(body);
}

BoatControls World::boat_controls(BodyId body) const {
  return impl_->state.boats.flotilla.controls(impl_->state.index_of(body));
}

void World::set_route(BodyId body, const Route& route) {
  impl_->state.boats.flotilla.set_route(impl_->state.index_of(body), route);
  wake(body);
}

Route World::route(BodyId body) const {
  return impl_->state.boats.flotilla.route(impl_->state.index_of(body));
}

void World::drop_anchor(BodyId body, std::size_t anchor) {
  impl_->state.boats.flotilla.order_anchor(impl_->state.index_of(body), anchor, true);
  wake(body);
}

void World::weigh_anchor(BodyId body, std::size_t anchor) {
  impl_->state.boats.flotilla.order_anchor(impl_->state.index_of(body), anchor, false);
  wake(body);
}

BoatStatus World::boat_status(BodyId body) const {
  const FloatMode mode;
  return impl_->state.boats.flotilla.status(impl_->state.index_of(body));
}

void World::set_wind(const WindDef& def, Time blend) {
  const FloatMode mode;
  impl_->state.boats.wind.blend_to(def, time(), blend);
  wake_boats(*impl_);
}

void World::add_gust(const Gust& gust) {
  const FloatMode mode;
  impl_->state.boats.wind.add_gust(gust, time());
  wake_boats(*impl_);
}

const Wind& World::wind() const { return impl_->state.boats.wind; }
Vec3 World::wind_at(const DVec3& point) const { return wind().sample(point, time()); }

}  // namespace keel
