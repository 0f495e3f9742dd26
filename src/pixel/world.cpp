// A pixel world as a whole: its making, the order of a step, and its snapshots.
#include "keel/pixel/world.h"

#include "core/checks.h"
#include "core/float_mode.h"
#include "core/targets.h"
#include "pixel/world_impl.h"

namespace keel::pixel {

std::uint64_t State::hash() const {
  Hasher hasher;
  hasher.add(rules).add(time).add(materials).add(cuts).add(resting);
  terrain.hash(hasher);
  particles.hash(hasher);
  shape_ids.hash(hasher);
  sprite_ids.hash(hasher);
  hasher.add(sprites).add(joints).add(loads).add(overlapping);
  hasher.add(news.fragments).add(news.holed).add(news.lost);
  for (const auto* list : {&library, &shapes}) {
    for (const auto& shape : *list) hasher.add(shape != nullptr ? shape->hash : 0);
  }
  return hasher.value();
}

Point WorldImpl::checked_point(Vec2 position, const char* name) const {
  const auto along = [&](const Axis& axis, double meters) {
    require_finite(meters, name);
    if (axis.wraps) return std::fmod(meters, axis.size / scale()) * scale();
    require_between(meters, -outer_margin / scale(), (axis.size + outer_margin) / scale(), name);
    return meters * scale();
  };
  return space().wrapped(to_point({along(space().x, position.x), along(space().y, position.y)}));
}

void WorldImpl::require_material(MaterialIndex material, const char* name) const {
  if (material < state.materials.size()) return;
  throw Error(std::string(name) + " " + std::to_string(material) +
              " is not a material; the last is " + std::to_string(state.materials.size() - 1));
}

void WorldImpl::require_bitmap(const Bitmap& bitmap, int max_side) const {
  require_between(bitmap.width, 1, max_side, "image width");
  require_between(bitmap.height, 1, max_side, "image height");
  if (bitmap.pixels.size() != std::size_t(bitmap.width) * bitmap.height) {
    throw Error("the bitmap's pixels must number its width times its height");
  }
  require_material(std::ranges::max(bitmap.pixels), "pixel value");
}

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

World::World(const WorldDef& def) : impl_(std::make_unique<WorldImpl>()) {
  require_between(def.pixels_per_meter, 0.01, 10'000, "pixels_per_meter");
  require_not_negative(def.hit_speed, "hit_speed");
  if (def.tasks == nullptr && def.threads != 1) impl_->threads = make_thread_pool(def.threads);
  impl_->execution = {def.tasks != nullptr ? def.tasks : impl_->threads.get(),
                      checked_simd(def.simd)};
  impl_->hit_speed = def.hit_speed;
  State& state = impl_->state;
  state.rules = {{{1, def.wrap_x}, {1, def.wrap_y}},
                 {},
                 def.pixels_per_meter,
                 def.debris,
                 def.islands,
                 def.sleep};
  for (const StockMaterial& stock : stock_materials) state.materials.push_back(stock.material);
  impl_->ground = Ground(state);
  set_gravity(def.gravity);
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

namespace {

void clear(Events& events) {
  events.hits.clear();
  events.fragments.clear();
  events.holed.clear();
  events.lost.clear();
}

void publish(News& news, Events& events) {
  events.fragments.swap(news.fragments);
  events.holed.swap(news.holed);
  events.lost.swap(news.lost);
  std::ranges::sort(events.holed);
  events.holed.erase(std::unique(events.holed.begin(), events.holed.end()), events.holed.end());
}

}  // namespace

void World::step(Time dt) {
  const FloatMode mode;
  if (dt <= Time::zero()) return;
  WorldImpl& world = *impl_;
  clear(world.events);
  world.drop_islands();
  world.settle_debris();
  world.finish_edits();
  world.unbury_sprites();

  world.begin_journeys(to_seconds(dt));
  world.move_joints();
  world.push_limbs();
  world.solve_rests();
  world.move_sprites();
  world.let_sleep();

  world.move_particles(to_seconds(dt));
  world.break_sprites();
  world.drop_strays();
  world.index_bodies();
  world.finish_edits();
  publish(world.state.news, world.events);
  world.state.time += dt;
}

Time World::time() const { return impl_->state.time; }
const Events& World::events() const { return impl_->events; }
double World::pixels_per_meter() const { return impl_->scale(); }
Vec2 World::gravity() const { return impl_->state.rules.gravity; }

void World::set_gravity(Vec2 gravity) {
  require_within({gravity.x, gravity.y, 0}, 1e6, "gravity");
  impl_->state.rules.gravity = gravity;
  for (std::uint32_t i = 0; i < impl_->state.sprites.size(); ++i) impl_->wake(i);
}

MaterialIndex World::add_material(const Material& material) {
  keel::check(material);
  std::vector<Material>& materials = impl_->state.materials;
  if (materials.size() > 255) throw Error("a pixel world holds at most 255 materials");
  materials.push_back(material);
  return MaterialIndex(materials.size() - 1);
}

std::size_t World::material_count() const { return impl_->state.materials.size(); }

const Material& World::material(MaterialIndex index) const {
  impl_->require_material(index, "index");
  return impl_->state.materials[index];
}

Snapshot World::snapshot() const {
  Snapshot result;
  snapshot(result);
  return result;
}

void World::snapshot(Snapshot& into) const {
  if (into.state_ == nullptr) into.state_ = std::make_unique<State>();
  *into.state_ = impl_->state;
}

void adopt(WorldImpl& world, const State& saved) {
  const FloatMode mode;
  const bool same_space = world.space() == saved.rules.space;
  world.chunks.clear();
  if (same_space) world.state.terrain.list_differences(saved.terrain, world.chunks);
  world.state = saved;
  if (!same_space) world.ground = Ground(saved);
  for (const int chunk : world.chunks) {
    world.ground.occupancy.read_chunk(saved.terrain, chunk);
    world.ground.note_chunk(saved.terrain, chunk);
  }
  world.ground.occupancy.refresh();
  world.ground.cuts.clear();
  for (const Pixel cut : saved.cuts) world.ground.cuts.add(cut);
  world.index_bodies();
  clear(world.events);
}

void World::restore(const Snapshot& snapshot) {
  if (snapshot.state_ == nullptr) throw Error("the snapshot is empty");
  adopt(*impl_, *snapshot.state_);
}

void World::restore(const World& other) {
  if (&other != this) adopt(*impl_, other.impl_->state);
}

World World::copy() const {
  World result({.hit_speed = float(impl_->hit_speed), .threads = 1, .simd = impl_->execution.simd});
  result.restore(*this);
  return result;
}

std::uint64_t World::hash() const { return impl_->state.hash(); }

}  // namespace keel::pixel
