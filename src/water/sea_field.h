// The sea at one moment, as kernels read it.
#pragma once

#include <array>
#include <span>

#include "keel/sea.h"
#include "water/weather.h"

namespace keel {

/// The extra cells at the end of each row and column, which spare a spline's taps from wrapping.
inline constexpr int grid_margin = 3;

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
  float highest_crest = 0;  ///< Nothing above this is wet.
  Vec3 current{};
  DVec3 drift{};
  int resolution = 0;
  int grid_count = 0;
  std::array<Grid, max_cascades> grids{};
};

const SeaField& field_of(const Sea& sea);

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

void sample_sea(const SeaField& field, std::span<const DVec3> points,
                std::span<WaterSample> samples, Simd simd);

}  // namespace keel
