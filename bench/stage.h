// A scene that Keel and its peer are both built from, so that they do the same work.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "keel/world.h"

namespace keel::bench {

inline constexpr double rate = 60;
inline constexpr std::size_t snapshot_slots = 8;

struct Stage {
  std::vector<Shape> shapes{};
  std::vector<BodyDef> bodies{};   ///< A ShapeId's index is into `shapes`.
  std::vector<JointDef> joints{};  ///< Balls and hinges. A BodyId's index is into `bodies`.
  DVec3 gravity{0, -9.81, 0};
  std::optional<SeaDef> sea{};  ///< For Jolt, any sea is a flat plane.
  /// Jolt's buffers cannot grow. These size them, a little above what the scene needs.
  double pairs_per_body = 0, contacts_per_body = 0;

  ShapeId add(const Shape& shape) {
    shapes.push_back(shape);
    return {static_cast<std::uint32_t>(shapes.size() - 1), 1};
  }
};

/// An engine that is running a stage, with nothing asleep.
class Engine {
 public:
  virtual ~Engine() = default;
  virtual void step() = 0;
  virtual Pose pose(std::size_t body) const = 0;
  virtual DVec3 velocity(std::size_t body) const = 0;
  /// Each slot reuses its memory.
  virtual void snapshot(std::size_t /*slot*/) {}
  virtual void restore(std::size_t /*slot*/) {}
  /// If it can say, without the spare room that the heap would count.
  virtual std::optional<std::size_t> snapshot_bytes(std::size_t /*slot*/) { return {}; }
  /// The radius by which it rounds the edges of boxes and hulls.
  virtual float rounding() const = 0;
  /// Gives the distance to each ray's first hit, or else its reach. Directions are of unit length.
  virtual void cast(std::span<const Ray> rays, std::span<double> distances) const = 0;
};

std::unique_ptr<Engine> make_keel(const Stage& stage, int threads, Simd simd);
std::unique_ptr<Engine> make_jolt(const Stage& stage);

class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  float uniform(float low, float high) {
    return std::uniform_real_distribution(low, high)(engine_);
  }
  Vec3 vector(float size) {
    return {uniform(-size, size), uniform(-size, size), uniform(-size, size)};
  }
  Quat rotation() {
    std::normal_distribution<float> bell;
    return normalized(Quat{bell(engine_), bell(engine_), bell(engine_), bell(engine_)});
  }
  Vec3 direction() { return rotate(rotation(), Vec3{0, 0, 1}); }

 private:
  std::mt19937 engine_;
};

}  // namespace keel::bench
