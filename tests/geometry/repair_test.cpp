#include "geometry/repair/repair.h"

#include <cmath>

#include "support/test_meshes.h"

namespace keel {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// 80 m³ and 136 m².
Mesh barge_mesh() { return box_mesh({-2, 0, -5}, {2, 2, 5}); }

void expect_solid(const RepairedMesh& repaired, double volume, double area, double tolerance) {
  EXPECT_NEAR(volume_of(repaired.surface) / volume, 1, tolerance);
  EXPECT_NEAR(area_of(repaired.surface) / area, 1, tolerance);
}

TEST(Repair, ACleanMeshIsLeftAloneWeldedOrNot) {
  Random random(1);
  for (const Mesh& mesh : {barge_mesh(), unwelded(barge_mesh(), random)}) {
    const RepairedMesh repaired = repair(mesh);
    EXPECT_THAT(repaired.repairs, IsEmpty());
    EXPECT_EQ(repaired.surface.vertices.size(), 8u);
    expect_solid(repaired, 80, 136, 1e-14);
  }
}

TEST(Repair, FlippedDoubledAndMissingTrianglesDoNotChangeTheSolid) {
  Random random(2);
  for (int trial = 0; trial < 20; ++trial) {
    Mesh mesh = moved(barge_mesh(), random.vector(20), random.rotation());
    mesh.triangles[random.below(12)] = {};
    for (int i = 0; i < 4; ++i) mesh.triangles.push_back(mesh.triangles[random.below(12)]);
    for (Triangle& t : mesh.triangles) {
      if (random.below(2) == 0) std::swap(t[0], t[1]);
    }
    expect_solid(repair(unwelded(mesh, random)), 80, 136, 1e-5);
  }
}

TEST(Repair, AnInsideOutMeshWithNoDeckIsTurnedAndClosed) {
  Mesh mesh = tray_mesh({-2, 0, -5}, {2, 0.25f, 5});
  for (Triangle& t : mesh.triangles) std::swap(t[0], t[1]);
  const RepairedMesh repaired = repair(mesh);
  expect_solid(repaired, 10, 87, 1e-14);
  EXPECT_THAT(repaired.repairs,
              ElementsAre("Turned 10 triangles to face outward.", "Closed 1 opening."));
}

TEST(Repair, CracksAndTJunctionsAreSewnUp) {
  Mesh mesh = barge_mesh();
  const auto [a, b, c] = mesh.triangles[0];
  mesh.vertices.push_back((mesh.vertices[a] + mesh.vertices[b]) * 0.5f);
  mesh.triangles[0] = {a, 8, c};
  mesh.triangles.push_back({8, b, c});
  Random random(3);
  const RepairedMesh repaired = repair(unwelded(mesh, random, 1e-4f));
  expect_solid(repaired, 80, 136, 2e-4);
  EXPECT_THAT(repaired.repairs, ElementsAre(HasSubstr("T-junctions")));
}

TEST(Repair, OverlappingPartsCountOnce) {
  const RepairedMesh repaired = repair(joined({barge_mesh(), box_mesh({-1, 1, 0}, {1, 4, 7})}));
  expect_solid(repaired, 80 + 42 - 10, 136 + 82 - 2 * 17, 1e-3);
  EXPECT_THAT(repaired.repairs, ElementsAre(HasSubstr("overlap")));
}

TEST(Repair, OverlappingSpheresLoseTheirLens) {
  const Mesh ball = ellipsoid_mesh({1, 1, 1}, 100);
  const Surface both = repair(joined({ball, moved(ball, {0, 0, 1})})).surface;
  EXPECT_NEAR(volume_of(both) / (8 * pi / 3 - 5 * pi / 12), 1, 1e-3);
}

TEST(Repair, NestedPartsAddNothing) {
  expect_solid(repair(joined({barge_mesh(), box_mesh({-1, 0.5f, -1}, {1, 1, 1})})), 80, 136, 1e-3);
}

TEST(Repair, PartsThatShareAFaceLoseIt) {
  expect_solid(repair(joined({barge_mesh(), box_mesh({-2, 2, -5}, {2, 3, 5})})), 120, 164, 1e-3);
}

TEST(Repair, AnOpenBoatWithTwoSkinsIsDryToItsGunwale) {
  const RepairedMesh repaired = repair(tub_mesh({-2, 0, -5}, {2, 2, 5}, 0.02f));
  expect_solid(repaired, 80, 136, 1e-3);
  EXPECT_THAT(repaired.repairs, ElementsAre(HasSubstr("gunwale")));
}

TEST(Repair, ABoatOfLoosePlanksIsDryInside) {
  const Mesh planks =
      joined({box_mesh({-2, 0, -5}, {2, 0.2f, 5}),  //
              box_mesh({-2, 0.201f, -5}, {-1.95f, 2, 5}), box_mesh({1.95f, 0.201f, -5}, {2, 2, 5}),
              box_mesh({-1.949f, 0.201f, -5}, {1.949f, 2, -4.95f}),
              box_mesh({-1.949f, 0.201f, 4.95f}, {1.949f, 2, 5})});
  EXPECT_NEAR(volume_of(repair(planks).surface), 80, 0.08);
}

TEST(Repair, MastsAndSailsDisplaceNothing) {
  const RepairedMesh repaired =
      repair(joined({barge_mesh(), box_mesh({-0.1f, 1, 0}, {0.1f, 12, 0.2f}),
                     sail_mesh({0, 3, 0.3f}, 6, 8), box_mesh({0, 3, -4}, {0.1f, 9, -0.1f})}));
  expect_solid(repaired, 80, 136, 1e-14);
  EXPECT_THAT(repaired.repairs, ElementsAre("Left out 3 thin parts (sails, spars or oars)."));
}

TEST(Repair, AMastIsCutOffABoatOfSeparateWalls) {
  const Mesh walls = box_mesh({-2, 0, -5}, {2, 2, 5});
  Mesh mesh = box_mesh({-0.1f, 1, 0}, {0.1f, 12, 0.2f});
  for (const Triangle& t : walls.triangles) {
    // Each is a little too large, so that they cross and share no vertex.
    const Corners c = to_surface(walls).corners(t);
    Mesh wall{.triangles = {{0, 1, 2}}};
    for (const DVec3& p : c)
      wall.vertices.push_back(to_float(p * 1.003 - (c[0] + c[1] + c[2]) / 1e3));
    mesh = joined({mesh, wall});
  }
  const Surface solid = repair(mesh).surface;
  EXPECT_NEAR(volume_of(solid), 80, 0.08);
  EXPECT_LT(bounds_of(solid).high.y, 2.2);
}

TEST(Repair, ACatamaranKeepsItsBridgeDeckAndItsTunnel) {
  const Mesh hull = box_mesh({2, 0, -5}, {3, 2, 5});
  const Mesh bridge = box_mesh({-3, 2, -3}, {3, 2.1f, 3});
  const Surface solid = repair(joined({hull, moved(hull, {-5, 0, 0}), bridge})).surface;
  EXPECT_NEAR(volume_of(solid), 40 + 3.6, 0.04);
}

TEST(Repair, AFinKeelIsNotRigging) {
  const Mesh fin = box_mesh({-0.1f, -2, -1}, {0.1f, 0.5f, 1});
  EXPECT_NEAR(volume_of(repair(joined({barge_mesh(), fin})).surface), 80.8, 0.08);
}

TEST(Repair, MeshesWithNoSolidAreRefused) {
  const auto repairing = [](const Mesh& mesh) { return [mesh] { repair(mesh); }; };
  EXPECT_THAT(repairing({}), refuses("mesh is empty"));
  EXPECT_THAT(repairing(box_mesh({}, {1, 0, 1})), refuses("mesh is flat"));
  Mesh slit = box_mesh({}, {1, 1e-5f, 1});
  slit.triangles.erase(slit.triangles.begin() + 2, slit.triangles.end() - 2);  // Its sides.
  EXPECT_THAT(repairing(slit), refuses("mesh is flat"));
  EXPECT_THAT(repairing(sail_mesh({}, 4, 6)), refuses("mesh has no volume"));
  EXPECT_THAT(repairing(box_mesh({}, {1, NAN, 1})), refuses("must be finite"));
  EXPECT_THAT(repairing(box_mesh({}, {1e20f, 1e20f, 1e20f})), refuses("coordinates must be from"));
  EXPECT_THAT(repairing(box_mesh({}, {1e-9f, 1e-9f, 1e-9f})), refuses("must be at least"));
  EXPECT_THAT(repairing({{{}, {}}, {{0, 1, 7}}}), refuses("uses vertex 7"));
}

}  // namespace
}  // namespace keel
