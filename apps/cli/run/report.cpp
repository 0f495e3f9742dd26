#include "run/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "run/boat_report.h"
#include "run/rail_readings.h"
#include "run/readings.h"

namespace keel::cli {
namespace {

using Json = nlohmann::ordered_json;

double step_ms(const Scene& scene, double spent) {
  return 1000 * spent / static_cast<double>(std::max<std::int64_t>(scene.step_count(), 1));
}

/// As text, since many JSON readers round a 64-bit number.
std::string hash_text(const World& world) { return fmt::format("{:016x}", world.hash()); }

Json json_of(const DVec3& v) { return {v.x, v.y, v.z}; }
Json json_of(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

Json json_name(const auto& named) { return named.name.empty() ? Json() : Json(named.name); }
std::string label_of(const auto& named) { return named.name.empty() ? "(unnamed)" : named.name; }

/// What a character stands on; null if nothing.
const SceneBody* ground_of(const Roster& roster, const CharacterState& state) {
  const auto found = std::ranges::find(roster.bodies(), state.ground, &SceneBody::id);
  return found != roster.bodies().end() ? &*found : nullptr;
}

Json json_of(const Scene& scene, const Roster& roster, const SceneCharacter& character) {
  const CharacterState state = scene.world().character(character.id);
  const SceneBody* ground = ground_of(roster, state);
  return {{"name", json_name(character)},
          {"position", json_of(state.position)},
          {"velocity", json_of(state.velocity)},
          {"standing", ground != nullptr},
          {"ground", ground != nullptr ? json_name(*ground) : Json()}};
}

Json json_of(const World& world, const SceneJoint& joint) {
  const JointState state = world.joint(joint.id);
  return {{"name", json_name(joint)},
          {"position", state.position},
          {"speed", state.speed},
          {"force", json_of(to_double(state.force))},
          {"torque", json_of(to_double(state.torque))}};
}

void add_rail(const World& world, BodyId body, Json& json) {
  const RailState state = world.rail_state(body);
  const RailSpeeds speeds = world.rail(body).speeds(state);
  const auto [camera, field_of_view] = world.chase_camera(body);
  json["rail_offset"] = state.offset;
  json["rail"] = {{"phase", phase_name(state)},  {"meter", state.meter},
                  {"distance", state.distance},  {"speed", speeds.level},
                  {"mover_speed", speeds.mover}, {"right", state.right.position},
                  {"up", state.up.position}};
  json["camera"] = {{"position", json_of(camera.position)},
                    {"rotation", json_of(camera.rotation)},
                    {"field_of_view", field_of_view}};
}

Json json_of(const World& world, BodyId body, const FlightStatus& status) {
  Json throttles = Json::array();
  for (const ThrusterSetting& setting : world.thruster_settings(body))
    throttles.push_back(setting.throttle);
  return {{"force", json_of(to_double(status.thrust.linear))},
          {"torque", json_of(to_double(status.thrust.angular))},
          {"force_shortfall", json_of(to_double(status.shortfall.linear))},
          {"torque_shortfall", json_of(to_double(status.shortfall.angular))},
          {"arrived", status.arrived},
          {"fuel", status.fuel ? Json(*status.fuel) : Json()},
          {"fuel_used", status.fuel_used},
          {"heat", status.heat},
          {"overheated", status.overheated},
          {"throttles", throttles}};
}

Json json_of(const World& world, const SceneBody& body) {
  const auto [position, rotation] = world.pose(body.id);
  Json json{{"name", json_name(body)},
            {"position", json_of(position)},
            {"rotation", json_of(rotation)},
            {"velocity", json_of(world.velocity(body.id))},
            {"spin", json_of(to_double(world.spin(body.id)))},
            {"mass", world.mass(body.id)},
            {"asleep", world.is_asleep(body.id)}};
  if (world.has_craft(body.id))
    json["flight"] = json_of(world, body.id, world.flight_status(body.id));
  if (world.has_boat(body.id)) json["boat"] = boat_json(world.boat_status(body.id));
  if (world.has_rail(body.id)) add_rail(world, body.id, json);
  return json;
}

std::string counted(auto count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string describe(const Sea* sea) {
  if (sea == nullptr) return "no sea";
  const SeaDef& def = sea->def();
  std::vector<std::string> trains;
  const auto add = [&](std::string_view name, float height, float period) {
    if (height > 0) trains.push_back(fmt::format("{} of {} m and {} s", name, height, period));
  };
  add("waves", def.wave_height, def.wave_period);
  add("a swell", def.swell_height, def.swell_period);
  return trains.empty() ? "a flat calm" : fmt::format("{}", fmt::join(trains, ", "));
}

std::string describe(const SceneOptions& options) {
  const Simd simd = options.simd == Simd::best ? best_simd() : options.simd;
  const int threads = options.threads > 0 ? options.threads : default_threads();
  return fmt::format("{}, {}", name_of(simd), counted(threads, "thread", "threads"));
}

std::string body_table(const Scene& scene, const Roster& roster) {
  const auto all = roster.bodies(), shown = all.first(std::min(all.size(), bodies_shown));
  if (all.empty()) return "";
  std::size_t width = 10;
  for (const SceneBody& body : shown) width = std::max(width, body.name.size());
  std::string text = fmt::format("\n{:<{}}{:>11}{:>11}{:>13}\n", "body", width, "x (m)", "z (m)",
                                 fmt::join(reading_labels, ""));
  for (const SceneBody& body : shown) {
    const DVec3 position = scene.world().pose(body.id).position;
    // A number that rounds to zero is shown with no sign.
    const auto column = [](double value, int places, int digits) {
      return fmt::format(" {:{}.{}f}", std::abs(value) < std::pow(0.1, digits) / 2 ? 0 : value,
                         places, digits);
    };
    text += fmt::format("{:<{}}", label_of(body), width) + column(position.x, 10, 2) +
            column(position.z, 10, 2);
    for (const double value : readings(scene.world(), body.id)) text += column(value, 12, 3);
    text += '\n';
  }
  return text + the_rest(all.size());
}

std::string describe_joints(const Scene& scene, const RunLog& log) {
  std::vector<std::string> broken;
  for (const SceneJoint& joint : scene.joints()) {
    const auto found = log.break_times.find(joint.id);
    if (found == log.break_times.end() || broken.size() == bodies_shown) continue;
    broken.push_back(fmt::format("{} at {:.2f} s", label_of(joint), found->second));
  }
  if (broken.empty()) return fmt::format("{}, none broken", scene.joints().size());
  return fmt::format("{}, {} broken: {}{}", scene.joints().size(), log.break_times.size(),
                     fmt::join(broken, ", "),
                     log.break_times.size() > broken.size() ? ", ..." : "");
}

std::string boat_lines(const Scene& scene) {
  std::string text;
  for (const SceneBody& body :
       scene.bodies().first(std::min(scene.bodies().size(), bodies_shown))) {
    if (scene.world().contains(body.id) && scene.world().has_boat(body.id))
      text +=
          fmt::format("{} {}\n", label_of(body), describe_boat(scene.world().boat_status(body.id)));
  }
  return text.empty() ? "" : "\n" + text;
}

std::string character_lines(const Scene& scene, const Roster& roster) {
  const auto all = scene.characters();
  std::string text = all.empty() ? "" : "\n";
  for (const SceneCharacter& character : all.first(std::min(all.size(), bodies_shown))) {
    const CharacterState state = scene.world().character(character.id);
    const SceneBody* ground = ground_of(roster, state);
    text += fmt::format("{} is at ({:.2f}, {:.2f}, {:.2f}), {}\n", label_of(character),
                        state.position.x, state.position.y, state.position.z,
                        ground != nullptr ? "standing on " + label_of(*ground) : "with no footing");
  }
  return text + the_rest(all.size());
}

}  // namespace

std::string the_rest(std::size_t count) {
  if (count <= bodies_shown) return "";
  return fmt::format("and {} more; --json lists them all\n", count - bodies_shown);
}

void print_notices(std::span<const std::string> notices) {
  constexpr std::size_t max_notices = 20;
  for (const std::string& notice : notices.first(std::min(notices.size(), max_notices))) {
    std::cerr << "notice: " << notice << '\n';
  }
  if (notices.size() > max_notices) {
    std::cerr << "notice: and " << notices.size() - max_notices << " more\n";
  }
}

void RunLog::note_events(const World& world) {
  hits += world.events().hits.size();
  floods.note_events(world);
  splashes += world.events().splashes.size();
  for (const JointId joint : world.events().broken_joints) {
    break_times[joint] = to_seconds(world.time());
  }
}

std::string summary(const Scene& scene, const RunLog& log, const RunOptions& options) {
  const World& world = scene.world();
  const double time = static_cast<double>(scene.step_count()) / scene.rate();
  std::string text;
  const auto line = [&](std::string_view label, const std::string& value) {
    text += fmt::format("{:<11}{}\n", label, value);
  };
  line("scene", options.file.string());
  line("bodies", std::to_string(scene.bodies().size()));
  if (!scene.joints().empty()) line("joints", describe_joints(scene, log));
  line("water", describe(world.sea()));
  if (const WindDef& wind = world.wind().blend.def; wind.speed > 0)
    line("wind", fmt::format("{:g} m/s, towards {:.0f}°", wind.speed, wind.direction / degree));
  line("simulated", fmt::format("{:g} s in {} at {:g} Hz", time,
                                counted(scene.step_count(), "step", "steps"), scene.rate()));
  if (options.load) line("time", fmt::format("{:g} s", to_seconds(world.time())));
  line("hits", std::to_string(log.hits));
  if (log.splashes > 0) line("splashes", std::to_string(log.splashes));
  if (const std::string breaks = log.roster.describe_breaks(); !breaks.empty())
    line("fragments", breaks);
  line("ran on", describe(options.scene));
  if (log.spent > 0) {
    line("step", fmt::format("{:.3g} ms, {:.1f} times real time", step_ms(scene, log.spent),
                             time / log.spent));
  }
  line("hash", hash_text(world));
  return text + body_table(scene, log.roster) + boat_lines(scene) + flood_lines(scene, log.floods) +
         character_lines(scene, log.roster);
}

std::string json_report(const Scene& scene, const RunLog& log) {
  const World& world = scene.world();
  Json report{{"time", to_seconds(world.time())},
              {"steps", scene.step_count()},
              {"step_ms", step_ms(scene, log.spent)},
              {"hash", hash_text(world)},
              {"hits", log.hits},
              {"splashes", log.splashes}};
  for (const char* list : {"bodies", "joints", "broken_joints", "characters"}) {
    report[list] = Json::array();
  }
  for (const SceneBody& body : log.roster.bodies()) {
    report["bodies"].push_back(json_of(world, body));
    log.roster.add_damage(world, body.id, report["bodies"].back());
    add_flood(world, body.id, log.floods, report["bodies"].back());
  }
  for (const SceneJoint& joint : scene.joints()) {
    if (world.contains(joint.id)) {
      report["joints"].push_back(json_of(world, joint));
    } else {
      const auto broke = log.break_times.find(joint.id);  // Else it did so before the save.
      report["broken_joints"].push_back(
          {{"name", json_name(joint)},
           {"time", broke != log.break_times.end() ? Json(broke->second) : Json()}});
    }
  }
  for (const SceneCharacter& character : scene.characters()) {
    report["characters"].push_back(json_of(scene, log.roster, character));
  }
  return report.dump() + '\n';
}

}  // namespace keel::cli
