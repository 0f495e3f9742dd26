#include "maneuver_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>
#include <utility>

#include "first_craft.h"
#include "output/map.h"

namespace keel::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array modes{FlightMode::max_thrust, FlightMode::stable, FlightMode::anti_drift,
                           FlightMode::least_drift};

struct Maneuver {
  DVec3 from, to, steer;

  /// The line that drift is measured from. A plain stop should keep to the way that it was going.
  DVec3 heading() const {
    for (const DVec3& line : {to, steer, from}) {
      if (dot(line, line) > 0) return normalized(line);
    }
    return {};
  }
};

struct Sample {
  DVec3 velocity, position;
};

struct Flown {
  FlightMode mode;
  bool arrived = false;
  double time = 0, drift = 0, top_speed = 0, fuel = 0;
  std::vector<Sample> samples{};
};

/// Until it arrives, or can come no nearer. A slow craft gets longer steps.
Flown fly(World& world, BodyId body, const Maneuver& maneuver, FlightMode mode, double rate) {
  constexpr int steps_at_a_rate = 40'000, kept_samples = 1000;
  world.set_controls(body, {.mode = mode,
                            .velocity = maneuver.to,
                            .steer = to_float(maneuver.steer),
                            .boost = world.controls(body).boost});
  world.set_velocity(body, maneuver.from);
  const DVec3 start = world.world_center_of_mass(body), heading = maneuver.heading();
  const auto drift_of = [&](const DVec3& v) { return length(v - heading * dot(v, heading)); };
  const double whole = length(maneuver.to - maneuver.from), near = 1e-5 * whole + 1e-9;

  Flown flown{.mode = mode, .top_speed = length(maneuver.from), .samples = {{maneuver.from, {}}}};
  DVec3 velocity = maneuver.from;
  Time dt = step_length(rate);
  double last_gap = whole;
  std::int64_t stride = 1;
  for (std::int64_t step = 1; !(flown.arrived = length(maneuver.to - velocity) <= near); ++step) {
    world.step(dt);
    const DVec3 before = std::exchange(velocity, world.velocity(body));
    flown.time += to_seconds(dt);
    flown.drift += to_seconds(dt) * (drift_of(before) + drift_of(velocity)) / 2;
    flown.top_speed = std::max(flown.top_speed, length(velocity));
    if (step % stride == 0)
      flown.samples.push_back({velocity, world.world_center_of_mass(body) - start});
    if (flown.samples.size() == 2 * kept_samples) {
      for (int i = 0; i < kept_samples; ++i) flown.samples[i] = flown.samples[2 * i];
      flown.samples.resize(kept_samples);
      stride *= 2;
    }
    if (velocity == before) break;
    if (step % steps_at_a_rate != 0) continue;
    const double gap = length(maneuver.to - velocity);
    if (gap > std::exchange(last_gap, gap) - near || dt > from_seconds(100)) break;
    dt *= 4;
  }
  flown.samples.push_back({velocity, world.world_center_of_mass(body) - start});
  flown.fuel = world.flight_status(body).fuel_used;
  return flown;
}

/// Seen along the axis on which the manoeuvre changes least, and from above if that is a tie.
std::vector<Map> maps_of(const Maneuver& maneuver, std::span<const Flown> flights) {
  const auto extent = [&](int axis) {
    return std::abs(maneuver.from[axis]) + std::abs(maneuver.to[axis]);
  };
  const int hidden = std::ranges::min({1, 0, 2}, {}, extent);
  const int across = hidden == 0 ? 2 : 0, up = hidden == 1 ? 2 : 1;
  const auto seen = [&](const DVec3& v) { return PlotPoint{v[across], v[up]}; };
  const auto label = [](int axis, const char* unit) {
    return fmt::format("{} ({})", "xyz"[axis], unit);
  };

  Map velocities{"velocity", label(across, "m/s"), label(up, "m/s")};
  Map paths{"flight path", label(across, "m"), label(up, "m")};
  if (const double speed = length(maneuver.to); speed > 0) {
    Track& limit = velocities.tracks.emplace_back(Track{.style = Track::Style::guide});
    for (int i = 0; i <= 360; ++i)
      limit.points.push_back({speed * std::cos(i * degree), speed * std::sin(i * degree)});
  }
  for (const Flown& flown : flights) {
    const std::string name(name_of(flown.mode));
    Track& velocity = velocities.tracks.emplace_back(Track{name, {}, Track::Style::outline});
    Track& path = paths.tracks.emplace_back(Track{name});
    for (const Sample& sample : flown.samples) {
      velocity.points.push_back(seen(sample.velocity));
      path.points.push_back(seen(sample.position));
    }
  }
  velocities.tracks.push_back({"from", {{}, seen(maneuver.from)}, Track::Style::arrow});
  velocities.tracks.push_back({"to", {{}, seen(maneuver.to)}, Track::Style::arrow});
  paths.tracks.push_back({"start", {{}, {}}, Track::Style::arrow});
  return {velocities, paths};
}

std::string text_of(const DVec3& v) { return fmt::format("({:g}, {:g}, {:g})", v.x, v.y, v.z); }

void print_json(const Maneuver& maneuver, std::span<const Flown> flights) {
  const auto json_of = [](const DVec3& v) { return Json{v.x, v.y, v.z}; };
  Json json{{"from", json_of(maneuver.from)},
            {"to", json_of(maneuver.to)},
            {"steer", json_of(maneuver.steer)}};
  for (const Flown& flown : flights) {
    json["modes"].push_back({{"mode", name_of(flown.mode)},
                             {"arrived", flown.arrived},
                             {"time", flown.time},
                             {"drift", flown.drift},
                             {"top_speed", flown.top_speed},
                             {"fuel", flown.fuel}});
  }
  std::cout << json.dump(2) << '\n';
}

void print_text(const std::string& title, std::span<const Flown> flights) {
  std::cout << fmt::format("{}\n\n{:<12}{:>10}{:>12}{:>17}{:>12}\n", title, "mode", "time (s)",
                           "drift (m)", "top speed (m/s)", "fuel (kg)");
  for (const Flown& flown : flights) {
    std::cout << fmt::format("{:<12} {:9.2f} {:11.1f} {:16.1f} {:11.5g}{}\n", name_of(flown.mode),
                             flown.time, flown.drift, flown.top_speed, flown.fuel,
                             flown.arrived ? "" : "  did not arrive");
  }
}

}  // namespace

void maneuver_command(const ManeuverOptions& options) {
  FirstCraft craft(options.file, options.plot);
  World& world = craft.scene.world();
  const FlightControls own = world.controls(craft.body);
  const auto given = [](const std::optional<std::array<double, 3>>& v, const DVec3& otherwise) {
    return v ? DVec3{(*v)[0], (*v)[1], (*v)[2]} : otherwise;
  };
  const Maneuver maneuver{given(options.from, world.velocity(craft.body)),
                          given(options.to, own.velocity),
                          given(options.steer, to_double(own.steer))};

  for (const BodyId other : world.bodies()) {
    if (other != craft.body) world.remove_body(other);
  }
  const Snapshot start = world.snapshot();
  std::vector<Flown> flights;
  for (const FlightMode mode : modes) {
    world.restore(start);
    flights.push_back(fly(world, craft.body, maneuver, mode, options.rate));
  }

  std::string title = fmt::format("{}, from {} to {} m/s", craft.name, text_of(maneuver.from),
                                  text_of(maneuver.to));
  if (maneuver.to == DVec3{} && maneuver.steer != DVec3{})
    title += ", steering along " + text_of(maneuver.steer);
  if (craft.plot) {
    craft.plot->write(map_svg(title, maps_of(maneuver, flights)));
    craft.plot->commit();
  }
  options.json ? print_json(maneuver, flights) : print_text(title, flights);
}

}  // namespace keel::cli
