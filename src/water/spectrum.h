// How a sea's energy is shared among its waves, and the waves among cascades.
#pragma once

#include <cstdint>
#include <vector>

#include "keel/sea.h"

namespace keel {

/// Every sea takes its cascades from one ladder of sizes, so that any two can blend wave by wave.
inline constexpr int max_cascades = 7;

/// The wave vectors of a cascade are a lattice: `columns` whole numbers from 0 along x, and `rows`
/// about 0 along z. Each stands for two waves, one along it and one against it.
struct Lattice {
  int rung = 0;  ///< On the ladder, from the longest waves.
  int resolution = 0;

  double cell_size() const;
  int columns() const { return resolution * 5 / 16; }
  int rows() const { return resolution * 3 / 4; }
  int size() const { return columns() * rows(); }
};

/// What follows from the wave vector and the depth, by column and then row.
struct Dispersion {
  std::vector<std::uint64_t> turns_per_tick;  ///< Frequency, in 2⁻⁶⁴ turns for each unit of Time.
  std::vector<float> angular_frequency;       ///< rad/s.
  std::vector<float> k_x, k_z;                ///< rad/m.
  std::vector<float> orbit;  ///< The water's horizontal swing over its vertical one, over |k|.
};

/// The waves that one weather puts in one cascade.
struct Amplitudes {
  /// The coefficients of cos ωt and sin ωt in the complex height, with the spline's loss made up.
  std::vector<float> cosine_real, cosine_imaginary, sine_real, sine_imaginary;
  double variance = 0;           ///< Of the height, m².
  double wavenumber_moment = 0;  ///< The sum of variance times wavenumber.
};

struct SeaSpectrum {
  std::array<Amplitudes, max_cascades> rungs;  ///< Empty where there is no energy to speak of.
  float choppiness = 0;                        ///< As asked, or less if crests would fold over.
};

Dispersion make_dispersion(const Lattice& lattice, double depth, double gravity);

SeaSpectrum make_spectrum(const SeaDef& def, double gravity);

}  // namespace keel
