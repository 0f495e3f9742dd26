// A world as a whole: its making, its time and its snapshots.
#include "keel/world.h"

#include "core/targets.h"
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
  impl_->may_sleep = def.sleep;
  impl_->hit_speed = def.hit_speed;
  WorldState& state = impl_->state;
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
  const WorldState& state = impl_->state = *snapshot.state_;
  impl_->clear_events();
  impl_->contacts.reshelve = true;
  impl_->trees.regroup_awake = impl_->trees.regroup_resting = true;
  impl_->trees.searchable = impl_->trees.still = false;
  if (state.weather == nullptr) {
    impl_->sea.reset();
    return;
  }
  if (!impl_->sea) impl_->sea.emplace();
  impl_->sea->restore(state.weather, state.time, impl_->execution);
}

std::uint64_t World::hash() const { return impl_->state.hash(); }

}  // namespace keel
