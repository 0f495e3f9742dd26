#include "damage/fixture.h"
#include "keel/io/mesh_file.h"

namespace keel {
namespace {

TEST(Cutting, PartsShareTheVolumeEquallyAndAddUpToTheSolid) {
  const Shape ship(load_mesh(KEEL_SOURCE_DIR "/scenes/ships/sloop.obj"));
  for (const Shape& whole : {Shape(Box{{3, 1, 7}}), Shape(Sphere{1}), Shape(cutter_hull()), ship}) {
    const Shape pieces = cut(whole, 13);
    const SolidProperties& solid = whole.solid();
    ASSERT_EQ(parts_of(pieces).size(), 13u);
    DVec3 moment;
    for (const Shape& part : parts_of(pieces)) {
      EXPECT_NEAR(part.solid().volume, solid.volume / 13, 1e-5 * solid.volume);
      moment += part.solid().centroid * part.solid().volume;
    }
    EXPECT_THAT(moment / solid.volume, IsNear(solid.centroid, 5 * millimetre));
  }
}

TEST(Cutting, RefusesWhatCannotBeCut) {
  EXPECT_THAT([] { cut(Box{}, 0); }, refuses("parts must be"));
  EXPECT_THAT([] { cut(Box{}, 1001); }, refuses("parts must be"));
  EXPECT_THAT([] { cut(HeightField{2, 2, 1, {0, 0, 0, 0}}, 2); }, refuses("no volume to cut"));
  EXPECT_TRUE(parts_of(cut(Box{}, 1)).empty());
}

TEST(Seams, AreTheFaceThatTwoBoxesShare) {
  const auto seam = find_seam(Box{{2, 2, 2}}, Box{{1, 2, 4}}, {1.5f, 0.5f, 0}, {});
  ASSERT_TRUE(seam);
  EXPECT_NEAR(seam->area, 1.5 * 2, 1e-5);
  EXPECT_THAT(seam->center, IsNear(Vec3{1, 0.25f, 0}, 1e-5));
  EXPECT_NEAR(4 * length(cross(seam->u, seam->v)), 3, 1e-4);
}

TEST(Seams, OfASquareOnOneTurnedHalfWayAreAnOctagon) {
  const auto seam = find_seam(Box{}, Box{}, {0, 1, 0}, rotation_about({0, 1, 0}, pi / 4));
  ASSERT_TRUE(seam);
  EXPECT_NEAR(seam->area, 2 * (std::sqrt(2.0) - 1), 1e-4);
}

TEST(Seams, DoNotDependOnHowThePairIsTurned) {
  Random random(4);
  for (int trial = 0; trial < 50; ++trial) {
    World world(in_space);
    BodyDef def = blocks(world, timber(world, 1e6f), 2, 2, 2);
    const Quat turn = random.rotation();
    const Vec3 shift = random.vector(30);
    for (PartDef& part : def.parts)
      part = {part.shape, {}, rotate(turn, part.position) + shift, turn};
    const std::vector<Bond> bonds = world.bonds(world.add_body(def));
    ASSERT_EQ(bonds.size(), 12u);
    for (const Bond& bond : bonds) EXPECT_NEAR(bond.seam.area, 1, 2e-3);
  }
}

TEST(Seams, NeedMoreThanAnEdgeAndAllowOnlyAHairlineGap) {
  EXPECT_FALSE(find_seam(Box{}, Box{}, {1, 1, 0}, {}));
  EXPECT_FALSE(find_seam(Box{}, Box{}, {1.02f, 0, 0}, {}));
  EXPECT_NEAR(find_seam(Box{}, Box{}, {1.005f, 0, 0}, {}).value().area, 1, 1e-5);
}

TEST(Seams, HoldAMastThatIsSunkInADeckAndABallThatRestsOnIt) {
  const Box deck{{4, 2, 10}};
  EXPECT_NEAR(find_seam(deck, Box{{0.2f, 6, 0.3f}}, {0, 3.5f, 0}, {}).value().area, 0.06, 1e-5);
  EXPECT_GT(find_seam(deck, Sphere{0.5f}, {0, 1.5f, 0}, {}).value().area, 0.05);
}

TEST(CutBodies, HaveTheMassAndInertiaOfTheWhole) {
  World world(in_space);
  const BodyId plain = add(world, cutter_hull(), {.mass = 54'321.0f});
  const BodyId pieces = add(world, cut_cutter(), {.mass = 54'321.0f, .position = {20, 0, 0}});
  EXPECT_EQ(world.parts(pieces).size(), 24u);
  EXPECT_EQ(world.mass(pieces), 54'321.0f);
  EXPECT_NEAR(world.inertia(pieces).xx / world.inertia(plain).xx, 1, 1e-4);
  EXPECT_NEAR(world.inertia(pieces).zz / world.inertia(plain).zz, 1, 1e-4);
}

TEST(CutBodies, NameThePartThatARayMeetsWhileStillWhole) {
  World world(in_space);
  const BodyId body = add(world, cut(Box{{1, 1, 4}}, 4));
  for (int i = 0; i < 4; ++i) {
    const auto hit = world.cast_ray({.origin = {5, 0, i - 1.5}, .direction = {-1, 0, 0}});
    EXPECT_EQ(hit.value().part, world.parts(body)[i]);
  }
}

TEST(CutBodies, KeepTheirShapeInUse) {
  World world(in_space);
  const ShapeId shape = world.add_shape(cut(Box{}, 4));
  const BodyId body = world.add_body({.shape = shape});
  const ShapeId cell = world.part(world.parts(body)[0]).shape;
  EXPECT_THAT([&] { world.remove_shape(shape); }, refuses("while a body uses it"));
  world.remove_body(body);
  EXPECT_THAT([&] { world.remove_shape(cell); }, refuses("part of a cut one"));
  world.remove_shape(shape);
  EXPECT_THAT([&] { world.shape(cell); }, refuses("stale"));
}

}  // namespace
}  // namespace keel
