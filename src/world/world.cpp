// A world as a whole: its making, its time and its snapshots.
#include "keel/world.h"

#include "core/targets.h"
#include "water/sea_field.h"
#include "world/world_impl.h"

namespace keel {

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

World::World(const WorldDef& def) : impl_(std::make_unique<WorldImpl>()) {
  if (def.tasks == nullptr && def.threads != 1) impl_->pool = make_thread_pool(def.threads);
  impl_->execution = {def.tasks != nullptr ? def.tasks : impl_->pool.get(), checked_simd(def.simd)};
  require_not_negative(def.hit_speed, "hit_speed");
  WorldState& state = impl_->state;
  state.rules = {def.sleep ? 1u : 0u, def.hit_speed};
  state.shapes = std::make_shared<std::vector<std::shared_ptr<const PreparedShape>>>();
  state.materials.emplace_back();
  set_gravity(def.gravity);
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step(Time dt) {
  const FloatMode mode;
  if (dt > Time::zero()) impl_->step(dt);
}

Time World::time() const { return impl_->state.time; }

Snapshot World::snapshot() const {
  Snapshot result;
  snapshot(result);
  return result;
}

void World::snapshot(Snapshot& into) const {
  if (into.state_ == nullptr) into.state_ = std::make_unique<WorldState>();
  *into.state_ = impl_->state;
}

void World::restore(const Snapshot& snapshot) {
  if (snapshot.state_ == nullptr) throw Error("the snapshot is empty");
  impl_->adopt(*snapshot.state_);
}

void World::restore(const World& other) {
  if (&other != this) impl_->adopt(other.impl_->state);
}

World World::copy() const {
  World result({.threads = 1, .simd = impl_->execution.simd});
  result.restore(*this);
  return result;
}

void WorldImpl::adopt(const WorldState& other) {
  state = other;
  clear_events();
  contacts.reshelve = true;
  trees.regroup_awake = trees.regroup_resting = true;
  trees.searchable = trees.still = false;
  if (state.weather == nullptr) {
    sea.reset();
    return;
  }
  if (!sea) keep_waves_in(sea.emplace(), state.waves);
  sea->restore(state.weather, state.time, execution);
}

std::uint64_t World::hash() const { return impl_->state.hash(); }

}  // namespace keel
