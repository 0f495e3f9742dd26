// Whatever a game does to ships, their water stays within its bounds and their motion stays sane.
#include "flooding/ships.h"

namespace keel {
namespace {

class FloodPlay {
 public:
  explicit FloodPlay(std::uint32_t seed)
      : random_(seed), size_(std::pow(10.0f, random_.uniform(-1, 1))) {
    world_.set_sea({.wave_height = seed % 2 == 0 ? size_ : 0, .depth = 12 * size_});
    const ShapeId block = world_.add_shape(Box{Vec3{2, 2, 2} * size_});
    for (int i = 0; i < 2; ++i) add_ship(block, 8.0 * i * size_);
  }

  void play(int turns) {
    for (int turn = 0; turn < turns && !testing::Test::HasFailure(); ++turn) {
      std::vector<BodyId> ships = world_.bodies();
      std::erase_if(ships, [&](BodyId body) { return !world_.has_flood(body); });
      act_on(ships[random_.below(ships.size())]);
      const double rate = std::array{10.0, 30.0, 60.0, 1000.0}[random_.below(4)];
      run(world_, 6 / rate, rate);
      for (const BodyId body : world_.bodies()) check(body);
    }
  }

 private:
  void add_ship(ShapeId block, double x) {
    BodyDef def{.material = world_.add_material(
                    {.density = std::pow(10.0f, random_.uniform(0.5f, 2.9f)), .strength = 1e7f}),
                .position = {x, 0, 0}};
    for (int i = 0; i < 8; ++i) {
      const int row = i / 2;
      def.parts.push_back({block, {}, Vec3{float(i % 2), 0, float(row)} * (2 * size_)});
    }
    world_.set_flood(
        world_.add_body(def),
        {.compartments = {{.count = 3, .permeability = random_.uniform(0.5f, 1), .open = x > 0}},
         .doors = {{.from = 0, .to = 1, .area = area()}, {.from = 2, .to = 1, .area = area()}},
         .pumps = {{.from = 1, .rate = area()}, {.from = 0, .to = 2, .rate = area()}}});
  }

  float area() { return size_ * size_ * std::pow(10.0f, random_.uniform(-3, 1.5f)); }

  void act_on(BodyId ship) {
    Flood& flood = world_.edit_flood(ship);
    const auto any_of = [&](std::size_t count) { return std::uint32_t(random_.below(count)); };
    const std::uint32_t compartment = any_of(flood.compartment_count());
    const std::vector<PartId> parts = world_.parts(ship);
    const Vec3 place = world_.local_center_of_mass(ship) + random_.vector(3 * size_);
    switch (random_.below(8)) {
      case 0:
        flood.strike(place, 1e7 * area() * size_, 1e7);
        break;
      case 1:
        flood.add_water(compartment,
                        random_.uniform(-1, 1) * flood.compartment(compartment).capacity);
        break;
      case 2:
        if (!flood.doors().empty()) flood.set_door(any_of(flood.doors().size()), float(any_of(2)));
        break;
      case 3:
        if (!flood.pumps().empty())
          flood.set_pump(any_of(flood.pumps().size()), random_.uniform(-1, 1));
        break;
      case 4:
        if (!flood.holes().empty()) flood.patch(any_of(flood.holes().size()));
        break;
      case 5:
        world_.set_spin(ship, random_.vector(2 / std::sqrt(size_)));
        break;
      case 6:
        world_.blast({to_world(world_.pose(ship), place), 3 * size_, 1e7f, 1e-6f * size_});
        break;
      default:
        if (any_of(3) == 0) world_.damage(parts[any_of(parts.size())]);
    }
  }

  void check(BodyId body) const {
    ASSERT_LT(length(world_.velocity(body)), 60 * std::sqrt(size_));
    if (!world_.has_flood(body)) return;
    const Flood& flood = world_.flood(body);
    double sum = 0, room = 0;
    for (std::uint32_t i = 0; i < flood.compartment_count(); ++i) {
      const CompartmentState state = flood.compartment(i);
      ASSERT_TRUE(state.water >= 0 && state.water <= state.capacity);
      ASSERT_LT(length(state.surface) + length(state.center), 20 * size_);
      sum += state.water;
      room += state.capacity;
    }
    ASSERT_EQ(sum, flood.volume());
    ASSERT_LE(room, 1.001 * double(world_.parts(body).size()) * std::pow(2 * size_, 3));
  }

  Random random_;
  float size_;
  World world_{{.threads = 1}};
};

TEST(FloodedShip, RandomPlayKeepsItsWaterInBoundsAndItsMotionSane) {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    FloodPlay(seed).play(100);
  }
}

}  // namespace
}  // namespace keel
