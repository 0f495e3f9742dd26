// Every call that changes a body's parts, in any order.
#include <map>
#include <set>

#include "damage/fixture.h"

namespace keel {
namespace {

class Wrecker {
 public:
  explicit Wrecker(std::uint32_t seed) : random_(seed) {
    static const Shape keg = cut(Capsule{0.6f, 2}, 6);
    if (seed % 2 == 0) world.set_gravity({});
    add(world, Box{{2000, 10, 2000}}, {.type = BodyType::fixed, .position = {0, -7, 0}});
    materials_ = {timber(world, 2e5f), timber(world, 5e6f, 2000), world.add_material({})};
    shapes_ = {world.add_shape(Box{}), world.add_shape(keg)};
    for (int i = 0; i < 6; ++i) {
      BodyDef def = i % 2 == 0 ? blocks(world, materials_[0], i == 0 ? 15 : 3, 3, 3)
                               : BodyDef{.shape = shapes_[1], .material = materials_[i % 3]};
      def.type = i == 2 ? BodyType::fixed : i == 3 ? BodyType::kinematic : BodyType::dynamic;
      def.position = {0, 0, 4.0 * i};
      const BodyId body = world.add_body(def);
      if (def.type != BodyType::dynamic) continue;
      world.set_craft(body,
                      {.thrusters = {{.force = 1e3f}, {{1, 1, 0}, {0, 1, 0}, 1e3f}}, .fuel = 50});
      if (i > 3)
        world.add_joint({.type = JointType::rope, .body = body, .base = world.bodies()[1]});
    }
  }

  void play() {
    const BodyId body = any_body();
    const std::vector<PartId> parts = world.parts(body);
    const PartId part = parts[random_.below(parts.size())];
    const DVec3 near = world.world_center_of_mass(body) + to_double(random_.vector(2));
    PartDef beside = world.part(part);
    beside.position[static_cast<int>(random_.below(3))] += 1;
    const std::uint64_t before = world.hash();
    try {
      switch (random_.below(12)) {
        case 0:
          world.blast({.position = near, .radius = 3, .pressure = 5e5f});
          break;
        case 1:
          world.damage(part, random_.uniform(0, 2));
          break;
        case 2:
          world.repair(part);
          break;
        case 3:
          world.remove_part(part);
          break;
        case 4:
          world.add_part(body, beside);
          break;
        case 5:
          world.add_part({shapes_[random_.below(2)], {}, beside.position}, part);
          break;
        case 6:
          world.set_material(part, materials_[random_.below(3)]);
          break;
        case 7:
          world.dock(body, any_body());
          break;
        case 8:
          world.undock(part);
          break;
        case 9:
          world.add_bond(part, parts[0], {.area = 0.1f});
          break;
        case 10:
          world.apply_world_impulse_at(body, random_.vector(3) * world.mass(body), near);
          break;
        default:
          if (world.body_count() > 12) world.remove_body(body);
      }
    } catch (const Error& error) {
      EXPECT_EQ(world.hash(), before) << error.what();
    }
    world.step(step_length(60));
  }

  World world{on_earth};

 private:
  BodyId any_body() { return world.bodies()[1 + random_.below(world.body_count() - 1)]; }

  Random random_;
  std::vector<MaterialId> materials_;
  std::vector<ShapeId> shapes_;
};

/// Whether bonds that hold join all of a body's parts, to each other or to the ground.
bool is_one_piece(const World& world, BodyId body) {
  std::map<PartId, std::vector<PartId>> neighbours;
  for (const Bond& bond : world.bonds(body)) {
    if (bond.health == 0) continue;
    neighbours[bond.a].push_back(bond.b);
    neighbours[bond.b].push_back(bond.a);
  }
  std::vector<PartId> waiting{world.parts(body)[0]};
  std::set<PartId> reached{waiting[0]};
  for (std::size_t i = 0; i < waiting.size(); ++i) {
    for (const PartId other : neighbours[waiting[i]]) {
      if (reached.insert(other).second) waiting.push_back(other);
    }
  }
  return reached.size() - reached.count({}) == world.parts(body).size();
}

TEST(RandomPlay, LeavesEveryBodyInOnePieceWithTheMassOfItsParts) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    Wrecker wrecker(seed);
    const World& world = wrecker.world;
    for (int turn = 1; turn <= 120; ++turn) {
      wrecker.play();
      for (const BodyId body : turn % 20 == 0 ? world.bodies() : std::vector<BodyId>()) {
        double mass = 0;
        for (const PartId part : world.parts(body)) mass += world.mass(part);
        ASSERT_NEAR(world.mass(body), mass, 1e-5 * mass) << seed;
        ASSERT_TRUE(is_one_piece(world, body)) << "seed " << seed << ", turn " << turn;
        ASSERT_LT(length(world.velocity(body)), 500) << seed;
      }
    }
  }
}

}  // namespace
}  // namespace keel
