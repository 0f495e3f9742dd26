#include "run/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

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

Json json_of(const World& world, const SceneBody& body) {
  const auto [position, q] = world.pose(body.id);
  return {{"name", body.name.empty() ? Json() : Json(body.name)},
          {"position", json_of(position)},
          {"rotation", {q.x, q.y, q.z, q.w}},
          {"velocity", json_of(world.velocity(body.id))},
          {"spin", json_of(to_double(world.spin(body.id)))},
          {"mass", world.mass(body.id)}};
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

std::string body_table(const Scene& scene) {
  const auto all = scene.bodies(), shown = all.first(std::min(all.size(), bodies_shown));
  if (all.empty()) return "";
  std::size_t width = 10;
  for (const SceneBody& body : shown) width = std::max(width, body.name.size());
  std::string text = fmt::format("\n{:<{}}{:>11}{:>11}{:>13}\n", "body", width, "x (m)", "z (m)",
                                 fmt::join(reading_labels, ""));
  for (const SceneBody& body : shown) {
    const DVec3 position = scene.world().pose(body.id).position;
    text += fmt::format("{:<{}} {:10.2f} {:10.2f} {:12.3f}\n",
                        body.name.empty() ? "(unnamed)" : body.name, width, position.x, position.z,
                        fmt::join(readings(scene.world(), body.id), " "));
  }
  if (all.size() > shown.size()) {
    text += fmt::format("and {} more; --json lists them all\n", all.size() - shown.size());
  }
  return text;
}

}  // namespace

std::string summary(const Scene& scene, double spent, const RunOptions& options) {
  const World& world = scene.world();
  const double time = to_seconds(world.time());
  std::string text;
  const auto line = [&](std::string_view label, const std::string& value) {
    text += fmt::format("{:<11}{}\n", label, value);
  };
  line("scene", options.file.string());
  line("bodies", std::to_string(scene.bodies().size()));
  line("water", describe(world.sea()));
  line("simulated", fmt::format("{:g} s in {} at {:g} Hz", time,
                                counted(scene.step_count(), "step", "steps"), scene.rate()));
  line("ran on", describe(options.scene));
  if (spent > 0) {
    line("step",
         fmt::format("{:.3g} ms, {:.1f} times real time", step_ms(scene, spent), time / spent));
  }
  line("hash", hash_text(world));
  return text + body_table(scene);
}

std::string json_report(const Scene& scene, double spent) {
  const World& world = scene.world();
  Json report{{"time", to_seconds(world.time())},
              {"steps", scene.step_count()},
              {"step_ms", step_ms(scene, spent)},
              {"hash", hash_text(world)},
              {"bodies", Json::array()}};
  for (const SceneBody& body : scene.bodies()) report["bodies"].push_back(json_of(world, body));
  return report.dump() + '\n';
}

}  // namespace keel::cli
