// Rules of thumb for what was left out, which hold from a dinghy to a tanker.
#include "water/rig/fitting_out.h"

#include <algorithm>

#include "core/checks.h"
#include "water/rig/passage.h"

namespace keel::rig {
namespace {

constexpr float max_disc_loading = 1.5e6f;  ///< W/m², as on a fast outboard.

float cube_root(double x) { return static_cast<float>(math::pow(x, 1.0 / 3)); }

void fill(float& value, float usual) {
  if (value == 0) value = usual;
}
void fill(Vec3& position, const Vec3& usual) {
  if (position == usual_place) position = usual;
}

/// The middle of one of `count` equal shares of the range from −0.5 to 0.5.
float spread(std::size_t i, std::size_t count) {
  return (static_cast<float>(i) + 0.5f) / static_cast<float>(count) - 0.5f;
}

/// `down` from the waterline, and shares of the beam to port and of the length from the stern.
Vec3 place(const HullForm& hull, float across, float down, float along) {
  return hull.stern + Vec3{across * hull.beam, -down, along * hull.length};
}

/// Behind the hull if something of this height fits there, and else below it.
float depth_astern(const HullForm& hull, float height) {
  const float draft = math::max(hull.draft, hull.planing_draft);
  return height < 0.8f * draft ? draft - height / 2 : draft + height / 2;
}

bool drives_ahead(const Propeller& propeller) {
  return math::abs(propeller.direction.z) >= math::abs(propeller.direction.x);
}

Propeller completed(Propeller propeller, const BoatRecord& boat, float across, float density) {
  const HullForm& hull = boat.hull;
  const float usual = math::max(0.65f * hull.draft, hull.length / 25);
  const auto pull_of = [&](double power, double area) {
    return cube_root(2 * density * area * math::square(power * propeller.efficiency));
  };
  const float least_area =
      propeller.power / max_disc_loading + propeller.thrust / pull_of(max_disc_loading, 1);
  fill(propeller.diameter, math::max(usual, square_root(least_area * 4 / half_turn)));
  fill(propeller.thrust, pull_of(propeller.power, disc_area(propeller)));
  propeller.power = 0;
  const float down = depth_astern(hull, propeller.diameter);
  fill(propeller.position,
       drives_ahead(propeller) ? place(hull, across, down, 0.05f) : place(hull, 0, down, 0.9f));
  propeller.direction = normalized(propeller.direction);
  fill(propeller.spool_time, 1.5f * boat.rudder_time);
  return propeller;
}

void add_propellers(Outfit& outfit, std::span<const Propeller> propellers, float density) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(propellers, drives_ahead));
  std::size_t ahead = 0;
  for (const Propeller& propeller : propellers) {
    const float across = drives_ahead(propeller) ? 0.8f * spread(ahead++, count) : 0;
    outfit.propellers.push_back({completed(propeller, outfit.boat, across, density)});
  }
}

void add_foils(Outfit& outfit, std::span<const Foil> foils, FoilKind kind) {
  const HullForm& hull = outfit.boat.hull;
  for (std::size_t i = 0; i < foils.size(); ++i) {
    Foil foil = foils[i];
    foil.rotation = checked_rotation(foil.rotation, "rotation");
    const float across = 0.8f * spread(i, foils.size());
    if (kind == FoilKind::rudder) {
      fill(foil.span, square_root(1.6f * foil.area));
      fill(foil.max_angle, 35 * one_degree);
      if (i < outfit.propellers.size() && foils.size() == outfit.propellers.size() &&
          drives_ahead(outfit.propellers[i].def)) {
        const Propeller& screw = outfit.propellers[i].def;
        fill(foil.position,
             screw.position - Vec3{0, 0, (screw.diameter + foil.area / foil.span) / 2});
      }
      fill(foil.position, place(hull, across, depth_astern(hull, foil.span), 0));
    } else if (kind == FoilKind::keel) {
      fill(foil.span, square_root(1.5f * foil.area));
      fill(foil.position, place(hull, across, hull.draft + foil.span / 2, 0.47f));
    } else {
      fill(foil.span, square_root(6 * foil.area));
      if (foil.ride_depth > 0) fill(foil.max_angle, 6 * one_degree);
    }
    outfit.foils.push_back({.def = foil, .kind = kind});
  }
}

/// Finds the slipstream that covers most of a foil.
void find_wash(FoilRecord& foil, std::span<const PropellerRecord> propellers) {
  foil.propeller = 0;
  foil.washed = 0;
  for (std::uint32_t i = 0; i < propellers.size(); ++i) {
    const Propeller& screw = propellers[i].def;
    const Vec3 offset = foil.def.position - screw.position;
    const float astern = -dot(offset, screw.direction), radius = screw.diameter / 2;
    if (screw.direction.z < 0.9f || astern < 0 || astern > 10 * screw.diameter) continue;
    const Vec3 spanwise =
        rotate(foil.def.rotation, foil.kind == FoilKind::hydrofoil ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
    const float along = dot(offset, spanwise),
                beside = dot(offset, cross(spanwise, screw.direction));
    const float half = square_root(math::max(radius * radius - beside * beside, 0.0f));
    const float covered =
        math::min(half, along + foil.def.span / 2) - math::max(-half, along - foil.def.span / 2);
    // However long its chord, it can turn no more than the whole slipstream.
    const float washed =
        math::min(covered / foil.def.span, 0.65f * disc_area(screw) / foil.def.area);
    if (washed <= foil.washed) continue;
    foil.propeller = i;
    foil.washed = washed;
  }
}

}  // namespace

float usual_rudder_time(const HullForm& hull) {
  return square_root(hull.length) / 5 + hull.length / 25;
}

Outfit fit_out(const BoatDef& def, const HullForm& hull, float density) {
  Outfit outfit{{.hull = hull,
                 .rudder_time = def.rudder_time,
                 .max_heel = def.max_heel,
                 .close_hauled = def.close_hauled}};
  fill(outfit.boat.rudder_time, usual_rudder_time(hull));
  add_propellers(outfit, def.propellers, density);
  add_foils(outfit, def.rudders, FoilKind::rudder);
  add_foils(outfit, def.keels, FoilKind::keel);
  add_foils(outfit, def.hydrofoils, FoilKind::hydrofoil);
  for (std::size_t i = 0; i < def.sails.size(); ++i) {
    Sail sail = def.sails[i];
    fill(sail.height, square_root(3 * sail.area));
    fill(sail.position, place(hull, 0, -hull.freeboard - 0.4f * sail.height,
                              0.47f - 0.6f * spread(i, def.sails.size())));
    outfit.sails.push_back({sail});
  }
  for (std::size_t i = 0; i < def.anchors.size(); ++i) {
    Anchor anchor = def.anchors[i];
    fill(anchor.position, place(hull, 0.3f * spread(i, def.anchors.size()), -hull.freeboard, 1));
    fill(anchor.holding, 1000 * math::square(cube_root(hull.volume)));
    fill(anchor.rode, 50 + 2 * hull.length);
    outfit.anchors.push_back({.def = anchor});
  }
  connect(outfit);
  return outfit;
}

void connect(Outfit& outfit) {
  const HullForm& hull = outfit.boat.hull;
  // Over displacement hulls from yachts to destroyers, it goes with the square of this ratio.
  const float stoutness = cube_root(hull.volume) / hull.length;
  outfit.boat.wave_making = math::min(2.2f * stoutness * stoutness, 0.2f);

  bool steered = false;
  for (FoilRecord& foil : outfit.foils) {
    find_wash(foil, outfit.propellers);
    steered = steered || foil.kind == FoilKind::rudder;
  }
  for (const PropellerRecord& propeller : outfit.propellers)
    steered = steered || propeller.def.max_angle > 0;
  for (PropellerRecord& propeller : outfit.propellers) {
    const float to_port = propeller.def.position.x - hull.stern.x;
    const bool wing =
        !steered && drives_ahead(propeller.def) && math::abs(to_port) > 0.05f * hull.beam;
    propeller.differential = wing ? sign_of(to_port) * propeller.def.direction.z : 0;
  }
}

}  // namespace keel::rig
