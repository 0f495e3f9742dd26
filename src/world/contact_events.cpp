// Tells the game of contacts that begin, end and strike.
#include <algorithm>

#include "core/parallel.h"
#include "core/scalar_math.h"
#include "world/world_impl.h"

namespace keel {
namespace {

/// Parts that a begin event has told of end when they are this share of their skins apart.
constexpr float parting_share = 0.5f;

/// For the contacts of two parts.
void report(const WorldImpl& world, const BodyPair& pair, const PairFrame& frame,
            std::span<Contact> run, Events& events) {
  const WorldState& state = world.state;
  const bool sensing = pair.sensing != 0, was_touching = run[0].touching != 0;
  const float reach =
      was_touching && !sensing
          ? parting_share * (state.extents[pair.a].skin + state.extents[pair.b].skin)
          : 0;
  bool touching = false;
  float impulse = 0;
  const Contact* chief = &run[0];
  for (const Contact& contact : run) {
    const ContactOutcomeOf<float>& outcome = contact.outcome;
    touching = touching || outcome.impulse > 0 || outcome.separation <= reach ||
               (sensing && contact.shape.time > 0);
    impulse += outcome.impulse;
    if (outcome.impulse > chief->outcome.impulse) chief = &contact;
  }
  const bool hit = impulse > 0 && chief->outcome.speed > world.state.rules.hit_speed;
  if (touching == was_touching && !hit) return;
  for (Contact& contact : run) contact.touching = touching ? 1 : 0;

  ContactEvent event{
      .a = state.touched(chief->part_a), .b = state.touched(chief->part_b), .sensor = sensing};
  if (!touching) return events.ends.push_back(event);
  const ContactShapeOf<float>& shape = chief->shape;
  Vec3 arm;
  float points = 0;
  const float least = *std::ranges::min_element(shape.separations);
  for (int i = 0; i < static_cast<int>(shape.count); ++i) {
    if (shape.separations[i] > least + 5e-3f) continue;
    arm += shape.arms[i];
    ++points;
  }
  // Where they met, on b's way, and carried along with a from then on.
  const Vec3 from_a =
      frame.offset + frame.velocity * (shape.time * static_cast<float>(world.contacts.dt));
  event.point =
      state.motions[pair.a].position + to_double(from_a + rotate(frame.rotation, arm / points));
  event.normal = rotate(frame.rotation, shape.normal);
  event.impulse = impulse;
  event.speed = chief->outcome.speed;
  if (!was_touching) events.begins.push_back(event);
  if (!hit) return;
  event.a = state.touched(part_met(state, chief->part_a, event.point));
  event.b = state.touched(part_met(state, chief->part_b, event.point));
  events.hits.push_back(event);
}

/// Drops a pair's contacts on removed parts, and tells of their end.
void drop_departed(WorldImpl& world, BodyPair& pair, std::span<Contact> all) {
  WorldState& state = world.state;
  const auto departed = [&](std::uint32_t part) -> const Touched* {
    const auto found = std::ranges::lower_bound(state.departed, part, {},
                                                [](const Touched& t) { return t.part.index; });
    return found != state.departed.end() && found->part.index == part ? &*found : nullptr;
  };
  const std::span<Contact> contacts = all.subspan(pair.first, pair.count);
  pair.count = 0;
  const Contact* told = nullptr;
  Contact last{};
  for (const Contact& contact : contacts) {
    const Touched *a = departed(contact.part_a), *b = departed(contact.part_b);
    if (a == nullptr && b == nullptr) {
      contacts[pair.count++] = contact;
    } else if (contact.touching != 0 && (told == nullptr || !same_parts(*told, contact))) {
      last = contact;
      told = &last;
      world.events.ends.push_back({.a = a != nullptr ? *a : state.touched(contact.part_a),
                                   .b = b != nullptr ? *b : state.touched(contact.part_b),
                                   .sensor = pair.sensing != 0});
    }
  }
}

void report_pair(WorldImpl& world, const BodyPair& pair, const PairFrame& frame, Events& events) {
  std::span<Contact> rest = std::span(world.state.contacts).subspan(pair.first, pair.count);
  // Nearly all of a pile is one contact that goes on resting.
  const ContactOutcomeOf<float>& outcome = rest[0].outcome;
  if (pair.count == 1 && rest[0].touching != 0 && outcome.impulse > 0 &&
      outcome.speed <= world.state.rules.hit_speed)
    return;
  while (!rest.empty()) {
    std::size_t count = 1;
    while (count < rest.size() && same_parts(rest[0], rest[count])) ++count;
    report(world, pair, frame, rest.first(count), events);
    rest = rest.subspan(count);
  }
}

}  // namespace

void settle_changes(WorldImpl& world) {
  WorldState& state = world.state;
  if (state.disturbed.empty()) return;
  std::vector<bool>& marks = world.contacts.marks;
  marks.assign(state.bodies.size(), false);
  for (const std::uint32_t body : state.disturbed) marks[body] = true;
  // If an index has gone twice, it is its first part that has contacts.
  std::ranges::sort(state.departed, {}, [](const Touched& t) { return std::pair(t.part, t.body); });
  const auto settle = [&](std::span<BodyPair> pairs, std::span<Contact> contacts) {
    for (BodyPair& pair : pairs) {
      if (!marks[pair.a] && !marks[pair.b]) continue;
      if (pair.count > 0) {
        world.wake(pair.a);
        world.wake(pair.b);
        world.contacts.reshelve = true;
      }
      pair.tolerance = -1;
      drop_departed(world, pair, contacts);
    }
  };
  settle(state.pairs, state.contacts);
  settle(state.dormant_pairs, state.dormant_contacts);
  // An immovable body that is new, or has jumped, may now be inside a sleeper.
  for (const std::uint32_t body : state.disturbed) {
    if (state.body_ids.in_use(body) && state.bodies[body].type != BodyType::dynamic)
      world.wake_near(body);
  }
  state.disturbed.clear();
  state.departed.clear();
}

void collect_events(WorldImpl& world) {
  for (ContactTask& task : world.contacts.pair_tasks()) {
    for (const auto list : {&Events::begins, &Events::ends, &Events::hits}) {
      std::vector<ContactEvent>&from = task.events.*list, &to = world.events.*list;
      to.insert(to.end(), from.begin(), from.end());
      from.clear();
    }
  }
}

void report_contacts(WorldImpl& world) {
  const std::vector<BodyPair>& pairs = world.state.pairs;
  parallel_ranges(world.execution.tasks, pairs.size(), pairs_in_a_task,
                  [&](std::size_t begin, std::size_t end) {
                    ContactTask& task = world.contacts.tasks[begin / pairs_in_a_task];
                    const PairFrame* frame = task.frames.data();
                    for (std::size_t i = begin; i < end; ++i) {
                      if (pairs[i].count > 0) report_pair(world, pairs[i], *frame++, task.events);
                    }
                  });
  collect_events(world);
}

const Events& World::events() const { return impl_->events; }

}  // namespace keel
