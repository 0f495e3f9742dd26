// An armed walker climbs a heap of rubble, shoots a post, and loses a leg to a cannon shot.
// Give it a file name to get a strip of pictures.
#include <keel/io/image_file.h>
#include <keel/pixel/world.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace keel::pixel;

struct Walker {
  SpriteId body, gun, legs[2];
};

Walker add_walker(World& world, Vec2 position) {
  const auto shape = [&](int width, int height, MaterialIndex material) {
    return world.add_shape(Bitmap(width, height, material));
  };
  Walker walker{
      .body = world.add_sprite({.shape = shape(12, 14, metal), .position = position, .mass = 70}),
      .gun = {},
      .legs = {}};
  const SpriteId arm = world.attach({.parent = walker.body,
                                     .shape = shape(8, 3, concrete),
                                     .anchor = {0.1, 0.2},
                                     .pivot = {-0.2, 0}});
  walker.gun = world.attach(
      {.parent = arm, .shape = shape(12, 2, bedrock), .anchor = {0.2, 0}, .pivot = {-0.2, 0}});
  for (int i = 0; i < 2; ++i) {
    walker.legs[i] = world.attach({.parent = walker.body,
                                   .shape = shape(3, 16, metal),
                                   .anchor = {i * 0.3 - 0.15, -0.3},
                                   .pivot = {0, 0.4},
                                   .mass = 6,
                                   .strength = 100,
                                   .solid = false});
    world.set_limb(walker.legs[i], {.length = 1.1, .height = 0.75});
  }
  return walker;
}

int main(int argc, char** argv) try {
  Bitmap map(400, 100);
  map.fill({0, 0, 400, 12}, earth);
  map.fill({370, 12, 6, 70}, wood);
  World world;
  world.set_terrain(map);
  const auto run = [&](double seconds) {
    for (int step = 0; step < seconds * 60; ++step) world.step(keel::step_length(60));
  };
  Bitmap strip(map.width, 4 * map.height);
  int frames = 0;
  const auto report = [&](const char* what, SpriteId body) {
    const SpriteState state = world.sprite(body);
    std::printf("%-22s at (%5.2f, %4.2f), %5.1f kg\n", what, state.position.x, state.position.y,
                state.mass);
    std::ranges::copy(keel::picture_of(world).pixels, &strip(0, (3 - frames++) * map.height));
  };

  for (int i = 0; i < 1600; ++i) {  // Pours the rubble, which settles into terrain.
    const int column = i % 40, row = i / 40;
    world.add_particle({.position = {6.5 + column * 0.05, 1 + row * 0.08},
                        .velocity = {(i * 7 % 31 - 15) * 0.15, 0},
                        .material = stone,
                        .debris = true});
  }
  const Walker walker = add_walker(world, {2, 1.7});
  run(2);
  report("standing", walker.body);

  world.walk(walker.body, 1.4);
  run(4);
  report("on the rubble", walker.body);
  const bool climbed = world.sprite(walker.body).position.y > 2.2;

  run(3.5);
  world.walk(walker.body, 0);
  world.aim(walker.gun, 0.05);
  for (int shot = 0; shot < 6; ++shot) {
    run(0.2);
    const SpriteState gun = world.sprite(walker.gun);
    const Vec2 velocity = Vec2{std::cos(gun.angle), std::sin(gun.angle)} * 300;
    world.add_particle({.position = gun.position,
                        .velocity = velocity,
                        .mass = 0.02f,
                        .sharpness = 80,
                        .lifetime = 1,
                        .owner = walker.body});
    world.apply_impulse(walker.gun, velocity * -0.02, gun.position);
  }
  run(0.5);
  report("after firing", walker.body);

  world.add_particle({.position = world.sprite(walker.legs[1]).position + Vec2{2, -0.1},
                      .velocity = {-120, 0},
                      .mass = 1.5f,
                      .lifetime = 0.5f});
  run(2);
  report("after the cannon shot", walker.body);
  const int legs = !!world.sprite(walker.legs[0]).parent + !!world.sprite(walker.legs[1]).parent;
  std::printf("legs left: %d\n", legs);

  if (argc > 1) keel::save_bitmap(argv[1], strip);
  return climbed && legs == 1 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
