// Other people's hulls, afloat in a world.
#include "keel/hydrostatics.h"
#include "keel/io/mesh_file.h"
#include "support/outside_data.h"
#include "support/worlds.h"

namespace keel {
namespace {

using RealShips = OutsideData;

TEST_F(RealShips, Dtmb5415FloatsAtItsDraftWithItsMetacentricHeight) {
  // The full mesh displaces 8,386.5 m³ at 6.15 m, with its metacentre 9.485 m above the baseline.
  World world({.sleep = false});
  world.set_sea({});
  const ShapeId hull = world.add_shape(load_mesh(hull_file("dtmb5415.stl"), {.up = UpAxis::z}));
  const auto launch = [&](float aside, double x) {
    return world.add_body({.shape = hull,
                           .mass = 8386.5f * 1025,
                           .center_of_mass = Vec3{aside, 7.555f, 70.28f},
                           .position = {x, -6.1, 0}});
  };
  const BodyId upright = launch(0, 0), listing = launch(0.05f, 500);
  run(world, 900, 10);
  EXPECT_NEAR(report("draft", -to_world(world.pose(upright), {0, 0, 70}).y), 6.15, 0.0615);
  const double heel = -angles_of(world.pose(listing).rotation).z;
  EXPECT_NEAR(report("GM", 0.05 / std::tan(heel)), 1.93, 1.93 * 0.05);
}

TEST_F(RealShips, ArtistsBoatsRightThemselvesAtAnyDetail) {
  for (const char* name : {"kenney-ship-small.glb", "kenney-boat-row-large.glb"}) {
    for (const std::size_t triangles : {100, 200}) {
      const Shape shape(load_mesh(hull_file(name)), {triangles});
      const Vec3 middle = to_float(shape.solid().centroid);
      World world;
      world.set_sea({});
      const BodyId boat = add(world, shape,
                              {.mass = static_cast<float>(300 * shape.solid().volume),
                               .center_of_mass = Vec3{middle.x, middle.y / 2, middle.z},
                               .rotation = rotation_about({0, 0, 1}, 10 * degree)});
      run(world, 60, 30);
      EXPECT_NEAR(angles_of(world.pose(boat).rotation).z / degree, 0, 1) << name;
      EXPECT_NEAR(world.water_load(boat).force.linear.y / (world.mass(boat) * g), 1, 0.01) << name;
    }
  }
}

}  // namespace
}  // namespace keel
