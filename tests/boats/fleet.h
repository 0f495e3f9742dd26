// The shipyard's hulls, afloat and fitted out.
#pragma once

#include <map>
#include <string>

#include "keel/io/mesh_file.h"
#include "support/tool.h"
#include "support/worlds.h"

namespace keel {

struct Ship {
  const char* name;
  float length, mass;
  Vec3 center_of_mass;
  float power, rudder_area;

  BoatDef motor() const {
    return {.propellers = {{.power = power}}, .rudders = {{.area = rudder_area}}};
  }
  /// How long it takes to settle, by Froude's scaling and a little more.
  double settling() const { return 30 + 3 * length; }
  const Shape& shape() const {
    static std::map<std::string, Shape> shapes;
    if (!shapes.contains(name))
      shapes.emplace(name, load_mesh(source_file("scenes/ships") / (std::string(name) + ".obj")));
    return shapes.at(name);
  }
};

inline constexpr Ship dinghy{"dinghy", 4, 335, {0, 0.1f, -0.29f}, 2e3f, 0.15f};
inline constexpr Ship speedboat{"speedboat", 7, 2334, {0, 0.1f, -1.1f}, 120e3f, 0.08f};
inline constexpr Ship sloop{"sloop", 12, 9960, {0, -0.5f, -0.65f}, 25e3f, 0.7f};
inline constexpr Ship trawler{"trawler", 30, 392'300, {0, 0, -1.49f}, 500e3f, 2.5f};
inline constexpr Ship frigate{"frigate", 90, 1'862'000, {0, 0.7f, -6.78f}, 15e6f, 9};
inline constexpr Ship tanker{"tanker", 250, 132.4e6f, {0, -2, 4.14f}, 16e6f, 65};

inline BoatDef sloop_rig() {
  return {.rudders = {{.area = 0.7f}}, .keels = {{.area = 2.2f}}, .sails = {{.area = 70}}};
}

inline float radians(double degrees) { return static_cast<float>(degrees * degree); }

/// One boat in a world of its own.
struct Trial {
  World world{{.threads = 1}};
  BodyId body;
  double rate;

  Trial(const Ship& ship, const BoatDef& def, double step_rate = 20, const SeaDef& sea = {})
      : rate(step_rate) {
    world.set_sea(sea);
    body = add(world, ship.shape(), {.mass = ship.mass, .center_of_mass = ship.center_of_mass});
    world.set_boat(body, def);
  }

  void go(double seconds) { run(world, seconds, rate); }
  void go(const BoatControls& controls, double seconds) {
    world.set_boat_controls(body, controls);
    go(seconds);
  }
  /// Returns how long it took, which is `limit` if `done` never held.
  template <class Done>
  double go_until(double limit, const Done& done) {
    int halves = 0;
    for (; halves < 2 * limit && !done(); ++halves) go(0.5);
    return halves / 2.0;
  }

  BoatStatus status() const { return world.boat_status(body); }
  DVec3 position() const { return world.pose(body).position; }
  double speed() const { return length(world.velocity(body)); }
  /// Positive for a turn to starboard.
  double turning_circle() const { return -2 * speed() / world.spin(body).y; }
};

/// A hull too small to matter, so that a Boat's load is that of its fittings.
inline constexpr HullForm no_hull{
    .stern = {0, 0, -1e-3f}, .length = 2e-3f, .draft = 1e-6f, .volume = 1e-12f};

/// The force on a Boat that is towed upright with its origin at the surface, once it has settled.
inline Vec3 tow(Boat& boat, const DVec3& velocity, const Wind& wind = {},
                const WaterScales& scales = {}) {
  const Sea sea;
  const BoatBody body{
      .motion = {.velocity = velocity}, .mass = {1e3f, {1e3f, 1e3f, 1e3f}}, .scales = scales};
  return boat.step(body, sea, wind, std::chrono::seconds(1000)).force.linear;
}

}  // namespace keel
