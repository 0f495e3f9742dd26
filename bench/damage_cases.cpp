// What it costs to be breakable, to break, and to edit a large ship.
#include <fmt/format.h>

#include <cmath>

#include "keel/cutting.h"
#include "sea_cases.h"

namespace keel::bench {
namespace {

constexpr int steps = 300;

/// A world, and what is done to it before each step.
class Play final : public Engine {
 public:
  explicit Play(const Options& options, const DVec3& gravity)
      : world({.gravity = gravity, .sleep = false, .threads = 1, .simd = options.simd}),
        random(options.seed) {}

  void step() override {
    if (cue) cue(*this);
    world.step(step_length(rate));
    breaks += world.events().breaks.size();
    ++count;
  }
  Pose pose(std::size_t) const override { return {}; }
  DVec3 velocity(std::size_t) const override { return {}; }
  float rounding() const override { return 0; }
  void cast(std::span<const Ray>, std::span<double>) const override {}

  World world;
  Random random;
  std::function<void(Play&)> cue;
  std::vector<BodyId> ships;
  std::size_t count = 0, breaks = 0;
};

std::string count_breaks(const Engine& engine) {
  return fmt::format("{} breaks", static_cast<const Play&>(engine).breaks);
}

std::unique_ptr<Play> fleet(const Shape& hull, int count, float strength, const Options& options) {
  auto play = std::make_unique<Play>(options, DVec3{0, -9.81, 0});
  World& world = play->world;
  world.set_sea({.wave_height = 3, .wave_period = 7, .swell_height = 1});
  BodyDef def{.shape = world.add_shape(hull),
              .material = world.add_material({.strength = strength})};
  for (int i = 0; i < count; ++i) {
    const int row = i / 40;
    def.position = {i % 40 * 60.0, 0.5, row * 90.0};
    play->ships.push_back(world.add_body(def));
  }
  return play;
}

void float_breakable(const Options& options) {
  print_heading(
      "Sound ships of 50 parts on a rough sea, beside plain ones (target: under 5% more)");
  const Shape plain(hull_mesh(24, 30, 10)), pieces = cut(plain, 50);
  for (const double size : options.sizes) {
    const int count = static_cast<int>(200 * size);
    const auto entrant = [&](const Shape& hull, float strength) {
      return Entrant{[=, &options] { return fleet(hull, count, strength, options); }, count_breaks};
    };
    const float unbreakable = Material().strength;
    const auto results =
        race({entrant(plain, unbreakable), entrant(pieces, 4e7f), entrant(pieces, 1e6f)}, steps,
             options);
    for (const int i : {1, 2}) {
      print_row(fmt::format("{} of {} MPa", count, i == 1 ? 40 : 1), results[i], results[0],
                fmt::format("{:+.1f}%", 100 * (results[i].step_ms / results[0].step_ms - 1)));
    }
  }
}

/// Each ship is shot at every two seconds, and every tenth shot is a shell that bursts. A ball is
/// taken away after a second.
void open_fire(Play& play) {
  const ShapeId ball = play.world.add_shape(Sphere{0.1f});
  play.cue = [ball, shots = std::vector<BodyId>(), spent = std::size_t{0}](Play& now) mutable {
    World& world = now.world;
    for (; spent < shots.size() &&
           (spent + 1) * 120 + 60 * now.ships.size() < now.count * now.ships.size();
         ++spent) {
      if (shots[spent]) world.remove_body(shots[spent]);
    }
    while (shots.size() * 120 < now.count * now.ships.size()) {
      const BodyId ship = now.ships[shots.size() % now.ships.size()];
      const DVec3 aim = to_world(
          world.pose(ship), {2.5f, now.random.uniform(-0.3f, 0.6f), now.random.uniform(-9, 9)});
      if (now.random.uniform(0, 10) < 1) {
        world.blast({.position = aim, .radius = 4, .pressure = 8e6f});
        shots.emplace_back();
      } else {
        shots.push_back(world.add_body({.shape = ball,
                                        .mass = 15.0f,
                                        .position = aim + DVec3{15, 0, 0},
                                        .velocity = {-150, 0, 0}}));
      }
    }
  };
}

void race_under_fire(const Entrant& battle, int count, const Options& options) {
  const Stage flat = boxes(5 * count, options);
  const auto results = race({battle, peer(flat)}, 2 * steps, options);
  print_row(
      fmt::format("{} ships", count), results[0], results[1],
      fmt::format("{:.2f} yardsticks; worst {:.2f} medians; {:.1f} KB a ship",
                  results[0].step_ms / results[1].step_ms,
                  results[0].worst_ms / results[0].median_ms, results[0].bytes / 1024 / count));
}

void break_ships(const Options& options) {
  print_heading("Ships of 50 parts under fire, beside 1,000 of Jolt's boxes for each 200");
  const Shape plain(hull_mesh(24, 30, 10));
  for (const double size : options.sizes) {
    const int count = static_cast<int>(200 * size);
    const Entrant battle{[&] {
                           auto play = fleet(cut(plain, 50), count, 4e6f, options);
                           open_fire(*play);
                           return play;
                         },
                         count_breaks};
    race_under_fire(battle, count, options);
  }
}

/// The same with six compartments each, and under way with their wakes.
std::unique_ptr<Play> battle(const Shape& hull, int count, const Options& options) {
  auto play = fleet(hull, count, 4e6f, options);
  for (const BodyId ship : play->ships) {
    play->world.set_flood(ship, {.compartments = {{.count = 6}}});
    play->world.set_boat(ship, {.propellers = {{.power = 400e3f}}, .rudders = {{.area = 1.5f}}});
    play->world.set_boat_controls(ship, {.throttle = 1, .heading = 0.0f});
    play->world.set_velocity(ship, {0, 0, 5});
  }
  open_fire(*play);
  return play;
}

std::string describe_battle(const Engine& engine) {
  const auto& play = static_cast<const Play&>(engine);
  std::size_t holes = 0;
  for (const BodyId ship : play.ships) holes += play.world.flood(ship).holes().size();
  return fmt::format("{}, {} holes, {} wakes and rings", count_breaks(engine), holes,
                     play.world.sea()->wave_count());
}

void fight(const Options& options) {
  print_heading(
      "A battle, beside 1,000 of Jolt's boxes for each 200 ships (target: 10 yardsticks)");
  const Shape hull = cut(Shape(hull_mesh(24, 30, 10)), 50);
  for (const double size : options.sizes) {
    const int count = static_cast<int>(200 * size);
    race_under_fire({[&] { return battle(hull, count, options); }, describe_battle}, count,
                    options);
  }
}

/// Each frame goes back eight steps and plays them again, storing each as a ring would.
void roll_back(const Options& options) {
  print_heading("Rolling a battle back by eight steps, beside one step (target: under 9 steps)");
  const Shape hull = cut(Shape(hull_mesh(24, 30, 10)), 50);
  for (const double size : options.sizes) {
    const auto play = battle(hull, static_cast<int>(100 * size), options);
    for (int step = 0; step < steps; ++step) play->step();
    World& world = play->world;
    std::vector<Snapshot> ring(8);
    std::vector<double> plain, rewound, stored;
    const auto eight_steps = [&](bool rewinds, bool stores) {
      const auto work = [&] {
        if (rewinds) world.restore(ring[0]);
        for (std::size_t i = 0; i < ring.size(); ++i) {
          if (stores && i > 0) world.snapshot(ring[i]);
          world.step(step_length(rate));
        }
      };
      return time_ms(work, {.runs = 1});
    };
    for (int turn = 0; turn < 6 * options.runs; ++turn) {
      for (int step = 0; step < 4; ++step) play->step();
      world.snapshot(ring[0]);
      plain.push_back(eight_steps(false, false) / 8);
      rewound.push_back(eight_steps(true, false) / plain.back());
      stored.push_back(eight_steps(true, true) / plain.back());
    }
    fmt::print(
        "{:>9} ships: a step is {:.3f} ms, a rollback {:.2f} steps, and {:.2f} with snapshots\n",
        play->ships.size(), median(plain), median(rewound), median(stored));
  }
}

/// Blocks in a brick twice as long as it is wide, with a thruster on one in twenty.
std::unique_ptr<Play> block_ship(int count, const Options& options) {
  auto play = std::make_unique<Play>(options, DVec3{});
  World& world = play->world;
  BodyDef def{.material = world.add_material({.density = 400, .strength = 2e7f})};
  const ShapeId cube = world.add_shape(Box{});
  const int side = static_cast<int>(std::cbrt(count / 2.0));
  CraftDef craft;
  for (int i = 0; i < count; ++i) {
    const int row = i / side % side, layer = i / (side * side);
    def.parts.push_back(
        {.shape = cube, .position = to_float(DVec3{1.0 * (i % side), 1.0 * row, 1.0 * layer})});
  }
  for (std::size_t i = 0; i < std::min<std::size_t>(count / 20, max_thrusters); ++i) {
    const auto block = static_cast<std::size_t>(play->random.uniform(0, 0.999f) * count);
    Thruster& thruster =
        craft.thrusters.emplace_back(Thruster{def.parts[block].position, {}, 3e5f});
    thruster.direction[static_cast<int>(i % 3)] = i % 2 == 0 ? 1 : -1;
  }
  const BodyId ship = play->ships.emplace_back(world.add_body(def));
  world.set_craft(ship, craft);
  world.set_controls(ship, {.velocity = {100, 50, 400}});
  return play;
}

/// In each step, takes a block away or puts the last one back.
void keep_editing(Play& play) {
  play.cue = [parts = play.world.parts(play.ships[0]), gone = PartDef(),
              place = std::size_t{0}](Play& now) mutable {
    if (now.count % 2 == 1) {
      parts[place] = now.world.add_part(now.ships[0], gone);
      return;
    }
    place =
        static_cast<std::size_t>(now.random.uniform(0, 0.999f) * static_cast<float>(parts.size()));
    gone = now.world.part(parts[place]);
    now.world.remove_part(parts[place]);
  };
}

void edit_ship(const Options& options) {
  print_heading(
      "A block added or removed and a step, beside 1,000 of Jolt's boxes (target: 3 yardsticks)");
  const Stage flat = boxes(1000, options);
  for (const double size : options.sizes) {
    const int count = static_cast<int>(10'000 * size);
    const Entrant edited{[&] {
      auto play = block_ship(count, options);
      keep_editing(*play);
      return play;
    }};
    const Entrant left_alone{[&] { return block_ship(count, options); }};
    const auto results = race({edited, left_alone, peer(flat)}, steps, options);
    print_row(fmt::format("{} blocks", count), results[0], results[2],
              fmt::format("{:.2f} yardsticks; the step alone {:.3f} ms",
                          results[0].step_ms / results[2].step_ms, results[1].step_ms));
  }
}

}  // namespace

std::vector<Case> damage_cases() {
  return {{"breakable", float_breakable},
          {"breaking", break_ships},
          {"battle", fight},
          {"rollback", roll_back},
          {"blocks", edit_ship}};
}

}  // namespace keel::bench
