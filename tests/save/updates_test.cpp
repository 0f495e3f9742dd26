#include "keel/updates.h"

#include "keel/cutting.h"
#include "save/fixture.h"

namespace keel {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A save is checked as it is loaded, so this shows that all the indices are sound.
template <class AnyWorld>
void expect_sound(const AnyWorld& world) {
  AnyWorld loaded({.threads = 1});
  EXPECT_NO_THROW(world_from_bytes(loaded, world_to_bytes(world)));
}

void expect_alike(const World& client, const World& server, BodyId body) {
  ASSERT_TRUE(client.contains(body));
  EXPECT_EQ(client.pose(body).position, server.pose(body).position);
  EXPECT_EQ(client.velocity(body), server.velocity(body));
  EXPECT_EQ(client.mass(body), server.mass(body));
  EXPECT_EQ(client.parts(body), server.parts(body));
  EXPECT_EQ(client.bonds(body).size(), server.bonds(body).size());
  EXPECT_EQ(client.has_rail(body), server.has_rail(body));
  EXPECT_EQ(client.has_boat(body), server.has_boat(body));
  ASSERT_EQ(client.has_craft(body), server.has_craft(body));
  ASSERT_EQ(client.has_flood(body), server.has_flood(body));
  if (server.has_craft(body)) {
    EXPECT_EQ(client.flight_status(body).fuel_used, server.flight_status(body).fuel_used);
  }
  if (server.has_flood(body)) {
    EXPECT_EQ(client.flood(body).volume(), server.flood(body).volume());
  }
}

TEST(Updates, AnyBodiesOfARandomGameCanBeLaidOverAClientInAnyState) {
  World server = Tables<World>::table(50), client = server.copy();
  Random random(50);
  for (std::uint64_t turn = 0; turn < 100; ++turn) {
    play_turn(server, turn);
    make_calls(client, 500 + turn);
    client.step(step_length(60));
    std::vector<BodyId> chosen = server.bodies();
    std::erase_if(chosen, [&](BodyId) { return random.below(3) != 0; });
    apply_bodies(client, export_bodies(server, chosen));
    for (const BodyId body : chosen) expect_alike(client, server, body);
    if (turn % 25 == 24) expect_sound(client);
    ASSERT_FALSE(HasFailure()) << turn;
  }
}

struct Wreck : testing::Test {
  World server{{.threads = 1}}, client{{.threads = 1}};
  BodyId ship;

  Wreck() {
    for (World* world : {&server, &client}) world->set_sea({.wakes = Wakes::off});
    add(server, Box{}, {.position = {500, 0, 0}});
    ship =
        add(server, cut(Box{{4, 3, 16}}, 8), {.material = server.add_material({.strength = 1e7f})});
    server.set_flood(ship,
                     {.compartments = {{.count = 2}}, .holes = {{.position = {0, -1.5f, 4}}}});
  }
};

TEST_F(Wreck, AClientFloodsAsTheServerDoes) {
  run(server, 2);
  const Applied<BodyId> applied = apply_bodies(client, export_bodies(server, {{ship}}));
  EXPECT_THAT(applied.added, ElementsAre(ship));
  EXPECT_EQ(applied.time, server.time());
  EXPECT_EQ(client.body_count(), 1u);
  for (World* world : {&server, &client}) run(*world, 2);
  EXPECT_GT(server.flood(ship).volume(), 0.5);
  EXPECT_NEAR(client.flood(ship).volume(), server.flood(ship).volume(), 0.005);
  EXPECT_THAT(client.pose(ship).position, IsNear(server.pose(ship).position, 0.005));
}

TEST_F(Wreck, AFragmentCanArriveBeforeItsParentsNews) {
  apply_bodies(client, export_bodies(server, {{ship}}));
  const BodyId plank = server.damage(server.parts(ship)[0]).at(0);
  EXPECT_THAT(apply_bodies(client, export_bodies(server, {{plank}})).ousted, IsEmpty());
  EXPECT_EQ(client.parts(ship), server.parts(ship));
  apply_bodies(client, export_bodies(server, {{ship}}));
  for (const BodyId body : {ship, plank}) expect_alike(client, server, body);
  EXPECT_FALSE(client.has_automatic_damage(ship));
  expect_sound(client);
}

TEST_F(Wreck, ALeanUpdateNeedsTheShapesAndMotionAloneNeedsTheBody) {
  const std::uint64_t before = client.hash();
  const std::string lean = export_bodies(server, {{ship}}, Detail::state);
  const std::string full = export_bodies(server, {{ship}});
  EXPECT_THAT([&] { apply_bodies(client, lean); }, refuses("export it with Detail::shapes"));
  EXPECT_THAT([&] { apply_bodies(client, full.substr(0, 99)); }, refuses("cut short"));
  apply_bodies(client, export_bodies(server, {{ship}}, Detail::motion));
  EXPECT_EQ(client.hash(), before);

  apply_bodies(client, full);
  apply_bodies(client, lean);
  server.set_velocity(ship, {1, 2, 3});
  const std::string motion = export_bodies(server, {{ship}}, Detail::motion);
  apply_bodies(client, motion);
  expect_alike(client, server, ship);
  EXPECT_LT(report("motion, bytes", motion.size()), report("state, bytes", lean.size()));
  EXPECT_LT(lean.size(), report("shapes, bytes", full.size()));
}

TEST_F(Wreck, AJointComesWithBothItsBodiesAndAClientsOwnBodyGivesWay) {
  const BodyId own = add(client, Sphere{1});
  client.remove_body(own);
  const BodyId other = add(client, Sphere{1}), buoy = server.bodies()[0];
  const JointId rope = server.add_joint({.type = JointType::rope, .body = ship, .base = buoy});
  const auto applied = apply_bodies(client, export_bodies(server, server.bodies()));
  EXPECT_THAT(applied.ousted, ElementsAre(other));
  EXPECT_EQ(client.joint(rope).position, server.joint(rope).position);
  server.remove_joint(rope);
  apply_bodies(client, export_bodies(server, server.bodies()));
  EXPECT_FALSE(client.contains(rope));
}

TEST(Updates, APixelClientGetsTheServersTerrainAndSprites) {
  pixel::World server = Tables<pixel::World>::table(52), client = server.copy();
  for (std::uint64_t turn = 0; turn < 60; ++turn) {
    play_turn(server, turn);
    apply_terrain(client, export_terrain(server, server.take_changes()));
    ASSERT_EQ(client.terrain(), server.terrain()) << turn;
    apply_sprites(client, export_sprites(server, server.sprites()));
    for (const pixel::SpriteId id : server.sprites()) {
      EXPECT_EQ(client.sprite(id).position, server.sprite(id).position);
      EXPECT_EQ(client.sprite(id).parent, server.sprite(id).parent);
      EXPECT_EQ(client.bitmap(id), server.bitmap(id));
    }
  }
  ASSERT_GT(server.sprite_count(), 0u);
  expect_sound(client);
  const pixel::SpriteId moved = server.sprites()[0];
  server.set_pose(moved, {4, 6}, 1);
  apply_sprites(client, export_sprites(server, {{moved}}, Detail::motion));
  EXPECT_EQ(client.sprite(moved).position, server.sprite(moved).position);
  pixel::World smaller;
  EXPECT_THAT([&] { apply_terrain(smaller, export_terrain(server, {})); }, refuses("another size"));
}

}  // namespace
}  // namespace keel
