// The inverse Fourier transform from a cascade's waves to its grid, on all eight fields at once.
#include "core/targets.h"
#include "water/sea_field.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/synthesis.cpp"
#include <hwy/foreach_target.h>

#include "water/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

constexpr int max_resolution = 256;

struct Complex {
  Cell real, imaginary;
};

KEEL_INLINE Complex operator+(const Complex& a, const Complex& b) {
  return {a.real + b.real, a.imaginary + b.imaginary};
}
KEEL_INLINE Complex operator-(const Complex& a, const Complex& b) {
  return {a.real - b.real, a.imaginary - b.imaginary};
}
KEEL_INLINE Complex turned(const Complex& a, const float* root) {
  return {a.real * root[0] - a.imaginary * root[1], a.real * root[1] + a.imaginary * root[0]};
}

/// Two radix-2 stages at once, on inputs that have had their twiddles.
KEEL_INLINE void butterfly(const Complex& a, const Complex& b, const Complex& c, const Complex& d,
                           Complex* out, int span) {
  const Complex sum = a + b, difference = a - b, far_sum = c + d, far = c - d;
  out[0] = sum + far_sum;
  out[span] = {difference.real - far.imaginary, difference.imaginary + far.real};
  out[2 * span] = sum - far_sum;
  out[3 * span] = {difference.real + far.imaginary, difference.imaginary - far.real};
}

/// In place, from bit-reversed order to natural order. `n` is a power of two.
void inverse_transform(Complex* data, int n, const float* roots) {
  int span = 1;
  if ((n & 0x5555) == 0) {  // An odd power of two needs one single stage.
    for (Complex* x = data; x < data + n; x += 2) {
      const Complex a = x[0], b = x[1];
      x[0] = a + b;
      x[1] = a - b;
    }
    span = 2;
  }
  for (; span < n; span *= 4) {
    const int pitch = 2 * n / (4 * span);
    for (Complex* block = data; block < data + n; block += 4 * span) {
      butterfly(block[0], block[span], block[2 * span], block[3 * span], block, span);
      for (int j = 1; j < span; ++j) {
        Complex* const x = block + j;
        butterfly(x[0], turned(x[span], roots + 2 * j * pitch),
                  turned(x[2 * span], roots + j * pitch),
                  turned(x[3 * span], roots + 3 * j * pitch), x, span);
      }
    }
  }
}

/// Writes the fields' coefficients for the waves from `first` on, one in each lane.
template <class Target>
KEEL_INLINE void evolve(const Synthesis& job, int first, const Target& target) {
  const Dispersion& waves = job.cascade->dispersion;
  PerLane turns;
  for (int lane = 0; lane < lanes; ++lane) {
    // Whole turns overflow away, so the phase is as exact after a year as after a second.
    const std::uint64_t phase =
        waves.turns_per_tick[first + lane] * static_cast<std::uint64_t>(job.time.count());
    turns[lane] = static_cast<float>(static_cast<std::int32_t>(phase >> 40));
  }
  const auto [sine, cosine] = sine_cosine(turns.joined() * 0x1p-24f);

  const Amplitudes &from = job.cascade->from, &to = job.cascade->to;
  const auto amplitude = [&](std::vector<float> Amplitudes::* array) HWY_ATTR {
    return load(&(from.*array)[first]) * (1 - job.blend) + load(&(to.*array)[first]) * job.blend;
  };
  const Float omega = load(&waves.angular_frequency[first]), orbit = load(&waves.orbit[first]);
  const Float k_x = load(&waves.k_x[first]), k_z = load(&waves.k_z[first]);
  const Float swing_x = k_x * orbit, swing_z = k_z * orbit;

  // A gradient, and the water's horizontal swing, are a quarter turn ahead of the height: they
  // take their real part from minus its imaginary part, and their imaginary part from its real one.
  const auto fields = [&](Float height, Float rise, Float turned_height, Float turned_rise)
                          HWY_ATTR {
                            const Float shift = turned_height * job.choppiness;
                            return CellLanes{height,
                                             swing_x * shift,
                                             swing_z * shift,
                                             k_x * turned_height,
                                             k_z * turned_height,
                                             swing_x * turned_rise,
                                             rise,
                                             swing_z * turned_rise};
                          };
  const Float c_real = amplitude(&Amplitudes::cosine_real);
  const Float c_imaginary = amplitude(&Amplitudes::cosine_imaginary);
  const Float s_real = amplitude(&Amplitudes::sine_real);
  const Float s_imaginary = amplitude(&Amplitudes::sine_imaginary);
  const Float real = c_real * cosine + s_real * sine;
  const Float imaginary = c_imaginary * cosine + s_imaginary * sine;
  const Float real_rise = (s_real * cosine - c_real * sine) * omega;
  const Float imaginary_rise = (s_imaginary * cosine - c_imaginary * sine) * omega;
  scatter(fields(real, real_rise, -imaginary, -imaginary_rise),
          [&](int lane) { return &target(lane)->real; });
  scatter(fields(imaginary, imaginary_rise, real, real_rise),
          [&](int lane) { return &target(lane)->imaginary; });
}

}  // namespace

void synthesize(const Synthesis& job) {
  const Lattice& lattice = job.cascade->lattice;
  const int n = lattice.resolution, columns = lattice.columns(), rows = lattice.rows();
  std::uint8_t reversed[max_resolution] = {};
  for (int i = 1; i < n; ++i) {
    reversed[i] = static_cast<std::uint8_t>(reversed[i / 2] / 2 + i % 2 * (n / 2));
  }
  const auto slot = [&](int wave) { return reversed[wave & (n - 1)]; };

  // Along z, for the few columns that hold waves.
  Complex* const spectrum = reinterpret_cast<Complex*>(job.scratch);
  for (int column = 0; column < columns; ++column) {
    Complex* const line = spectrum + column * n;
    for (int row = rows / 2; row < n - rows / 2; ++row) line[slot(row)] = {};
    for (int row = 0; row < rows; row += lanes) {
      evolve(job, column * rows + row,
             [&](int lane) { return line + slot(row + lane - rows / 2); });
    }
    inverse_transform(line, n, job.roots);
  }

  // Along x. The result is real, so one transform does two rows, as its two parts.
  const int stride = n + grid_margin;
  Complex line[max_resolution];
  for (int z = 0; z < n; z += 2) {
    for (int column = columns; column <= n - columns; ++column) line[slot(column)] = {};
    line[0] = {spectrum[z].real * 2, spectrum[z + 1].real * 2};
    for (int column = 1; column < columns; ++column) {
      const Complex &a = spectrum[column * n + z], &b = spectrum[column * n + z + 1];
      line[slot(column)] = {a.real - b.imaginary, b.real + a.imaginary};
      line[slot(-column)] = {a.real + b.imaginary, b.real - a.imaginary};
    }
    inverse_transform(line, n, job.roots);
    for (int x = 0; x < stride; ++x) {
      store(line[x & (n - 1)].real, job.cells[z * stride + x]);
      store(line[x & (n - 1)].imaginary, job.cells[(z + 1) * stride + x]);
    }
  }
  std::memcpy(job.cells + n * stride, job.cells, sizeof(SeaCell) * grid_margin * stride);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {
void synthesize(const Synthesis& job, Simd simd) { KEEL_KERNEL(synthesize)[simd](job); }
}  // namespace keel
#endif
