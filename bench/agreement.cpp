// With no convex radius, up to one in a thousand or so of Jolt's answers is wrong by Jolt's own
// measure of distance. Only then is it set aside, and Keel's answer is held to that measure
// instead.
#include "agreement.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "jolt_shapes.h"
#include "scenes.h"

namespace keel::bench {
namespace {

constexpr double millimetre = 1e-3;

struct Tally {
  const char* name;
  std::vector<double> differences{};
  std::size_t set_aside = 0;

  bool report() const {
    fmt::print("{:>7} {:<12} median {:.4f} mm, worst {:.4f} mm; Jolt contradicts itself in {}\n",
               differences.size(), name, median(differences) / millimetre,
               std::ranges::max(differences) / millimetre, set_aside);
    return std::ranges::all_of(differences, [](double off) { return off <= millimetre; }) &&
           set_aside * 200 < differences.size();
  }
};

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

  /// Tallies how far apart the engines put the surface, along its normal.
  void cast(const Ray& ray, bool shaped, Tally& tally) const {
    const std::optional<Strike> keel = by_keel(ray, shaped), jolt = by_jolt(ray, shaped);
    if (!keel && !jolt) return;
    const Strike& hit = keel ? *keel : *jolt;
    const auto gap_at = [&](double distance) {
      return gap_by_jolt(ray.origin + ray.direction * distance).distance;
    };
    // If one engine alone hits, which is right for a graze, the chord that it finds is measured.
    const double other = keel && jolt ? jolt->distance : exit_of(ray, shaped, keel.has_value());
    double off = std::abs((hit.distance - other) * dot(to_double(hit.normal), ray.direction));
    if (off > millimetre && shaped && keel) {
      const bool wrong =
          jolt ? std::abs(gap_at(other)) > millimetre / 2 : gap_at((hit.distance + other) / 2) < 0;
      if (wrong) {
        ++tally.set_aside;
        off = std::abs(gap_at(hit.distance));
      }
    }
    tally.differences.push_back(off);
  }

  void measure(const DVec3& position, Tally& tally) const {
    const Hit keel = world_.overlap({probe_, position, rotation_, reach}).at(0);
    const Strike jolt = gap_by_jolt(position);
    // Moving the probe back by a true separation, along its normal, leaves the two just touching.
    const auto left_over = [&](double distance, const Vec3& normal) {
      return std::abs(gap_by_jolt(position - to_double(normal) * distance).distance);
    };
    double off = std::abs(keel.distance - jolt.distance);
    if (off > millimetre && left_over(jolt.distance, jolt.normal) > millimetre / 2) {
      ++tally.set_aside;
      off = left_over(keel.distance, keel.normal);
    }
    tally.differences.push_back(off);
  }

 private:
  static constexpr float reach = 10;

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

  /// Where a cast that hits comes out again.
  double exit_of(const Ray& ray, bool shaped, bool in_keel) const {
    const auto by = in_keel ? &Duel::by_keel : &Duel::by_jolt;
    const Ray back{ray.origin + ray.direction * ray.reach, -ray.direction, ray.reach};
    const std::optional<Strike> exit = (this->*by)(back, shaped);
    return exit ? ray.reach - exit->distance : (this->*by)(ray, shaped)->distance;
  }

  /// Jolt swells a shape by the reach, which blurs the depth of an overlap, so that is sought
  /// first.
  Strike gap_by_jolt(const DVec3& position) const {
    const auto within = [&](float distance) {
      return separation(*jolt_target_, {{}, target_rotation_}, *jolt_probe_, {position, rotation_},
                        distance);
    };
    const std::optional<Strike> overlap = within(0);
    return overlap ? *overlap : within(reach).value();
  }

  World world_{{.threads = 1}};
  ShapeId probe_;
  Quat target_rotation_, rotation_;
  JoltShape jolt_target_, jolt_probe_;
};

}  // namespace

void agreement(const Options& options) {
  constexpr int pairs = 480, trials = 20;
  Tally rays{"ray casts"}, casts{"shape casts"}, separations{"separations"};
  Random random(options.seed);
  for (int pair = 0; pair < pairs; ++pair) {
    const Duel duel(pair, pair / 4, random);
    for (int trial = 0; trial < trials; ++trial) {
      const DVec3 from = to_double(random.direction() * 6);
      const Ray ray{from, normalized(to_double(random.vector(1.5f)) - from), 12};
      duel.cast(ray, false, rays);
      duel.cast(ray, true, casts);
      duel.measure(to_double(random.vector(2)), separations);
    }
  }

  fmt::print("\nDifferences from Jolt on random shapes (limit: 1 mm)\n");
  bool agree = true;
  for (const Tally* tally : {&rays, &casts, &separations}) agree = tally->report() && agree;
  if (!agree) throw Error("Keel's answers differ from Jolt's");
}

}  // namespace keel::bench
