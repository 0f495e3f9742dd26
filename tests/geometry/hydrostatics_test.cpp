#include "keel/hydrostatics.h"

#include <cmath>

#include "support/test_meshes.h"

namespace keel {
namespace {

/// Beam 10, depth 10 and length 40, in water of 1000 kg/m³. Half its volume is 2,000 t.
Hydrostatics barge() { return Hydrostatics(box_mesh({-5, 0, -20}, {5, 10, 20}), 1000); }

TEST(Hydrostatics, ABoxHasItsTextbookFigures) {
  const Flotation at = Hydrostatics(box_mesh({100, 7, 0}, {110, 17, 40}), 1000).at_mass(1.6e6);
  EXPECT_NEAR(at.waterline, 11, 1e-9);
  EXPECT_NEAR(at.draft, 4, 1e-9);
  EXPECT_NEAR(at.wetted_area, 800, 1e-6);
  EXPECT_NEAR(at.waterplane_area, 400, 1e-9);
  EXPECT_THAT(at.center_of_buoyancy, IsNear(DVec3{105, 9, 20}, 1e-9));
  EXPECT_THAT(at.center_of_flotation, IsNear(DVec3{105, 11, 20}, 1e-9));
  EXPECT_NEAR(at.transverse_metacenter, 9 + 10.0 * 10 / (12 * 4), 1e-9);
  EXPECT_NEAR(at.longitudinal_metacenter, 9 + 40.0 * 40 / (12 * 4), 1e-8);
}

TEST(Hydrostatics, AWigleyHullHasItsClosedForms) {
  const Flotation at = Hydrostatics(wigley_mesh(100, 10, 6.25f, 100, 80)).at_waterline(0);
  EXPECT_NEAR(at.volume / (4 * 100 * 10 * 6.25 / 9), 1, 1e-3);
  EXPECT_NEAR(at.center_of_buoyancy.y, -3 * 6.25 / 8, 1e-3);
  EXPECT_NEAR(at.transverse_metacenter - at.center_of_buoyancy.y, 3 * 100 / (35 * 6.25), 1e-3);
}

TEST(Hydrostatics, ABoxRightsItselfByTheWallSidedFormula) {
  const Hydrostatics along_x(box_mesh({-20, 0, -5}, {20, 10, 5}), 1000);
  const double bm = 100.0 / 60, gm = 2.5 + bm - 3.5;
  for (const double heel : {-30 * degree, 0.0, 10 * degree, 20 * degree, 30 * degree}) {
    const double gz = std::sin(heel) * (gm + bm / 2 * std::tan(heel) * std::tan(heel));
    EXPECT_NEAR(barge().at_heel(heel, 2e6, {0, 3.5, 0}).gz, gz, 1e-9);
    EXPECT_NEAR(along_x.at_heel(heel, 2e6, {0, 3.5, 0}).gz, gz, 1e-9);
  }
}

TEST(Hydrostatics, WeightForwardTrimsTheBowDown) {
  const double bm = 1600.0 / 60, gm = 2.5 + bm - 3.5, slope = 0.05;
  const double forward = slope * (gm + bm / 2 * slope * slope);
  EXPECT_NEAR(barge().at_heel(0, 2e6, {0, 3.5, forward}).trim, std::atan(slope), 1e-7);
}

TEST(Hydrostatics, ASpheresBuoyancyActsThroughItsCentreAtAnyHeelAndDraft) {
  const Hydrostatics ball(ellipsoid_mesh({1, 1, 1}, 60), 1);
  Random random(1);
  for (int i = 0; i < 10; ++i) {
    const double heel = random.uniform(-1.2f, 1.2f), mass = random.uniform(0.1f, 4);
    EXPECT_NEAR(ball.at_heel(heel, mass, {0, -0.5, 0}).gz, 0.5 * std::sin(heel), 1e-3);
  }
}

TEST(Hydrostatics, UnderWaterTheMetacentreIsTheCentreOfBuoyancy) {
  const Flotation at = barge().at_waterline(50);
  EXPECT_NEAR(at.volume, 4000, 1e-9);
  EXPECT_EQ(at.waterplane_area, 0);
  EXPECT_NEAR(at.transverse_metacenter, 5, 1e-9);
}

TEST(Hydrostatics, ImpossibleLoadsAreRefused) {
  EXPECT_THAT([] { barge().at_mass(5e6); }, refuses("sinks"));
  EXPECT_THAT([] { barge().at_mass(0); }, refuses("mass must be above zero"));
  EXPECT_THAT([] { barge().at_waterline(-1); }, refuses("out of the water"));
  EXPECT_THAT([] { barge().at_waterline(NAN); }, refuses("waterline must be finite"));
  EXPECT_THAT([] { barge().at_heel(0, 2e6, {0, 9, 19}); }, refuses("end over end"));
  EXPECT_THAT([] { Hydrostatics(box_mesh({}, {1, 1, 1}), 0).top(); }, refuses("density"));
}

}  // namespace
}  // namespace keel
