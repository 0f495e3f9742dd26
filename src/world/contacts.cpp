// Keeps the list of pairs, and each pair's contacts, from one step to the next.
#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "core/scalar_math.h"
#include "world/world_impl.h"

namespace keel {
namespace {

constexpr std::size_t branches_in_a_task = 2;

float size_of(const Vec3& v) { return std::sqrt(dot(v, v)); }

/// Fills the keys of this step's pairs, in order.
void find_keys(WorldImpl& world) {
  ContactScratch& scratch = world.contacts;
  const BodyTrees& trees = world.trees;
  const std::size_t branches = trees.awake.branch_count(),
                    tasks = (branches + branches_in_a_task - 1) / branches_in_a_task;
  if (scratch.tasks.size() < tasks) scratch.tasks.resize(tasks);
  parallel_ranges(
      world.execution.tasks, branches, branches_in_a_task, [&](std::size_t begin, std::size_t end) {
        std::vector<std::uint64_t>& keys = scratch.tasks[begin / branches_in_a_task].keys;
        keys.clear();
        for (const ProxyTree* other : {&trees.awake, &trees.resting}) {
          trees.awake.find_pairs(begin, end, *other, trees.proxies.data(), keys,
                                 world.execution.simd);
        }
        std::erase_if(keys, [&](std::uint64_t key) { return !may_collide(world, key); });
      });
  scratch.keys.clear();
  for (const ContactTask& task : std::span(scratch.tasks).first(tasks)) {
    scratch.keys.insert(scratch.keys.end(), task.keys.begin(), task.keys.end());
  }
  hwy::VQSort(scratch.keys.data(), scratch.keys.size(), hwy::SortAscending());
}

std::span<const Contact> contacts_of(const WorldState& state, const BodyPair& pair) {
  return std::span(state.contacts).subspan(pair.first, pair.count);
}

/// Tells of the parts that touched in `old` and have no contact in `fresh`.
void end_lost(const WorldState& state, std::span<const Contact> old, std::span<const Contact> fresh,
              ContactTask& task) {
  for (std::size_t i = 0; i < old.size(); ++i) {
    const Contact& contact = old[i];
    if (contact.touching == 0 || (i > 0 && same_parts(old[i - 1], contact))) continue;
    if (std::ranges::any_of(fresh,
                            [&](const Contact& other) { return same_parts(other, contact); }))
      continue;
    const Touched a = state.touched(contact.part_a), b = state.touched(contact.part_b);
    task.events.ends.push_back(
        {.a = a,
         .b = b,
         .sensor = (state.record(a.body).sensor | state.record(b.body).sensor) != 0});
  }
}

/// Starts a new contact from the old one in its place. Each point passes its push to the nearest.
void inherit(Contact& contact, std::span<const Contact> old) {
  for (const Contact& before : old) {
    if (!same_parts(before, contact)) continue;
    contact.touching = before.touching;
    if (before.key != contact.key || dot(before.shape.normal, contact.shape.normal) < 0.9f)
      continue;
    contact.outcome.friction = before.outcome.friction;
    contact.outcome.twist = before.outcome.twist;
    contact.outcome.sliding = before.outcome.sliding;
    for (int i = 0; i < static_cast<int>(before.shape.count); ++i) {
      int nearest = 0;
      float least = 1e30f;
      for (int j = 0; j < static_cast<int>(contact.shape.count); ++j) {
        const Vec3 apart = contact.shape.arms[j] - before.shape.arms[i];
        if (dot(apart, apart) >= least) continue;
        least = dot(apart, apart);
        nearest = j;
      }
      contact.outcome.pushes[nearest] += before.outcome.pushes[i];
    }
    return;
  }
}

BodyPair new_pair(const WorldState& state, std::uint64_t key) {
  const auto first = static_cast<std::uint32_t>(key >> 32),
             second = static_cast<std::uint32_t>(key);
  const auto rank = [&](std::uint32_t body) {
    return std::pair(state.bodies[body].type != BodyType::dynamic, state.extents[body].radius);
  };
  const bool in_order = rank(first) >= rank(second);
  return {.a = in_order ? first : second,
          .b = in_order ? second : first,
          .sensing = state.bodies[first].sensor | state.bodies[second].sensor};
}

/// Appends a pair's contacts to the task: the old ones if the bodies have barely moved.
void update_pair(const WorldImpl& world, BodyPair& pair, float dt, ContactTask& task) {
  const WorldState& state = world.state;
  PairFrame frame;
  const std::span<const Contact> old = contacts_of(state, pair);
  const Motion &a = state.motions[pair.a], &b = state.motions[pair.b];
  frame.rotation = a.rotation;
  frame.offset = to_float(b.position - a.position);
  frame.velocity = to_float(b.velocity - a.velocity);
  const Transform now{rotate(inverse(a.rotation), frame.offset), inverse(a.rotation) * b.rotation};
  const Quat turned = now.rotation * inverse(pair.found_at.rotation);
  frame.shift = now.position - pair.found_at.position;
  frame.turn = Vec3{turned.x, turned.y, turned.z} * (turned.w < 0 ? -2.0f : 2.0f);

  const float radius = state.extents[pair.b].radius;
  const float moved = size_of(frame.shift) + size_of(frame.turn) * radius;
  const Vec3 drift = frame.velocity - cross(a.spin, frame.offset);
  const float spin = size_of(b.spin - a.spin), to_move = (size_of(drift) + spin * radius) * dt;
  pair.first = static_cast<std::uint32_t>(task.contacts.size());
  if (moved + to_move < pair.tolerance) {
    for (const Contact& contact : old) task.contacts.push_back(contact);
  } else {
    frame.shift = frame.turn = {};
    collide_pair(world, pair, frame, dt, task);
    const std::span<Contact> fresh = std::span(task.contacts).subspan(pair.first);
    pair.count = static_cast<std::uint32_t>(fresh.size());
    pair.found_at = now;
    // Pieces with no contact are at least the two skins apart, so they cannot meet unseen.
    pair.tolerance =
        pair.sensing != 0 ? 0 : 0.6f * (state.extents[pair.a].skin + state.extents[pair.b].skin);
    for (Contact& contact : fresh) {
      inherit(contact, old);
      if (contact.shape.time > 0) pair.tolerance = 0;
    }
    end_lost(state, old, fresh, task);
  }

  if (pair.count == 0) return;
  task.frames.push_back(frame);
  if (pair.sensing != 0) return;
  // Only a can be of another type than dynamic, and the two wake together.
  for (std::uint32_t k = pair.first; state.is_awake(pair.b) && k < task.contacts.size(); ++k) {
    task.links.push_back({pair.a, pair.b, nullptr, k});
    task.links.back().describe(task.contacts[k], rotate(inverse(a.rotation), drift), spin);
  }
  if (state.is_awake(pair.a) == state.is_awake(pair.b)) return;
  const bool a_awake = state.is_awake(pair.a);
  const std::uint32_t other = a_awake ? pair.b : pair.a;
  const bool parked =
      state.bodies[a_awake ? pair.a : pair.b].type == BodyType::kinematic && to_move == 0;
  if (state.bodies[other].island != none && !parked) task.sleepers.push_back(other);
}

/// Merges some of the keys with the old pairs.
void update_pairs(WorldImpl& world, std::size_t begin, std::size_t end, float dt,
                  ContactTask& task) {
  const WorldState& state = world.state;
  ContactScratch& scratch = world.contacts;
  task.contacts.clear();
  task.frames.clear();
  task.links.clear();
  task.events.ends.clear();
  task.sleepers.clear();
  auto old = begin == 0
                 ? state.pairs.begin()
                 : std::ranges::upper_bound(state.pairs, scratch.keys[begin - 1], {}, key_of);
  const auto pass_old_before = [&](std::uint64_t key) {
    for (; old != state.pairs.end() && key_of(*old) < key; ++old)
      end_lost(state, contacts_of(state, *old), {}, task);
  };
  for (std::size_t i = begin; i < end; ++i) {
    const std::uint64_t key = scratch.keys[i];
    pass_old_before(key);
    BodyPair& pair = scratch.pairs[i] =
        old != state.pairs.end() && key_of(*old) == key ? *old++ : new_pair(state, key);
    if (pair.tolerance < 0 && pair.count == 0) pair = new_pair(state, key);
    update_pair(world, pair, dt, task);
  }
  if (end == scratch.keys.size()) pass_old_before(~std::uint64_t{0});
}

/// Makes the tasks' pairs and contacts the world's, and gives their links to the solver.
void join_tasks(WorldImpl& world) {
  WorldState& state = world.state;
  const std::span<ContactTask> tasks = world.contacts.pair_tasks();
  std::uint32_t contacts = 0, links = 0;
  for (ContactTask& task : tasks) {
    task.first_contact = contacts;
    task.first_link = links;
    contacts += static_cast<std::uint32_t>(task.contacts.size());
    links += static_cast<std::uint32_t>(task.links.size());
  }
  state.pairs.swap(world.contacts.pairs);
  fit(state.contacts, contacts);
  fit(world.solver.links, links);
  parallel_ranges(world.execution.tasks, state.pairs.size(), pairs_in_a_task,
                  [&](std::size_t begin, std::size_t end) {
                    ContactTask& task = tasks[begin / pairs_in_a_task];
                    const PairFrame* frame = task.frames.data();
                    ContactLink* link = task.links.data();
                    for (BodyPair& pair : std::span(state.pairs).subspan(begin, end - begin)) {
                      pair.first += task.first_contact;
                      if (pair.count == 0) continue;
                      for (; link != task.links.data() + task.links.size() && link->a == pair.a &&
                             link->b == pair.b;
                           ++link) {
                        link->frame = frame;
                        link->contact += task.first_contact;
                      }
                      ++frame;
                    }
                    std::ranges::copy(task.contacts, state.contacts.begin() + task.first_contact);
                    std::ranges::copy(task.links, world.solver.links.begin() + task.first_link);
                  });
}

}  // namespace

bool may_collide(const WorldImpl& world, std::uint64_t key) {
  const WorldState& state = world.state;
  const auto first = static_cast<std::uint32_t>(key >> 32),
             second = static_cast<std::uint32_t>(key);
  const BodyRecord &a = state.bodies[first], &b = state.bodies[second];
  const bool sensed = a.sensor != b.sensor && (a.sensor != 0 ? b : a).type != BodyType::fixed;
  const bool pushed =
      (a.sensor | b.sensor) == 0 && (a.type == BodyType::dynamic || b.type == BodyType::dynamic);
  return (sensed || pushed) && filters_agree(state, first, second) &&
         !std::ranges::binary_search(world.contacts.joined, key);
}

void find_contacts(WorldImpl& world, double dt) {
  WorldState& state = world.state;
  ContactScratch& scratch = world.contacts;
  scratch.dt = dt;
  scratch.joined.clear();
  for (const JointLink& link : state.joints.links) {
    if (link.collide == 0 && link.b != none) scratch.joined.push_back(pair_key(link.a, link.b));
  }
  hwy::VQSort(scratch.joined.data(), scratch.joined.size(), hwy::SortAscending());

  for (bool woke = true; woke;) {  // Bodies that wake have pairs of their own.
    shelve_pairs(world);
    StepContext context = world.context(dt);
    context.gravities = world.find_gravities(dt);
    world.fit_trees(context, world.execution);
    find_keys(world);
    const std::size_t count = scratch.keys.size();
    fit(scratch.pairs, count);
    scratch.task_count = math::max<std::size_t>(1, (count + pairs_in_a_task - 1) / pairs_in_a_task);
    if (scratch.tasks.size() < scratch.task_count) scratch.tasks.resize(scratch.task_count);
    const std::span<ContactTask> tasks = scratch.pair_tasks();
    parallel_for(world.execution.tasks, tasks.size(), [&](std::size_t i) {
      update_pairs(world, i * pairs_in_a_task, math::min(count, (i + 1) * pairs_in_a_task),
                   static_cast<float>(dt), tasks[i]);
    });
    woke = false;
    for (const ContactTask& task : tasks) {
      for (const std::uint32_t body : task.sleepers) world.wake(body);
      woke = woke || !task.sleepers.empty();
    }
  }
  collect_events(world);
  join_tasks(world);
}

}  // namespace keel
