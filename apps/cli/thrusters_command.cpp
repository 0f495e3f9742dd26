#include "thrusters_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iostream>
#include <nlohmann/json.hpp>

#include "first_craft.h"
#include "output/map.h"

namespace keel::cli {
namespace {

using Json = nlohmann::ordered_json;
using Ways = std::vector<std::string>;

/// The ways in which there is no authority, such as "force -z".
Ways missing_from(const Authority& authority) {
  Ways ways;
  for (const auto& [kind, limits] :
       {std::pair("force", authority.force), {"torque", authority.torque}}) {
    for (int axis = 0; axis < 3; ++axis) {
      if (limits.negative[axis] == 0) ways.push_back(fmt::format("{} -{}", kind, "xyz"[axis]));
      if (limits.positive[axis] == 0) ways.push_back(fmt::format("{} +{}", kind, "xyz"[axis]));
    }
  }
  return ways;
}

/// A thruster whose failure would take all the authority that is left in some ways.
struct WeakPoint {
  std::size_t thruster;
  Ways loses;
};

struct Survey {
  Authority authority{};
  Ways cannot{};
  std::vector<WeakPoint> weak_points{};
};

Survey survey_of(const CraftDef& def, Allocator& allocator) {
  Survey survey{def.thrusters.empty() ? Authority{def.thrust, *def.torque} : allocator.authority()};
  survey.cannot = missing_from(survey.authority);
  for (std::size_t i = 0; i < def.thrusters.size(); ++i) {
    allocator.set_health(i, 0);
    Ways lost = missing_from(allocator.authority());
    allocator.set_health(i, def.thrusters[i].health);
    std::erase_if(
        lost, [&](const std::string& way) { return std::ranges::count(survey.cannot, way) > 0; });
    if (!lost.empty()) survey.weak_points.push_back({i, lost});
  }
  return survey;
}

/// The distance to a box or an ellipsoid along a unit direction.
float reach_of(const AxisLimits& limits, EnvelopeShape shape, const Vec3& way) {
  Vec3 shares;
  for (int axis = 0; axis < 3; ++axis) {
    const float limit = way[axis] < 0 ? limits.negative[axis] : limits.positive[axis];
    shares[axis] = std::abs(way[axis]) > 1e-6f ? std::abs(way[axis]) / limit : 0;
  }
  return 1 /
         (shape == EnvelopeShape::box ? std::max({shares.x, shares.y, shares.z}) : length(shares));
}

/// An envelope's cuts by the three planes of the body's axes, on one pair of axes.
Map sections(const std::string& title, std::string_view unit,
             const std::function<float(const Vec3&)>& reach) {
  Map map{title};
  double farthest = 0;
  for (const auto& [across, up] : {std::pair(0, 2), {0, 1}, {2, 1}}) {
    Track& track = map.tracks.emplace_back(
        Track{fmt::format("{}-{} plane", "xyz"[across], "xyz"[up]), {}, Track::Style::outline});
    for (int half_degree = 0; half_degree <= 720; ++half_degree) {
      Vec3 way;
      way[across] = static_cast<float>(std::cos(half_degree * degree / 2));
      way[up] = static_cast<float>(std::sin(half_degree * degree / 2));
      const Vec3 end = way * reach(way);
      track.points.push_back({end[across], end[up]});
      farthest = std::max<double>(farthest, length(to_double(end)));
    }
  }
  constexpr std::array prefixes{"", "k", "M", "G", "T", "P"};
  std::size_t thousands = 0;
  while (thousands + 1 < prefixes.size() && farthest >= std::pow(1000, thousands + 1)) ++thousands;
  const double scale = std::pow(1000, thousands);
  for (Track& track : map.tracks) {
    for (PlotPoint& point : track.points) point = {point.x / scale, point.y / scale};
  }
  map.x_label = fmt::format("along the plane's first axis ({}{})", prefixes[thousands], unit);
  map.y_label = fmt::format("along its second ({}{})", prefixes[thousands], unit);
  return map;
}

std::vector<Map> maps_of(const CraftDef& def, Allocator& allocator) {
  const bool real = !def.thrusters.empty();
  return {sections("force with no torque", "N",
                   [&](const Vec3& way) {
                     return real ? allocator.largest_force(way)
                                 : reach_of(def.thrust, def.envelope, way);
                   }),
          sections("torque with no force", "N m", [&](const Vec3& way) {
            return real ? allocator.largest_torque(way)
                        : reach_of(*def.torque, EnvelopeShape::box, way);
          })};
}

void print_json(const Survey& survey, const CraftDef& def, double mass) {
  const auto json_of = [](const AxisLimits& limits) {
    Json json;
    for (int axis = 0; axis < 3; ++axis)
      json[std::string(1, "xyz"[axis])] = {limits.negative[axis], limits.positive[axis]};
    return json;
  };
  Json json{{"force", json_of(survey.authority.force)},
            {"torque", json_of(survey.authority.torque)},
            {"mass", mass},
            {"thrusters", def.thrusters.size()},
            {"cannot", survey.cannot},
            {"weak_points", Json::array()}};
  for (const auto& [thruster, loses] : survey.weak_points)
    json["weak_points"].push_back({{"thruster", thruster}, {"loses", loses}});
  std::cout << json.dump(2) << '\n';
}

void print_text(const Survey& survey, const CraftDef& def, double mass, const std::string& name) {
  const std::string shape =
      def.envelope == EnvelopeShape::box ? "a box of thrust" : "an ellipsoid of thrust";
  std::cout << fmt::format(
      "{}: {:g} kg, {}\n\n{:<6}{:>14}{:>18}{:>16}\n", name, mass,
      def.thrusters.empty() ? shape : fmt::format("{} thrusters", def.thrusters.size()), "way",
      "force (N)", "acceleration (g)", "torque (N m)");
  const auto& [force, torque] = survey.authority;
  for (int axis = 0; axis < 3; ++axis) {
    for (const auto& [sign, end] :
         {std::pair('-', &AxisLimits::negative), {'+', &AxisLimits::positive}}) {
      std::cout << fmt::format("{}{:<5}{:14.7g}{:18.3g}{:16.8g}\n", sign, "xyz"[axis],
                               (force.*end)[axis], (force.*end)[axis] / (mass * standard_gravity),
                               (torque.*end)[axis]);
    }
  }
  if (survey.cannot.empty()) {
    std::cout << "\nIt can push every way with no torque, and turn every way with no force.\n";
  } else {
    std::cout << fmt::format("\nIt cannot give these alone: {}.\n", fmt::join(survey.cannot, ", "));
  }
  for (const auto& [thruster, loses] : survey.weak_points)
    std::cout << fmt::format("Without thruster {} it loses {}.\n", thruster,
                             fmt::join(loses, ", "));
  if (survey.weak_points.empty() && !def.thrusters.empty())
    std::cout << "No one thruster's failure takes any of that away entirely.\n";
}

}  // namespace

void thrusters_command(const ThrustersOptions& options) {
  FirstCraft craft(options.file, options.plot);
  const World& world = craft.scene.world();
  const CraftDef def = world.craft(craft.body);
  Allocator allocator(def.thrusters, world.local_center_of_mass(craft.body));
  const Survey survey = survey_of(def, allocator);
  if (craft.plot) {
    craft.plot->write(map_svg(craft.name, maps_of(def, allocator)));
    craft.plot->commit();
  }
  const double mass = world.mass(craft.body);
  options.json ? print_json(survey, def, mass) : print_text(survey, def, mass, craft.name);
}

}  // namespace keel::cli
