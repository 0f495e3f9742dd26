#include <cmath>

#include "core/checks.h"
#include "io/scene/scene_data.h"

namespace keel::io {

SceneData read_world(const Value* value, const SceneOptions& options) {
  WorldDef def{.threads = options.threads, .tasks = options.tasks, .simd = options.simd};
  double rate = 60, seconds = 10;
  if (value != nullptr) {
    Table table(*value);
    table.read("rate", rate);
    if (const Value* length = table.find("seconds")) seconds = read_seconds(*length);
    table.read("gravity", def.gravity);
    table.read("sleep", def.sleep);
    table.finish();
    value->blame([&] { return step_length(rate); });
  }
  rate = options.rate.value_or(rate);
  seconds = options.seconds.value_or(seconds);
  require_between(seconds, 0, max_scene_seconds, "seconds");
  return {.world = World(def), .rate = rate, .dt = step_length(rate), .seconds = seconds};
}

double read_seconds(const Value& value) {
  const auto seconds = value.as<double>();
  value.blame([&] { require_between(seconds, 0, max_scene_seconds, value.key); });
  return seconds;
}

std::int64_t first_step_at(double seconds, const SceneData& scene) {
  constexpr double slack = 1e-3;  // Steps. Else 0.07 s at 100 Hz, just over 7, would be step 8.
  return std::llround(std::ceil(seconds * scene.rate - slack));
}

}  // namespace keel::io
