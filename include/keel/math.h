// Vectors, rotations and matrices. Right-handed, +Y up, +Z forward.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <numbers>
#include <type_traits>

// Forced inlining leaves no symbol that a linker could swap for a host's -ffast-math copy.
#ifdef _MSC_VER
#define KEEL_INLINE __forceinline
#else
#define KEEL_INLINE [[gnu::always_inline]] inline
#endif

namespace keel {

inline constexpr double pi = std::numbers::pi;
inline constexpr double degree = pi / 180;  ///< One degree, in radians.
/// Infinity, by its bits: under a host's -ffast-math, Clang takes the usual spelling as undefined.
inline constexpr float unlimited = std::bit_cast<float>(0x7f80'0000u);

template <class T>
struct Vector3 {
  T x{}, y{}, z{};

  KEEL_INLINE constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  KEEL_INLINE constexpr const T& operator[](int axis) const {
    return axis == 0 ? x : axis == 1 ? y : z;
  }
  friend constexpr bool operator==(const Vector3&, const Vector3&) = default;
};

/// A rotation, of unit length.
template <class T>
struct Quaternion {
  T x{}, y{}, z{}, w{1.0f};

  friend constexpr bool operator==(const Quaternion&, const Quaternion&) = default;
};

/// Columns: the images of the three axes.
template <class T>
struct Matrix3 {
  Vector3<T> x{}, y{}, z{};
};

template <class T>
struct Symmetric3 {
  T xx{}, yy{}, zz{}, xy{}, xz{}, yz{};
};

/// Velocity and spin, or force and torque.
template <class T>
struct Vector6 {
  Vector3<T> linear{}, angular{};

  KEEL_INLINE constexpr T& operator[](int i) { return i < 3 ? linear[i] : angular[i - 3]; }
  KEEL_INLINE constexpr const T& operator[](int i) const {
    return i < 3 ? linear[i] : angular[i - 3];
  }
};

/// A symmetric map from velocity and spin to force and torque. Holds its lower triangle by rows.
template <class T>
struct Symmetric6 {
  std::array<T, 21> lower{};

  KEEL_INLINE static constexpr int index(int row, int column) {
    return row >= column ? row * (row + 1) / 2 + column : column * (column + 1) / 2 + row;
  }
  KEEL_INLINE constexpr T& operator()(int row, int column) { return lower[index(row, column)]; }
  KEEL_INLINE constexpr const T& operator()(int row, int column) const {
    return lower[index(row, column)];
  }
};

using Vec3 = Vector3<float>;
using DVec3 = Vector3<double>;
using Quat = Quaternion<float>;
using Mat3 = Matrix3<float>;
using Sym3 = Symmetric3<float>;
using Vec6 = Vector6<float>;
using Sym6 = Symmetric6<float>;

/// A frame in the world. Positions are doubles, so that orbits and distant seas work.
struct Pose {
  DVec3 position{};
  Quat rotation{};
};

template <class T>
concept Number = std::floating_point<T>;

/// Correctly rounded, and compiled inside the library whatever the caller's flags.
float square_root(float x);
double square_root(double x);

#include "keel/detail/algebra.inc"

KEEL_INLINE constexpr DVec3 to_double(const Vec3& v) { return {v.x, v.y, v.z}; }
KEEL_INLINE constexpr Vec3 to_float(const DVec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
KEEL_INLINE constexpr Symmetric3<double> to_double(const Sym3& s) {
  return {s.xx, s.yy, s.zz, s.xy, s.xz, s.yz};
}
KEEL_INLINE constexpr Sym3 to_float(const Symmetric3<double>& s) {
  return {static_cast<float>(s.xx), static_cast<float>(s.yy), static_cast<float>(s.zz),
          static_cast<float>(s.xy), static_cast<float>(s.xz), static_cast<float>(s.yz)};
}
KEEL_INLINE constexpr Sym6 to_float(const Symmetric6<double>& s) {
  Sym6 result;
  for (int i = 0; i < 21; ++i) result.lower[i] = static_cast<float>(s.lower[i]);
  return result;
}

/// The rotation by `angle` radians about `axis`, which may have any length but zero.
Quat rotation_about(const Vec3& axis, double angle);

/// Ry Rx Rz: roll about z first, then pitch about x, then yaw about y. Radians.
Quat rotation_from_angles(const DVec3& angles);

/// The inverse of rotation_from_angles: pitch (x), yaw (y) and roll (z).
DVec3 angles_of(const Quat& rotation);

/// Takes a point from a pose's own frame into the world's.
DVec3 to_world(const Pose& pose, const Vec3& local_point);

/// Takes a point from the world's frame into a pose's own.
Vec3 to_local(const Pose& pose, const DVec3& world_point);

}  // namespace keel
