// Travel in a pixel world beside the plain method, in which each atom walks a byte map pixel by
// pixel.
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "keel/io/image_file.h"
#include "pixel/cave.h"
#include "pixel/oracle.h"
#include "pixel/sprites/atoms.h"
#include "pixel/sprites/travel.h"
#include "pixel_site.h"

namespace keel::bench {
namespace {

using namespace pixel;

/// Times two ways of finding hits, each of which returns a sum over them.
void compare(const std::string& label, int target, const Options& options, const auto& fast,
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
}

void race_particles(const Site& site, const std::vector<Move>& moves, bool near,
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
        const Pixel at = strikes.at(rays, i).pixel;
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
  compare(fmt::format("{} particles{}", count, near ? ", near walls" : ""), near ? 3 : 8, options,
          fast, plain);
}

void race_sprites(const Site& site, const std::vector<Move>& moves, bool near,
                  const Options& options) {
  const pixel::Shape shape(Bitmap(crate_side, crate_side, wood), {},
                           std::vector<Material>(wood + 1));
  std::vector<std::pair<Frame, Frame>> frames;
  for (const Move& move : moves) {
    frames.push_back({{move.from, turn_of(move.angle)},
                      {move.from + move.stride, turn_of(move.angle + move.turn)}});
  }
  const auto fast = [&] {
    std::int64_t sum = 0;
    for (const auto& [from, to] : frames) {
      if (site.terrain.is_clear(swept_box({.reach = shape.reach}, from, to))) continue;
      sweep_atoms(
          site.terrain, shape, from, to, options.simd,
          [&](const Strike& found, Point, Point) { sum += found.pixel.x + 3 * found.pixel.y; });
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
  compare(fmt::format("{} sprites{}", moves.size(), near ? ", near walls" : ""), near ? 3 : 10,
          options, fast, plain);
}

void race_on(const Site& site, double size, const Options& options) {
  fmt::print("\nPixels: {}\n{:>38} {:>9} {:>9}\n", site.name, "travel", "Keel ms", "plain ms");
  Random random(options.seed);
  for (const bool near : {false, true}) {
    race_particles(site, scatter_moves(site, int(1e6 * size), 0, near, random), near, options);
    race_sprites(site, scatter_moves(site, int(5000 * size), crate_reach, near, random), near,
                 options);
  }
}

void run_pixels(const Options& options) {
  const Site site = generated_site(options);
  for (const double size : options.sizes) race_on(site, size, options);
}

void run_maps(const Options& options) {
  for (const Site& site : outside_sites()) race_on(site, 1, options);
}

}  // namespace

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

Site generated_site(const Options& options) {
  return {"a generated cave, 4096 by 2048", make_cave(4096, 2048, 512, options.seed)};
}

std::vector<Site> outside_sites() {
  std::vector<Site> sites;
  const char* folder = std::getenv("KEEL_TEST_DATA");
  if (folder == nullptr) fmt::print("\nPixels: KEEL_TEST_DATA is not set, so no outside maps\n");
  for (const char* name : {"cave.png", "islands.png"}) {
    if (folder == nullptr) break;
    const auto file = std::filesystem::path(folder) / "maps" / name;
    sites.push_back({name, load_bitmap(file, {.material = earth})});
  }
  return sites;
}

std::vector<Case> pixel_cases() {
  return {{"pixels", run_pixels},
          {"pixel-maps", run_maps},
          {"pixel-steps", run_pixel_steps},
          {"pixel-map-steps", run_pixel_map_steps},
          {"pixel-threads", run_pixel_threads}};
}

}  // namespace keel::bench
