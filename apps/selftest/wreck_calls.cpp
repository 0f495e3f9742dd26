// Calls that break, flood and make waves.
#include "turn.h"

namespace keel::selftest {
namespace {

using W = World&;
using R = const Roll&;

/// Of a body that has several, if any does.
PartId any_part(W w, R r, std::uint64_t die = 0) {
  std::vector<BodyId> bodies = w.bodies();
  std::erase_if(bodies, [&](BodyId body) { return w.parts(body).size() < 2; });
  return r.among(w.parts(r.among(bodies, 40)), 41 + die);
}

BodyId any_vessel(W w, R r) { return any_with(w, &World::has_flood, r); }

void set_flood(W w, R r) {
  const BodyId body = r.one_in(2, 1) ? any_body(w, r) : w.body_of(any_part(w, r));
  w.set_flood(body,
              {.compartments = {{.count = 2, .open = r.one_in(4, 2), .fill = r.upto(0.25f, 3)}},
               .doors = {{.area = 0.0625f}},
               .pumps = {{}}});
}

/// Editing wakes the ship, so a copy takes any refusal first.
template <class Edit>
void edit_flood(W w, R r, const Edit& edit) {
  const BodyId body = any_vessel(w, r);
  Flood trial = w.flood(body);
  edit(trial);
  edit(w.edit_flood(body));
}

void work_flood(W w, R r) {
  edit_flood(w, r, [&](Flood& flood) {
    flood.add_water(1, r.within(0.25f, 1));
    flood.set_door(0, r.upto(1, 2));
    flood.set_pump(0, r.within(1, 3));
    if (!flood.holes().empty()) flood.set_hole(0, r.upto(1, 4));
  });
}

void add_hole(W w, R r) {
  edit_flood(w, r, [&](Flood& flood) {
    const std::vector<Vec3> corners = flood.compartment_mesh(0).vertices;
    flood.add_hole({.position = r.among(corners, 1), .area = 0.0625f});
  });
}

void undock(W w, R r) {
  std::vector<PartId> guests;
  for (const BodyId body : w.bodies()) {
    for (const PartId part : w.parts(body)) {
      if (w.is_docked(part)) guests.push_back(part);
    }
  }
  w.undock(r.among(guests, 1));
}

void set_coast(W w, R r) {
  Coast coast{.shelter = {{-8, 0, -8}, 8, 2, {0, r.upto(1, 1), 0.5f, r.upto(1, 2)}}};
  if (r.one_in(2, 3)) coast.depth = {{-8, 0, -8}, 16, 2, {3, 8, 20, 1 + r.upto(8, 4)}};
  w.set_coast(coast);
}

}  // namespace

std::vector<Call<World>> wreck_calls() {
  return {
      {"blast", [](W w, R r) { w.blast({any_place(r), 4, 1024 + r.upto(262'144, 1)}); }},
      {"damage", [](W w, R r) { w.damage(any_part(w, r), r.upto(1, 1)); }},
      {"break", [](W w, R r) { w.damage(any_part(w, r)); }},
      {"repair", [](W w, R r) { w.repair(any_part(w, r), r.upto(1, 1)); }},
      {"set_bond_health",
       [](W w, R r) { w.set_bond_health(any_part(w, r), any_part(w, r, 1), 0); }},
      {"add_bond", [](W w, R r) { w.add_bond(any_part(w, r), any_part(w, r, 1)); }},
      {"set_material", [](W w, R r) { w.set_material(any_part(w, r), any_material(r)); }},
      {"set_automatic_damage",
       [](W w, R r) { w.set_automatic_damage(any_body(w, r), !r.one_in(4, 1)); }},
      {"dock", [](W w, R r) { w.dock(any_body(w, r), any_body(w, r, 1), {.area = 0.25f}); }},
      {"undock", undock},
      {"set_flood", set_flood},
      {"work_flood", work_flood},
      {"add_hole", add_hole},
      {"remove_flood",
       [](W w, R r) {
         if (r.one_in(3, 1)) w.remove_flood(any_vessel(w, r));
       }},
      {"make_wave", [](W w, R r) { w.make_wave({any_place(r), r.within(1, 1)}); }},
      {"set_coast", set_coast},
      {"set_dry_regions",
       [](W w, R r) {
         const DryRegion region{any_place(r), {3, 8, 3}};
         w.set_dry_regions({&region, r.below(2, 1)});
       }},
  };
}

}  // namespace keel::selftest
