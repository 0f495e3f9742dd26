// Calls on what flies, rides a rail or sails.
#include "turn.h"

namespace keel::selftest {
namespace {

using W = World&;
using R = const Roll&;

BodyId any_craft(W w, R r) { return any_with(w, &World::has_craft, r); }
BodyId any_rider(W w, R r) { return any_with(w, &World::has_rail, r); }

void set_craft(W w, R r) {
  CraftDef def;
  if (r.one_in(2, 1)) {
    def.thrust = {{4000, 4000, 4000}, {4000, 8000, 6000}};
  } else {
    for (std::uint64_t i = 0; i < 9; ++i) {
      def.thrusters.push_back({.position = r.vector(0.5f, 10 + i),
                               .direction = r.vector(1, 30 + i),
                               .force = 2000,
                               .gimbal = i == 0 ? 0.25f : 0,
                               .spool_time = r.upto(0.25f, 2)});
    }
  }
  if (r.one_in(2, 3)) def.fuel = 20;
  w.set_craft(any_body(w, r), def);
}

void set_controls(W w, R r) {
  const auto piloting = static_cast<Piloting>(r.below(7, 1));
  w.set_controls(any_craft(w, r),
                 {.mode = static_cast<FlightMode>(r.below(4, 2)),
                  .piloting = piloting,
                  .velocity = to_double(r.vector(4, 3)),
                  .strafe = r.vector(1, 4),
                  .speed_limit = 4,
                  .boost = r.one_in(4, 5),
                  .target = piloting >= Piloting::match ? any_body(w, r) : BodyId{},
                  .position = any_place(r)});
}

void set_rail(W w, R r) {
  const RailDef def{.throttle = 2, .side_speed = 2, .half_width = 2, .half_height = 1};
  const RailPath loop({{{8, 1, 0}, {0, 2, 8}, {-8, 1, 0}, {0, 1, -8}}, true});
  w.set_rail(any_body(w, r), Rail(def, loop), r.upto(32, 1));
}

BodyId any_boat(W w, R r) { return any_with(w, &World::has_boat, r); }

void set_boat(W w, R r) {
  BoatDef def{.propellers = {{.thrust = 500}}, .rudders = {{.area = 0.125f}}, .anchors = {{}}};
  if (r.one_in(2, 1)) {
    def.keels = {{.area = 0.25f}};
    def.hydrofoils = {{.area = 0.125f, .position = {0, -0.5f, 0}}};
    def.sails = {{.area = 2}};
  }
  w.set_boat(any_body(w, r), def);
}

void set_boat_controls(W w, R r) {
  BoatControls controls{.throttle = r.within(1, 1), .rudder = r.within(1, 2), .reef = r.upto(1, 3)};
  if (r.one_in(2, 4)) controls.heading = r.within(3, 5);
  w.set_boat_controls(any_boat(w, r), controls);
}

}  // namespace

std::vector<Call<World>> vessel_calls() {
  return {
      {"set_craft", set_craft},
      {"set_controls", set_controls},
      {"remove_craft",
       [](W w, R r) {
         if (r.one_in(3, 1)) w.remove_craft(any_craft(w, r));
       }},
      {"set_thruster_health",
       [](W w, R r) { w.set_thruster_health(any_craft(w, r), r.below(9, 1), r.upto(1, 2)); }},
      {"set_fuel", [](W w, R r) { w.set_fuel(any_craft(w, r), r.upto(16, 1)); }},
      {"set_rail", set_rail},
      {"remove_rail",
       [](W w, R r) {
         if (r.one_in(3, 1)) w.remove_rail(any_rider(w, r));
       }},
      {"set_rail_input",
       [](W w, R r) {
         w.set_rail_input(any_rider(w, r), {r.one_in(2, 1), r.one_in(4, 2), r.within(1, 3), 0});
       }},
      {"set_rail_throttle",
       [](W w, R r) { w.set_rail_throttle(any_rider(w, r), 1 + r.upto(4, 1)); }},
      {"set_boat", set_boat},
      {"set_boat_controls", set_boat_controls},
      {"remove_boat",
       [](W w, R r) {
         if (r.one_in(3, 1)) w.remove_boat(any_boat(w, r));
       }},
      {"set_route",
       [](W w, R r) { w.set_route(any_boat(w, r), {{any_place(r), any_place(r, 1)}, true}); }},
      {"anchors",
       [](W w, R r) {
         r.one_in(3, 1) ? w.weigh_anchor(any_boat(w, r)) : w.drop_anchor(any_boat(w, r));
       }},
      {"set_wind",
       [](W w, R r) { w.set_wind({r.upto(8, 1), r.within(3, 2)}, from_seconds(r.upto(1, 3))); }},
      {"add_gust", [](W w, R r) { w.add_gust({any_place(r), r.vector(8, 1)}); }},
  };
}

}  // namespace keel::selftest
