#include <cmath>

#include "core/checks.h"
#include "io/scene/scene_data.h"

namespace keel::io {

Pace read_pace(const Value* world, const SceneOptions& options,
               FunctionRef<void(Table&)> read_rest) {
  double rate = 60, seconds = 10;
  if (world != nullptr) {
    Table table(*world);
    table.read("rate", rate);
    if (const Value* length = table.find("seconds")) seconds = read_seconds(*length);
    read_rest(table);
    table.finish();
    world->blame([&] { return step_length(rate); });
  }
  rate = options.rate.value_or(rate);
  seconds = options.seconds.value_or(seconds);
  require_between(seconds, 0, max_scene_seconds, "seconds");
  return {rate, step_length(rate), seconds};
}

SceneData read_world(const Value* value, const SceneOptions& options) {
  WorldDef def{.threads = options.threads, .tasks = options.tasks, .simd = options.simd};
  const auto [rate, dt, seconds] = read_pace(value, options, [&](Table& table) {
    table.read("gravity", def.gravity);
    table.read("sleep", def.sleep);
    table.read("hit_speed", def.hit_speed);
  });
  if (value != nullptr) value->blame([&] { require_not_negative(def.hit_speed, "hit_speed"); });
  return {.world = World(def), .rate = rate, .dt = dt, .seconds = seconds};
}

void read_point_gravity(std::span<const Value> entries, SceneData& scene) {
  std::vector<PointGravity> sources;
  for (const Value& entry : entries) {
    PointGravity& source = sources.emplace_back();
    Table table(entry);
    table.read("center", source.center);
    if (const Value* strength = table.require("strength")) convert(*strength, source.strength);
    table.read("radius", source.radius);
    table.finish();
    // Alone first, so that a refusal gets its line.
    entry.blame([&] { scene.world.set_point_gravity({&source, 1}); });
  }
  if (!entries.empty()) entries.back().blame([&] { scene.world.set_point_gravity(sources); });
}

double read_seconds(const Value& value) {
  const auto seconds = value.as<double>();
  value.blame([&] { require_between(seconds, 0, max_scene_seconds, value.key); });
  return seconds;
}

std::int64_t first_step_at(double seconds, double rate) {
  constexpr double slack = 1e-3;  // Steps. Else 0.07 s at 100 Hz, just over 7, would be step 8.
  return std::llround(std::ceil(seconds * rate - slack));
}

}  // namespace keel::io
