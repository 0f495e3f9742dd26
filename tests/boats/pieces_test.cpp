// Fittings through breaks and docking.
#include "boats/fleet.h"

namespace keel {
namespace {

struct Yard {
  World world{{.threads = 1}};
  ShapeId block;

  Yard() {
    world.set_sea({});
    block = world.add_shape(Box{{3, 2, 4}});
  }

  /// Three blocks in a row, with a propeller and a rudder astern, a sail, and an anchor at the bow.
  BodyId launch(const Pose& pose = {}) {
    const BodyId body =
        world.add_body({.parts = {{.shape = block, .position = {0, 0, -4}},
                                  {.shape = block},
                                  {.shape = block, .position = {0, 0, 4}}},
                        .material = world.add_material({.density = 300, .strength = 1e7f}),
                        .position = pose.position,
                        .rotation = pose.rotation});
    world.set_boat(body, {.propellers = {{.power = 30e3f}},
                          .rudders = {{.area = 0.4f}},
                          .sails = {{.area = 20}},
                          .anchors = {{}}});
    return body;
  }
};

TEST(BrokenBoat, LeavesEachFittingWithItsPiece) {
  Yard yard;
  World& world = yard.world;
  const BodyId boat = yard.launch();
  world.set_boat_controls(boat, {.throttle = 1});
  run(world, 5, 30);
  const BodyId stern = world.damage(world.parts(boat)[0]).at(0);

  const BoatDef fore = world.boat(boat), aft = world.boat(stern);
  EXPECT_EQ(fore.propellers.size() + fore.rudders.size() + aft.sails.size() + aft.anchors.size(),
            0);
  EXPECT_EQ(aft.propellers.size() + aft.rudders.size() + fore.sails.size() + fore.anchors.size(),
            4);
  EXPECT_NEAR(fore.hull->length, 8, 0.01);
  EXPECT_NEAR(fore.hull->stern.z, -2, 0.01);
  EXPECT_NEAR(aft.hull->length, 4, 0.01);
  EXPECT_NEAR(aft.hull->volume, world.mass(stern) / 1025, 1e-3);

  run(world, 40, 30);
  EXPECT_EQ(world.boat_status(stern).propellers[0].throttle, 0);
  EXPECT_LT(length(world.velocity(boat)) + length(world.velocity(stern)), 0.6);
}

TEST(DockedBoats, ShareOneHelmAndPartAsTwoBoatsAgain) {
  Yard yard;
  World& world = yard.world;
  const BodyId host = yard.launch();
  const BodyId guest = yard.launch({{0, 0, 12}, rotation_about({0, 1, 0}, pi)});
  const BoatDef own = world.boat(guest);
  const PartId mark = world.parts(guest)[0];
  world.dock(host, guest);
  EXPECT_NEAR(world.boat(host).hull->length, 24, 0.01);

  // The guest faces the other way, so its propeller goes astern to help.
  world.set_boat_controls(host, {.throttle = 1, .reef = 1});
  run(world, 10, 30);
  const BoatStatus status = world.boat_status(host);
  EXPECT_GT(status.propellers.at(0).thrust, 0);
  EXPECT_LT(status.propellers.at(1).thrust, 0);
  EXPECT_GT(status.speed, 1);
  world.set_boat_controls(host, {.throttle = 1, .heading = 0.5f, .reef = 1});
  run(world, 60, 30);
  EXPECT_NEAR(world.boat_status(host).heading, 0.5, 0.03);

  const BoatDef back = world.boat(world.undock(mark));
  EXPECT_THAT(back.propellers.at(0).position, IsNear(own.propellers[0].position, 1e-3));
  EXPECT_THAT(back.propellers[0].direction, IsNear(Vec3{0, 0, 1}, 1e-3));
  EXPECT_THAT(back.hull->stern, IsNear(own.hull->stern, 1e-3));
  EXPECT_NEAR(world.boat(host).hull->length, 12, 0.01);
}

TEST(DockedBoats, CanLieAtAStaticQuayAndLeaveIt) {
  Yard yard;
  World& world = yard.world;
  const BodyId quay =
      world.add_body({.shape = yard.block, .type = BodyType::fixed, .position = {3, 0, 0}});
  const BodyId boat = yard.launch();
  const PartId mark = world.parts(boat)[0];
  world.dock(quay, boat);
  run(world, 1, 30);
  const BodyId away = world.undock(mark);
  world.set_boat_controls(away, {.throttle = 1});
  run(world, 10, 30);
  EXPECT_GT(world.boat_status(away).speed, 1);
}

}  // namespace
}  // namespace keel
