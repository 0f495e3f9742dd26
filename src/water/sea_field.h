// The sea at one moment, as kernels read it.
#pragma once

#include <array>
#include <span>

#include "keel/sea.h"
#include "water/waves/wave_set.h"
#include "water/weather.h"

namespace keel {

/// The extra cells at the end of each row and column, which spare a spline's taps from wrapping.
inline constexpr int grid_margin = 3;

class WaveIndex;

struct SeaField {
  struct Grid {
    const SeaCell* cells = nullptr;
    double cells_per_meter = 0;
    /// The mean of its waves', weighted by energy. Their motion fades with depth at this rate.
    float wavenumber = 0;
    /// e^(−2kh): what the sea floor sends back up. Zero in deep water.
    float echo = 0;
  };

  float density = 0;
  float gravity = 0;
  float depth = 0;
  float highest_crest = 0;  ///< Of the wind's waves.
  Vec3 current{};
  DVec3 drift{};
  int resolution = 0;
  int grid_count = 0;
  std::array<Grid, max_cascades> grids{};

  Time time{};
  float smallest_wave = 0;  ///< With the sea's own share. Infinite if no wave is to be made.
  const WaveSet* waves = nullptr;
  const WaveIndex* drawn = nullptr;  ///< Null if there is no wake or ring.
  const WaveIndex* felt = nullptr;   ///< The same, unless they are visual only.
  const Coast* coast = nullptr;      ///< Null if it has no map.
};

const SeaField& field_of(const Sea& sea);

/// Nothing above this is wet, with the wakes and rings too.
float highest_surface(const SeaField& field);

/// Has a sea keep its wakes, rings and coast in a host's state, which must outlive it. The host
/// calls Sea::restore after any change that it makes there.
void keep_waves_in(Sea& sea, WaveSet& waves);

/// Turns one cascade's spectrum into its grid. Scratch holds a pair of cells for each of the
/// lattice's columns and each of the grid's rows; `roots` is e^(2πi n / resolution), as pairs.
struct Synthesis {
  const Weather::Cascade* cascade;
  Time time;
  float blend, choppiness;
  const float* roots;
  SeaCell* scratch;
  SeaCell* cells;
};
void synthesize(const Synthesis& job, Simd simd);

/// `washes` is empty, or as in Sea::sample.
void sample_sea(const SeaField& field, std::span<const DVec3> points,
                std::span<WaterSample> samples, Simd simd,
                std::span<const std::optional<Wash>> washes = {});

/// The surface that the wind's waves alone give, over each point.
void wind_heights(const SeaField& field, std::span<const DVec3> points, float* heights, Simd simd);

}  // namespace keel
