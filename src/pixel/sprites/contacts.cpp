#include "pixel/sprites/contacts.h"

#include "pixel/sprites/pairing.h"

namespace keel::pixel {
namespace {

/// Calls touch(pixel, face, gap) for each solid pixel beside the one that a point is in.
template <class Solid, class Touch>
void for_each_face(Point at, const Solid& solid, const Touch& touch) {
  const Pixel pixel = pixel_of(at);
  for (const Pixel side : sides) {
    if (!solid(pixel + side)) continue;
    const double toward = dot(to_vec(at - center_of(pixel)), to_vec(side));
    touch(pixel + side, Pixel{} - side, 0.5 - toward - skin);
  }
}

}  // namespace

bool may_meet(const State& state, std::uint32_t a, std::uint32_t b) {
  const auto accepts = [&](const Sprite& sprite, std::uint32_t other) {
    const bool is_owner =
        state.sprite_ids.contains(sprite.owner) && state.sprites[sprite.owner.index].body == other;
    return (sprite.mask & state.sprites[other].layers) != 0 && !is_owner;
  };
  return accepts(state.sprites[a], b) && accepts(state.sprites[b], a);
}

void find_near(WorldImpl& world, std::uint32_t body, const Box& box) {
  Travel& travel = world.travel;
  travel.near.clear();
  if (world.state.sprites[body].mask == 0) return;
  const std::uint32_t search = travel.journeys[body].seen = ++travel.searches;
  world.ground.grid.visit(box, [&](std::uint32_t other) {
    if (travel.journeys[other].seen == search) return;
    travel.journeys[other].seen = search;
    if (world.is_body(other) && may_meet(world.state, body, other)) travel.near.push_back(other);
  });
  std::ranges::sort(travel.near);  // The order of the grid depends on where its lines fall.
}

void touch_terrain(const WorldImpl& world, std::uint32_t body, std::vector<Contact>& contacts) {
  const State& state = world.state;
  const Sprite& sprite = state.sprites[body];
  const Occupancy& terrain = world.ground.occupancy;
  if (terrain.is_clear(swept_box(sprite, sprite.frame, sprite.frame).grown(1))) return;
  const std::size_t first = contacts.size();
  for_each_part(state, body, sprite.frame, [&](std::uint32_t part, const Frame& frame) {
    if (!state.sprites[part].is_solid) return;
    const Shape& shape = *state.shapes[part];
    const Placer place(frame);
    for (int i = 0; i < shape.atom_count(); ++i) {
      const Point at = place(shape.x[i], shape.y[i]);
      for_each_face(
          at, [&](Pixel p) { return terrain.is_solid(p); },
          [&](Pixel pixel, Pixel face, double gap) {
            Contact& contact =
                contacts.emplace_back(contact_of(state, part, i, none, pixel, face, gap));
            contact.arm_a = world.arm_to(body, at);
            contact.normal = to_vec(face);
          });
    }
  });
  thin_out(contacts, first);
}

bool touch_bodies(const WorldImpl& world, std::uint32_t a, std::uint32_t b,
                  std::vector<Contact>& contacts) {
  const State& state = world.state;
  const Sprite &one = state.sprites[a], &two = state.sprites[b];
  const Vec2 apart = world.space().between(one.frame.origin, two.frame.origin);
  if (!passes_within(apart, {}, one.reach + two.reach + 1)) return false;
  bool overlaps = false;
  const auto touch = [&](auto part, const Frame& frame, auto other, const Frame& other_frame) {
    const Shape &shape = *state.shapes[part], &target = *state.shapes[other];
    const Transfer transfer(world.space(), frame, target, other_frame);
    const auto solid = [&](Pixel p) { return target.is_solid(p); };
    const std::size_t first = contacts.size();
    for (int i = 0; i < shape.atom_count(); ++i) {
      const Vec2 local = transfer.atom(shape, i);
      if (!is_near(target, local, 1)) continue;
      const auto add = [&](Pixel pixel, Pixel face, double gap) {
        locate(world, contacts.emplace_back(contact_of(state, part, i, other, pixel, face, gap)),
               false);
      };
      const Point at = to_point(local);
      if (solid(pixel_of(at))) {
        add(pixel_of(at), {}, -2 * skin);
        overlaps = true;
      } else {
        for_each_face(at, solid, add);
      }
    }
    thin_out(contacts, first);
  };
  for_each_pair(state, a, one.frame, b, two.frame, touch);
  return overlaps;
}

void locate(const WorldImpl& world, Contact& contact, bool smooth) {
  const State& state = world.state;
  const Shape& shape = *state.shapes[contact.part_a];
  const Frame frame = frame_of(state, contact.part_a, state.sprites[contact.a].frame);
  const Point at = Placer(frame)(shape.x[contact.atom], shape.y[contact.atom]);
  contact.arm_a = world.arm_to(contact.a, at);
  if (contact.b == none) {
    contact.normal =
        smooth ? world.ground.occupancy.slope(contact.pixel, contact.face) : to_vec(contact.face);
    return;
  }
  contact.arm_b = world.arm_to(contact.b, at);
  if (contact.face == Pixel{}) {  // From inside the other there is no face; its own outline leads.
    contact.normal = -frame.out(shape.normals[contact.atom]);
    return;
  }
  const Shape& target = *state.shapes[contact.part_b];
  contact.normal =
      frame_of(state, contact.part_b, state.sprites[contact.b].frame)
          .out(smooth ? target.slope(contact.pixel, contact.face) : to_vec(contact.face));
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
