#include "run_command.h"

#include <algorithm>
#include <iostream>

#include "keel/files.h"
#include "keel/io/sea_image.h"
#include "run/motion_csv.h"
#include "run/motion_plot.h"
#include "run/pixel_run.h"
#include "run/report.h"
#include "run/simulate.h"

namespace keel::cli {
namespace {

void check_outputs_differ(const RunOptions& options) {
  std::vector<std::filesystem::path> taken;
  for (const auto& path :
       {std::optional(options.file), options.csv, options.plot, options.picture}) {
    if (!path) continue;
    const auto full = std::filesystem::absolute(*path).lexically_normal();
    if (std::ranges::count(taken, full) > 0) {
      throw Error(path->string() + " is given twice; each output needs a file of its own");
    }
    taken.push_back(full);
  }
}

std::string run_scene(const ParsedScene& source, const RunOptions& options, OutputFile* csv_file,
                      OutputFile* plot_file, OutputFile* picture_file) {
  Scene scene(source, options.scene);
  if (picture_file && scene.world().sea() == nullptr)
    throw Error("--picture needs a scene with a [terrain] or a [sea]");
  print_notices(scene.notices());
  std::vector<SceneBody> named;
  std::ranges::copy_if(scene.bodies(), std::back_inserter(named),
                       [](const SceneBody& body) { return !body.name.empty(); });
  if (named.empty() && (csv_file || plot_file)) {
    std::cerr << "notice: --csv and --plot show named bodies, and the scene has none\n";
  }

  std::optional<MotionCsv> csv;
  if (csv_file) csv.emplace(*csv_file);
  MotionPlot plot(scene.world(), named);
  RunLog log;
  log.spent = simulate(scene, [&] {
    log.note_events(scene.world());
    log.roster.update(scene);
    if (csv) csv->record(scene.world(), log.roster.bodies());
    if (plot_file) plot.follow(log.roster.bodies());
    if (plot_file) plot.record(scene.world());
  });

  if (plot_file) plot_file->write(plot.svg(options.file.filename().string()));
  if (picture_file) picture_file->write(sea_picture(scene.world(), patch_about(scene.world())));
  return options.json ? json_report(scene, log) : summary(scene, log, options);
}

}  // namespace

void run_command(const RunOptions& options) {
  check_outputs_differ(options);
  const auto open = [](const std::optional<std::filesystem::path>& path) {
    return path ? std::make_unique<OutputFile>(*path) : nullptr;
  };
  const auto csv = open(options.csv), plot = open(options.plot), picture = open(options.picture);
  const ParsedScene source(options.file);
  const std::string report =
      source.is_pixel() ? run_pixel_scene(source, options, csv.get(), plot.get(), picture.get())
                        : run_scene(source, options, csv.get(), plot.get(), picture.get());
  for (OutputFile* file : {csv.get(), plot.get(), picture.get()}) {
    if (file != nullptr) file->commit();
  }
  std::cout << report;
}

}  // namespace keel::cli
