// Boats as part of a world's state, and without one.
#include "boats/fleet.h"
#include "support/allocations.h"

namespace keel {
namespace {

BoatDef every_fitting() {
  BoatDef def = sloop_rig();
  def.propellers = {{.power = 25e3f}};
  def.hydrofoils = {{.area = 0.3f, .position = {0, -1, -4}, .ride_depth = 0.5f}};
  def.anchors = {{}};
  return def;
}

World regatta(const WorldDef& def) {
  World world(def);
  world.set_sea({.wave_height = 1, .wave_period = 5, .depth = 6});
  world.set_wind({.speed = 8, .direction = 1});
  world.add_gust({.velocity = {5, 0, 0}, .radius = 200});
  const ShapeId hull = world.add_shape(sloop.shape());
  BoatDef rig = every_fitting();
  for (int i = 0; i < 35; ++i) {
    const BodyId boat = world.add_body({.shape = hull,
                                        .mass = sloop.mass,
                                        .center_of_mass = sloop.center_of_mass,
                                        .position = {30.0 * i, 0, 0},
                                        .velocity = {0, 0, 0.3 * i}});
    world.set_boat(boat, rig);
    rig.hull = world.boat(boat).hull;
    world.set_boat_controls(boat, {.throttle = i % 2 * 0.8f, .heading = 0.1f * i});
    if (i % 3 == 0) world.set_route(boat, {.waypoints = {{30.0 * i, 0, 20}, {0, 0, -500}}});
    if (i % 5 == 0) world.drop_anchor(boat);
  }
  return world;
}

TEST(Boats, GiveTheSameHashOnAnyThreadsAndTargetAndAfterARestore) {
  World first = regatta({.threads = 1});
  run(first, 1, 20);
  const Snapshot early = first.snapshot();
  run(first, 2, 20);
  for (const Simd simd : supported_targets()) {
    World other = regatta({.threads = 3, .simd = simd});
    run(other, 3, 20);
    EXPECT_EQ(other.hash(), first.hash()) << name_of(simd);
  }
  World blank;
  blank.restore(early);
  run(blank, 2, 20);
  EXPECT_EQ(blank.hash(), first.hash());
  blank.set_boat_controls(blank.bodies().back(), {.reef = 0.5f});
  EXPECT_NE(blank.hash(), first.hash());
}

TEST(Boats, StepWithoutAllocating) {
  World world = regatta({.threads = 1});
  run(world, 1, 20);
  const Snapshot start = world.snapshot();
  run(world, 1, 20);  // The pool of wakes grows as boats gather way.
  world.restore(start);
  const auto before = allocation_count();
  run(world, 1, 20);
  EXPECT_EQ(allocation_count(), before);
}

TEST(Boats, KeepTheirOwnFittingsAsOthersComeAndGo) {
  World world;
  world.set_sea({});
  const ShapeId box = world.add_shape(Box{{2, 1, 6}});
  Random random(2);
  std::map<BodyId, std::size_t> sails;
  for (int i = 0; i < 200; ++i) {
    if (sails.size() < 6) sails[world.add_body({.shape = box})] = 0;
    auto& [body, count] =
        *std::next(sails.begin(), static_cast<std::ptrdiff_t>(random.below(sails.size())));
    if (random.below(4) == 0) {
      world.remove_body(body);
      sails.erase(BodyId(body));
      continue;
    }
    count = random.below(4) + 1;
    world.set_boat(body, {.sails = std::vector<Sail>(count, {.area = 1.0f + body.index})});
    world.set_route(body, {.waypoints = std::vector<DVec3>(count, {1.0 * body.index, 0, 0})});
    for (const auto& [other, own] : sails) {
      ASSERT_EQ(world.has_boat(other), own > 0);
      if (own == 0) continue;
      ASSERT_THAT(world.boat(other).sails,
                  testing::AllOf(testing::SizeIs(own),
                                 testing::Each(testing::Field(&Sail::area, 1.0f + other.index))));
      ASSERT_EQ(world.route(other).waypoints, std::vector<DVec3>(own, {1.0 * other.index, 0, 0}));
    }
  }
}

TEST(Boats, RefittedWithTheirOwnDefinitionGoOnAsBefore) {
  Trial trial(sloop, every_fitting(), 20, {.depth = 6});
  trial.world.drop_anchor(trial.body);
  trial.go({.throttle = 0.5f, .heading = 1.0f, .reef = 0.3f}, 5);
  World refitted = trial.world.copy();
  refitted.set_boat(trial.body, refitted.boat(trial.body));
  trial.go(5);
  run(refitted, 5, 20);
  EXPECT_THAT(refitted.pose(trial.body).position, IsNear(trial.position(), 1e-4));
}

TEST(Boats, LieIdleOnARailOrWithNoSeaAndThenSailOn) {
  Trial trial(sloop, sloop.motor());
  trial.go({.throttle = 1, .rudder = 1}, 5);
  trial.world.set_rail(trial.body, {.throttle = 10});
  trial.go(2);
  EXPECT_NEAR(trial.speed(), 10, 1e-3);
  trial.world.remove_rail(trial.body);
  trial.world.remove_sea();
  trial.go(0.2);
  EXPECT_NEAR(trial.world.velocity(trial.body).y, -0.2 * g, 1e-3);
  trial.world.set_sea({});
  trial.go({.throttle = 1}, 60);
  EXPECT_NEAR(trial.status().speed, 3.9, 0.2);
}

TEST(Boats, RefuseBadInputAndChangeNothing) {
  Trial trial(sloop, sloop_rig());
  World& world = trial.world;
  const BodyId boat = trial.body, rock = add(world, Box{}, {.type = BodyType::fixed});
  const std::uint64_t before = world.hash();
  EXPECT_THAT([&] { world.set_boat(boat, {.propellers = {{}}}); },
              refuses("propeller 0: a propeller needs a power or a thrust"));
  EXPECT_THAT([&] { world.set_boat(boat, {.keels = {{.area = 1}, {}}}); }, refuses("keel 1: area"));
  EXPECT_THAT([&] { world.set_boat(boat, {.hydrofoils = {{.area = 1}}}); },
              refuses("needs a position"));
  EXPECT_THAT([&] { world.set_boat(boat, {.anchors = std::vector<Anchor>(257)}); },
              refuses("at most 256 anchors"));
  EXPECT_THAT([&] { world.set_boat(boat, {.hull = HullForm{}}); }, refuses("length"));
  EXPECT_THAT([&] { world.set_boat(rock); }, refuses("dynamic"));
  EXPECT_THAT([&] { world.set_boat_controls(boat, {.throttle = 2}); }, refuses("throttle"));
  EXPECT_THAT([&] { world.set_route(boat, {.waypoints = {{NAN, 0, 0}}}); }, refuses("waypoints"));
  EXPECT_THAT([&] { world.drop_anchor(boat); }, refuses("anchor 0 does not exist"));
  EXPECT_THAT([&] { world.boat_status(rock); }, refuses("not a boat"));
  EXPECT_THAT([&] { world.set_water_scales(boat, {.leeway = -1}); }, refuses("leeway"));
  EXPECT_EQ(world.hash(), before);
  world.remove_sea();
  EXPECT_THAT([&] { world.set_boat(boat); }, refuses("needs a sea"));
}

TEST(Boats, OfAnyWeightWithOutsizeFittingsComeToRestAtAnyRate) {
  Random random(7);
  for (int trial = 0; trial < 40; ++trial) {
    const float size = std::pow(10.0f, random.uniform(0, 2)), plan = size * size / 3;
    const double rate = trial % 2 == 0 ? 10 : 60, start = 2 * std::sqrt(g * size);
    World world({.threads = 1});
    world.set_sea({.depth = 2 * size});
    const BodyId body = add(
        world, Box{{size / 3, size / 6, size}},
        {.material = world.add_material({.density = std::pow(10.0f, random.uniform(0.5f, 2.9f))}),
         .position = {0, size / 4, 0},
         .rotation = rotation_from_angles(to_double(random.vector(0.4f))),
         .velocity = to_double(normalized(random.vector(1))) * start});
    world.set_boat(body,
                   {.propellers = {{.thrust = 1, .max_angle = 0.5f}},
                    .rudders = {{.area = plan * random.uniform(0.01f, 0.5f)}},
                    .keels = {{.area = plan * random.uniform(0.01f, 1)}},
                    .hydrofoils = {{.area = plan / 4,
                                    .position = Vec3{0, -size / 3, 0} + random.vector(size / 4)}},
                    .sails = {{.area = 3 * plan}},
                    .anchors = {{}}});
    world.set_boat_controls(body, {.rudder = random.uniform(-1, 1)});
    if (trial % 4 < 2) world.drop_anchor(body);
    double fastest = 0;
    run(world, 10 * std::sqrt(size), rate,
        [&] { fastest = std::max(fastest, length(world.velocity(body))); });
    EXPECT_LT(fastest, 1.2 * start) << trial;
    EXPECT_LT(length(world.velocity(body)), 0.2 * start) << trial;
  }
}

TEST(BoatAlone, DrivesAnotherEnginesBodyAsItDoesAWorlds) {
  Trial trial(trawler, trawler.motor(), 20);
  trial.go({.throttle = 1}, 40);

  const PlacedShape shape{trawler.shape()};
  BoatDef def = trawler.motor();
  def.hull = measure_hull({&shape, 1}, trawler.mass / 1025);
  Boat boat(def);
  boat.set_controls({.throttle = 1});
  const Hull hull(shape.shape);
  const HullPart part{.hull = &hull, .position = -trawler.center_of_mass};
  BoatBody body{.motion = {.position = to_double(trawler.center_of_mass)},
                .mass = {trawler.mass, trial.world.inertia(trial.body)},
                .center_of_mass = trawler.center_of_mass};
  const Sea sea;
  const Time dt = step_length(20);
  Hydrodynamics water;
  HullMemory memory;
  for (int step = 0; step < 800; ++step) {
    Load load;
    water.compute(sea, dt, {&body.motion, 1}, {&part, 1}, {&memory, 1}, {&load, 1});
    load = load + boat.step(body, sea, {}, dt);
    const Vec6 weight{{0, -9.81f * trawler.mass, 0}, {}};
    Motion& motion = body.motion;
    const Vec6 impulse =
        water_impulse(load, body.mass, motion.rotation, weight, dt) + weight * 0.05f;
    motion.velocity += to_double(impulse.linear / trawler.mass);
    motion.spin += inverse(rotate(to_matrix(motion.rotation), body.mass.inertia)) * impulse.angular;
    motion.position += motion.velocity * 0.05;
    motion.rotation = nudged(motion.rotation, motion.spin * 0.05f);
  }
  EXPECT_NEAR(body.motion.velocity.z / trial.speed(), 1, 0.002);
  EXPECT_THAT([] { return Boat(BoatDef{}); }, refuses("measure_hull"));
}

}  // namespace
}  // namespace keel
