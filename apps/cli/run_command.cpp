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
       {std::optional(options.file), options.csv, options.plot, options.picture, options.record,
        options.save, options.load != options.save ? options.load : std::nullopt}) {
    if (!path) continue;
    const auto full = std::filesystem::absolute(*path).lexically_normal();
    if (std::ranges::count(taken, full) > 0) {
      throw Error(path->string() + " is given twice; each output needs a file of its own");
    }
    taken.push_back(full);
  }
}

std::string run_scene(const ParsedScene& source, const RunOptions& options, const RunFiles& files) {
  Scene scene(source, options.scene);
  if (files.picture && scene.world().sea() == nullptr)
    throw Error("--picture needs a scene with a [terrain] or a [sea]");
  print_notices(scene.notices());
  Notes notes = resume(scene, scene.bodies(), options);
  std::vector<SceneBody> named;
  std::ranges::copy_if(scene.bodies(), std::back_inserter(named),
                       [](const SceneBody& body) { return !body.name.empty(); });
  if (named.empty() && (files.csv || files.plot)) {
    std::cerr << "notice: --csv and --plot show named bodies, and the scene has none\n";
  }

  std::optional<MotionCsv> csv;
  if (files.csv) csv.emplace(*files.csv);
  MotionPlot plot(scene.world(), named);
  RunLog log;
  log.roster.resume(std::span(notes.names).subspan(scene.bodies().size()));
  log.spent = simulate(scene, notes, files, [&] {
    log.note_events(scene.world());
    log.roster.update(scene, notes);
    if (csv) csv->record(scene.world(), log.roster.bodies());
    if (files.plot) plot.follow(log.roster.bodies());
    if (files.plot) plot.record(scene.world());
  });

  if (files.plot) files.plot->write(plot.svg(options.file.filename().string()));
  if (files.picture) files.picture->write(sea_picture(scene.world(), patch_about(scene.world())));
  return options.json ? json_report(scene, log) : summary(scene, log, options);
}

}  // namespace

void run_command(const RunOptions& options) {
  check_outputs_differ(options);
  const auto open = [](const std::optional<std::filesystem::path>& path) {
    return path ? std::make_unique<OutputFile>(*path) : nullptr;
  };
  const RunFiles files{open(options.csv), open(options.plot), open(options.picture),
                       open(options.save), open(options.record)};
  const ParsedScene source(options.file);
  const std::string report = source.is_pixel() ? run_pixel_scene(source, options, files)
                                               : run_scene(source, options, files);
  for (const auto* file : {&files.csv, &files.plot, &files.picture, &files.save, &files.record}) {
    if (*file != nullptr) (*file)->commit();
  }
  std::cout << report;
}

}  // namespace keel::cli
