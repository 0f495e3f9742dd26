// Sums the waves that reach one point or body, with a mark or a band in each lane.
#include "water/waves/listening.h"

#include "core/checks.h"
#include "core/parallel.h"
#include "core/targets.h"
#include "water/waves/coast.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/waves/listening.cpp"
#include <hwy/foreach_target.h>

#include "water/waves/mark-inl.h"
#include "water/waves/ring-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

/// Each term of a source has a sum of its own, and those are added in one order at the end. So the
/// number of lanes changes nothing.
struct Sums {
  static constexpr int fields = sizeof(Heard) / sizeof(float);
  alignas(Float) float of[fields][WaveSource::terms];
  bool begun = false;

  KEEL_INLINE void add(int first, const Wave& wave, const Ear& ear, float gravity) {
    if (!begun) std::memset(of, 0, sizeof of);
    begun = true;
    // cosh k(h − d) / cosh kh, and the same with sinh above.
    const Train& train = wave.train;
    const Float fade = decay(train.k * ear.depth), direct = fade * (1.0f + train.tanh_kh) * 0.5f;
    const Float echo = min((1.0f - train.tanh_kh) / (fade * 2.0f + 1e-20f), direct);
    const Float level = direct + echo, vertical = direct - echo;
    const Float pressure = ear.is_body ? level : 1.0f, orbit = train.k * gravity / train.omega;
    const Level slope = wave.heading * (wave.sway.im * train.k * pressure);
    const Level flow = wave.heading * (wave.sway.re * orbit * level);
    const Level tilt = wave.heading * (wave.sway.re * orbit * train.k * vertical);
    const Float terms[fields] = {wave.height.re * pressure,
                                 slope.x,
                                 wave.height.re * train.k * vertical,
                                 slope.z,
                                 flow.x,
                                 -wave.height.im * orbit * vertical,
                                 flow.z,
                                 tilt.x,
                                 tilt.z};
    for (int i = 0; i < fields; ++i)
      store(load(&of[i][first]) + where(wave.active, terms[i]), &of[i][first]);
  }

  Heard total() {
    float totals[fields];
    for (int i = 0; i < fields; ++i) {
      float four[4];
      for (int j = 0; j < 4; ++j)
        four[j] = (of[i][j] + of[i][j + 4]) + (of[i][j + 8] + of[i][j + 12]);
      totals[i] = (four[0] + four[1]) + (four[2] + four[3]);
    }
    return std::bit_cast<Heard>(totals);
  }
};

/// Only two or three marks of a trail have a root for one listener. They wait here until there are
/// enough to fill the lanes.
struct Queue {
  static constexpr int fields = sizeof(Arrival) / sizeof(Float);
  static constexpr int full = 4 * WaveSource::terms;  ///< One source can add as many again.
  alignas(Float) float of[fields][2 * full + lanes];
  int count = 0;

  KEEL_INLINE void push(const Arrival& arrival, Mask active) {
    for (int i = 0; i < fields; ++i) {
      store(hn::Compress(reinterpret_cast<const Float*>(&arrival)[i].raw, active.raw),
            &of[i][count]);
    }
    count += std::popcount(bits(active));
  }

  /// Adds the waves of the first `taken` to the sums.
  void drain(int taken, const Listener& listener, const Ear& ear, float gravity, Sums& sums) {
    for (auto& field : of) store(1.0f, field + count);
    for (int first = 0; first < taken; first += lanes) {
      Arrival arrival;
      for (int i = 0; i < fields; ++i) reinterpret_cast<Float*>(&arrival)[i] = load(&of[i][first]);
      const Mask active = counting_from(first) < static_cast<float>(taken);
      sums.add(first % WaveSource::terms, wave_of(arrival, active, listener, gravity), ear,
               gravity);
    }
    count -= taken;
    for (auto& field : of) {
      for (int first = 0; first < count; first += lanes)
        store(load(field + taken + first), field + first);
    }
  }
};

KEEL_INLINE bool is_in_reach(const TrailReach& reach, int first, Level offset) {
  for (int mark = first; mark < first + WaveSource::terms; mark += lanes) {
    const Level path = offset - Level{load(&reach.x[mark]), load(&reach.z[mark])};
    const Float radius = load(&reach.radius[mark]);
    if (any(dot(path, path) < radius * radius)) return true;
  }
  return false;
}

/// Runs of marks that reach the listener. A few are solved together, to keep the processor busy.
struct Runs {
  static constexpr int capacity = 4, vectors = WaveSource::terms / lanes;

  struct Run {
    Marks<false> marks;
    float x, z;  ///< Of the listener, from the trail's origin.
    bool is_maker;

    KEEL_INLINE Marks<false> vector(int i) const {
      return {marks.trail, marks.first + i * lanes, marks.youngest, marks.interval};
    }
  };
  Run of[capacity];
  int count = 0;

  /// Calls arrive(arrival, lanes) in an order that is the same for any number of lanes, and
  /// finish() after each run.
  template <class Arrive, class Finish>
  KEEL_INLINE void solve(Listener listener, float gravity, const Arrive& arrive,
                         const Finish& finish) {
    Stem stems[capacity * 2 * vectors];
    Pace paces[capacity * 2 * vectors];
    const int total = count * 2 * vectors;
    for (int i = 0; i < total; ++i) {
      const Run& run = of[i / (2 * vectors)];
      stems[i] = Stem::of(run.vector(i % vectors), i / vectors % 2 == 0 ? 1 : -1, gravity);
      paces[i] = Pace::fit_deep(stems[i], {run.x, run.z});
    }
    Pace::solve(std::span(paces, total));
    for (int r = 0; r < count; ++r) {
      listener.offset = {of[r].x, of[r].z};
      listener.is_maker = of[r].is_maker;
      for (int wave = 0; wave < 4; ++wave) {
        for (int v = 0, i = (2 * r + wave / 2) * vectors; v < vectors; ++v, ++i) {
          find_arrival(of[r].vector(v), stems[i], paces[i], wave % 2 == 0 ? 1 : -1, listener,
                       gravity, arrive);
        }
      }
      finish();
    }
    count = 0;
  }
};

}  // namespace

bool listen(const SeaField& field, const Ear& ear, Heard& heard) {
  const Footprint& print = *ear.footprint;
  const double x = print.center.x - field.drift.x, z = print.center.z - field.drift.z;
  const Site site = site_of(field, print.center);
  Listener listener{{},
                    print.xx,
                    print.xz,
                    print.zz,
                    {site.depth, site.shelter},
                    print.xx + print.zz > 0,
                    field.coast != nullptr,
                    false};
  Sums sums;
  Queue queue;
  Runs runs;
  const auto solve_runs = [&]() HWY_ATTR {
    runs.solve(
        listener, field.gravity,
        [&](const Arrival& arrival, Mask active) HWY_ATTR { queue.push(arrival, active); },
        [&]() HWY_ATTR {
          if (queue.count >= Queue::full)
            queue.drain(Queue::full, listener, ear, field.gravity, sums);
        });
  };
  field.felt->search(x, z, [&](const WaveSource& source) HWY_ATTR {
    if (source.first_mark != WaveSource::ring) {
      const Trail& trail = field.waves->trails[source.index];
      const Runs::Run& run =
          runs.of[runs.count] = {{&trail, source.first_mark, source.age.seconds, source.interval},
                                 static_cast<float>(x - trail.x),
                                 static_cast<float>(z - trail.z),
                                 trail.body == print.body && trail.body != no_body};
      runs.count += is_in_reach(field.felt->reach(source.index), source.first_mark, {run.x, run.z});
      if (runs.count == Runs::capacity) solve_runs();
      return false;
    }
    const Ring& ring = field.waves->rings[source.index];
    if (ring.body == print.body && ring.body != no_body) return false;
    listener.offset = {static_cast<float>(x - ring.x), static_cast<float>(z - ring.z)};
    for (int first = 0; first < WaveSource::terms; first += lanes) {
      ring_waves(ring, source.age, Bands(ring, source.age, counting_from(first), field.gravity),
                 listener,
                 [&](const Wave& wave) HWY_ATTR { sums.add(first, wave, ear, field.gravity); });
    }
    return false;
  });
  if (runs.count > 0) solve_runs();
  if (queue.count > 0) queue.drain(queue.count, listener, ear, field.gravity, sums);
  if (sums.begun) heard = sums.total();
  return sums.begun;
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {
namespace {

constexpr std::size_t footprints_in_a_task = 16;

/// `surface` is the height of the wind's waves over the footprint.
Wash wash_over(const SeaField& field, const Footprint& print, float surface, Simd simd) {
  // It is felt half-way down the wet part.
  const auto center = static_cast<float>(print.center.y - surface);
  if (center - print.below > field.felt->highest_crest()) return {};
  const float bottom = math::min(center - print.below, 0.0f),
              top = math::min(center + print.above, 0.0f);
  const float middle = (bottom + top) / 2;
  Heard heard;
  if (!KEEL_KERNEL(listen)[simd](field, {&print, -middle, true}, heard)) return {};
  // Water has no spin of its own, so only a flat body is turned with the surface.
  const float tall = math::square(top - bottom) / 12 + 1e-12f;
  const Vec3 spin{-heard.tilt_z * (print.zz - tall) / (print.zz + tall), 0,
                  heard.tilt_x * (print.xx - tall) / (print.xx + tall)};
  // Depth counts from the surface that these waves have moved too, as it does for the wind's.
  const float rise = center - middle - (heard.head - heard.gradient.y * middle);
  return {heard.head + heard.gradient.y * rise, heard.gradient,
          motion_at(Vec6{heard.velocity, spin}, Vec3{0, rise, 0})};
}

}  // namespace

void add_waves(const SeaField& field, std::span<const DVec3> points,
               std::span<const std::optional<Wash>> washes, std::span<WaterSample> samples,
               Simd simd) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    WaterSample& sample = samples[i];
    const Footprint point{.center = points[i]};
    const auto depth =
        static_cast<float>(math::clamp<double>(sample.height - points[i].y, 0, deepest));
    Heard heard;
    if (!washes.empty() && washes[i]) {
      // A point in the air is told of the surface below it.
      const auto air = static_cast<float>(math::max(points[i].y - sample.height, 0.0));
      const Wash wash = wash_at(*washes[i], {0, -air, 0});
      heard = {wash.head, wash.gradient, wash.flow.linear, 0, 0};
    } else if (!KEEL_KERNEL(listen)[simd](field, {&point, depth, false}, heard)) {
      continue;
    }
    sample.height += heard.head;
    sample.normal =
        normalized(sample.normal - Vec3{heard.gradient.x, 0, heard.gradient.z} * sample.normal.y);
    sample.velocity += heard.velocity;
  }
}

void feel_waves(const SeaField& field, std::span<const Footprint> footprints,
                std::span<Wash> washes, const Execution& execution) {
  std::ranges::fill(washes, Wash{});
  if (field.felt == nullptr) return;
  const double ceiling = highest_surface(field);
  parallel_ranges(execution.tasks, footprints.size(), footprints_in_a_task,
                  [&](std::size_t begin, std::size_t end) {
                    std::size_t reached[footprints_in_a_task], count = 0;
                    DVec3 centers[footprints_in_a_task];
                    for (std::size_t i = begin; i < end; ++i) {
                      const DVec3& center = footprints[i].center;
                      if (center.y - footprints[i].below > ceiling ||
                          !field.felt->search(center.x - field.drift.x, center.z - field.drift.z,
                                              [](const WaveSource&) { return true; }))
                        continue;
                      reached[count] = i;
                      centers[count++] = center;
                    }
                    float surfaces[footprints_in_a_task];
                    wind_heights(field, {centers, count}, surfaces, execution.simd);
                    for (std::size_t i = 0; i < count; ++i) {
                      washes[reached[i]] =
                          wash_over(field, footprints[reached[i]], surfaces[i], execution.simd);
                    }
                  });
}

void Sea::feel(std::span<const Footprint> footprints, std::span<Wash> washes,
               const Execution& execution) const {
  if (footprints.size() != washes.size()) throw Error("there must be one wash for each footprint");
  for (const Footprint& print : footprints) {
    require_within(print.center, farthest_wave, "a footprint's center");
    for (const float size : {print.xx, print.zz, print.below, print.above})
      require_between(size, 0, 1e12, "a footprint's size");
    const double most = 1.001 * square_root(double{print.xx} * print.zz);
    require_between(print.xz, -most, most, "a footprint's xz");
  }
  feel_waves(field_of(*this), footprints, washes, {execution.tasks, checked_simd(execution.simd)});
}

}  // namespace keel
#endif
