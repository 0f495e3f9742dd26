#include "pixel/sprites/contacts.h"

#include "pixel/sprites/pairing.h"
#include "pixel/sprites/surface.h"

namespace keel::pixel {

bool may_meet(const State& state, std::uint32_t a, std::uint32_t b) {
  const auto accepts = [&](const Sprite& sprite, std::uint32_t other) {
    const bool is_owner =
        state.sprite_ids.contains(sprite.owner) && state.sprites[sprite.owner.index].body == other;
    return (sprite.mask & state.sprites[other].layers) != 0 && !is_owner;
  };
  return accepts(state.sprites[a], b) && accepts(state.sprites[b], a);
}

void find_near(const WorldImpl& world, std::uint32_t body, const Passage& passage,
               std::vector<std::uint32_t>& near) {
  near.clear();
  if (!may_meet_any(world, body)) return;
  world.ground.grid.visit(passage.track, passage.box, world.execution.simd,
                          [&](std::uint32_t other) {
                            bool is_known = other == body;
                            for (const std::uint32_t known : near) is_known |= known == other;
                            if (!is_known) near.push_back(other);
                          });
  std::ranges::sort(near);  // The order of the grid depends on where its lines fall.
  std::erase_if(near, [&](std::uint32_t other) {
    return !world.is_body(other) || !may_meet(world.state, body, other);
  });
}

void locate(const WorldImpl& world, Contact& contact, bool smooth) {
  const State& state = world.state;
  const Shape& shape = *state.shapes[contact.part_a];
  const Frame frame = frame_of(state, contact.part_a, state.sprites[contact.a].frame);
  Point at = Placer(frame)(shape.x[contact.atom], shape.y[contact.atom]);
  const Shape* target = contact.b == none ? nullptr : state.shapes[contact.part_b].get();
  const Frame other =
      target == nullptr ? Frame{} : frame_of(state, contact.part_b, state.sprites[contact.b].frame);
  const Bits& bits = target == nullptr ? world.ground.occupancy.bits() : target->bits;
  contact.normal = other.out(to_vec(contact.face));
  if (smooth) {
    const auto hub_of = [](const Shape& disc, const Frame& where) {
      return where.origin + to_point(where.out(disc.hub));
    };
    // A disc is struck in line with its hub, or it would spin as a polygon does.
    const auto is_on_tyre = [&](const Shape& disc, const Frame& where, Vec2 inward) {
      const Vec2 spoke = world.space().between(at, hub_of(disc, where));
      return disc.rim > 0 && norm(spoke) > disc.rim - 2 && dot(spoke, inward) > 0;
    };
    const bool is_disc = is_on_tyre(shape, frame, contact.normal);
    if (target != nullptr && is_on_tyre(*target, other, -contact.normal)) {
      const Point outer = is_disc ? hub_of(shape, frame) : at;
      contact.normal =
          unit_or(world.space().between(hub_of(*target, other), outer), contact.normal);
    } else {
      const Surface surface = is_disc ? surface_at(bits, contact.pixel, contact.face) : Surface{};
      contact.normal =
          other.out(surface.is_slope ? surface.normal : bits.slope(contact.pixel, contact.face));
    }
    if (is_disc) at = hub_of(shape, frame) - to_point(contact.normal * shape.rim);
  }
  contact.arm_a = world.arm_to(contact.a, at);
  if (target != nullptr) contact.arm_b = world.arm_to(contact.b, at);
}

MaterialIndex material_hit(const WorldImpl& world, const Contact& contact) {
  return contact.b == none ? world.material_at(contact.pixel)
                           : world.state.shapes[contact.part_b]->at(contact.pixel);
}

ContactMaterial material_of(const WorldImpl& world, const Contact& contact, double closing) {
  return world.mixed(world.state.shapes[contact.part_a]->materials[contact.atom],
                     material_hit(world, contact), closing);
}

}  // namespace keel::pixel
