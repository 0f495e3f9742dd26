// Random calls on a crowded world, with and without rollbacks between them.
#include "support/worlds.h"

namespace keel {
namespace {

struct Table {
  World world;
  std::vector<ShapeId> shapes;

  Table(const WorldDef& def, bool wet) : world(def) {
    if (wet) world.set_sea({});
    add(world, Box{{400, 2, 400}}, {.type = BodyType::fixed, .position = {0, -2, 0}});
    for (const Shape& shape :
         {Shape(Box{{1, 0.5f, 1.5f}}), Shape(Sphere{0.4f}), Shape(Capsule{0.3f, 1})}) {
      shapes.push_back(world.add_shape(shape));
    }
  }

  /// One call and some steps, which depend only on the seed and the world.
  void play(std::uint32_t seed) {
    Random random(seed);
    const std::vector<BodyId> bodies = world.bodies();
    const auto any_body = [&] { return bodies[1 + random.below(bodies.size() - 1)]; };
    const DVec3 place = to_double(random.vector(2)) + DVec3{0, 2, 0};
    const std::size_t call = bodies.size() < 12 ? 0 : random.below(9);
    if (call <= 1) {
      world.add_body({.shape = shapes[random.below(3)],
                      .type = random.below(8) == 0 ? BodyType::kinematic : BodyType::dynamic,
                      .position = place,
                      .rotation = random.rotation(),
                      .sensor = random.below(10) == 0});
    } else if (const BodyId body = any_body(); call <= 3) {
      world.remove_body(body);
    } else if (call == 4) {
      world.set_pose(body, {place, random.rotation()});
    } else if (call == 5) {
      world.add_part(body, {.shape = shapes[random.below(3)], .position = random.vector(1)});
    } else if (call == 6 && world.parts(body).size() > 1) {
      world.remove_part(world.parts(body).front());
    } else if (call == 7) {
      world.apply_world_impulse(body, random.vector(500));
    } else if (world.type(body) == BodyType::dynamic) {
      world.add_joint({.type = JointType::ball, .body = body});
    }
    run(world, random.below(10) == 0 ? 2 : 0.05, 60, [&] {
      touching += static_cast<int>(world.events().begins.size()) -
                  static_cast<int>(world.events().ends.size());
    });
  }

  int touching = 0;
};

TEST(RandomPlay, RollbacksQueriesThreadsAndVectorsChangeNothingAndEveryBeginEnds) {
  for (const bool wet : {false, true}) {
    Table straight({.threads = 1}, wet), rewound({.threads = 2, .simd = Simd::scalar}, wet);
    for (std::uint32_t turn = 0; turn < 150; ++turn) {
      straight.play(turn);
      if (turn % 5 == 0) {
        const Snapshot snapshot = rewound.world.snapshot();
        rewound.play(1000 + turn);
        rewound.world.restore(snapshot);
      }
      rewound.world.cast_ray({.origin = {0, 9, 0}, .direction = {0, -1, 0}});
      rewound.play(turn);
      ASSERT_EQ(rewound.world.hash(), straight.world.hash()) << "turn " << turn;
    }
    for (const BodyId body : straight.world.bodies()) {
      EXPECT_LT(length(straight.world.pose(body).position), 500);
      straight.world.remove_body(body);
    }
    straight.world.step(step_length(60));
    EXPECT_EQ(straight.world.events().ends.size(), straight.touching);
  }
}

}  // namespace
}  // namespace keel
