// The coast, dry regions and scripted waves.
#include "io/scene/scene_data.h"
#include "keel/io/sea_image.h"

namespace keel::io {
namespace {

void read_rows(const Value& rows, SeaMap& map) {
  if (rows.items().empty()) rows.refuse("values must have two rows or more");
  const std::size_t columns = rows.items().front().items().size();
  if (columns == 0) rows.refuse("values must have two columns or more");
  map.columns = static_cast<std::uint32_t>(columns);
  for (const Value& row : rows.items()) {
    for (const Value& value : row.items(columns)) map.values.push_back(value.as<float>());
  }
}

/// Reads the table's last keys. `white` is the default for what an image's white stands for.
SeaMap read_map(const Value& value, Table& table, std::optional<float> white) {
  SeaMap map;
  float black = 0;
  table.read("corner", map.corner);
  if (const Value* spacing = table.require("spacing")) map.spacing = spacing->as<float>();
  const Value *rows = table.find("values"), *image = table.find("image");
  const bool shaded = table.read("black", black);
  const bool lit = table.read("white", white);
  table.finish();
  if ((rows == nullptr) == (image == nullptr))
    value.refuse(value.key + " needs either values or an image");
  if (rows != nullptr) {
    if (shaded || lit) value.refuse("black and white are for an image");
    read_rows(*rows, map);
    return map;
  }
  if (!white) value.refuse("an image of depth needs white: the depth that white stands for");
  const auto file = image->as<std::filesystem::path>();
  SeaMap loaded = image->blame([&] { return load_sea_map(file, black, *white); });
  return {map.corner, map.spacing, loaded.columns, std::move(loaded.values)};
}

}  // namespace

void read_coast(const Value* depth, const Value* shelter, std::span<const Value> dry,
                SceneData& scene) {
  Coast coast;
  if (depth != nullptr) {
    Table table(*depth);
    bool solid = true;
    table.read("solid", solid);
    coast.depth = read_map(*depth, table, {});
    depth->blame([&] {
      World& world = scene.world;
      world.set_coast(coast);
      if (!solid) return;
      const Seabed seabed = seabed_of(coast.depth);
      world.add_body({.shape = world.add_shape(seabed.shape),
                      .type = BodyType::fixed,
                      .position = seabed.position});
    });
  }
  if (shelter != nullptr) {
    Table table(*shelter);
    coast.shelter = read_map(*shelter, table, 1);
    shelter->blame([&] { scene.world.set_coast(coast); });
  }
  std::vector<DryRegion> regions;
  for (const Value& entry : dry) {
    DryRegion& region = regions.emplace_back();
    Table table(entry);
    table.read("position", region.position);
    if (const Value* size = table.require("size")) region.size = size->as<Vec3>();
    table.read_angle("heading", region.heading);
    table.finish();
    entry.blame([&] { scene.world.set_dry_regions(regions); });
  }
}

void read_waves(std::span<const Value> entries, SceneData& scene) {
  if (entries.empty()) return;
  if (scene.world.sea() == nullptr) entries.front().refuse("a wave needs a [sea]");
  Sea rehearsal({}, scene.world.sea()->gravity());
  for (const Value& entry : entries) {
    WaveDef def;
    Table table(entry);
    table.read("position", def.position);
    table.read("height", def.height);
    table.read("radius", def.radius);
    table.read("direction", def.direction);
    const std::int64_t step = finish_input(table, scene);
    entry.blame([&] { rehearsal.make_wave(def); });
    scene.script.emplace(step, [def](SceneData& running) {
      if (running.world.sea() != nullptr) running.world.make_wave(def);
    });
  }
}

}  // namespace keel::io
