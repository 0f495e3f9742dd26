// [wind], its changes and its gusts.
#include "io/scene/boat.h"

namespace keel::io {
namespace {

void read_wind_keys(Table& table, WindDef& def) {
  table.read("speed", def.speed);
  table.read_angle("direction", def.direction);
  table.read("gustiness", def.gustiness);
  table.read("gust_size", def.gust_size);
  table.read("seed", def.seed);
}

/// Each builds on the one before, and so they must be in order.
void read_changes(std::span<const Value> changes, WindDef def, SceneData& scene) {
  std::int64_t last = 0;
  for (const Value& change : changes) {
    Table table(change);
    const Value* seconds = table.find("blend");
    const Time blend = from_seconds(seconds != nullptr ? read_seconds(*seconds) : 10);
    read_wind_keys(table, def);
    const std::int64_t step = finish_input(table, scene);
    if (step < last) table.find("time")->refuse("time must not be before that of the change above");
    last = step;
    change.blame([&] { return Wind(def); });
    scene.script.emplace(step,
                         [def, blend](SceneData& running) { running.world.set_wind(def, blend); });
  }
}

void read_gust(const Value& value, SceneData& scene) {
  Gust gust;
  Table table(value);
  table.read("position", gust.position);
  if (const Value* velocity = table.require("velocity")) gust.velocity = velocity->as<Vec3>();
  table.read("radius", gust.radius);
  table.read("travel", gust.travel);
  table.read("duration", gust.duration);
  const std::int64_t step = finish_input(table, scene);
  value.blame([&] { Wind().add_gust(gust, {}); });
  scene.script.emplace(step, [gust](SceneData& running) { running.world.add_gust(gust); });
}

}  // namespace

void read_wind(const Value* value, SceneData& scene) {
  if (value == nullptr) return;
  WindDef def;
  Table table(*value);
  read_wind_keys(table, def);
  const auto changes = table.list("change"), gusts = table.list("gust");
  table.finish();
  value->blame([&] { scene.world.set_wind(def); });
  read_changes(changes, def, scene);
  if (gusts.size() > max_gusts)
    gusts[max_gusts].refuse("a scene holds at most " + std::to_string(max_gusts) + " gusts");
  for (const Value& gust : gusts) read_gust(gust, scene);
}

}  // namespace keel::io
