#include "pixel/particles/pool.h"

namespace keel::pixel {

ParticlePool& ParticlePool::operator=(const ParticlePool& other) {
  if (this == &other) return *this;
  blocks_.resize(other.blocks_.size());
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    if (blocks_[i] == nullptr) blocks_[i] = std::make_unique<ParticleBlock>();
    *blocks_[i] = *other.blocks_[i];
  }
  size_ = other.size_;
  count_ = other.count_;
  first_free_ = other.first_free_;
  return *this;
}

ParticleId ParticlePool::add(const Particle& particle) {
  const bool reuse = first_free_ != none;
  const std::uint32_t index = reuse ? first_free_ : size_++, i = index % batch_size;
  if (block_count() > blocks_.size()) blocks_.push_back(std::make_unique<ParticleBlock>());
  ParticleBlock& b = block(index / batch_size);
  if (reuse) first_free_ = b.x[i];
  set_motion(index, particle.position, particle.velocity, particle.life);
  b.traits[i] = particle.traits;
  b.material[i] = particle.material;
  ++count_;
  return {index, ++b.generation[i]};
}

void ParticlePool::remove(std::uint32_t index) {
  set_motion(index, {std::int32_t(first_free_), 0}, {}, 0);
  ++block(index / batch_size).generation[index % batch_size];
  first_free_ = index;
  if (--count_ > 0) return;
  size_ = 0;
  first_free_ = none;
}

void ParticlePool::disown(std::uint16_t owner) {
  for (std::size_t i = 0; i < block_count(); ++i) {
    for (ParticleTraits& traits : block(i).traits) {
      if (traits.owner == owner) traits.owner = no_owner;
    }
  }
}

void ParticlePool::hash(Hasher& hasher) const {
  hasher.add(size_).add(first_free_);
  for (const auto& block : blocks_) hasher.add(*block);
}

}  // namespace keel::pixel
