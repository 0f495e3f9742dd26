#pragma once

#include <memory>
#include <tuple>
#include <vector>

#include "core/slots.h"
#include "keel/pixel/things.h"
#include "pixel/terrain/trace.h"

namespace keel::pixel {

inline constexpr std::uint16_t no_owner = 0xffff;

/// What only a hit needs to know of a particle.
struct ParticleTraits {
  float mass;  ///< Zero for debris, which has its pixel's.
  float sharpness;
  std::uint32_t tag;
  std::uint16_t owner;  ///< A sprite's index.
  Layers mask;
};

/// 39 bytes a particle, of which free flight reads the first 20.
struct alignas(64) ParticleBlock {
  std::int32_t x[batch_size], y[batch_size];  ///< In a free slot, x is the next free slot.
  float vx[batch_size], vy[batch_size];       ///< Pixels a second.
  float life[batch_size];                     ///< Seconds left. Zero in a free slot.
  ParticleTraits traits[batch_size];
  std::uint16_t generation[batch_size];  ///< Odd while in use.
  MaterialIndex material[batch_size];
};

/// One particle, out of its block.
struct Particle {
  Point position;
  Vec2 velocity;
  float life;
  ParticleTraits traits;
  MaterialIndex material;

  bool is_debris() const { return traits.mass == 0; }
};

/// Particles in blocks that never move, so that growth costs no copy and no spare room.
class ParticlePool {
 public:
  static constexpr std::size_t limit = 1 << 26;

  ParticlePool() = default;
  ParticlePool(const ParticlePool& other) { *this = other; }
  /// Reuses the blocks that it has.
  ParticlePool& operator=(const ParticlePool& other);

  std::size_t count() const { return count_; }
  /// One more than the highest index in use since the pool was last empty.
  std::uint32_t size() const { return size_; }
  std::size_t block_count() const { return (size_ + batch_size - 1) / batch_size; }
  ParticleBlock& block(std::size_t index) { return *blocks_[index]; }

  ParticleId id(std::uint32_t index) const {
    return {index, blocks_[index / batch_size]->generation[index % batch_size]};
  }
  bool in_use(std::uint32_t index) const { return id(index).generation % 2 == 1; }
  bool contains(ParticleId particle) const {
    return particle.index < size_ && id(particle.index) == particle && in_use(particle.index);
  }

  Particle get(std::uint32_t index) const {
    const ParticleBlock& b = *blocks_[index / batch_size];
    const std::uint32_t i = index % batch_size;
    return {{b.x[i], b.y[i]}, {b.vx[i], b.vy[i]}, b.life[i], b.traits[i], b.material[i]};
  }
  void set_motion(std::uint32_t index, Point position, Vec2 velocity, float life) {
    ParticleBlock& b = *blocks_[index / batch_size];
    const std::uint32_t i = index % batch_size;
    b.x[i] = position.x;
    b.y[i] = position.y;
    b.vx[i] = float(velocity.x);
    b.vy[i] = float(velocity.y);
    b.life[i] = life;
  }

  ParticleId add(const Particle& particle);
  void remove(std::uint32_t index);
  /// Frees every particle of a sprite that is going.
  void disown(std::uint16_t owner);
  void hash(Hasher& hasher) const;
  /// For saves.
  auto members() { return std::tie(blocks_, size_, count_, first_free_); }

 private:
  std::vector<std::unique_ptr<ParticleBlock>> blocks_;
  std::uint32_t size_ = 0, count_ = 0, first_free_ = none;
};

}  // namespace keel::pixel
