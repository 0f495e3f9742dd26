// A spectral sea: a pure function of its definition and the time. It needs no world.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "keel/execution.h"
#include "keel/math.h"
#include "keel/time.h"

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
  float depth = std::numeric_limits<float>::infinity();  ///< m.
  float choppiness = 1;  ///< Sharpens crests: 0 gives sine waves, 1 the water's true orbits.
  Vec3 current{};        ///< m/s, horizontal. It carries the waves with it.
  std::uint64_t seed = 1;
  int resolution = 64;  ///< Cells along a cascade: 64, 128 or 256. More repeat less, and cost more.
};

struct WaterSample {
  float height = 0;      ///< Of the surface above or below the point, m.
  Vec3 normal{0, 1, 0};  ///< Of the surface there.
  Vec3 velocity{};       ///< Of the water at the point, or at the surface for a point in the air.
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

  /// Moves to any time, earlier or later, at the same cost.
  void set_time(Time time, const Execution& execution = {});
  Time time() const;

  /// The weather now, or that which it is blending to.
  const SeaDef& def() const;
  float gravity() const;

  /// Fills one sample for each point. Many threads may ask at once.
  void sample(std::span<const DVec3> points, std::span<WaterSample> samples,
              const Execution& execution = {}) const;
  WaterSample sample(const DVec3& point) const;

  /// The grids that the physics reads, longest waves first. None in a flat calm.
  std::span<const SeaCascade> cascades() const;

  /// How far the current has carried the grids.
  DVec3 drift() const;

  const std::shared_ptr<const Weather>& weather() const;
  void restore(std::shared_ptr<const Weather> weather, Time time, const Execution& execution = {});

 private:
  friend const struct SeaField& field_of(const Sea& sea);
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace keel
