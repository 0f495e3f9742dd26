#include "hull_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "keel/error.h"
#include "keel/files.h"
#include "keel/hydrostatics.h"
#include "output/plot.h"
#include "output/progress.h"

namespace keel::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int plot_steps = 48;

/// What was asked and what was found, in Keel's axes.
struct Report {
  Hydrostatics hull;
  Flotation upright{};
  std::optional<DVec3> center_of_mass{};
  std::vector<Righting> heeled{};
  std::vector<Panel> panels{};

  Righting at_heel(double heel_deg) const {
    return hull.at_heel(heel_deg * degree, upright.mass, *center_of_mass);
  }
};

/// Takes a height from the file's up axis to Keel's, or back.
double flip_height(double height, UpAxis up) { return up == UpAxis::minus_z ? -height : height; }

Hydrostatics repaired(const Mesh& mesh, const HullCommandOptions& options) {
  return blaming(options.file, [&] { return Hydrostatics(mesh, options.density); });
}

/// From upright to the farthest heel asked for on each side.
template <class Tick>
std::vector<Panel> gz_curve(const Report& report, const std::vector<double>& heels_deg,
                            const Tick& tick) {
  const double low = std::min(0.0, std::ranges::min(heels_deg));
  const double high = std::max(0.0, std::ranges::max(heels_deg));
  Series gz;
  for (int i = 0; i <= plot_steps; ++i) {
    const double heel = std::lerp(low, high, 1.0 * i / plot_steps);
    gz.add(heel, report.at_heel(heel).gz);
    tick();
  }
  return {{"heel (degrees)", "righting arm, GZ (m)", {gz}}};
}

template <class Tick>
std::vector<Panel> hydrostatic_curves(const Hydrostatics& hull, const Tick& tick) {
  Series mass("displacement"), wetted("wetted"), waterplane("waterplane");
  Series buoyancy("centre of buoyancy, KB"), metacenter("metacentre, KM");
  for (int i = 0; i <= plot_steps; ++i) {
    // The metacentre of a flat bottom goes off the page as the draft goes to nothing.
    const double share = std::lerp(0.05, 0.995, 1.0 * i / plot_steps);
    const Flotation at = hull.at_waterline(std::lerp(hull.bottom(), hull.top(), share));
    mass.add(at.draft, at.mass / 1000);
    wetted.add(at.draft, at.wetted_area);
    waterplane.add(at.draft, at.waterplane_area);
    buoyancy.add(at.draft, at.center_of_buoyancy.y - hull.bottom());
    metacenter.add(at.draft, at.transverse_metacenter - hull.bottom());
    tick();
  }
  return {{"draft (m)", "displacement (t)", {mass}},
          {"draft (m)", "area (m²)", {wetted, waterplane}},
          {"draft (m)", "above the keel (m)", {buoyancy, metacenter}}};
}

Report work_out(const HullCommandOptions& options) {
  // In units of the time that one heel takes, roughly.
  constexpr double reading = 8, repairing = 8;
  const double total = reading + repairing + static_cast<double>(options.heels_deg.size()) +
                       (options.plot ? plot_steps + 1 : 0);
  Progress progress("hydrostatics");
  double done = 0;
  const auto tick = [&](double work = 1) { progress.update((done += work) / total); };

  const UpAxis up = options.mesh.up;
  const Mesh mesh = load_mesh(options.file, options.mesh);
  tick(reading);
  Report report{repaired(mesh, options)};
  tick(repairing);
  report.upright = options.mass ? report.hull.at_mass(*options.mass)
                                : report.hull.at_waterline(flip_height(*options.waterline, up));
  if (options.center_of_mass) {
    const auto [x, y, z] = *options.center_of_mass;
    if (!std::isfinite(x + y + z)) throw Error("--center-of-mass must be finite");
    report.center_of_mass = from_file_axes({x, y, z}, up);
  }
  for (const double heel : options.heels_deg) {
    report.heeled.push_back(report.at_heel(heel));
    tick();
  }
  if (options.plot) {
    report.panels = report.heeled.empty() ? hydrostatic_curves(report.hull, tick)
                                          : gz_curve(report, options.heels_deg, tick);
  }
  return report;
}

/// One line of the results: a number or a point.
struct Figure {
  const char* key;
  const char* label;
  std::vector<double> values;
  const char* unit;
};

std::vector<Figure> figures_of(const Report& report, UpAxis up) {
  const Flotation& at = report.upright;
  const auto point = [&](const DVec3& p) {
    const DVec3 in_file = to_file_axes(p, up);
    return std::vector{in_file.x, in_file.y, in_file.z};
  };
  const double keel = report.hull.bottom();
  std::vector<Figure> figures{
      {"waterline", "waterline", {flip_height(at.waterline, up)}, "m"},
      {"draft", "draft", {at.draft}, "m"},
      {"volume", "displaced volume", {at.volume}, "m³"},
      {"mass", "displaced mass", {at.mass}, "kg"},
      {"wetted_area", "wetted area", {at.wetted_area}, "m²"},
      {"waterplane_area", "waterplane area", {at.waterplane_area}, "m²"},
      {"center_of_buoyancy", "centre of buoyancy", point(at.center_of_buoyancy), "m"},
      {"center_of_flotation", "centre of flotation", point(at.center_of_flotation), "m"},
      {"km", "keel to metacentre, KM", {at.transverse_metacenter - keel}, "m"},
      {"km_longitudinal", "  longitudinal", {at.longitudinal_metacenter - keel}, "m"}};
  if (report.center_of_mass) {
    const double g = report.center_of_mass->y;
    figures.push_back({"gm", "metacentric height, GM", {at.transverse_metacenter - g}, "m"});
    figures.push_back({"gm_longitudinal", "  longitudinal", {at.longitudinal_metacenter - g}, "m"});
  }
  return figures;
}

void print_json(const Report& report, const HullCommandOptions& options) {
  Json json;
  for (const Figure& figure : figures_of(report, options.mesh.up)) {
    json[figure.key] = figure.values.size() == 1 ? Json(figure.values[0]) : Json(figure.values);
  }
  json["gz"] = Json::array();
  for (std::size_t i = 0; i < report.heeled.size(); ++i) {
    json["gz"].push_back({{"heel_deg", options.heels_deg[i]},
                          {"gz", report.heeled[i].gz},
                          {"trim_deg", report.heeled[i].trim / degree}});
  }
  json["repairs"] = report.hull.repairs();
  std::cout << json.dump(2) << '\n';
}

/// In fixed notation, to the decimals that give `size` five digits.
std::string fixed(double value, double size) {
  const int decimals =
      size > 0 ? std::max(0, 4 - static_cast<int>(std::floor(std::log10(size)))) : 0;
  const bool vanishes = std::abs(value) < 0.5 * std::pow(10, -decimals);
  return fmt::format("{:.{}f}", vanishes ? 0 : value, decimals);
}

void print_text(const Report& report, const HullCommandOptions& options) {
  const auto metres = [&](double value) { return fixed(value, report.upright.draft * 10); };
  for (const Figure& figure : figures_of(report, options.mesh.up)) {
    std::string text;
    for (const double value : figure.values) {
      if (!text.empty()) text += ", ";
      text += std::string_view(figure.unit) == "m" ? metres(value) : fixed(value, value);
    }
    std::cout << fmt::format("{:<24}{} {}\n", figure.label, text, figure.unit);
  }
  constexpr std::string_view row = "{:>10}{:>12}{:>12}\n";
  if (!report.heeled.empty())
    std::cout << '\n' << fmt::format(row, "heel (°)", "GZ (m)", "trim (°)");
  for (std::size_t i = 0; i < report.heeled.size(); ++i) {
    const auto [gz, trim] = report.heeled[i];
    std::cout << fmt::format(row, options.heels_deg[i], metres(gz), fixed(trim / degree, 180));
  }
}

}  // namespace

void hull_command(const HullCommandOptions& options) {
  std::error_code missing;
  if (options.plot && std::filesystem::equivalent(*options.plot, options.file, missing)) {
    throw Error("--plot would overwrite the mesh, " + options.file.string());
  }
  std::optional<OutputFile> plot;
  if (options.plot) plot.emplace(*options.plot);
  const Report report = work_out(options);
  for (const std::string& repair : report.hull.repairs()) std::cerr << "notice: " << repair << '\n';
  if (plot) {
    plot->write(plot_svg(options.file.filename().string(), report.panels));
    plot->commit();
  }
  (options.json ? print_json : print_text)(report, options);
}

}  // namespace keel::cli
