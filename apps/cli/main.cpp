// The command line. Each subcommand has an options struct and a function in a file of its own, and
// is declared here, since CLI11 is too slow to compile more than once.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <map>
#include <memory>

#include "hull_command.h"
#include "keel/error.h"
#include "maneuver_command.h"
#include "run_command.h"
#include "save_commands.h"
#include "thrusters_command.h"

namespace keel::cli {
namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

/// Unlike CLI::Range, it refuses nan.
CLI::Validator between(double low, double high) {
  const auto check = [=](const std::string& text) {
    double value = 0;
    if (CLI::detail::lexical_cast(text, value) && value >= low && value <= high)
      return std::string();
    return fmt::format("must be a number from {} to {}, not {}", low, high, text);
  };
  return {check, ""};
}

CLI::Validator file_name() {
  return {[](const std::string& text) { return text.empty() ? "needs the name of a file" : ""; },
          ""};
}

void add_file(CLI::App& command, const char* name, std::optional<std::filesystem::path>& into,
              const char* help, const char* form = "FILE") {
  command.add_option(name, into, help)->check(file_name())->option_text(form);
}

void add_mesh(CLI::App& command, std::filesystem::path& file, MeshFileOptions& mesh) {
  const std::map<std::string, UpAxis> axes{
      {"y", UpAxis::y}, {"z", UpAxis::z}, {"-z", UpAxis::minus_z}};
  const auto choose_up = [&mesh, axes](const std::string& name) { mesh.up = axes.at(name); };
  command.add_option("MESH", file, "An STL, OBJ, glTF, GLB or PLY file")->required();
  command
      .add_option_function<std::string>("--up", choose_up, "The file's up axis: y, z or -z; else y")
      ->check(CLI::IsMember(axes))
      ->option_text("AXIS");
  command.add_option("--scale", mesh.scale, "Metres in one of the file's units")->option_text("K");
}

void add_run(CLI::App& app) {
  const auto options = std::make_shared<RunOptions>();
  SceneOptions& scene = options->scene;
  std::map<std::string, Simd> targets;
  for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
    targets.emplace(name_of(simd), simd);
  }
  const auto choose_target = [&scene, targets](const std::string& name) {
    scene.simd = targets.at(name);
  };

  CLI::App& run = *app.add_subcommand("run", "Simulate a scene without a window");
  run.add_option("SCENE", options->file, "A TOML file, such as scenes/armada.toml")->required();
  run.add_option("--seconds", scene.seconds, "How long to simulate; 0 only loads")
      ->check(between(0, max_scene_seconds))
      ->option_text("S");
  run.add_option("--rate", scene.rate, "Steps a second")
      ->check(between(0.01, 100'000))
      ->option_text("HZ");
  run.add_option("--threads", scene.threads, "The default, 0, is one for each core, up to 8")
      ->check(between(0, 256))
      ->option_text("N");
  run.add_option_function<std::string>("--simd", choose_target,
                                       "scalar, sse4, avx2, avx512 or neon; else the best there is")
      ->check(CLI::IsMember(targets))
      ->option_text("TARGET");
  run.add_flag("--json", options->json, "Print the final state as JSON");
  add_file(run, "--csv", options->csv, "Write each named body's motion at every step");
  add_file(run, "--plot", options->plot, "Plot the motion of the first few named bodies",
           "FILE.svg");
  add_file(run, "--picture", options->picture, "Draw how a scene with a [terrain] or a [sea] ends",
           "FILE.png");
  add_file(run, "--save", options->save, "Save the world as it ends");
  add_file(run, "--load", options->load, "Go on from a save of this scene, for S more seconds");
  add_file(run, "--record", options->record, "Record a replay");
  run.callback([options] { run_command(*options); });
}

void add_hull(CLI::App& app) {
  const auto options = std::make_shared<HullCommandOptions>();
  CLI::App& hull = *app.add_subcommand("hull", "Work out how a mesh floats");
  add_mesh(hull, options->file, options->mesh);
  hull.add_option("--density", options->density, "Of the water, kg/m³; else 1025")
      ->option_text("RHO");
  CLI::App& load = *hull.add_option_group("Load")->require_option(1);
  load.add_option("--waterline", options->waterline, "Its coordinate on the up axis, m")
      ->option_text("H");
  CLI::Option* mass = load.add_option("--mass", options->mass, "In kg")->option_text("M");
  CLI::Option* center =
      hull.add_option("--center-of-mass", options->center_of_mass, "In the file's axes, m")
          ->delimiter(',')
          ->needs(mass)
          ->option_text("X,Y,Z");
  hull.add_option("--heel", options->heels_deg, "Angles at which to find GZ, free to trim")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(between(-180, 180))
      ->needs(center)
      ->option_text("DEG,...");
  hull.add_flag("--json", options->json, "Print the results as JSON");
  add_file(hull, "--plot", options->plot, "Plot the GZ curve; without --heel, hydrostatic curves",
           "FILE.svg");
  hull.callback([options] { hull_command(*options); });
}

void add_maneuver(CLI::App& app) {
  const auto options = std::make_shared<ManeuverOptions>();
  CLI::App& maneuver =
      *app.add_subcommand("maneuver", "Compare the flight modes on one change of velocity");
  const auto add_vector = [&](const char* name, auto& into, const char* help) {
    maneuver.add_option(name, into, help)
        ->delimiter(',')
        ->check(between(-1e9, 1e9))
        ->option_text("X,Y,Z");
  };
  maneuver.add_option("SCENE", options->file, "A TOML file; its first craft flies")->required();
  add_vector("--from", options->from, "The starting velocity, m/s; else the scene's");
  add_vector("--to", options->to, "The wanted velocity; else the scene's");
  add_vector("--steer", options->steer, "The way to steer while stopping; else the scene's");
  maneuver.add_option("--rate", options->rate, "Steps a second; else 1000")
      ->check(between(0.01, 100'000))
      ->option_text("HZ");
  maneuver.add_flag("--json", options->json, "Print the results as JSON");
  add_file(maneuver, "--plot", options->plot, "Draw the velocities and the flight paths",
           "FILE.svg");
  maneuver.callback([options] { maneuver_command(*options); });
}

void add_thrusters(CLI::App& app) {
  const auto options = std::make_shared<ThrustersOptions>();
  CLI::App& thrusters = *app.add_subcommand("thrusters", "Report what a craft's layout can do");
  thrusters.add_option("SCENE", options->file, "A TOML file, for its first craft")->required();
  thrusters.add_flag("--json", options->json, "Print the results as JSON");
  add_file(thrusters, "--plot", options->plot, "Draw its envelopes of force and torque",
           "FILE.svg");
  thrusters.callback([options] { thrusters_command(*options); });
}

void add_bake(CLI::App& app) {
  const auto options = std::make_shared<BakeOptions>();
  CLI::App& bake = *app.add_subcommand("bake", "Store a mesh's prepared shape");
  add_mesh(bake, options->file, options->mesh);
  bake.add_option("--triangles", options->hull.triangles, "About how many the water sees; else 200")
      ->option_text("N");
  add_file(bake, "-o,--output", options->output, "Else the mesh's name, ending in .keel");
  bake.callback([options] { bake_command(*options); });
}

void add_replay(CLI::App& app, int& status) {
  const auto options = std::make_shared<ReplayOptions>();
  CLI::App& replay = *app.add_subcommand("replay", "Verify a replay, or seek in it");
  replay.add_option("FILE", options->file, "As from keel run --record")->required();
  CLI::Option* step =
      replay.add_option("--step", options->step, "Seek to the end of this step")->option_text("N");
  replay.add_option("--seconds", options->seconds, "Seek to this long after the start")
      ->check(between(0, max_scene_seconds))
      ->excludes(step)
      ->option_text("S");
  add_file(replay, "--save", options->save, "Save the world as it is there");
  replay.add_flag("--json", options->json, "Print the result as JSON");
  replay.callback([options, &status] { status = replay_command(*options) ? 0 : bad_input; });
}

void add_diff(CLI::App& app) {
  const auto options = std::make_shared<DiffOptions>();
  CLI::App& diff = *app.add_subcommand("diff", "Find where two replays part, or two saves differ");
  diff.add_option("A", options->a, "A replay or a save")->required();
  diff.add_option("B", options->b, "Another of the same kind")->required();
  diff.add_flag("--json", options->json, "Print the result as JSON");
  diff.callback([options] { diff_command(*options); });
}

int dispatch(int argc, char** argv) {
  CLI::App app("Keel: physics for games about vessels.", "keel");
  app.set_version_flag("--version", "keel " KEEL_VERSION);
  app.require_subcommand(0, 1);  // With a minimum, CLI11 would not name a mistyped one.
  add_run(app);
  add_hull(app);
  add_maneuver(app);
  add_thrusters(app);
  add_bake(app);
  int status = 0;
  add_replay(app, status);
  add_diff(app);

  try {
    app.parse(argc, app.ensure_utf8(argv));  // Runs the subcommand.
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_usage;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return bad_usage;
  }
  if (!std::cout.flush()) throw Error("cannot write to standard output");
  return status;
}

}  // namespace
}  // namespace keel::cli

int main(int argc, char** argv) {
  try {
    return keel::cli::dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return keel::cli::bad_input;
  }
}
