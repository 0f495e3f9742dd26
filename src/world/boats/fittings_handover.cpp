// Fittings stay with their piece. A piece that takes any is a boat, with its engines stopped.
#include "core/scalar_math.h"
#include "water/rig/fitting_out.h"
#include "world/handover.h"
#include "world/world_impl.h"

namespace keel {
namespace {

void turn(Propeller& propeller, const Quat& by) {
  propeller.direction = rotate(by, propeller.direction);
}
void turn(Foil& foil, const Quat& by) { foil.rotation = by * foil.rotation; }
void turn(Sail&, const Quat&) {}
void turn(Anchor&, const Quat&) {}

/// Returns whether any went.
template <class Record>
bool move_over(std::vector<Record>& from, std::vector<Record>& to, const Handover& handover) {
  return 0 < std::erase_if(from, [&](const Record& record) {
           if (!handover.whole && !handover.goes(record.def.position)) return false;
           auto& def = to.emplace_back(record).def;
           def.position = handover.carry(def.position);
           turn(def, handover.frame.rotation);
           return true;
         });
}

/// What a body's box leaves of a hull. Measuring each piece would take longer than a step.
HullForm cropped(HullForm hull, const WorldImpl& world, std::uint32_t body) {
  const WorldState& state = world.state;
  const Extent& extent = state.extents[body];
  const Vec3 middle = state.bodies[body].center_of_mass + extent.center;
  const Vec3 low = middle - extent.half, high = middle + extent.half, size = high - low;
  hull.length = math::min(hull.length, size.z);
  hull.beam = math::min(hull.beam, size.x);
  hull.draft = math::min(hull.draft, size.y);
  const Vec3 stern = math::max(math::min(hull.stern, high - Vec3{hull.beam / 2, 0, hull.length}),
                               low + Vec3{hull.beam / 2, hull.draft, 0});
  hull.stern = stern;
  hull.freeboard = math::clamp(high.y - stern.y, 0.0f, hull.freeboard);
  hull.planing_beam = math::min(hull.planing_beam, size.x);
  hull.planing_draft = math::min(hull.planing_draft, stern.y - low.y);
  if (world.sea)
    hull.volume = math::min(hull.volume, state.inertials[body].mass / world.sea->def().density);
  return hull;
}

/// Docking and undocking can afford to measure a hull afresh, and a break within a step cannot.
void refit(rig::Outfit& outfit, WorldImpl& world, const Handover& handover) {
  const std::uint32_t body = outfit.boat.body;
  const bool docks =
      handover.whole || handover.frame.position != Vec3{} || handover.frame.rotation != Quat{};
  if (world.state.bodies[body].type == BodyType::dynamic)
    outfit.boat.hull =
        docks && world.sea ? measure_body(world, body) : cropped(outfit.boat.hull, world, body);
  rig::connect(outfit);
  world.state.boats.flotilla.put(outfit);
}

}  // namespace

void hand_over_fittings(WorldImpl& world, const Handover& handover) {
  rig::Flotilla& flotilla = world.state.boats.flotilla;
  const bool was_boat = flotilla.find(handover.to) != nullptr;
  const bool gives = flotilla.find(handover.from) != nullptr;
  if (!gives && !was_boat) return;
  rig::Outfit from = gives ? flotilla.outfit(handover.from) : rig::Outfit{};
  rig::Outfit to = was_boat ? flotilla.outfit(handover.to) : rig::Outfit{from.boat};
  if (!was_boat) {
    to.boat.body = handover.to;
    to.boat.helm = {};
    to.boat.orders = {.reef = from.boat.orders.reef};
  }

  bool any = move_over(from.propellers, to.propellers, handover);
  any = move_over(from.foils, to.foils, handover) || any;
  any = move_over(from.sails, to.sails, handover) || any;
  any = move_over(from.anchors, to.anchors, handover) || any;
  if (any || was_boat || handover.whole) refit(to, world, handover);
  if (gives && !handover.whole) refit(from, world, handover);
  if (any && !was_boat) {
    rig::BoatRecord& piece = flotilla.at(handover.to);
    piece.rudder_time = math::min(piece.rudder_time, rig::usual_rudder_time(piece.hull));
  }
}

}  // namespace keel
