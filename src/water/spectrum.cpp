#include "water/spectrum.h"

#include <cmath>

#include "core/hash.h"
#include "core/scalar_math.h"

namespace keel {
namespace {

// A cascade of 64 cells holds waves from 16 cells long down to 3.2, which a cubic spline draws
// within 4%. Its neighbours' sizes are not quite five times apart, so their tilings never align.
constexpr double longest_cell = 60.0;
constexpr double rung_ratio = 4.9371;
constexpr double shortest_wave_in_cells = 3.2;

// A cascade is left out if it would hold less of a wave train's variance than this.
constexpr double least_share = 1e-3;

// Crests fold over where the surface is squeezed to nothing: at five times this root mean square.
constexpr double greatest_strain = 0.2;

struct WaveVector {
  double x, z;

  double length() const { return square_root(x * x + z * z); }
};

double spacing(const Lattice& lattice) {
  return 2 * pi / (lattice.cell_size() * lattice.resolution);
}

WaveVector wave_vector(const Lattice& lattice, int index) {
  const int column = index / lattice.rows(), row = index % lattice.rows() - lattice.rows() / 2;
  return {column * spacing(lattice), row * spacing(lattice)};
}

/// The wavenumbers that a cascade owns.
struct Band {
  double low, high;

  explicit Band(const Lattice& lattice)
      : high(2 * pi / (shortest_wave_in_cells * lattice.cell_size())) {
    low = lattice.rung == 0 ? 0.5 * spacing(lattice) : high / rung_ratio;
  }
};

double depth_factor(double k, double depth) { return math::tanh(k * depth); }

double frequency(double k, double depth, double gravity) {
  return square_root(gravity * k * depth_factor(k, depth));
}

/// One peak of the spectrum: the wind's waves, or the swell.
struct Train {
  double height, period, direction, spread;
  double sharpness;  ///< JONSWAP's γ; 1 is Pierson-Moskowitz.

  /// Variance for each rad/s, to within a constant (Hasselmann and others, 1973).
  double by_frequency(double omega) const {
    const double x = omega * period / (2 * pi), x4 = x * x * x * x;
    const double width = x <= 1 ? 0.07 : 0.09;
    const double peak = math::exp(-0.5 * math::square((x - 1) / width));
    return math::exp(peak * math::log(sharpness) - 1.25 / x4) / (x4 * x);
  }

  /// cos²ˢ(θ/2), to within a constant, given cos θ from the train's direction.
  double by_direction(double cosine) const {
    return math::pow(math::max(0.5 + 0.5 * cosine, 0.0), 2 / (spread * spread) - 1);
  }
};

/// Variances of the waves along and against each wave vector of a lattice.
struct Variances {
  std::vector<double> along, against;
};

/// The variance between two wavenumbers, to within the train's constant.
double band_variance(const Train& train, const Band& band, double depth, double gravity) {
  constexpr int steps = 64;
  const double low = frequency(band.low, depth, gravity);
  const double step = (frequency(band.high, depth, gravity) - low) / steps;
  double sum = 0;
  for (int i = 0; i < steps; ++i) sum += train.by_frequency(low + (i + 0.5) * step);
  return sum * step;
}

/// Shares `variance` among a lattice's waves as the train's spectrum does.
void add_train(const Train& train, double variance, const Lattice& lattice, double depth,
               double gravity, Variances& sums) {
  const Band band(lattice);
  const WaveVector heading{math::sin(train.direction), math::cos(train.direction)};
  const double dk = spacing(lattice);
  const auto size = static_cast<std::size_t>(lattice.size());
  Variances shares{std::vector<double>(size), std::vector<double>(size)};
  double total = 0;
  for (int i = 0; i < lattice.size(); ++i) {
    const WaveVector k = wave_vector(lattice, i);
    const double length = k.length();
    if (length < band.low || length >= band.high || (k.x == 0 && k.z < 0)) continue;
    // The mean over the ring of wavenumbers that this vector stands for, as a peak can be narrower.
    double density = 0, inner = frequency(length - dk / 2, depth, gravity);
    for (int ring = 1; ring <= 3; ++ring) {
      const double outer = frequency(length + dk * (ring / 3.0 - 0.5), depth, gravity);
      density += train.by_frequency((inner + outer) / 2) * (outer - inner) / length;
      inner = outer;
    }
    const double cosine = (k.x * heading.x + k.z * heading.z) / length;
    shares.along[i] = density * train.by_direction(cosine);
    shares.against[i] = density * train.by_direction(-cosine);
    total += shares.along[i] + shares.against[i];
  }
  sums.along.resize(size);
  sums.against.resize(size);
  for (std::size_t i = 0; i < size && total > 0; ++i) {
    sums.along[i] += variance * (shares.along[i] / total);
    sums.against[i] += variance * (shares.against[i] / total);
  }
}

std::array<Variances, max_cascades> share_out(const SeaDef& def, double gravity) {
  const double sharpness = def.spectrum == Spectrum::jonswap ? 3.3 : 1;
  const Train trains[] = {
      {def.wave_height, def.wave_period, def.wave_direction, def.wave_spread, sharpness},
      {def.swell_height, def.swell_period, def.swell_direction, def.swell_spread, 10}};
  std::array<Variances, max_cascades> rungs;
  for (const Train& train : trains) {
    if (train.height == 0) continue;
    std::array<double, max_cascades> shares{};
    double whole = 0, kept = 0;
    for (int rung = 0; rung < max_cascades; ++rung) {
      shares[rung] = band_variance(train, Band({rung, def.resolution}), def.depth, gravity);
      whole += shares[rung];
    }
    for (double& share : shares) {
      if (share < least_share * whole) share = 0;
      kept += share;
    }
    for (int rung = 0; rung < max_cascades; ++rung) {
      if (shares[rung] == 0) continue;
      add_train(train, math::square(train.height / 4) * shares[rung] / kept, {rung, def.resolution},
                def.depth, gravity, rungs[rung]);
    }
  }
  return rungs;
}

/// What a cubic B-spline keeps of a wave along one axis: sinc⁴.
double spline_gain(double k, double cell_size) {
  const double x = k * cell_size / 2;
  return x == 0 ? 1 : math::square(math::square(math::sin(x) / x));
}

/// Gives each wave its exact amplitude and a random phase, so that every seed has the same energy.
Amplitudes draw_waves(const Variances& variances, const Lattice& lattice, std::uint64_t seed) {
  const auto size = static_cast<std::size_t>(lattice.size());
  const std::vector<float> zeros(size);
  Amplitudes waves{zeros, zeros, zeros, zeros};
  const double cell_size = lattice.cell_size();
  for (int i = 0; i < lattice.size(); ++i) {
    const double variance = variances.along[i] + variances.against[i];
    if (variance < 1e-24) continue;
    const WaveVector k = wave_vector(lattice, i);
    waves.variance += variance;
    waves.wavenumber_moment += variance * k.length();

    // The transform doubles each coefficient, as the lattice covers half of the plane.
    const double gain = 2 * spline_gain(k.x, cell_size) * spline_gain(k.z, cell_size);
    const double a = square_root(2 * variances.along[i]) / gain;
    const double b = square_root(2 * variances.against[i]) / gain;
    const std::uint64_t random = Hasher().add(seed).add(lattice.rung).add(i).value();
    const double phase_a = static_cast<double>(random >> 32) * 0x1p-31 * pi;
    const double phase_b = static_cast<double>(random & 0xffff'ffff) * 0x1p-31 * pi;
    const double a_real = a * math::cos(phase_a), a_imaginary = a * math::sin(phase_a);
    const double b_real = b * math::cos(phase_b), b_imaginary = b * math::sin(phase_b);
    // a e^(−iωt) + b e^(iωt) = (a + b) cos ωt + i (b − a) sin ωt.
    waves.cosine_real[i] = static_cast<float>(a_real + b_real);
    waves.cosine_imaginary[i] = static_cast<float>(a_imaginary + b_imaginary);
    waves.sine_real[i] = static_cast<float>(a_imaginary - b_imaginary);
    waves.sine_imaginary[i] = static_cast<float>(b_real - a_real);
  }
  return waves;
}

}  // namespace

double Lattice::cell_size() const {
  double size = longest_cell;
  for (int i = 0; i < rung; ++i) size /= rung_ratio;
  return size;
}

Dispersion make_dispersion(const Lattice& lattice, double depth, double gravity) {
  Dispersion table;
  for (int i = 0; i < lattice.size(); ++i) {
    const WaveVector k = wave_vector(lattice, i);
    const double length = k.length();
    const double omega = length > 0 ? frequency(length, depth, gravity) : 0;
    table.turns_per_tick.push_back(
        static_cast<std::uint64_t>(omega / (2 * pi * Time::period::den) * 0x1p64));
    table.angular_frequency.push_back(static_cast<float>(omega));
    table.k_x.push_back(static_cast<float>(k.x));
    table.k_z.push_back(static_cast<float>(k.z));
    table.orbit.push_back(
        static_cast<float>(length > 0 ? 1 / (length * depth_factor(length, depth)) : 0));
  }
  return table;
}

SeaSpectrum make_spectrum(const SeaDef& def, double gravity) {
  const std::array<Variances, max_cascades> variances = share_out(def, gravity);
  SeaSpectrum spectrum;
  std::array<double, max_cascades> sag{};
  double strain_squared = 0;
  for (int rung = 0; rung < max_cascades; ++rung) {
    if (variances[rung].along.empty()) continue;
    const Lattice lattice{rung, def.resolution};
    spectrum.rungs[rung] = draw_waves(variances[rung], lattice, def.seed);
    if (spectrum.rungs[rung].variance == 0) spectrum.rungs[rung] = {};
    for (int i = 0; i < lattice.size(); ++i) {
      const double variance = variances[rung].along[i] + variances[rung].against[i];
      if (variance == 0) continue;
      const double k = wave_vector(lattice, i).length();
      const double strain = k / depth_factor(k, def.depth);  // For each metre of amplitude.
      sag[rung] += variance * strain;
      strain_squared += variance * strain * strain;
    }
  }
  spectrum.choppiness = static_cast<float>(
      math::min<double>(def.choppiness, greatest_strain / square_root(strain_squared + 1e-30)));

  // Narrow crests and wide troughs lower the mean level. The wave vector of zero lifts it back.
  for (int rung = 0; rung < max_cascades; ++rung) {
    std::vector<float>& heights = spectrum.rungs[rung].cosine_real;
    if (heights.empty()) continue;
    heights[Lattice{rung, def.resolution}.rows() / 2] =
        static_cast<float>(spectrum.choppiness * sag[rung] / 2);
  }
  return spectrum;
}

}  // namespace keel
