#include "io/scene/damage.h"

#include <algorithm>
#include <optional>

#include "core/checks.h"

namespace keel::io {
namespace {

BondDef read_bond(Table& table) {
  BondDef bond;
  table.read("area", bond.area);
  if (table.find("strength") != nullptr) table.read_unbounded("strength", bond.strength.emplace());
  table.read("position", bond.position);
  return bond;
}

/// Runs an action, when it is due, on each of a name's bodies that is still there.
template <class Action>
void schedule(SceneData& scene, std::int64_t step, const Value& name, const Action& action) {
  scene.script.emplace(step, [action, range = scene.body_names.at(name)](SceneData& running) {
    for (const SceneBody& body : std::span(running.bodies).subspan(range.first, range.count)) {
      if (running.world.contains(body.id)) action(running.world, body.id);
    }
  });
}

void read_blast_input(const Value& value, Table& table, SceneData& scene) {
  Blast blast;
  Table keys(value);
  keys.read("position", blast.position);
  keys.read("radius", blast.radius);
  keys.read("pressure", blast.pressure);
  keys.read("duration", blast.duration);
  keys.finish();
  const Value* name = table.find("body");
  const std::int64_t step = finish_input(table, scene);
  value.blame([&] { check(blast); });
  if (name == nullptr) {
    scene.script.emplace(step, [blast](SceneData& running) { running.world.blast(blast); });
    return;
  }
  value.blame([&] { require_within(blast.position, 1e6, "position"); });
  schedule(scene, step, *name, [blast](World& world, BodyId body) {
    Blast aboard = blast;
    aboard.position = to_world(world.pose(body), to_float(blast.position));
    world.blast(aboard);
  });
}

struct Harm {
  std::optional<float> damage, repair;
  std::optional<MaterialId> material;
  std::optional<bool> automatic;
  std::optional<Vec3> point;

  void operator()(World& world, BodyId body) const {
    if (automatic) world.set_automatic_damage(body, *automatic);
    if (material && !point) world.set_material(body, *material);
    for (const PartId part : point ? std::vector{world.part_at(body, *point)} : world.parts(body)) {
      if (material && point) world.set_material(part, *material);
      if (repair) world.repair(part, *repair);
      if (damage) world.damage(part, *damage);
    }
  }
};

void read_harm_input(const Value& value, Table& table, SceneData& scene) {
  Harm harm;
  const Value* name = table.require("body");
  table.read("damage", harm.damage);
  table.read("repair", harm.repair);
  table.read("automatic_damage", harm.automatic);
  table.read("point", harm.point);
  if (const Value* material = table.find("material")) harm.material = scene.materials.at(*material);
  const std::int64_t step = finish_input(table, scene);
  if (harm.damage && !harm.point) table.find("damage")->refuse("damage needs a point");
  value.blame([&] {
    require_not_negative(harm.damage.value_or(0), "damage");
    require_not_negative(harm.repair.value_or(0), "repair");
    require_within(to_double(harm.point.value_or(Vec3{})), 1e6, "point");
  });
  schedule(scene, step, *name, harm);
}

PartId middle_part(const World& world, BodyId body) {
  return world.part_at(body, world.local_center_of_mass(body));
}

void read_dock_input(const Value& host_name, Table& table, SceneData& scene) {
  const Value *name = table.require("body"), *clamp = table.find("bond");
  BondDef bond;
  if (clamp != nullptr) {
    Table keys(*clamp);
    bond = read_bond(keys);
    keys.finish();
  }
  const std::int64_t step = finish_input(table, scene);
  const BodyId guest = find_body(name, scene), host = find_body(&host_name, scene);
  // A trial on two stand-ins finds what would be refused in mid-run.
  if (guest == host) host_name.refuse("a body cannot dock with itself");
  if (scene.world.type(guest) != BodyType::dynamic) name->refuse("only a dynamic body can dock");
  (clamp != nullptr ? *clamp : host_name).blame([&] {
    World trial({.threads = 1});
    const ShapeId own = trial.add_shape(Box{});
    const ShapeId other =
        trial.add_shape(scene.world.shape(scene.world.part(middle_part(scene.world, host)).shape));
    const BodyId stand_in = trial.add_body({.shape = other, .type = scene.world.type(host)});
    trial.dock(stand_in, trial.add_body({.shape = own}), bond);
  });
  const SceneData::Guest entry{scene.body_names.at(*name).first, guest,
                               middle_part(scene.world, guest)};
  scene.guests.push_back(entry);
  scene.script.emplace(
      step, [entry, host_part = middle_part(scene.world, host), bond](SceneData& running) {
        World& world = running.world;
        const BodyId body = running.bodies[entry.place].id;
        if (world.contains(body) && world.contains(host_part) && world.body_of(host_part) != body)
          world.dock(world.body_of(host_part), body, bond);
      });
}

void read_undock_input(const Value& undock, Table& table, SceneData& scene) {
  const Value* name = table.require("body");
  const std::int64_t step = finish_input(table, scene);
  if (!undock.as<bool>()) undock.must_be("true");
  const BodyId guest = find_body(name, scene);
  const auto found = std::ranges::find(scene.guests, guest, &SceneData::Guest::first_id);
  if (found == scene.guests.end()) undock.refuse("no earlier input docks this body");
  scene.script.emplace(step, [entry = *found](SceneData& running) {
    World& world = running.world;
    if (!world.contains(running.bodies[entry.place].id) && world.contains(entry.part) &&
        world.is_docked(entry.part))
      running.bodies[entry.place].id = world.undock(entry.part);
  });
}

}  // namespace

DamageDef read_damage(Table& table) {
  DamageDef def;
  table.read("automatic_damage", def.automatic);
  table.read("find_bonds", def.find_bonds);
  for (const Value& value : table.list("bond")) {
    Table keys(value);
    const Value* parts = keys.require("parts");
    const BondDef bond = read_bond(keys);
    keys.finish();
    def.bonds.push_back(
        {parts->items(2)[0].as<std::uint32_t>(), parts->items(2)[1].as<std::uint32_t>(), bond});
  }
  return def;
}

bool read_damage_input(const Value& value, Table& table, SceneData& scene) {
  const auto has = [&](std::string_view key) { return table.find(key) != nullptr; };
  if (const Value* blast = table.find("blast")) {
    read_blast_input(*blast, table, scene);
  } else if (const Value* host = table.find("dock_with")) {
    read_dock_input(*host, table, scene);
  } else if (const Value* undock = table.find("undock")) {
    read_undock_input(*undock, table, scene);
  } else if (has("damage") || has("repair") || has("material") || has("automatic_damage")) {
    read_harm_input(value, table, scene);
  } else {
    return false;
  }
  return true;
}

// It goes by the world alone, so that it is right after a restore.
void follow_guests(SceneData& scene) {
  const World& world = scene.world;
  for (const SceneData::Guest& guest : scene.guests) {
    const bool is_reborn = !world.contains(guest.first_id) && world.contains(guest.part) &&
                           !world.is_docked(guest.part);
    scene.bodies[guest.place].id = is_reborn ? world.body_of(guest.part) : guest.first_id;
  }
}

}  // namespace keel::io
