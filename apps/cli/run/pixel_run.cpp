#include "run/pixel_run.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "keel/io/image_file.h"
#include "keel/io/pixel_scene.h"
#include "output/plot.h"
#include "run/motion_csv.h"
#include "run/readings.h"
#include "run/report.h"
#include "run/simulate.h"

namespace keel::cli {
namespace {

using Json = nlohmann::ordered_json;

/// A sprite or a particle of the scene, as last seen.
struct Thing {
  std::string name;
  pixel::SpriteId sprite{};
  pixel::ParticleId particle{};
  pixel::SpriteState state{};
  bool is_gone = false;

  void update(const pixel::World& world) {
    is_gone = is_gone || !(sprite ? world.contains(sprite) : world.contains(particle));
    if (is_gone) return;
    if (sprite) {
      state = world.sprite(sprite);
    } else {
      const pixel::ParticleDef def = world.particle(particle);
      state = {.position = def.position, .velocity = def.velocity, .mass = def.mass};
    }
  }

  /// In three dimensions, in the order of the CSV's columns.
  std::array<double, 13> motion() const {
    const auto [x, y] = state.position;
    const auto [vx, vy] = state.velocity;
    const Quat q = rotation_about({0, 0, 1}, state.angle);
    return {x, y, 0, 0, 0, q.z, q.w, vx, vy, 0, 0, 0, state.spin};
  }
};

std::string json_report(const PixelScene& scene, std::span<const Thing> things, double step_ms,
                        std::size_t hits) {
  const pixel::World& world = scene.world();
  Json report{{"time", to_seconds(world.time())},
              {"steps", scene.step_count()},
              {"step_ms", step_ms},
              {"hash", fmt::format("{:016x}", world.hash())},
              {"hits", hits},
              {"particles", world.particle_count()},
              {"sprites", world.sprite_count()},
              {"ground_mass", world.ground_mass()},
              {"bodies", Json::array()}};
  for (const Thing& thing : things) {
    const auto m = thing.motion();
    report["bodies"].push_back({{"name", thing.name.empty() ? Json() : Json(thing.name)},
                                {"position", {m[0], m[1], m[2]}},
                                {"rotation", {m[3], m[4], m[5], m[6]}},
                                {"velocity", {m[7], m[8], m[9]}},
                                {"spin", {m[10], m[11], m[12]}},
                                {"mass", thing.state.mass},
                                {"asleep", thing.state.asleep},
                                {"attached", bool(thing.state.parent)},
                                {"gone", thing.is_gone}});
  }
  return report.dump() + '\n';
}

std::string summary(const PixelScene& scene, std::span<const Thing> things, double step_ms,
                    std::size_t hits, const RunOptions& options) {
  const pixel::World& world = scene.world();
  std::string text = fmt::format(
      "scene      {}\n"
      "terrain    {} by {} pixels, {:.6g} kg with its debris\n"
      "sprites    {}\n"
      "particles  {}\n"
      "simulated  {:g} s at {:g} Hz\n"
      "hits       {}\n"
      "step       {:.3g} ms\n"
      "hash       {:016x}\n",
      options.file.string(), world.bounds().width, world.bounds().height, world.ground_mass(),
      world.sprite_count(), world.particle_count(), to_seconds(world.time()), scene.rate(), hits,
      step_ms, world.hash());
  if (!things.empty())
    text += fmt::format("\n{:<12}{:>11}{:>11}{:>13}\n", "body", "x (m)", "y (m)", "speed (m/s)");
  for (const Thing& thing : things.first(std::min(things.size(), bodies_shown))) {
    text += fmt::format("{:<12} {:10.2f} {:10.2f} {:12.3f}{}\n",
                        thing.name.empty() ? "(unnamed)" : thing.name, thing.state.position.x,
                        thing.state.position.y, length(thing.state.velocity),
                        thing.is_gone ? "  gone" : "");
  }
  return text + the_rest(things.size());
}

}  // namespace

std::string run_pixel_scene(const ParsedScene& source, const RunOptions& options,
                            const RunFiles& files) {
  OutputFile *csv = files.csv.get(), *plot = files.plot.get(), *picture = files.picture.get();
  PixelScene scene(source, options.scene);
  print_notices(scene.notices());
  const Notes notes = resume(scene, scene.sprites(), options);
  const pixel::World& world = scene.world();
  const std::size_t notices_at_start = scene.notices().size();
  std::vector<Thing> things;
  for (const auto& [name, id] : scene.particles()) things.push_back({.name = name, .particle = id});
  for (const auto& [name, id] : scene.sprites()) things.push_back({.name = name, .sprite = id});

  std::vector<Panel> panels{
      {"time (s)", "x (m)"}, {"time (s)", "height (m)"}, {"time (s)", "speed (m/s)"}};
  if (csv != nullptr) csv->write(csv_header);
  std::size_t hits = 0;
  const double spent = simulate(scene, notes, files, [&] {
    hits += world.events().hits.size();
    const double time = to_seconds(world.time());
    std::string rows;
    std::size_t line = 0;
    for (Thing& thing : things) {
      thing.update(world);
      if (thing.name.empty()) continue;
      if (csv != nullptr && !thing.is_gone)
        append_row(rows, time, text_field(thing.name), thing.motion());
      const std::array values{thing.state.position.x, thing.state.position.y,
                              length(thing.state.velocity)};
      for (std::size_t i = 0; i < panels.size() && plot != nullptr && line < bodies_shown; ++i) {
        if (panels[i].series.size() == line) panels[i].series.emplace_back(thing.name);
        if (!thing.is_gone) panels[i].series[line].add(time, values[i]);
      }
      ++line;
    }
    if (csv != nullptr) csv->write(rows);
  });

  print_notices(scene.notices().subspan(notices_at_start));
  if (plot != nullptr) plot->write(plot_svg(options.file.filename().string(), panels));
  if (picture != nullptr) picture->write(encode_png(picture_of(world)));
  const double step_ms = 1000 * spent / double(std::max<std::int64_t>(scene.step_count(), 1));
  return options.json ? json_report(scene, things, step_ms, hits)
                      : summary(scene, things, step_ms, hits, options);
}

}  // namespace keel::cli
