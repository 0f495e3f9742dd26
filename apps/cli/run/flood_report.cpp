#include "run/flood_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "run/readings.h"
#include "run/report.h"

namespace keel::cli {
namespace {

using Json = nlohmann::ordered_json;

FloodLog::Times times_of(const FloodLog& log, BodyId body) {
  const auto found = log.ships.find(body);
  return found != log.ships.end() ? found->second : FloodLog::Times{};
}

bool is_open(const Opening& hole) { return hole.area * hole.open > 0; }

std::string describe(const Flood& flood, const FloodLog::Times& times) {
  std::size_t wet = 0;
  for (std::uint32_t i = 0; i < flood.compartment_count(); ++i)
    wet += flood.compartment(i).water > 0 ? 1 : 0;
  const auto holes = std::ranges::count_if(flood.holes(), is_open);
  std::string text = fmt::format(
      "{:.5g} cubic metres of water in {} of {} compartments, and {} open {}", flood.volume(), wet,
      flood.compartment_count(), holes, holes == 1 ? "hole" : "holes");
  if (times.holed) text += fmt::format("; holed at {:.1f} s", *times.holed);
  if (times.capsized) text += fmt::format("; capsized at {:.1f} s", *times.capsized);
  if (times.sunk) text += fmt::format("; sank at {:.1f} s", *times.sunk);
  return text;
}

}  // namespace

void FloodLog::note_events(const World& world) {
  const auto note = [&](const auto& events, std::optional<double> Times::* time) {
    for (const auto& event : events) {
      std::optional<double>& first = ships[event.body].*time;
      if (!first) first = to_seconds(world.time());
    }
  };
  note(world.events().holes, &Times::holed);
  note(world.events().capsizes, &Times::capsized);
  note(world.events().sinkings, &Times::sunk);
}

void add_flood(const World& world, BodyId body, const FloodLog& log, Json& json) {
  if (!world.has_flood(body)) return;
  const Flood& flood = world.flood(body);
  Json compartments = Json::array(), holes = Json::array();
  for (std::uint32_t i = 0; i < flood.compartment_count(); ++i) {
    const CompartmentState state = flood.compartment(i);
    compartments.push_back({{"name", flood.name(i).empty() ? Json() : Json(flood.name(i))},
                            {"water", state.water},
                            {"capacity", state.capacity}});
  }
  for (const Opening& hole : flood.holes()) {
    if (!is_open(hole)) continue;
    holes.push_back({{"compartment", hole.compartment},
                     {"position", {hole.position.x, hole.position.y, hole.position.z}},
                     {"area", hole.area * hole.open},
                     {"flow", hole.flow}});
  }
  const FloodLog::Times times = times_of(log, body);
  const auto time = [](const std::optional<double>& at) { return at ? Json(*at) : Json(); };
  json["flood_volume"] = flood.volume();
  json["flood"] = {{"compartments", compartments},
                   {"holes", holes},
                   {"holed_at", time(times.holed)},
                   {"capsized_at", time(times.capsized)},
                   {"sunk_at", time(times.sunk)}};
}

std::string flood_lines(const Scene& scene, const FloodLog& log) {
  const World& world = scene.world();
  std::string text;
  std::size_t count = 0;
  for (const SceneBody& body : scene.bodies()) {
    if (!world.contains(body.id) || !world.has_flood(body.id)) continue;
    const Flood& flood = world.flood(body.id);
    if ((flood.volume() == 0 && !log.ships.contains(body.id)) || ++count > bodies_shown) continue;
    text += fmt::format("{} has {}\n", body.name.empty() ? "(unnamed)" : body.name,
                        describe(flood, times_of(log, body.id)));
  }
  return text.empty() ? text : '\n' + text + the_rest(count);
}

}  // namespace keel::cli
