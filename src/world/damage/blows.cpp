// Finds the blows among the solver's contacts, and lets a striker go on through what it breaks.
#include <algorithm>

#include "geometry/collision/vectors.h"
#include "world/damage/bonds.h"
#include "world/damage/structure.h"

namespace keel {
namespace {

/// m/s. A slower meeting is a steady load.
constexpr float slowest_blow = 0.05f;

/// Two bodies that met in this step, in the world's frame and as they stood at that moment.
struct Collision {
  std::uint32_t pair = 0;
  Vec3 normal{}, arms[2] = {};
  float wait = 0;
  Blow blow{};
  float wear = 1;
  float work = 0;  ///< That breaking took.
};

class Referee {
 public:
  Referee(WorldImpl& world, float dt)
      : world_(world), state_(world.state), solver_(world.solver), dt_(dt) {}

  /// None if they were not closing.
  std::optional<Collision> measure(std::uint32_t index) const {
    const BodyPair& pair = state_.pairs[index];
    const Contact* chief = nullptr;
    float impulse = 0;
    for (const Contact& contact : contacts_of(pair)) {
      if (!is_blow(contact)) continue;
      impulse += contact.outcome.impulse;
      if (chief == nullptr || contact.outcome.impulse > chief->outcome.impulse) chief = &contact;
    }
    if (chief == nullptr) return {};
    const Motion &a = state_.motions[pair.a], &b = state_.motions[pair.b];
    Collision met{.pair = index, .normal = rotate(a.rotation, chief->shape.normal)};
    met.wait = math::clamp(chief->outcome.separation / chief->outcome.speed, 0.0f, dt_);
    met.arms[1] = rotate(a.rotation, patch_of(state_, pair, *chief, pair.b, met.wait).arm);
    met.arms[0] =
        met.arms[1] + to_float(b.position - a.position + (b.velocity - a.velocity) * met.wait);

    // The solver's impulse may hold a bounce, or a step's weight, or only the start of the blow.
    // Over the speed that it changed, it gives the mass that was met.
    const std::uint32_t of_a = solver_.slots[pair.a], of_b = solver_.slots[pair.b];
    const float before = approach(met, {{}, a.spin}, {{}, b.spin});
    const float after =
        approach(met, solver_.motions[of_a].velocity, solver_.motions[of_b].velocity);
    const float gain =
        approach(met, solver_.kicks[of_a], solver_.kicks[of_b]) - approach(met, {}, {});
    const float speed = before + gain * (met.wait / dt_);
    // In a long step, what only rests sinks and bobs at a share of the speed that a step's fall
    // gives.
    const float fall =
        math::max(norm(solver_.kicks[of_a].linear), norm(solver_.kicks[of_b].linear));
    if (speed < math::max(slowest_blow, fall)) return {};
    met.blow = {impulse / math::max(before + gain - after, 0.1f * speed) * speed, speed};
    met.wear = 1 - math::square(math::clamp(after / speed, 0.0f, 1.0f));
    return met;
  }

  void judge(Collision& met) {
    const BodyPair& pair = state_.pairs[met.pair];
    std::vector<PointLoad>& loads = world_.damage.loads;
    for (const std::uint32_t body : {pair.a, pair.b}) {
      if (!state_.damage.takes_damage(body)) continue;
      loads.clear();
      float total = 0;
      for (const Contact& contact : contacts_of(pair)) {
        if (!is_blow(contact)) continue;
        const ContactPatch patch = patch_of(state_, pair, contact, body, met.wait);
        loads.push_back(patch.place);
        loads.back().load.linear = patch.inwards * contact.outcome.impulse;
        total += contact.outcome.impulse;
      }
      for (PointLoad& load : loads) load.load = load.load * (met.blow.impulse / total);
      met.work += strike(world_, loads, met.blow, met.wear);
    }
  }

  /// The solver stopped these against what has since given way. So all that it pushed on with them
  /// goes back to the moment of the first, and waits there for the rest of the step.
  void take_back(std::span<const Collision> breaches) {
    find_islands();
    std::vector<Island> islands(roots_.size());
    for (const Collision& met : breaches) {
      float& wait = islands[root_of(solver_.slots[state_.pairs[met.pair].b])].wait;
      wait = math::min(wait, met.wait);
    }
    for_each_tie([&](std::uint32_t a, std::uint32_t b, Contact* contact) {
      Island& island = islands[root_of(is_held(a) ? a : b)];
      if (island.wait == huge) return;
      if (contact != nullptr) contact->outcome.speed = 0;  // Its hit is still to come.
      if (is_held(a) && is_held(b)) return;
      const std::uint32_t ground = is_held(a) ? b : a;
      const DVec3 velocity =
          ground != none ? state_.motions[solver_.immovable[ground - roots_.size()]].velocity
                         : DVec3{};
      if (!island.ground || norm(velocity) > norm(*island.ground)) island.ground = velocity;
    });
    for (std::uint32_t slot = 0; slot < roots_.size(); ++slot) {
      Island& island = islands[root_of(slot)];
      const double mass = state_.inertials[solver_.held[slot]].mass;
      island.mass += mass;
      island.momentum += state_.motions[solver_.held[slot]].velocity * mass;
      island.kick += to_double(solver_.kicks[slot].linear) * mass;
    }
    for (std::uint32_t slot = 0; slot < roots_.size(); ++slot) {
      const Island& island = islands[root_of(slot)];
      if (island.wait == huge) continue;
      const Motion& motion = state_.motions[solver_.held[slot]];
      const Vec3 kick = island.ground ? Vec3{} : to_float(island.kick / island.mass);
      const Vec3 lag =
          to_float(island.ground.value_or(island.momentum / island.mass) - motion.velocity);
      solver_.motions[slot] = {
          {kick, motion.spin},
          {lag * (dt_ - island.wait) + kick * (dt_ / 2), motion.spin * island.wait}};
    }
    for (const Collision& met : breaches)
      resist(met, islands[root_of(solver_.slots[state_.pairs[met.pair].b])].wait);
  }

 private:
  struct Island {
    float wait = huge;
    std::optional<DVec3> ground{};  ///< The velocity of what holds it, if anything does.
    double mass = 0;
    DVec3 momentum{}, kick{};
  };

  static bool is_blow(const Contact& contact) {
    return contact.outcome.impulse > 0 && contact.outcome.speed > slowest_blow;
  }
  std::span<Contact> contacts_of(const BodyPair& pair) const {
    return std::span(state_.contacts).subspan(pair.first, pair.count);
  }

  /// Given what each body's velocity has gained, and its spin.
  float approach(const Collision& met, const Vec6& of_a, const Vec6& of_b) const {
    const BodyPair& pair = state_.pairs[met.pair];
    const Vec3 start = to_float(state_.motions[pair.a].velocity - state_.motions[pair.b].velocity);
    return dot(met.normal,
               start + motion_at(of_a, met.arms[0]).linear - motion_at(of_b, met.arms[1]).linear);
  }

  /// The impulse that takes the work of breaking out of the approach.
  void resist(Collision met, float wait) {
    const BodyPair& pair = state_.pairs[met.pair];
    const Motion &a = state_.motions[pair.a], &b = state_.motions[pair.b];
    met.arms[0] += to_float(b.velocity - a.velocity) * (wait - met.wait);
    Vec6 &of_a = solver_.motions[solver_.slots[pair.a]].velocity,
         &of_b = solver_.motions[solver_.slots[pair.b]].velocity;
    const Vec6 on_a = acting_at(Vec6{met.normal}, met.arms[0]),
               on_b = acting_at(Vec6{met.normal}, met.arms[1]);
    const Vec6 yield_a = world_.inverse_mass(pair.a) * on_a,
               yield_b = world_.inverse_mass(pair.b) * on_b;
    const double yield = dot(on_a, yield_a) + dot(on_b, yield_b);
    const double speed = math::max(approach(met, of_a, of_b), 0.0f);
    const double after = square_root(math::max(speed * speed - 2 * yield * met.work, 0.0));
    const auto impulse = static_cast<float>((speed - after) / yield);
    of_a = of_a - yield_a * impulse;
    of_b = of_b + yield_b * impulse;

    float total = 0;
    for (const Contact& contact : contacts_of(pair)) total += contact.outcome.impulse;
    for (Contact& contact : contacts_of(pair)) {
      contact.outcome.impulse *= math::max(impulse / total, 1e-9f);
      contact.outcome.speed = met.blow.speed;
    }
  }

  bool is_held(std::uint32_t slot) const { return slot < roots_.size(); }

  /// Visits the slots of each two bodies that pushed on each other.
  template <class Visit>
  void for_each_tie(const Visit& visit) {
    for (const ContactLink& link : solver_.links) {
      Contact& contact = state_.contacts[link.contact];
      if (contact.outcome.impulse > 0) visit(link.a, link.b, &contact);
    }
    for (const JointLink& link : state_.joints.links) {
      const std::uint32_t a = solver_.slots[link.a],
                          b = link.b != none ? solver_.slots[link.b] : none;
      if (is_held(a) || is_held(b)) visit(a, b, nullptr);
    }
  }

  std::uint32_t root_of(std::uint32_t slot) {
    while (roots_[slot] != slot) slot = roots_[slot] = roots_[roots_[slot]];
    return slot;
  }

  void find_islands() {
    for (std::uint32_t slot = 0; slot < solver_.held.size(); ++slot) roots_.push_back(slot);
    for_each_tie([&](std::uint32_t a, std::uint32_t b, Contact*) {
      if (!is_held(a) || !is_held(b)) return;
      const std::uint32_t root = root_of(b);
      roots_[root_of(a)] = root;
    });
  }

  WorldImpl& world_;
  WorldState& state_;
  SolverScratch& solver_;
  float dt_;
  std::vector<std::uint32_t> roots_;  ///< By slot.
};

}  // namespace

void judge_blows(WorldImpl& world, float dt) {
  const WorldState& state = world.state;
  if (state.damage.assemblies.empty()) return;
  Referee referee(world, dt);
  std::vector<Collision> breaches;
  for (std::uint32_t index = 0; index < state.pairs.size(); ++index) {
    const BodyPair& pair = state.pairs[index];
    if (pair.count == 0 || pair.sensing != 0 || !state.is_awake(pair.b) ||
        (!state.damage.takes_damage(pair.a) && !state.damage.takes_damage(pair.b)))
      continue;
    for (const std::uint32_t body : {pair.a, pair.b}) {
      if (state.damage.takes_damage(body)) look_soon(world.state, body);
    }
    std::optional<Collision> met = referee.measure(index);
    if (met) referee.judge(*met);
    if (met && met->work > 0) breaches.push_back(*met);
  }
  if (!breaches.empty()) referee.take_back(breaches);
}

}  // namespace keel
