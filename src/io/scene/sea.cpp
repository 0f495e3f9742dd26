#include "io/scene/scene_data.h"

namespace keel::io {
namespace {

/// Each costs a spectrum to check.
constexpr std::size_t max_weather_entries = 1000;

void read_sea_keys(Table& table, SeaDef& def) {
  table.read("density", def.density);
  table.read("wave_height", def.wave_height);
  table.read("wave_period", def.wave_period);
  table.read_angle("wave_direction", def.wave_direction);
  table.read_angle("wave_spread", def.wave_spread);
  table.read_choice(
      "spectrum", def.spectrum,
      {{"jonswap", Spectrum::jonswap}, {"pierson-moskowitz", Spectrum::pierson_moskowitz}});
  table.read("swell_height", def.swell_height);
  table.read("swell_period", def.swell_period);
  table.read_angle("swell_direction", def.swell_direction);
  table.read_angle("swell_spread", def.swell_spread);
  table.read_unbounded("depth", def.depth);
  table.read("choppiness", def.choppiness);
  table.read("current", def.current);
  table.read("seed", def.seed);
  table.read("resolution", def.resolution);
  table.read_choice("wakes", def.wakes,
                    {{"on", Wakes::on}, {"visual", Wakes::visual}, {"off", Wakes::off}});
  table.read("smallest_wave", def.smallest_wave);
  table.read("splash_speed", def.splash_speed);
}

struct Change {
  double time = 0;
  double blend = 10;
  SeaDef def{};
};

Change read_change(const Value& value, const Change& before) {
  Change change{.def = before.def};
  Table table(value);
  if (const Value* time = table.require("time")) change.time = read_seconds(*time);
  if (const Value* blend = table.find("blend")) change.blend = read_seconds(*blend);
  read_sea_keys(table, change.def);
  table.finish();
  // Each builds on the one before, which is only plain to see if they are in order.
  if (change.time < before.time) {
    table.find("time")->refuse("time must not be before that of the weather above");
  }
  return change;
}

}  // namespace

void read_sea(const Value& value, SceneData& scene) {
  SeaDef def;
  Table table(value);
  read_sea_keys(table, def);
  bool floor = true;
  table.read("floor", floor);
  const Value *depth = table.find("depth_map"), *shelter = table.find("shelter_map");
  const auto dry = table.list("dry");
  table.finish();
  value.blame([&] { scene.world.set_sea(def); });
  if (!floor && scene.world.sea_floor()) scene.world.remove_body(scene.world.sea_floor());
  read_coast(depth, shelter, dry, scene);
}

void read_weather(std::span<const Value> entries, SceneData& scene) {
  if (entries.empty()) return;
  const Sea* sea = scene.world.sea();
  if (sea == nullptr) entries.front().refuse("weather needs a [sea]");
  if (entries.size() > max_weather_entries) {
    entries[max_weather_entries].refuse("a scene holds at most " +
                                        std::to_string(max_weather_entries) + " weather entries");
  }
  Change change{.def = sea->def()};
  for (const Value& entry : entries) {
    change = read_change(entry, change);
    const Time blend = from_seconds(change.blend);
    // A rehearsal on a copy, so that bad weather is refused now and not in mid-run.
    entry.blame([&] { Sea(*sea).blend_to(change.def, blend); });
    scene.script.emplace(first_step_at(change.time, scene.rate),
                         [change, blend](SceneData& running) {
                           if (running.world.sea() != nullptr)
                             running.world.blend_sea(change.def, blend);
                         });
  }
}

}  // namespace keel::io
