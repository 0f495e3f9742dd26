// Whole steps of a pixel world over a long run, beside the plain walk of the same moves. That is
// charged nothing for responses, digging or settling.
#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "keel/pixel/world.h"
#include "pixel/oracle.h"
#include "pixel/sprites/shape.h"
#include "pixel_site.h"

namespace keel::bench {
namespace {

using namespace pixel;

constexpr double scale = 20, step_rate = 60;
constexpr int steps = 120;
constexpr int plain_every = 8;  ///< Steps between timings of the plain walk.

enum class Load { particles, sprites, meeting_sprites };

/// A world whose particles or sprites are kept at 2 to 30 pixels a step: one that slows, or leaves
/// the map, is launched afresh. The debris that they dig is left to fly and settle.
class Fray {
 public:
  Fray(const Site& site, Load load, double size, const Options& options, int threads,
       TaskSystem* tasks = nullptr)
      : world_({.threads = threads, .tasks = tasks, .simd = options.simd}),
        map_(site.map),
        load_(load) {
    world_.set_terrain(map_);
    world_.take_changes();
    Random random(options.seed);
    const bool is_dust = load == Load::particles;
    const int count = int(size * (is_dust ? 1e6 : 5000));
    moves_ = scatter_moves(site, is_dust ? count + 7 : 4 * count + 7, is_dust ? 0 : crate_reach,
                           false, random);
    shape_ = world_.add_shape(Bitmap(crate_side, crate_side, wood));
    particles_.resize(is_dust ? count : 0);
    sprites_.resize(is_dust ? 0 : count);
  }

  pixel::World& world() { return world_; }

  void relaunch() {
    const auto is_spent = [&](Vec2 position, Vec2 velocity) {
      return length(velocity) < 2 * step_rate / scale ||
             !map_.contains(int(position.x * scale), int(position.y * scale));
    };
    for (std::size_t i = 0; i < particles_.size(); ++i) {
      if (world_.contains(particles_[i])) {
        const ParticleDef now = world_.particle(particles_[i]);
        if (!is_spent(now.position, now.velocity)) continue;
        world_.remove_particle(particles_[i]);
      }
      const Move& move = next_move();
      particles_[i] = world_.add_particle({.position = to_vec(move.from) / scale,
                                           .velocity = to_vec(move.stride) * (step_rate / scale),
                                           .sharpness = i % 10 == 0 ? 200.0f : 1});  // It can dig.
    }
    for (SpriteId& id : sprites_) {
      if (world_.contains(id)) {
        const SpriteState now = world_.sprite(id);
        if (!is_spent(now.position, now.velocity)) continue;
        world_.remove_sprite(id);
      }
      const Move& move = next_move();
      id = world_.add_sprite({.shape = shape_,
                              .position = to_vec(move.from) / scale,
                              .angle = move.angle,
                              .velocity = to_vec(move.stride) * (step_rate / scale),
                              .spin = move.turn * step_rate,
                              .layers = Layers{load_ == Load::meeting_sprites}});
    }
  }

  /// Milliseconds to walk the coming step's moves over the terrain as it is now.
  double time_plain_walk() {
    for (const Rect& rect : world_.take_changes()) {
      const Bitmap part = world_.terrain(rect);
      for (int y = 0; y < rect.height; ++y) {
        std::copy_n(&part.pixels[std::size_t(y) * rect.width], rect.width,
                    &map_(rect.x, rect.y + y));
      }
    }
    std::vector<Dot> dots;
    world_.dots(dots);
    std::vector<std::pair<Point, Point>> rays;
    rays.reserve(dots.size());
    for (const Dot& dot : dots) {
      rays.emplace_back(to_point(Vec2{dot.x, dot.y} * scale),
                        to_point(Vec2{dot.vx, dot.vy} * (scale / step_rate)));
    }
    std::vector<std::pair<Frame, Frame>> frames;
    for (const SpriteId id : sprites_) {
      const SpriteState s = world_.sprite(id);
      frames.push_back({{to_point(s.position * scale), turn_of(s.angle)},
                        {to_point((s.position + s.velocity / step_rate) * scale),
                         turn_of(s.angle + s.spin / step_rate)}});
    }
    const auto walk = [&](Point from, Point stride) {
      found_ = found_ + int{walk_plainly(map_, from.x, from.y, stride.x, stride.y).has_value()};
    };
    return time_ms(
        [&] {
          for (const auto& [from, stride] : rays) walk(from, stride);
          for (const auto& [from, to] : frames) {
            const Placer start(from), end(to);
            for (int i = 0; i < atoms_.atom_count(); ++i) {
              const Point at = start(atoms_.x[i], atoms_.y[i]);
              walk(at, end(atoms_.x[i], atoms_.y[i]) - at);
            }
          }
        },
        {.runs = 1});
  }

 private:
  const Move& next_move() {
    for (std::size_t tries = 0; tries < moves_.size(); ++tries) {  // Debris may have buried some.
      next_ = (next_ + 1) % moves_.size();
      if (world_.material_at(to_vec(moves_[next_].from) / scale) == air) break;
    }
    return moves_[next_];
  }

  pixel::World world_;
  Bitmap map_;
  Load load_;
  std::vector<Move> moves_;
  std::size_t next_ = 0;
  pixel::ShapeId shape_;
  pixel::Shape atoms_{Bitmap(crate_side, crate_side, wood), {}, std::vector<Material>(wood + 1)};
  std::vector<ParticleId> particles_;
  std::vector<SpriteId> sprites_;
  volatile int found_ = 0;  ///< Keeps the plain walk from being optimised away.
};

/// Runs jobs on the calling thread, and adds up the time that more threads could have shared.
struct Meter : TaskSystem {
  double shared_ms = 0;

  void run(const Job& job) override {
    shared_ms += time_ms(
        [&] {
          for (std::size_t i = 0; i < job.count; ++i) job(i);
        },
        {.runs = 1});
  }
};

const char* name_of(Load load) {
  return load == Load::particles ? "particles"
         : load == Load::sprites ? "sprites"
                                 : "sprites that hit each other";
}

void race_steps(const Site& site, double size, const Options& options) {
  fmt::print("\nPixels: {}, size {}, {} whole steps\n{:>28} {:>9} {:>9} {:>9}\n", site.name, size,
             steps, "", "Keel ms", "worst", "plain ms");
  for (const Load load : {Load::particles, Load::sprites, Load::meeting_sprites}) {
    if (load == Load::meeting_sprites && size > 1) continue;  // So many would not fit.
    Fray fray(site, load, size, options, 1);
    double ours = 0, worst = 0, plain = 0, hits = 0, debris = 0;
    for (int step = 0; step < steps; ++step) {
      fray.relaunch();
      if (step % plain_every == plain_every / 2) plain += fray.time_plain_walk() * plain_every;
      const double time = time_ms([&] { fray.world().step(step_length(step_rate)); }, {.runs = 1});
      ours += time;
      worst = std::max(worst, time);
      hits += double(fray.world().events().hits.size());
      debris += double(fray.world().particle_count()) - (load == Load::particles ? 1e6 * size : 0);
    }
    fmt::print("{:>28} {:9.3f} {:9.3f} {:9.3f} {:6.1f}x (target 4x), {:.0f} hits, {:.0f} debris\n",
               name_of(load), ours / steps, worst, plain / steps, plain / ours, hits / steps,
               debris / steps);
  }
}

void weigh(const Site& site, const Options& options) {
  const double empty = heap_bytes();
  pixel::World world({.threads = 1, .simd = options.simd});
  world.set_terrain(site.map);
  const double with_terrain = heap_bytes();
  pixel::Snapshot snapshot = world.snapshot();
  const double saving = time_ms([&] { world.snapshot(snapshot); }, options);
  Random random(options.seed);
  const Vec2 place = to_vec(scatter_moves(site, 1, 0, false, random)[0].from) / scale;
  const double before = heap_bytes();
  world.fill({place, 2}, sand);
  const double copied = heap_bytes();
  constexpr int count = 1'000'000;
  for (int i = 0; i < count; ++i) world.add_particle({.position = place});
  fmt::print(
      "{:.2f} bytes a pixel and {:.1f} a particle. A snapshot takes {:.4f} ms, and a 4 m disc then "
      "copies {:.0f} kB.\n",
      (with_terrain - empty) / double(site.map.pixels.size()), (heap_bytes() - copied) / count,
      saving, (copied - before) / 1e3);
}

}  // namespace

void run_pixel_steps(const Options& options) {
  const Site site = generated_site(options);
  for (const double size : options.sizes) race_steps(site, size, options);
  weigh(site, options);
}

void run_pixel_map_steps(const Options& options) {
  for (const Site& site : outside_sites()) race_steps(site, 1, options);
}

void run_pixel_threads(const Options& options) {
  const Site site = generated_site(options);
  const int threads = int(std::max(std::thread::hardware_concurrency(), 2u));
  fmt::print("\nPixels: wall time of a step in ms, on 1 thread and on {}\n", threads);
  for (const Load load : {Load::particles, Load::sprites, Load::meeting_sprites}) {
    Meter meter;
    std::array frays{Fray(site, load, 1, options, 1, &meter),
                     Fray(site, load, 1, options, threads)};
    std::array<std::vector<double>, 2> times;
    double alone_ms = 0;
    for (int step = 0; step < steps; ++step) {
      Fray& fray = frays[step % 2];
      fray.relaunch();
      const auto start = std::chrono::steady_clock::now();
      const double spent = time_ms([&] { fray.world().step(step_length(step_rate)); }, {.runs = 1});
      alone_ms += step % 2 == 0 ? spent : 0;
      times[step % 2].push_back(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
              .count());
    }
    fmt::print("{:>28} {:9.3f} {:9.3f} {:6.2f}x, {:.0f}% of the work is shared, {}\n",
               name_of(load), median(times[0]), median(times[1]),
               median(times[0]) / median(times[1]), 100 * meter.shared_ms / alone_ms,
               frays[0].world().hash() == frays[1].world().hash() ? "same hash" : "OTHER HASH");
  }
}

}  // namespace keel::bench
