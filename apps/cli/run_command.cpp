#include "run_command.h"

#include <algorithm>
#include <chrono>
#include <iostream>

#include "output/output_file.h"
#include "output/progress.h"
#include "run/motion_csv.h"
#include "run/motion_plot.h"
#include "run/report.h"

namespace keel::cli {
namespace {

constexpr std::size_t max_notices = 20;

void print_notices(std::span<const std::string> notices) {
  for (const std::string& notice : notices.first(std::min(notices.size(), max_notices))) {
    std::cerr << "notice: " << notice << '\n';
  }
  if (notices.size() > max_notices) {
    std::cerr << "notice: and " << notices.size() - max_notices << " more\n";
  }
}

void check_outputs_differ(const RunOptions& options) {
  std::vector<std::filesystem::path> taken;
  for (const auto& path : {std::optional(options.file), options.csv, options.plot}) {
    if (!path) continue;
    const auto full = std::filesystem::absolute(*path).lexically_normal();
    if (std::ranges::count(taken, full) > 0) {
      throw Error(path->string() + " is given twice; each output needs a file of its own");
    }
    taken.push_back(full);
  }
}

/// Calls `record` at the start and after each step.
RunLog simulate(Scene& scene, const auto& record) {
  using Clock = std::chrono::steady_clock;
  Progress progress("simulating");
  Clock::duration spent{};
  RunLog log;
  record();
  for (std::int64_t step = 1, count = scene.step_count(); step <= count; ++step) {
    const Clock::time_point start = Clock::now();
    scene.step();
    spent += Clock::now() - start;
    log.note_events(scene.world());
    record();
    progress.update(static_cast<double>(step) / static_cast<double>(count));
  }
  log.spent = std::chrono::duration<double>(spent).count();
  return log;
}

}  // namespace

void run_command(const RunOptions& options) {
  check_outputs_differ(options);
  std::optional<OutputFile> csv_file, plot_file;
  if (options.csv) csv_file.emplace(*options.csv);
  if (options.plot) plot_file.emplace(*options.plot);

  Scene scene(options.file, options.scene);
  print_notices(scene.notices());
  std::vector<SceneBody> named;
  std::ranges::copy_if(scene.bodies(), std::back_inserter(named),
                       [](const SceneBody& body) { return !body.name.empty(); });
  if (named.empty() && (csv_file || plot_file)) {
    std::cerr << "notice: --csv and --plot show named bodies, and the scene has none\n";
  }

  std::optional<MotionCsv> csv;
  if (csv_file) csv.emplace(named, *csv_file);
  MotionPlot plot(scene.world(), named);
  const RunLog log = simulate(scene, [&] {
    if (csv) csv->record(scene.world());
    if (plot_file) plot.record(scene.world());
  });

  if (plot_file) plot_file->write(plot.svg(options.file.filename().string()));
  if (csv_file) csv_file->commit();
  if (plot_file) plot_file->commit();
  std::cout << (options.json ? json_report(scene, log) : summary(scene, log, options));
}

}  // namespace keel::cli
