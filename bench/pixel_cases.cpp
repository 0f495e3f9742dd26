// The pixel world beside the plain method, in which each atom walks a byte map pixel by pixel.
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "keel/io/image_file.h"
#include "keel/pixel/world.h"
#include "pixel/cave.h"
#include "pixel/oracle.h"
#include "pixel/sprites/atoms.h"
#include "pixel/sprites/travel.h"
#include "race.h"
#include "scenes.h"

namespace keel::bench {
namespace {

using namespace pixel;

constexpr int side = 17;  ///< Of a square with 64 atoms.
constexpr int sprite_reach = 12;
constexpr double scale = 20, rate = 60;

struct Site {
  Bitmap map;
  Occupancy terrain{{{map.width, 0}, {map.height, 0}}, Chunks(map)};
};

struct Move {
  Point from, stride;
  double angle, turn;
};

/// Moves of 2 to 30 pixels from places with `room` around them; if `near`, within 8 more of a wall.
std::vector<Move> scatter_moves(const Site& site, int count, int room, bool near, Random& random) {
  std::vector<Move> moves;
  while (std::ssize(moves) < count) {
    const Point from = to_point({random.uniform(0, float(site.map.width - 1)),
                                 random.uniform(0, float(site.map.height - 1))});
    const pixel::Box box{pixel_of(from), pixel_of(from)};
    if (!site.terrain.is_clear(box.grown(room)) ||
        (near && site.terrain.is_clear(box.grown(room + 8))))
      continue;
    moves.push_back({from, to_point(turn_of(random.uniform(0, 6.2832f)) * random.uniform(2, 30)),
                     random.uniform(0, 6.2832f), random.uniform(-0.1f, 0.1f)});
  }
  return moves;
}

/// Times two ways of finding hits, each of which returns a sum over them. Returns the plain one's.
double compare(const std::string& label, int target, const Options& options, const auto& fast,
               const auto& plain) {
  std::vector<double> ours, theirs;
  std::int64_t our_sum = 0, their_sum = 0;
  for (int run = 0; run < options.runs; ++run) {
    ours.push_back(time_ms([&] { our_sum = fast(); }, {.runs = 3}));
    theirs.push_back(time_ms([&] { their_sum = plain(); }, {.runs = 3}));
  }
  fmt::print("{:>38} {:9.3f} {:9.3f} {:6.1f}x (target {}x), {}\n", label, median(ours),
             median(theirs), median(theirs) / median(ours), target,
             our_sum == their_sum ? "same hits" : "OTHER HITS");
  return median(theirs);
}

double race_particles(const Site& site, const std::vector<Move>& moves, bool near,
                      const Options& options) {
  const int count = int(moves.size());
  std::vector<std::int32_t> x(count + max_lanes), y = x, dx = x, dy = x;
  for (int i = 0; i < count; ++i) {
    x[i] = moves[i].from.x;
    y[i] = moves[i].from.y;
    dx[i] = moves[i].stride.x;
    dy[i] = moves[i].stride.y;
  }
  const auto fast = [&] {
    std::int64_t sum = 0;
    Strikes strikes;
    for (int first = 0; first < count; first += batch_size) {
      const Rays rays{&x[first], &y[first], &dx[first], &dy[first],
                      std::min(batch_size, count - first)};
      trace(site.terrain, rays, strikes, options.simd);
      for (int i = 0; i < strikes.count; ++i) {
        const Pixel at = strikes.path(rays, i).pixel();
        sum += at.x + 3 * at.y;
      }
    }
    return sum;
  };
  const auto plain = [&] {
    std::int64_t sum = 0;
    for (int i = 0; i < count; ++i) {
      if (const auto hit = walk_plainly(site.map, x[i], y[i], dx[i], dy[i]))
        sum += hit->x + 3 * hit->y;
    }
    return sum;
  };
  return compare(fmt::format("{} particles{}", count, near ? ", near walls" : ""), near ? 3 : 8,
                 options, fast, plain);
}

double race_sprites(const Site& site, const std::vector<Move>& moves, bool near,
                    const Options& options) {
  const pixel::Shape shape(Bitmap(side, side, wood), {}, std::vector<Material>(wood + 1));
  std::vector<std::pair<Frame, Frame>> frames;
  for (const Move& move : moves) {
    frames.push_back({{move.from, turn_of(move.angle)},
                      {move.from + move.stride, turn_of(move.angle + move.turn)}});
  }
  const auto fast = [&] {
    std::int64_t sum = 0;
    for (const auto& [from, to] : frames) {
      if (site.terrain.is_clear(swept_box({.reach = shape.reach}, from, to))) continue;
      sweep_atoms(site.terrain, shape, from, to, options.simd, [&](int, const Path& path, Point) {
        sum += path.pixel().x + 3 * path.pixel().y;
      });
    }
    return sum;
  };
  const auto plain = [&] {
    std::int64_t sum = 0;
    for (const auto& [from, to] : frames) {
      const Placer start(from), end(to);
      for (int i = 0; i < shape.atom_count(); ++i) {
        const Point at = start(shape.x[i], shape.y[i]), stride = end(shape.x[i], shape.y[i]) - at;
        if (const auto hit = walk_plainly(site.map, at.x, at.y, stride.x, stride.y))
          sum += hit->x + 3 * hit->y;
      }
    }
    return sum;
  };
  return compare(fmt::format("{} sprites{}", moves.size(), near ? ", near walls" : ""),
                 near ? 3 : 10, options, fast, plain);
}

/// Whole steps from the start, while things still have the speeds that the plain walk was timed at.
/// The plain method is charged for its walk alone, and nothing for responses.
void time_steps(const char* label, pixel::World& world, double plain_ms, const Options& options) {
  constexpr int steps = 4;
  const pixel::Snapshot start = world.snapshot();
  std::vector<double> times;
  std::size_t hits = 0;
  for (int run = 0; run <= options.runs; ++run) {
    world.restore(start);
    hits = 0;
    times.push_back(time_ms(
                        [&] {
                          for (int step = 0; step < steps; ++step) {
                            world.step(step_length(rate));
                            hits += world.events().hits.size();
                          }
                        },
                        {.runs = 1}) /
                    steps);
  }
  fmt::print("{:>38} {:9.3f} {:9.3f} {:6.1f}x (target 4x), {} hits a step\n", label, median(times),
             plain_ms, plain_ms / median(times), hits / steps);
}

void race_on(const std::string& name, Bitmap map, double size, const Options& options) {
  fmt::print("\nPixels: {}\n{:>38} {:>9} {:>9}\n", name, "travel", "Keel ms", "plain ms");
  const Site site{std::move(map)};
  Random random(options.seed);
  const int particles = int(1e6 * size), sprites = int(5000 * size);
  const auto shots = scatter_moves(site, particles, 0, false, random);
  const auto crates = scatter_moves(site, sprites, sprite_reach, false, random);
  const double plain_shots = race_particles(site, shots, false, options);
  race_particles(site, scatter_moves(site, particles, 0, true, random), true, options);
  const double plain_crates = race_sprites(site, crates, false, options);
  race_sprites(site, scatter_moves(site, sprites, sprite_reach, true, random), true, options);

  const auto make_world = [&] {
    pixel::World world({.threads = 1, .simd = options.simd});
    world.set_terrain(site.map);
    return world;
  };
  const double empty = heap_bytes();
  pixel::World world = make_world();
  const double with_terrain = heap_bytes();
  for (int i = 0; i < particles; ++i) {  // One in ten is sharp enough to dig.
    world.add_particle({.position = to_vec(shots[i].from) / scale,
                        .velocity = to_vec(shots[i].stride) * (rate / scale),
                        .sharpness = i % 10 == 0 ? 200.0f : 1});
  }
  const double with_particles = heap_bytes();
  time_steps("whole step, particles", world, plain_shots, options);
  for (const bool meet : {false, true}) {
    world = make_world();
    const pixel::ShapeId shape = world.add_shape(Bitmap(side, side, wood));
    for (const Move& move : crates) {
      world.add_sprite({.shape = shape,
                        .position = to_vec(move.from) / scale,
                        .angle = move.angle,
                        .velocity = to_vec(move.stride) * (rate / scale),
                        .spin = move.turn * rate,
                        .mask = meet ? all_layers : Layers{0}});
    }
    time_steps(meet ? "whole step, sprites hitting each other" : "whole step, sprites", world,
               plain_crates, options);
  }

  world = make_world();
  pixel::Snapshot snapshot = world.snapshot();
  const double saving = time_ms([&] { world.snapshot(snapshot); }, options);
  const double before = heap_bytes();
  world.fill({to_vec(shots[0].from) / scale, 2}, sand);
  const double copied = heap_bytes() - before;
  fmt::print(
      "{:.2f} bytes a pixel and {:.1f} a particle. A snapshot takes {:.4f} ms, and a 4 m disc then "
      "copies {:.0f} kB.\n",
      (with_terrain - empty) / double(site.map.pixels.size()),
      (with_particles - with_terrain) / particles, saving, copied / 1e3);
}

void run_pixels(const Options& options) {
  for (const double size : options.sizes) {
    race_on("a generated cave, 4096 by 2048", make_cave(4096, 2048, 512, options.seed), size,
            options);
  }
}

void run_maps(const Options& options) {
  const char* folder = std::getenv("KEEL_TEST_DATA");
  if (folder == nullptr)
    return fmt::print("\nPixels: KEEL_TEST_DATA is not set, so no outside maps\n");
  for (const char* name : {"cave.png", "islands.png"}) {
    race_on(name, load_bitmap(std::filesystem::path(folder) / "maps" / name, {.material = earth}),
            1, options);
  }
}

}  // namespace

std::vector<Case> pixel_cases() { return {{"pixels", run_pixels}, {"pixel-maps", run_maps}}; }

}  // namespace keel::bench
