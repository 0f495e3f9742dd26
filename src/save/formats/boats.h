// Boats, their fittings and the wind.
#pragma once

#include "save/formats/common.h"
#include "world/state.h"

namespace keel::save {

KEEL_FIELDS(WindDef, speed, direction, gustiness, gust_size, seed)
KEEL_FIELDS(Gust, position, velocity, radius, travel, duration)
KEEL_FIELDS(Wind, blend, gusts)
KEEL_FIELDS(Wind::Flow, mean, gustiness)
KEEL_FIELDS(Wind::Blend, def, from, to, start, duration, drift)
KEEL_FIELDS(Wind::StartedGust, gust, start)

KEEL_FIELDS(Propeller, power, thrust, position, direction, diameter, efficiency, astern, max_angle,
            spool_time)
KEEL_FIELDS(PropellerState, throttle, angle, thrust, wash, immersion)
KEEL_FIELDS(Foil, area, position, span, rotation, incidence, max_angle, ride_depth)
KEEL_FIELDS(FoilState, angle, attack, stall, immersion, force)
KEEL_FIELDS(Sail, area, position, height, min_angle, max_angle)
KEEL_FIELDS(SailState, boom, reef, attack, fill, stall, force)
KEEL_FIELDS(Anchor, position, holding, rode, scope, winch_speed)
KEEL_FIELDS(AnchorState, position, phase, rode, tension, depth)
KEEL_FIELDS(HullForm, stern, length, beam, draft, freeboard, volume, planing_beam, planing_draft,
            deadrise)
KEEL_FIELDS(rig::PropellerRecord, def, state, differential)
KEEL_FIELDS(rig::FoilRecord, def, state, kind, propeller, washed)
KEEL_FIELDS(rig::SailRecord, def, state, side)
KEEL_FIELDS(rig::AnchorRecord, state, sounding, def, down, grounded, sounded)
KEEL_FIELDS(rig::Orders, throttle, rudder, right, heading, sheet, reef, holds_heading,
            sheets_by_hand)
KEEL_FIELDS(rig::HelmRecord, leg_start, radius, loop, waypoint, on_leg, tack, standing, authority,
            rudder)
KEEL_FIELDS(rig::Readings, bow, up, way, apparent_wind, planing, skimming)
KEEL_FIELDS(rig::Range, first, count)
KEEL_FIELDS(rig::BoatRecord, helm, body, propellers, foils, sails, anchors, waypoints, hull,
            rudder_time, max_heel, close_hauled, wave_making, orders, readings)
KEEL_FIELDS(rig::Outfit, boat, propellers, foils, sails, anchors, waypoints)
KEEL_FIELDS(rig::Flotilla, boats, propellers, foils, sails, anchors, waypoints)
KEEL_FIELDS(BoatSet, flotilla, wind)

inline void check_outfit(const rig::Outfit& outfit) {
  for (const rig::FoilRecord& foil : outfit.foils) {
    require(foil.washed == 0 || foil.propeller < outfit.propellers.size(), "rudders");
  }
  require(outfit.boat.helm.waypoint <= outfit.waypoints.size(), "routes");
}

inline void check_boats(const WorldState& state) {
  const rig::Flotilla& all = state.boats.flotilla;
  const auto check_ranges = [&](rig::Range rig::BoatRecord::* range, std::size_t size) {
    std::uint64_t next = 0;
    for (const rig::BoatRecord& boat : all.boats) {
      require((boat.*range).first == next, "boats and fittings");
      next += (boat.*range).count;
    }
    require(next == size, "boats and fittings");
  };
  check_ranges(&rig::BoatRecord::propellers, all.propellers.size());
  check_ranges(&rig::BoatRecord::foils, all.foils.size());
  check_ranges(&rig::BoatRecord::sails, all.sails.size());
  check_ranges(&rig::BoatRecord::anchors, all.anchors.size());
  check_ranges(&rig::BoatRecord::waypoints, all.waypoints.size());
  require(rises(all.boats, &rig::BoatRecord::body), "boats");
  for (const rig::BoatRecord& boat : all.boats) {
    require(is_live(state.body_ids, boat.body), "boats");
    check_outfit(all.outfit(boat.body));
  }
}

}  // namespace keel::save
