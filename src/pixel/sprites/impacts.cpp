// What a hit does: which atoms go through, and how the rest bounce.
#include "pixel/sprites/contacts.h"

namespace keel::pixel {
namespace {

void report(WorldImpl& world, const Contact& contact, MaterialIndex material, bool penetrated,
            Vec2 impulse, double speed) {
  world.strain(contact.part_a, impulse);
  if (contact.b != none) world.strain(contact.part_b, impulse);
  if (!penetrated && speed < world.hit_speed * world.scale()) return;
  const State& state = world.state;
  const Sprite& body = state.sprites[contact.a];
  const Point point =
      body.frame.origin + to_point(body.lean() + contact.arm_a - contact.normal * skin);
  world.events.hits.push_back(
      {.sprite = state.sprite_ids.id(contact.part_a),
       .tag = state.sprites[contact.part_a].tag,
       .target = contact.b == none ? SpriteId{} : state.sprite_ids.id(contact.part_b),
       .target_tag = contact.b == none ? 0 : state.sprites[contact.part_b].tag,
       .material = material,
       .penetrated = penetrated,
       .point = world.in_meters(world.space().wrapped(point)),
       .normal = contact.normal,
       .impulse = impulse / world.scale(),
       .speed = speed / world.scale()});
}

/// The body's mass is shared among the atoms that hit. Each whose impulse is enough goes through,
/// and leaves its share to those that are held, until no more can. Those stay in the list.
void dig(WorldImpl& world, Motion& motion, std::vector<Contact>& strikes) {
  const Motion before = motion;
  for (std::size_t sharing = 0; sharing != strikes.size() && !strikes.empty();) {
    sharing = strikes.size();
    std::erase_if(strikes, [&](const Contact& strike) {
      const MaterialIndex material = world.material_at(strike.pixel);
      if (material == air) return true;  // Another atom has broken it.
      const Vec2 velocity = before.at(strike.arm_a);
      if (!may_dig(velocity, world.gravity())) return false;
      const double speed = norm(velocity);
      const Vec2 way = velocity / speed;
      const double yield = motion.yield(strike.arm_a, way), needed = world.toughness(material);
      if (speed < needed * yield * double(sharing)) return false;
      // The shares can add up to more than there is, so none may turn its atom back.
      const double left = math::max(dot(motion.at(strike.arm_a), way), 0.0);
      const double spent = math::min(needed, left / yield);
      motion.push(strike.arm_a, way * -spent);
      world.knock_out(strike.pixel, way * left, spent);
      report(world, strike, material, true, way * -spent, speed);
      return true;
    });
  }
}

/// Whether another atom meets a like face at the same moment. That face is then no stair.
bool lands_flat(const Contact& strike, std::span<const Contact> strikes) {
  return std::ranges::any_of(strikes, [&](const Contact& other) {
    return other.part_a == strike.part_a && other.face == strike.face &&
           math::abs(other.gap - strike.gap) < 0.02 && extent(other.arm_a - strike.arm_a) > 2;
  });
}

/// A blow that must pass through a light body to something else takes the longest to work out.
int passes_for(std::span<const Sprite> sprites, std::span<const std::uint32_t> bodies,
               bool is_borne) {
  double total = 0, lightest = forever;
  for (const std::uint32_t body : bodies) {
    total += 1 / sprites[body].motion.inverse_mass;
    lightest = math::min(lightest, 1 / sprites[body].motion.inverse_mass);
  }
  return int(math::min<double>(10 + (is_borne ? 4 * (total / lightest - 1) : 0), max_passes));
}

/// The product under which a motion's square is twice its energy.
double product(const Motion& a, const Motion& b) {
  return dot(a.velocity, b.velocity) / a.inverse_mass + a.spin * b.spin / a.inverse_inertia;
}

/// Newton's restitution with friction can add energy. This scales the impulses back until it does
/// not, which keeps the momentum, and returns the share that is left.
double limit_energy(std::span<Sprite> sprites, std::span<const std::uint32_t> bodies,
                    std::span<const Motion> before) {
  const auto change_of = [&](std::size_t i) {
    Motion change = sprites[bodies[i]].motion;
    change.velocity -= before[i].velocity;
    change.spin -= before[i].spin;
    return change;
  };
  double linear = 0, quadratic = 0;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    linear += 2 * product(before[i], change_of(i));
    quadratic += product(change_of(i), change_of(i));
  }
  if (linear + quadratic <= 0 || quadratic == 0) return 1;
  const double share = math::max(-linear / quadratic, 0.0);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Motion change = change_of(i);
    sprites[bodies[i]].motion.velocity = before[i].velocity + change.velocity * share;
    sprites[bodies[i]].motion.spin = before[i].spin + change.spin * share;
  }
  return share;
}

}  // namespace

bool resolve_hit(WorldImpl& world, bool is_repeat) {
  const std::vector<std::uint32_t>& struck = world.travel.struck;
  std::vector<Contact>& contacts = world.travel.contacts;
  std::vector<Sprite>& sprites = world.state.sprites;
  const std::uint32_t a = contacts[0].a, b = contacts[0].b;
  for (Contact& contact : contacts) locate(world, contact, false);
  if (b == none) dig(world, sprites[a].motion, contacts);
  if (contacts.empty()) return false;
  thin_out(contacts, 0);

  // A slope's normal can leave an atom heading into the same face; then the face's own is used.
  const std::size_t strikes = contacts.size();
  for (Contact& contact : contacts) {
    const bool is_disc = world.state.shapes[contact.part_a]->rim > 0 ||
                         (b != none && world.state.shapes[contact.part_b]->rim > 0);
    if (!is_repeat && (is_disc || !lands_flat(contact, contacts))) locate(world, contact, true);
  }
  // Whatever terrain the bodies touch takes its part of the blow at the same moment.
  for (const std::uint32_t body : struck) {
    if (b != none || is_repeat) touch_terrain(world, body, contacts);
  }
  keep_closed(contacts, strikes);
  contacts.insert(contacts.end(), world.travel.supports.begin(), world.travel.supports.end());

  for (std::size_t i = 0; i < contacts.size(); ++i) {
    Contact& contact = contacts[i];
    const double closing = -dot(slip(contact, sprites), contact.normal);
    const ContactMaterial material = material_of(world, contact, closing);
    contact.friction = material.dynamic_friction;
    contact.target = i < strikes ? material.restitution * closing : 0;
    contact.closing = closing;
  }
  std::array<Motion, max_crowd> before;
  for (std::size_t i = 0; i < struck.size(); ++i) before[i] = sprites[struck[i]].motion;
  solve(contacts, sprites, passes_for(sprites, struck, contacts.size() > strikes));
  const double share = limit_energy(sprites, struck, before);
  for (const Contact& contact : contacts) {
    if (contact.load.x == 0) continue;
    report(world, contact, material_hit(world, contact), false, contact.impulse() * share,
           contact.closing);
  }
  return true;
}

}  // namespace keel::pixel
