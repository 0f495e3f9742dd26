// A cave, and calls on a pixel world.
#include "play.h"

namespace keel::selftest {
namespace {

using pixel::SpriteId;
using pixel::Vec2;
using W = pixel::World&;
using R = const Roll&;

Vec2 any_place(R r) { return {r.upto(8, 50), r.upto(6, 51)}; }
Vec2 any_way(R r, float size, std::uint64_t die) {
  return {r.within(size, die + 100), r.within(size, die + 200)};
}
SpriteId any_sprite(W w, R r) { return r.among(w.sprites(), 60); }
pixel::ShapeId any_shape(R r) { return {static_cast<std::uint32_t>(r.below(2, 70)), 1}; }

SpriteId any_attachment(W w, R r) {
  std::vector<SpriteId> sprites = w.sprites();
  std::erase_if(sprites, [&](SpriteId sprite) { return !w.sprite(sprite).parent; });
  return r.among(sprites, 61);
}

void add_sprite(W w, R r) {
  if (w.sprite_count() > 24) return w.remove_sprite(any_sprite(w, r));
  w.add_sprite({.shape = any_shape(r),
                .position = any_place(r),
                .velocity = any_way(r, 16, 1),
                .spin = r.within(8, 2)});
}

void shoot(W w, R r) {
  for (std::uint64_t i = 0; i < 6; ++i) {
    w.add_particle({.position = any_place(r),
                    .velocity = any_way(r, 256, i),
                    .sharpness = 200,
                    .debris = i == 0,
                    .lifetime = 0.5f,
                    .owner = any_sprite(w, r)});
  }
}

constexpr Call<pixel::World> calls[] = {
    {"add_sprite", add_sprite},
    {"add_sprite", add_sprite},
    {"remove_sprite", [](W w, R r) { w.remove_sprite(any_sprite(w, r)); }},
    {"add_particle", shoot},
    {"add_particle", shoot},
    {"remove_particle", [](W w, R r) { w.remove_particle(r.among(w.particles(), 1)); }},
    {"dig", [](W w, R r) { w.dig({any_place(r), r.upto(0.5f, 1)}); }},
    {"fill", [](W w, R r) { w.fill({any_place(r), r.upto(0.5f, 1)}, pixel::sand); }},
    {"blast", [](W w, R r) { w.blast({any_place(r), 0.125f + r.upto(0.25f, 1)}); }},
    {"set_gravity", [](W w, R r) { w.set_gravity({0, -9 - r.upto(1, 1)}); }},
    {"add_material", [](W w, R r) { w.add_material({.density = 1 + r.upto(512, 1)}); }},
    {"shapes", [](W w, R) { w.remove_shape(w.add_shape(pixel::Bitmap(2, 2, pixel::wood))); }},
    {"set_pose", [](W w, R r) { w.set_pose(any_sprite(w, r), any_place(r), r.within(3, 1)); }},
    {"set_velocity", [](W w, R r) { w.set_velocity(any_sprite(w, r), any_way(r, 8, 1), 1); }},
    {"apply_impulse",
     [](W w, R r) { w.apply_impulse(any_sprite(w, r), any_way(r, 64, 1), any_place(r)); }},
    {"apply_force", [](W w, R r) { w.apply_force(any_sprite(w, r), any_way(r, 512, 1)); }},
    {"set_thrust", [](W w, R r) { w.set_thrust(any_sprite(w, r), any_way(r, 16, 1)); }},
    {"attach",
     [](W w, R r) {
       w.attach({any_sprite(w, r), any_shape(r), any_way(r, 0.25f, 1), {}, 0, {}, 40});
     }},
    {"detach",
     [](W w, R r) {
       if (r.one_in(3, 1)) w.detach(any_attachment(w, r));
     }},
    {"grab", [](W w, R r) { w.grab(any_sprite(w, r), r.among(w.sprites(), 1), 40); }},
    {"set_mass", [](W w, R r) { w.set_mass(any_sprite(w, r), 1 + r.upto(16, 1)); }},
    {"set_layers", [](W w, R r) { w.set_layers(any_sprite(w, r), r.one_in(4, 1) ? 2 : 1, 1); }},
    {"set_torque", [](W w, R r) { w.set_torque(any_sprite(w, r), r.within(1, 1)); }},
    {"aim", [](W w, R r) { w.aim(any_attachment(w, r), r.within(3, 1)); }},
    {"set_mirrored", [](W w, R r) { w.set_mirrored(any_sprite(w, r), r.one_in(2, 1)); }},
    {"set_limb", [](W w, R r) { w.set_limb(any_attachment(w, r), {}); }},
    {"walk", [](W w, R r) { w.walk(any_sprite(w, r), r.within(2, 1)); }},
    {"cast_ray",
     [](W w, R r) {
       if (const auto hit = w.cast_ray(any_place(r), {4, 0})) w.dig({hit->point, 0.125});
     }},
};

}  // namespace

pixel::World set_table(std::uint64_t seed, pixel::WorldDef def) {
  def.wrap_x = seed % 2 == 0;
  pixel::World world(def);
  pixel::Bitmap terrain(170, 130);
  for (std::uint64_t i = 0; i < 24; ++i) {
    const Roll roll(100 * seed + i);
    const auto side = [&](std::size_t most, int die) { return 1 + int(roll.below(most, die)); };
    terrain.fill({side(160, 1), 0, side(20, 2), side(50, 3)},
                 static_cast<pixel::MaterialIndex>(side(pixel::concrete, 4)));
  }
  terrain.fill({0, 0, 170, 3}, pixel::bedrock);
  world.set_terrain(terrain);
  world.add_shape(pixel::Bitmap(9, 3, pixel::wood));
  world.add_shape(pixel::Bitmap(6, 6, pixel::metal), {.spacing = 2});
  return world;
}

std::span<const Call<pixel::World>> calls_on(const pixel::World& /*world*/) { return calls; }

}  // namespace keel::selftest
