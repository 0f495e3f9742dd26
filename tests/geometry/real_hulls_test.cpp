// Hull files from outside the project, with the figures that came with them.
#include "geometry/hull_checks.h"
#include "keel/io/mesh_file.h"
#include "support/outside_data.h"

namespace keel {
namespace {

using RealHulls = OutsideData;

TEST_F(RealHulls, Dtmb5415HasItsDisplacementAndRightingArms) {
  const Hydrostatics hull(load_mesh(hull_file("dtmb5415.stl"), {.up = UpAxis::z}));
  EXPECT_NEAR(hull.at_waterline(6.15).volume / 8386.5, 1, 1e-3);
  EXPECT_NEAR(hull.at_waterline(6.15).wetted_area / 2985.4, 1, 1e-3);
  double heel = 0;
  for (const double gz : {0.325, 0.652, 0.971, 1.060, 0.912, 0.613}) {
    heel += 10 * degree;
    EXPECT_NEAR(hull.at_heel(heel, 8635e3, {0, 7.555, 71.67}).gz, gz, 0.01);
  }
}

TEST_F(RealHulls, AnInsideOutWigleyHullHasItsDisplacement) {
  const Hydrostatics hull(load_mesh(hull_file("wigley.stl"), {.up = UpAxis::z}));
  EXPECT_NEAR(hull.at_waterline(0).volume / 0.0027689, 1, 1e-3);
  EXPECT_NEAR(hull.at_waterline(0).wetted_area / 0.148735, 1, 1e-3);
}

TEST_F(RealHulls, EachGetsASymmetricHullThatFloatsLikeIt) {
  for (const auto& [name, up] : {std::pair{"dtmb5415.stl", UpAxis::z},
                                 {"wigley.stl", UpAxis::z},
                                 {"kenney-ship-small.glb", UpAxis::y},
                                 {"kenney-boat-row-large.glb", UpAxis::y}}) {
    SCOPED_TRACE(name);
    const Shape shape(load_mesh(hull_file(name), {.up = up}));
    expect_sound_hull(shape);
    EXPECT_TRUE(is_mirrored(shape.hull(), 0));
    expect_floats_alike(shape, {0.1, 0.2, 0.3, 0.5, 0.7});
  }
}

}  // namespace
}  // namespace keel
