// A world as a whole: its making, its time and its snapshots.
#include "keel/world.h"

#include "core/targets.h"
#include "water/sea_field.h"
#include "world/world_impl.h"

namespace keel {
namespace {

/// Visits each steady array with its copy in a snapshot and its last pages.
template <class Visit>
void for_each_steady(WorldImpl& world, SteadyPages::Copies& copies, const Visit& visit) {
  const auto arrays = SteadyState::arrays(world.state);
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (visit(std::get<Index>(arrays), std::get<Index>(copies), std::get<Index>(world.pages.last)),
     ...);
  }(std::make_index_sequence<std::tuple_size_v<SteadyPages::Copies>>{});
}

}  // namespace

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
  if (into.state_ == nullptr) into.state_ = std::make_unique<SnapshotData>();
  into.state_->live = impl_->state;
  const std::scoped_lock guard(impl_->pages.lock);
  for_each_steady(*impl_, into.state_->steady,
                  [](auto& array, auto& copy, auto& last) { copy.copy_from(array, last); });
}

void World::restore(const Snapshot& snapshot) {
  if (snapshot.state_ == nullptr) throw Error("the snapshot is empty");
  static_cast<LiveState&>(impl_->state) = snapshot.state_->live;
  for_each_steady(*impl_, snapshot.state_->steady,
                  [](auto& array, auto& copy, auto& last) { copy.copy_to(array, last); });
  impl_->adopt();
}

void World::restore(const World& other) {
  impl_->state = other.impl_->state;
  impl_->adopt();
}

World World::copy() const {
  World result({.threads = 1, .simd = impl_->execution.simd});
  result.restore(*this);
  return result;
}

void WorldImpl::adopt() {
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
