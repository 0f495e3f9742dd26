// What wakes and rings share: the dispersion relation, and how one wave is felt.
#if defined(KEEL_WATER_WAVES_WAVE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_WATER_WAVES_WAVE_INL_H
#undef KEEL_WATER_WAVES_WAVE_INL_H
#else
#define KEEL_WATER_WAVES_WAVE_INL_H
#endif

#include "water/waves/coast-inl.h"
#include "water/waves/wave_index.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

inline constexpr auto turns_per_radian = static_cast<float>(1 / (2 * pi));

KEEL_INLINE Float ease(Float x) {
  x = clamp(x, 0.0f, 1.0f);
  return x * x * (3.0f - x * 2.0f);
}

/// e^−x, for an x that is not negative: within 10⁻⁴, and zero from 16 on.
KEEL_INLINE Float decay(Float x) {
  const Float y = min(x, 16.0f) * (1.0f / 16);
  Float result = 1.0f - y * (1.0f - y * (0.5f - y * (1.0f / 6)));
  for (int i = 0; i < 4; ++i) result *= result;
  return where(x < 16.0f, result);
}

/// Of a positive number, within 0.3%. A third of a float's bits is nearly those of its cube root.
KEEL_INLINE Float inverse_cube_root(Float x) {
  const Float bits = hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), x.raw));
  const Float guess =
      hn::BitCast(FloatTag(), hn::ConvertTo(IntTag(), (1.4199e9f - bits * (1.0f / 3)).raw));
  return guess * (4.0f / 3 - (x * guess) * (guess * guess) * (1.0f / 3));
}

/// Each lane's own number.
KEEL_INLINE Float counting_from(int first) {
  return hn::Iota(FloatTag(), static_cast<float>(first));
}

/// For a record of Floats.
template <class Record>
KEEL_INLINE Record select_each(Mask mask, const Record& yes, Record no) {
  for (std::size_t i = 0; i < sizeof(Record) / sizeof(Float); ++i) {
    Float& field = reinterpret_cast<Float*>(&no)[i];
    field = select(mask, reinterpret_cast<const Float*>(&yes)[i], field);
  }
  return no;
}

struct Complex {
  Float re, im;

  /// Of an angle in radians.
  KEEL_INLINE static Complex turn(Float angle) {
    const auto [sine, cosine] = sine_cosine(angle * turns_per_radian);
    return {cosine, sine};
  }
};
KEEL_INLINE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
KEEL_INLINE Complex operator*(Complex a, Float k) { return {a.re * k, a.im * k}; }
KEEL_INLINE Complex operator*(Complex a, Complex b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/// Waves of one length, with ω² = g k tanh kh.
struct Train {
  Float k, omega;
  Float group_speed;
  Float bend;  ///< −d²ω/dk²: how fast it spreads out.
  Float tanh_kh;

  KEEL_INLINE static Train of(Float k, Float depth, float gravity) {
    const Float kh = k * depth, echo = decay(kh * 2.0f);
    const Mask shallow = kh < 0.1f;  // There the full forms are lost in rounding.
    const Float tanh =
        select(shallow, kh * (1.0f - kh * kh * (1.0f / 3)), (1.0f - echo) / (1.0f + echo));
    const Float omega = square_root(k * tanh * gravity), period = 1.0f / omega;
    const Float floor = depth * (1.0f - tanh * tanh);
    const Float speed = (tanh + k * floor) * period * (gravity / 2);
    return {k, omega, speed,
            select(shallow, omega * depth * depth,
                   (speed * speed - floor * (1.0f - kh * tanh) * gravity) * period),
            tanh};
  }

  /// The one whose groups go at a speed, or else nearly the fastest.
  KEEL_INLINE static Train going_at(Float speed, Float depth, float gravity) {
    // A fit within 1%. A phase is stationary in k, and so its error is the square of that.
    const Float u = min(speed / square_root(depth * gravity), 0.99f), uu = u * u;
    const Float below = 1.0f + u * (u * 5.758f - 3.4226f),
                above = below + uu * u * (u * 11.2444f - 1.2293f);
    return of(square_root(1.0f - uu) * above / (uu * below * depth * 4.0f), depth, gravity);
  }

  KEEL_INLINE static Train deep_going_at(Float speed, float gravity) {
    const Float omega = (gravity / 2) / speed;
    return {omega * omega * (1 / gravity), omega, speed, speed * speed * speed * (2 / gravity),
            1.0f};
  }
};

/// A point or a body that waves reach.
struct Listener {
  Level offset;      ///< From the source's origin.
  Float xx, xz, zz;  ///< The second moments of what it takes a mean over.
  Shore shore;
  bool spread_out;  ///< Whether any of those moments is not zero.
  bool coastal;
  bool is_maker;
};

/// One wave as it passes a listener. Its phase is ωt − kr.
struct Wave {
  Mask active;  ///< The other lanes may hold anything.
  Train train;
  Level heading;
  Complex height;  ///< The real part is the height now.
  Complex sway;    ///< The same for its motion along the heading. It differs near a ring's centre.
};

/// The share of a wave that a listener feels, if it has come along `path` from a source.
KEEL_INLINE Float felt_share(const Listener& listener, Float k, Level path, const Shore& source) {
  Float share = listener.coastal ? listener.shore.share_of(k, source) : 1.0f;
  if (listener.spread_out) {
    // The mean of a wave over a Gaussian footprint, with Fresnel's loss where its crests curve.
    const Float size = listener.xx + listener.zz, nearness = 1.0f / (dot(path, path) + size);
    const Float along = (path.x * (path.x * listener.xx + path.z * listener.xz * 2.0f) +
                         path.z * path.z * listener.zz + size * size * 0.5f) *
                        nearness;
    const Float curl = k * (size - along);
    share *= decay(k * k * along * 0.5f) / square_root(square_root(1.0f + curl * curl * nearness));
  }
  return share;
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
