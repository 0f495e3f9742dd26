#include "boats/fleet.h"

namespace keel {
namespace {

using enum AnchorPhase;

/// A sloop that can pull 3 kN ahead, with an anchor that holds 2 kN.
Trial anchoring(const SeaDef& sea, double rate = 20, float rode = 0) {
  Trial trial(
      sloop,
      {.propellers = {{.thrust = 3000, .astern = 1}}, .anchors = {{.holding = 2000, .rode = rode}}},
      rate, sea);
  trial.world.drop_anchor(trial.body);
  return trial;
}

AnchorState anchor_of(const Trial& trial) { return trial.status().anchors[0]; }

TEST(Anchor, FallsHoldsDragsAndIsWeighed) {
  for (const double rate : {10, 60}) {
    Trial trial = anchoring({.depth = 8}, rate);
    trial.go(1);
    EXPECT_EQ(anchor_of(trial).phase, falling);
    trial.go({.throttle = -0.6f}, 200);
    const AnchorState set = anchor_of(trial);
    EXPECT_EQ(set.phase, holding);
    EXPECT_NEAR(set.position.y, -8, 1e-5);
    EXPECT_NEAR(set.rode, 5 * set.depth, 0.5);
    // The rode's level pull is the propeller's.
    const double reach = length(trial.position() - DVec3{0, 0, set.position.z});
    EXPECT_NEAR(set.tension * std::sqrt(1 - 1 / 22.0), 3000 * 0.36, 30);
    EXPECT_NEAR(reach, set.rode, 5);
    trial.go(30);
    EXPECT_EQ(anchor_of(trial).position, set.position);
    EXPECT_LT(trial.speed(), 0.01);

    trial.go({.throttle = -1}, 30);
    EXPECT_EQ(anchor_of(trial).phase, dragging);
    EXPECT_EQ(anchor_of(trial).tension, 2000);
    EXPECT_GT(length(anchor_of(trial).position - set.position), 5);

    trial.go({}, 20);
    const DVec3 lies = anchor_of(trial).position;
    trial.world.weigh_anchor(trial.body);
    trial.go_until(300, [&] { return anchor_of(trial).position.y > -7; });
    EXPECT_EQ(anchor_of(trial).phase, weighing);
    EXPECT_LT(length(trial.position() - lies), 20);  // It has hauled itself up to it.
    trial.go(30);
    EXPECT_EQ(anchor_of(trial).phase, stowed);
  }
}

TEST(Anchor, SwingsTheBoatHeadToTheWindAndRidesOutWaves) {
  Trial trial(sloop, {.rudders = {{.area = 0.7f}}, .anchors = {{}}}, 10,
              {.wave_height = 0.6f, .wave_period = 4, .wave_direction = radians(90), .depth = 10});
  trial.world.set_wind({.speed = 12, .direction = radians(90)});
  trial.world.drop_anchor(trial.body);
  trial.go(200);
  const DVec3 set = anchor_of(trial).position;
  trial.go(60);
  EXPECT_EQ(anchor_of(trial).position, set);
  EXPECT_NEAR(report("heading", trial.status().heading / degree), -90, 30);
  EXPECT_NEAR(trial.position().x - set.x, 52, 8);
}

TEST(Anchor, DragsSoonerOnAShortRode) {
  Trial trial = anchoring({.depth = 8}, 20, 14);
  trial.go({.throttle = -0.7f}, 40);
  EXPECT_EQ(anchor_of(trial).phase, dragging);
  EXPECT_LT(anchor_of(trial).tension, 1000);
}

TEST(Anchor, BitesOnACoastsMapOfDepth) {
  Trial trial = anchoring({});
  trial.world.set_coast({.depth = {.spacing = 100, .columns = 2, .values = {6, 6, 6, 6}}});
  trial.go(5);
  EXPECT_EQ(anchor_of(trial).phase, holding);
  EXPECT_NEAR(anchor_of(trial).position.y, -6, 1e-4);
}

TEST(Anchor, FindsStaticGroundAndHangsWhenItIsDraggedOffTheEdge) {
  Trial trial = anchoring({});
  add(trial.world, Box{{20, 2, 20}}, {.type = BodyType::fixed, .position = {0, -7, 0}});
  add(trial.world, Box{{20, 1, 20}},
      {.type = BodyType::fixed, .position = {0, -4, 0}, .sensor = true});
  trial.go(5);
  EXPECT_EQ(anchor_of(trial).phase, holding);
  EXPECT_NEAR(anchor_of(trial).position.y, -6, 1e-4);
  trial.go({.throttle = -1}, 120);
  EXPECT_EQ(anchor_of(trial).phase, hanging);
  EXPECT_EQ(anchor_of(trial).tension, 0);
}

}  // namespace
}  // namespace keel
