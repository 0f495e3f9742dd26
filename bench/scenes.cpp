#include "scenes.h"

#include <algorithm>
#include <cmath>

namespace keel::bench {
namespace {

int scaled(int usual, double size) { return std::max(1, static_cast<int>(usual * size)); }

void add_wall(Stage& stage, const Vec3& size, const DVec3& position) {
  stage.bodies.push_back(
      {.shape = stage.add(Box{size}), .type = BodyType::fixed, .position = position});
}

/// Place `index` of a lattice that fills square layers upwards, `side` places wide about the y
/// axis.
DVec3 lattice(int index, int side, double spacing) {
  const int column = index % side, row = index / side % side, layer = index / (side * side);
  const double middle = (side - 1) / 2.0;
  return DVec3{column - middle, layer + 0.5, row - middle} * spacing;
}

/// Drops `count` solids from a lattice, each turned at random.
void add_solids(Stage& stage, int count, int side, double spacing, double height, Random& random) {
  constexpr int kinds = 32;
  std::vector<ShapeId> shapes(kinds);
  for (int kind = 0; kind < kinds; ++kind) shapes[kind] = stage.add(solid(kind, 1, random));
  for (int i = 0; i < count; ++i) {
    stage.bodies.push_back({.shape = shapes[static_cast<int>(random.uniform(0, kinds)) % kinds],
                            .position = lattice(i, side, spacing) + DVec3{0, height, 0},
                            .rotation = random.rotation()});
  }
}

/// Spreads a stage's bodies through a cube of space, and sets them flying.
void launch(Stage& stage, Random& random) {
  constexpr float spacing = 20, speed = 20, thrust = 5, mass = 1000;
  const auto side = static_cast<int>(std::ceil(std::cbrt(stage.bodies.size())));
  stage.gravity = {};
  for (int i = 0; BodyDef& body : stage.bodies) {
    body.mass = mass;
    body.position = lattice(i++, side, spacing);
    body.rotation = random.rotation();
    body.velocity = to_double(random.vector(speed));
    body.spin = random.vector(1);
    body.force = {0, 0, mass * thrust};
  }
}

}  // namespace

Shape solid(int kind, float size, Random& random) {
  if (kind % 4 == 0) return Box{Vec3{1, 1, 1} * size};
  if (kind % 4 == 1) return Sphere{size / 2};
  if (kind % 4 == 2) return Capsule{.radius = 0.35f * size, .length = 0.7f * size};
  Convex hull;
  for (int i = 0; i < 16; ++i) hull.points.push_back(random.direction() * (0.65f * size));
  return hull;
}

Stage pyramid(double size) {
  // The sum of the first n squares is close to (n + 1/2)³ / 3.
  const int layers = std::max(1, static_cast<int>(std::cbrt(3 * 1240 * size)));
  const double touching = size > 1 ? 6 : 4;  // Fewer of a tall one's boxes are on its faces.
  Stage stage{.pairs_per_body = touching, .contacts_per_body = touching};
  add_wall(stage, {200, 2, 200}, {0, -1, 0});
  const ShapeId box = stage.add(Box{});
  for (int layer = 0; layer < layers; ++layer) {
    const int side = layers - layer;
    for (int i = 0; i < side * side; ++i) {
      const DVec3 place = lattice(i, side, 1.05);  // Neighbours in a layer do not touch.
      stage.bodies.push_back({.shape = box, .position = {place.x, layer + 0.5, place.z}});
    }
  }
  return stage;
}

Stage pile(double size, std::uint32_t seed) {
  constexpr float spacing = 1.75f, wall = 2, tall = 40;
  const int side = scaled(16, std::sqrt(size));
  const float width = spacing * static_cast<float>(side), outside = width + 2 * wall;
  Stage stage{.pairs_per_body = 9, .contacts_per_body = 3.5};
  add_wall(stage, {outside, wall, outside}, {0, -wall / 2, 0});
  for (const double middle : {-(width + wall) / 2, (width + wall) / 2}) {
    add_wall(stage, {wall, tall, outside}, {middle, tall / 2, 0});
    add_wall(stage, {outside, tall, wall}, {0, tall / 2, middle});
  }
  Random random(seed);
  add_solids(stage, scaled(4000, size), side, spacing, 0, random);
  return stage;
}

Stage swarm(double size, std::uint32_t seed) {
  Stage stage{.pairs_per_body = 0.02, .contacts_per_body = 0.01};
  stage.bodies.assign(scaled(10'000, size), {.shape = stage.add(Box{{1, 1, 2}})});
  Random random(seed);
  launch(stage, random);
  return stage;
}

Stage armada(double size, std::uint32_t seed) {
  Stage stage{.pairs_per_body = 0.1, .contacts_per_body = 0.1};
  const ShapeId block = stage.add(Box{});
  Random random(seed);
  stage.bodies.resize(scaled(1000, size));
  // No two ships are alike: each is five sections of four blocks, staggered at random.
  for (BodyDef& ship : stage.bodies) {
    for (int section = -2; section <= 2; ++section) {
      const Vec3 middle{random.uniform(-0.3f, 0.3f), random.uniform(-0.3f, 0.3f),
                        static_cast<float>(section)};
      for (const float x : {-0.5f, 0.5f}) {
        for (const float y : {-0.5f, 0.5f}) {
          ship.parts.push_back({.shape = block, .position = middle + Vec3{x, y, 0}});
        }
      }
    }
  }
  launch(stage, random);
  return stage;
}

Stage mixed(double size, std::uint32_t seed) {
  constexpr int kinds = 64;
  Stage stage{.pairs_per_body = 0.2, .contacts_per_body = 0.1};
  Random random(seed);
  for (int kind = 0; kind < kinds; ++kind) {
    stage.add(solid(kind, 0.1f * std::pow(100.0f, static_cast<float>(kind) / (kinds - 1)), random));
  }
  stage.bodies.resize(scaled(5000, size));
  launch(stage, random);
  for (BodyDef& body : stage.bodies) {
    body.shape = {static_cast<std::uint32_t>(random.uniform(0, kinds)) % kinds, 1};
    body.mass.reset();
    body.force = {};
  }

  // The ships steam along z through the cloud, each in a lane of its own.
  const int ships = scaled(11, size), side = static_cast<int>(std::ceil(std::sqrt(ships)));
  const double cloud = stage.bodies.back().position.y;
  for (int i = 0; i < ships; ++i) {
    const Vec3 hull = i % 11 == 0 ? Vec3{60, 50, 1000} : Vec3{15, 10, 100};
    const DVec3 lane = lattice(i, side, 80), middle{lane.x, lane.z + cloud / 2, 0};
    std::erase_if(stage.bodies, [&](const BodyDef& body) {
      const DVec3 offset = body.position - middle;
      constexpr double clearance = 9;
      return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
        return std::abs(offset[axis]) < hull[axis] / 2 + clearance;
      });
    });
    stage.bodies.push_back({.shape = stage.add(Box{hull}),
                            .position = middle,
                            .velocity = {0, 0, random.uniform(-20, 20)},
                            .spin = random.vector(0.002f)});
  }
  return stage;
}

TriangleMesh triangles_of(const HeightField& field) {
  const auto columns = static_cast<std::uint32_t>(field.columns);
  const auto rows = static_cast<std::uint32_t>(field.rows);
  TriangleMesh mesh;
  for (std::uint32_t i = 0; i < columns * rows; ++i) {
    const std::uint32_t column = i % columns, row = i / columns;
    mesh.vertices.push_back({(column - (columns - 1) / 2.0f) * field.spacing, field.heights[i],
                             (row - (rows - 1) / 2.0f) * field.spacing});
    if (column + 1 == columns || row + 1 == rows) continue;
    mesh.triangles.push_back({i, i + columns, i + columns + 1});
    mesh.triangles.push_back({i, i + columns + 1, i + 1});
  }
  return mesh;
}

Stage terrain(double size, std::uint32_t seed, bool as_mesh) {
  constexpr int spacing = 4, border = 32;
  const int count = scaled(1000, size), side = static_cast<int>(std::ceil(std::sqrt(count)));
  const std::size_t samples = side * spacing + 2 * border;
  Random random(seed);
  HeightField field{.columns = samples, .rows = samples};
  for (std::size_t row = 0; row < samples; ++row) {
    for (std::size_t column = 0; column < samples; ++column) {
      const auto x = static_cast<float>(column), z = static_cast<float>(row);
      field.heights.push_back(2 * std::sin(x / 7) * std::cos(z / 9) +
                              random.uniform(-0.05f, 0.05f));
    }
  }
  Stage stage{.pairs_per_body = 2, .contacts_per_body = 3};
  stage.bodies.push_back({.shape = stage.add(as_mesh ? Shape(triangles_of(field)) : Shape(field)),
                          .type = BodyType::fixed});
  add_solids(stage, count, side, spacing, 1, random);
  return stage;
}

Stage chains(double size, std::uint32_t seed) {
  constexpr int links = 10;
  Stage stage{.pairs_per_body = 1, .contacts_per_body = 0.2};
  // Short enough that no link touches the next, however they fold.
  const ShapeId link = stage.add(Box{{0.5f, 0.2f, 0.2f}});
  Random random(seed);
  for (int chain = 0; chain < scaled(100, size); ++chain) {
    BodyId base;
    for (int i = 0; i < links; ++i) {
      const DVec3 pivot{static_cast<double>(i), 0, 4.0 * chain};
      const BodyId body{static_cast<std::uint32_t>(stage.bodies.size()), 1};
      stage.bodies.push_back({.shape = link,
                              .position = pivot + DVec3{0.5, 0, 0},
                              .velocity = to_double(random.vector(0.5f))});
      stage.joints.push_back({.type = i % 2 == 0 ? JointType::hinge : JointType::ball,
                              .body = body,
                              .base = base,
                              .pivot = pivot,
                              .axis = {0, 0, 1},
                              .collide = true});
      base = body;
    }
  }
  return stage;
}

}  // namespace keel::bench
