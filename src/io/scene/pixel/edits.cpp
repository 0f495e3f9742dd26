// Reads [[dig]], [[fill]] and [[blast]].
#include "core/checks.h"
#include "io/scene/pixel/scene_data.h"

namespace keel::io {
namespace {

using namespace pixel;

Brush read_brush(Table& table) {
  Brush brush{.radius = 1};
  table.read("center", brush.center);
  table.read("radius", brush.radius);
  table.read("to", brush.to);
  return brush;
}

/// A sprite that has gone needs no sparing.
SpriteId if_there(const pixel::World& world, SpriteId sprite) {
  return world.contains(sprite) ? sprite : SpriteId{};
}

void schedule(const Value& value, const Value* time, PixelSceneData& scene,
              std::function<void(pixel::World&)> act) {
  scene.script.emplace(scene.step_at(time), PixelSceneData::Cue{std::move(act), value.located("")});
}

}  // namespace

void read_dig(const Value& value, PixelSceneData& scene) {
  Layers mask = all_layers;
  Table table(value);
  const Value *time = table.find("time"), *name = table.find("ignored");
  const Brush brush = read_brush(table);
  const double impulse = read_unbounded(table, "impulse", forever);
  read_layers(table, "mask", mask);
  table.finish();
  value.blame([&] {
    scene.world.check(brush);
    if (impulse != forever) require_not_negative(impulse, "impulse");
  });
  schedule(value, time, scene, [brush, impulse, mask, spared = scene.sprite(name)](auto& world) {
    world.dig(brush, impulse, mask, if_there(world, spared));
  });
}

void read_fill(const Value& value, PixelSceneData& scene) {
  Table table(value);
  const Value *time = table.find("time"), *name = table.require("material");
  const Brush brush = read_brush(table);
  table.finish();
  value.blame([&] { scene.world.check(brush); });
  schedule(value, time, scene, [brush, material = scene.materials.at(*name)](auto& world) {
    world.fill(brush, material);
  });
}

void read_pixel_blast(const Value& value, PixelSceneData& scene) {
  pixel::Blast blast;
  Table table(value);
  const Value *time = table.find("time"), *name = table.find("ignored");
  table.read("center", blast.center);
  table.read("radius", blast.radius);
  table.read("impulse", blast.impulse);
  table.read("speed", blast.speed);
  read_layers(table, "mask", blast.mask);
  table.finish();
  blast.ignored = scene.sprite(name);
  value.blame([&] { scene.world.check(blast); });
  schedule(value, time, scene, [blast](pixel::World& world) {
    pixel::Blast now = blast;
    now.ignored = if_there(world, blast.ignored);
    world.blast(now);
  });
}

}  // namespace keel::io
