// A sea: the wind's waves, which are a pure function of its definition and the time, with the wakes
// and rings that are made on it and the coast that calms it. It needs no world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "keel/coast.h"
#include "keel/execution.h"
#include "keel/math.h"
#include "keel/time.h"
#include "keel/waves.h"

namespace keel {

enum class Spectrum {
  jonswap,           ///< A growing sea, with a sharp peak.
  pierson_moskowitz  ///< A fully developed one.
};

/// A direction is where the waves travel to, in radians from +Z towards +X. A spread is the
/// standard deviation of direction, up to 1.4.
struct SeaDef {
  float density = 1025;   ///< kg/m³.
  float wave_height = 0;  ///< Significant height of the wind's waves, m. Zero is a flat calm.
  float wave_period = 7;  ///< Of the spectrum's peak, from 0.3 to 30 s.
  float wave_direction = 0;
  float wave_spread = 0.5f;
  Spectrum spectrum = Spectrum::jonswap;
  float swell_height = 0;  ///< Significant height of a second, narrow train of waves, m.
  float swell_period = 14;
  float swell_direction = 0;
  float swell_spread = 0.15f;
  float depth = unlimited;  ///< m.
  float choppiness = 1;     ///< Sharpens crests: 0 gives sine waves, 1 the water's true orbits.
  Vec3 current{};           ///< m/s, horizontal. It carries the waves with it.
  std::uint64_t seed = 1;
  int resolution = 64;  ///< Cells along a cascade: 64, 128 or 256. More repeat less, and cost more.
  Wakes wakes = Wakes::on;  ///< For the rings of splashes and blasts too.
  /// m. A wake or ring lower than this, plus a hundredth of the sea's own height, is left out.
  float smallest_wave = 0.005f;
  float splash_speed = 1;  ///< m/s. A body that goes in more slowly makes no splash.
};

struct WaterSample {
  float height = 0;      ///< Of the surface above or below the point, m.
  Vec3 normal{0, 1, 0};  ///< Of the surface there.
  Vec3 velocity{};       ///< Of the water at the point, or at the surface for a point in the air.
  bool dry = false;      ///< The point is in a dry region. The height is then that of its floor.
};

/// One coefficient of a cascade's cubic B-spline, for the water whose rest position is there.
struct alignas(32) SeaCell {
  float height, shift_x, shift_z, slope_x, slope_z, velocity_x, velocity_y, velocity_z;
};

/// A square of waves of one size that tiles the sea. See docs/sea.md for drawing it.
struct SeaCascade {
  double cell_size = 0;  ///< m.
  int resolution = 0;    ///< Cells along a side.
  int stride = 0;        ///< Cells from one row (z) to the next; the extra ones repeat the first.
  std::span<const SeaCell> cells{};
  float wavenumber = 0;  ///< The mean of its waves', rad/m. It sets how shallows calm them.
};

/// All that a sea's past changes of weather left, and immutable: keep it to roll a sea back.
struct Weather;

class Sea {
 public:
  explicit Sea(const SeaDef& def = {}, float gravity = 9.81f);
  Sea(const Sea& other);
  Sea& operator=(const Sea& other);
  ~Sea();

  /// Changes smoothly to other weather, starting now. Density, depth and resolution must stay.
  void blend_to(const SeaDef& def, Time duration);

  /// Moves to any time, earlier or later, at the same cost. Wakes and rings that have died by then
  /// are gone for good: to roll them back, keep a copy of the sea.
  void set_time(Time time, const Execution& execution = {});
  /// The same, with the hulls that are under way at that time. Call it every step.
  void set_time(Time time, std::span<const WakeMaker> hulls, const Execution& execution = {});
  Time time() const;

  /// The weather now, or that which it is blending to.
  const SeaDef& def() const;
  float gravity() const;

  /// Fills one sample for each point. Many threads may ask at once.
  void sample(std::span<const DVec3> points, std::span<WaterSample> samples,
              const Execution& execution = {}) const;
  WaterSample sample(const DVec3& point) const;
  /// For points on bodies, such as foils and holes. A point with a wash, which is about that point,
  /// takes its wakes and rings from there. So it agrees with its hull, and costs no search.
  void sample(std::span<const DVec3> points, std::span<const std::optional<Wash>> washes,
              std::span<WaterSample> samples, const Execution& execution = {}) const;
  /// Fills one wash for each footprint. Hydrodynamics does this itself.
  void feel(std::span<const Footprint> footprints, std::span<Wash> washes,
            const Execution& execution = {}) const;

  /// For drawing: the height that `sample` gives at each point of a patch at y = 0, and any waves
  /// that are visual only.
  void heights(const SeaPatch& patch, std::span<float> heights,
               const Execution& execution = {}) const;
  /// The share of that which is wakes and rings, to add to the cascades.
  void wake_heights(const SeaPatch& patch, std::span<float> heights,
                    const Execution& execution = {}) const;

  /// Starts now.
  void make_wave(const WaveDef& def);
  /// Makes a hollow, no narrower than `radius`, whose rings carry `energy` in joules. It is left
  /// out among many others as large, where nobody would miss it.
  void splash(const DVec3& position, double energy, float radius, std::uint32_t body = no_body);
  /// How many wakes and rings there are.
  std::size_t wave_count() const;

  void set_coast(const Coast& coast);
  const Coast& coast() const;
  /// From the coast's maps. With no map of depth it is the sea's own.
  float depth_at(const DVec3& point) const;
  float shelter_at(const DVec3& point) const;
  /// In place of all others.
  void set_dry_regions(std::span<const DryRegion> regions);
  std::span<const DryRegion> dry_regions() const;

  /// The grids that the physics reads, longest waves first. None in a flat calm.
  std::span<const SeaCascade> cascades() const;

  /// How far the current has carried the grids.
  DVec3 drift() const;

  const std::shared_ptr<const Weather>& weather() const;
  /// Leaves the wakes, rings and coast as they are.
  void restore(std::shared_ptr<const Weather> weather, Time time, const Execution& execution = {});

 private:
  friend const struct SeaField& field_of(const Sea& sea);
  friend void keep_waves_in(Sea& sea, struct WaveSet& waves);
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace keel
