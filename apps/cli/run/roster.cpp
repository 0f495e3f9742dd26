#include "run/roster.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

namespace keel::cli {
namespace {

std::string_view cause_name(BreakCause cause) {
  constexpr std::array<std::string_view, 4> names{"hit", "load", "blast", "input"};
  return names.at(static_cast<std::size_t>(cause));
}

}  // namespace

void Roster::resume(std::span<const Notes::Name> fragments) {
  for (const auto& [name, index, generation] : fragments) {
    const std::string head = name.substr(0, name.rfind('/'));
    ++counts_[head];
    families_[{index, generation}] = {name, head};
    fragments_.push_back({{name, {index, generation}}, "", 0, {}});
  }
  resumed_ = fragments.size();
}

void Roster::update(const Scene& scene, Notes& notes) {
  const World& world = scene.world();
  const auto is_there = [&](const SceneBody& body) { return world.contains(body.id); };
  if (world.events().breaks.empty() && world.body_count() == body_count_ &&
      std::ranges::all_of(bodies_, is_there))
    return;
  body_count_ = world.body_count();

  bodies_.clear();
  std::ranges::copy_if(scene.bodies(), std::back_inserter(bodies_), is_there);
  std::set<BodyId> own;
  for (const SceneBody& body : bodies_) {
    if (body.name.empty()) continue;
    families_[body.id] = {body.name, body.name};
    own.insert(body.id);
  }
  for (const BreakEvent& event : world.events().breaks) {
    const Family parent = families_[event.parent];
    const std::string name =
        parent.head.empty() ? "" : fmt::format("{}/{}", parent.head, ++counts_[parent.head]);
    families_.try_emplace(event.fragment, Family{name, parent.head});
    notes.names.push_back({name, event.fragment.index, event.fragment.generation});
    places_[event.fragment] = fragments_.size();
    fragments_.push_back(
        {{name, event.fragment}, parent.name, to_seconds(world.time()), event.cause});
  }
  // A docked body that breaks free is itself again.
  for (const Fragment& fragment : fragments_) {
    if (is_there(fragment.body) && !own.contains(fragment.body.id))
      bodies_.push_back(fragment.body);
  }
}

void Roster::add_damage(const World& world, BodyId body, nlohmann::ordered_json& json) const {
  if (const std::vector<Bond> bonds = world.bonds(body); !bonds.empty()) {
    json["parts"] = world.parts(body).size();
    json["health"] = std::ranges::min(bonds, {}, &Bond::health).health;
    json["strain"] = world.strain(body);
  }
  const auto place = places_.find(body);
  if (place == places_.end()) return;
  const Fragment& fragment = fragments_[place->second];
  json["parts"] = world.parts(body).size();
  json["parent"] =
      fragment.parent.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(fragment.parent);
  json["broke_at"] = fragment.time;
  json["cause"] = cause_name(fragment.cause);
}

std::string Roster::describe_breaks() const {
  const std::size_t count = fragments_.size() - resumed_;
  if (count == 0) return "";
  const Fragment& first = fragments_[resumed_];
  return fmt::format("{}, {}off {} at {:.2f} s by {}", count, count > 1 ? "the first " : "",
                     first.parent.empty() ? "an unnamed body" : first.parent, first.time,
                     cause_name(first.cause));
}

}  // namespace keel::cli
