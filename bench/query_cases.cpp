// Queries beside Jolt's: how fast they are, and whether the answers agree.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "jolt_shapes.h"
#include "race.h"
#include "scenes.h"

namespace keel::bench {
namespace {

constexpr double millimetre = 1e-3;

/// Casts rays from anywhere among a stage's bodies, in every direction.
void race_rays_on(const Stage& stage, const char* name, double size, const Options& options) {
  constexpr int rounds = 3;
  constexpr double reach = 200;
  Random random(options.seed);
  std::vector<Ray> rays(static_cast<std::size_t>(100'000 * size));
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const DVec3& body = stage.bodies[i * 7919 % stage.bodies.size()].position;
    rays[i] = {body + to_double(random.direction() * 10), normalized(to_double(random.direction())),
               reach};
  }
  std::vector<Entrant> entrants{ours(stage, options), peer(stage)};
  std::array<std::vector<double>, 2> distances;
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    distances[i].resize(rays.size());
    entrants[i].step = [&, i](const Engine& engine) { engine.cast(rays, distances[i]); };
    entrants[i].quality = [&, i](const Engine&) {
      return fmt::format("{} hit", rays.size() - std::ranges::count(distances[i], reach));
    };
  }
  const auto results = race(entrants, rounds, options);
  print_row(fmt::format("{}, {}", rays.size(), name), results[0], results[1],
            speedup(results[0], results[1]));
}

void race_rays(const Options& options) {
  print_heading("Rays of 200 m through stages of the usual size (target: 2x faster)");
  for (const double size : options.sizes) {
    race_rays_on(pile(1, options.seed), "pile", size, options);
    race_rays_on(mixed(1, options.seed), "mixed", size, options);
    race_rays_on(armada(1, options.seed), "armada", size, options);
    race_rays_on(terrain(1, options.seed, false), "field", size, options);
    race_rays_on(terrain(1, options.seed, true), "mesh", size, options);
  }
}

/// A target at the origin and a probe, each turned at random, in both engines.
class Duel {
 public:
  Duel(int target_kind, int probe_kind, Random& random)
      : target_rotation_(random.rotation()), rotation_(random.rotation()) {
    const Shape target = solid(target_kind, random.uniform(0.3f, 3), random);
    const Shape probe = solid(probe_kind, random.uniform(0.3f, 3), random);
    world_.add_body({.shape = world_.add_shape(target), .rotation = target_rotation_});
    probe_ = world_.add_shape(probe);
    jolt_target_ = to_jolt(target, 0);
    jolt_probe_ = to_jolt(probe, 0);
  }

  /// How far apart the engines put the surface, along its normal. None if both miss.
  std::optional<double> cast_difference(const Ray& ray, bool shaped) const {
    const std::optional<Strike> keel = by_keel(ray, shaped), jolt = by_jolt(ray, shaped);
    if (!keel && !jolt) return std::nullopt;
    const Strike& hit = keel ? *keel : *jolt;
    const double steepness = std::abs(dot(to_double(hit.normal), ray.direction));
    if (keel && jolt) return std::abs(keel->distance - jolt->distance) * steepness;
    // One engine alone hit, which is right for a graze: measure the chord that it found.
    const Ray back{ray.origin + ray.direction * ray.reach, -ray.direction, ray.reach};
    const std::optional<Strike> exit = keel ? by_keel(back, shaped) : by_jolt(back, shaped);
    return exit ? std::abs(ray.reach - hit.distance - exit->distance) * steepness : 0;
  }

  double separation_difference(const DVec3& position) const {
    constexpr float reach = 10;
    const auto by_jolt_within = [&](float within) {
      return separation(*jolt_target_, {{}, target_rotation_}, *jolt_probe_, {position, rotation_},
                        within);
    };
    // Jolt swells a shape by the reach, which blurs the depth of an overlap.
    const std::optional<float> overlap = by_jolt_within(0);
    const float jolt = overlap ? *overlap : by_jolt_within(reach).value();
    return std::abs(world_.overlap({probe_, position, rotation_, reach}).at(0).distance - jolt);
  }

 private:
  std::optional<Strike> by_keel(const Ray& ray, bool shaped) const {
    const std::optional<Hit> hit =
        shaped ? world_.cast_shape({probe_, ray.origin, rotation_, ray.direction, ray.reach})
               : world_.cast_ray(ray);
    return hit ? std::optional(Strike{hit->distance, hit->normal}) : std::nullopt;
  }
  std::optional<Strike> by_jolt(const Ray& ray, bool shaped) const {
    return strike(shaped ? jolt_probe_.GetPtr() : nullptr, rotation_, ray, *jolt_target_,
                  target_rotation_);
  }

  World world_{{.threads = 1}};
  ShapeId probe_;
  Quat target_rotation_, rotation_;
  JoltShape jolt_target_, jolt_probe_;
};

void agreement(const Options& options) {
  constexpr int pairs = 480, trials = 20;
  constexpr std::array names{"ray casts", "shape casts", "separations"};
  std::array<std::vector<double>, names.size()> differences;
  Random random(options.seed);
  for (int pair = 0; pair < pairs; ++pair) {
    const Duel duel(pair, pair / 4, random);
    for (int trial = 0; trial < trials; ++trial) {
      const DVec3 from = to_double(random.direction() * 6);
      const Ray ray{from, normalized(to_double(random.vector(1.5f)) - from), 12};
      for (const bool shaped : {false, true}) {
        if (const auto off = duel.cast_difference(ray, shaped))
          differences[shaped ? 1 : 0].push_back(*off);
      }
      differences[2].push_back(duel.separation_difference(to_double(random.vector(2))));
    }
  }

  fmt::print("\nDifferences from Jolt on random shapes (limit: 1 mm)\n");
  bool agree = true;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::vector<double>& found = differences[i];
    fmt::print("{:>7} {:<12} median {:.4f} mm, worst {:.4f} mm\n", found.size(), names[i],
               median(found) / millimetre, std::ranges::max(found) / millimetre);
    agree = agree && std::ranges::all_of(found, [](double off) { return off <= millimetre; });
  }
  if (!agree) throw Error("Keel and Jolt differ by more than a millimetre");
}

}  // namespace

std::vector<Case> query_cases() { return {{"rays", race_rays}, {"agreement", agreement}}; }

}  // namespace keel::bench
