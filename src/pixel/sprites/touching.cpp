// Where sprites touch terrain and each other.
//
// Atoms find the pixels that are near them, and those stand for smooth surfaces. So a crate glides
// on a slope, and a disc rolls on it.
#include "pixel/sprites/contacts.h"
#include "pixel/sprites/sifting.h"
#include "pixel/sprites/surface.h"

namespace keel::pixel {
namespace {

/// Over the notch of a stair an atom is two pixels from a face. It is never eased further off.
constexpr double feel = 1.95;
/// A slope's height depends a little on where it is measured. So much overlap is left alone.
constexpr double slope_slack = 0.15;

constexpr std::uint64_t cross_bits = 0x04'041f'0404;  ///< Of a window: in line with its middle.

/// In the frame of the picture that is touched.
struct Touch {
  Pixel pixel, face;
  Vec2 normal;
  double gap;
  Vec2 shift;  ///< From the atom to where the force acts.
};

/// Finds what the atoms of one part touch in one picture.
class Feeler {
 public:
  /// `rim` is the part's, as in Shape.
  Feeler(const Bits& bits, double rim) : bits_(bits), rim_(rim) {}

  /// For an atom, with the way from it to its part's hub. Calls found(Touch).
  template <class Found>
  void feel_around(Point at, Window window, Vec2 to_hub, const Found& found) {
    for (const Pixel side : sides) {
      const bool is_beside = window.has(side);
      if (!is_beside && !window.has(side + side)) continue;
      const Pixel pixel = pixel_of(at) + (is_beside ? side : side + side), face = Pixel{} - side;
      if (window.has({})) {  // One that is buried is held where it is.
        if (is_beside) found({pixel, face, to_vec(face), 0, {}});
        continue;
      }
      const Surface& surface = surface_of(pixel, face);
      const Vec2 point = to_vec(at - Point{surface.seed.x * unit, surface.seed.y * unit});
      const bool rolls = rim_ > 0 && dot(to_hub, surface.normal) > 0 && norm(to_hub) > rim_ - 2;
      if (!is_beside && !rolls && !surface.is_slope) continue;
      Touch touch{
          pixel, face, surface.normal, dot(point - surface.from, surface.normal) - skin, {}};
      if (rolls) {
        const Vec2 away = point + to_hub - surface.nearest(point + to_hub);
        if (math::abs(cross(away, surface.normal)) > 1e-6)
          touch.normal = unit_or(away, touch.normal);
        touch.gap = norm(away) - rim_ - skin;
        touch.shift = to_hub - touch.normal * rim_;
      }
      if (surface.is_slope && touch.gap < 0) touch.gap = math::min(touch.gap + slope_slack, 0.0);
      const double distance = dot(to_vec(at - center_of(pixel)), to_vec(face)) - 0.5;
      touch.gap = math::max(touch.gap, distance - feel);
      found(touch);
    }
  }

 private:
  const Surface& surface_of(Pixel pixel, Pixel face) {
    for (const Surface& known : std::span(known_).first(std::min(count_, known_.size()))) {
      if (known.holds(pixel, face)) return known;
    }
    return known_[count_++ % known_.size()] = surface_at(bits_, pixel, face);
  }

  const Bits& bits_;
  double rim_;
  std::array<Surface, 8> known_;
  std::size_t count_ = 0;
};

/// The atoms of one part against another part, whose bodies have these centres of mass.
void touch_part(const WorldImpl& world, std::uint32_t part, const Frame& frame, std::uint32_t other,
                const Frame& other_frame, Point center, Point other_center,
                std::vector<Contact>& contacts) {
  const State& state = world.state;
  const Shape &shape = *state.shapes[part], &target = *state.shapes[other];
  const Transfer transfer(world.space(), frame, target, other_frame);
  const Placer place(frame);
  const Vec2 hub = transfer(shape.hub), target_hub = target.origin + target.hub;
  const std::size_t first = contacts.size();
  Feeler feeler(target.bits, shape.rim);
  const auto feel_at = [&](int i) {
    const Vec2 local = transfer.atom(shape, i);
    const Point at = to_point(local);
    const Window window = target.bits.window(pixel_of(at));
    if ((window.bits & cross_bits) == 0) return;
    const auto add = [&](const Touch& touch) {
      Contact& contact = contacts.emplace_back(
          contact_of(state, part, i, other, touch.pixel, touch.face, touch.gap));
      const Point point = place(shape.x[i], shape.y[i]) + to_point(other_frame.out(touch.shift));
      contact.arm_a = world.space().between(center, point);
      contact.arm_b = world.space().between(other_center, point);
      contact.normal = other_frame.out(touch.normal);
    };
    if (window.has({})) {  // From inside the other there is no face; its own outline leads.
      add({pixel_of(at), {}, -other_frame.in(frame.out(shape.normals[i])), -2 * skin, {}});
    } else if (target.rim == 0 || norm(local - target_hub) < target.rim - 1) {
      feeler.feel_around(at, window, hub - local, add);
    } else if (shape.rim > 0 && part < other) {
      // Two discs. A disc's touch on anything else is left to the disc's own atoms.
      const Vec2 normal = unit_or(hub - target_hub, {0, 1});
      const double gap = norm(hub - target_hub) - shape.rim - target.rim - 2 * skin;
      const Pixel tyre = pixel_of(to_point(target_hub + normal * (target.rim - 1.1)));
      if (gap > -3) add({tyre, {0, 1}, normal, gap, hub - normal * (shape.rim + skin) - local});
    }
  };
  NearAtoms near;
  for (int begin = 0; begin < shape.atom_count(); begin += batch_size) {
    sift_atoms(shape, begin, transfer, transfer, target, 2, world.execution.simd, near);
    for (const int i : std::span(near.atom).first(near.count)) feel_at(i);
  }
  thin_out(contacts, first);
}

}  // namespace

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
    Feeler feeler(terrain.bits(), shape.rim);
    for (int i = 0; i < shape.atom_count(); ++i) {
      const Point at = place(shape.x[i], shape.y[i]);
      const Window window = terrain.bits().window(pixel_of(at));
      if ((window.bits & cross_bits) == 0) continue;
      const Vec2 to_hub = frame.out(shape.hub - Vec2{shape.x[i], shape.y[i]});
      feeler.feel_around(at, window, to_hub, [&](const Touch& touch) {
        Contact& contact = contacts.emplace_back(
            contact_of(state, part, i, none, touch.pixel, touch.face, touch.gap));
        contact.arm_a = world.arm_to(body, at) + touch.shift;
        contact.normal = touch.normal;
      });
    }
  });
  thin_out(contacts, first);
}

bool overlap(const WorldImpl& world, std::uint32_t a, std::uint32_t b) {
  const State& state = world.state;
  bool found = false;
  const auto look = [&](auto part, const Frame& frame, auto other, const Frame& other_frame) {
    const Shape &shape = *state.shapes[part], &target = *state.shapes[other];
    const Transfer transfer(world.space(), frame, target, other_frame);
    NearAtoms near;
    for (int begin = 0; begin < shape.atom_count() && !found; begin += batch_size) {
      sift_atoms(shape, begin, transfer, transfer, target, 0.01f, world.execution.simd, near);
      found = std::any_of(near.atom, near.atom + near.count,
                          [&](int i) { return is_inside(target, transfer.atom(shape, i)); });
    }
  };
  for_each_pair(state, a, state.sprites[a].frame, b, state.sprites[b].frame, look);
  return found;
}

void touch_bodies(const WorldImpl& world, std::uint32_t a, std::uint32_t b, const Frame& frame_b,
                  std::vector<Contact>& contacts) {
  const Sprite &one = world.state.sprites[a], &two = world.state.sprites[b];
  const Vec2 apart = world.space().between(one.frame.origin, frame_b.origin);
  if (!passes_within(apart, {}, one.reach + two.reach + 1)) return;
  const std::array centers{one.frame.origin + to_point(one.lean()),
                           frame_b.origin + to_point(frame_b.out(two.balance))};
  const auto touch = [&](auto part, const Frame& frame, auto other, const Frame& other_frame) {
    const bool is_b = world.state.sprites[part].body == b;
    touch_part(world, part, frame, other, other_frame, centers[is_b], centers[!is_b], contacts);
  };
  for_each_pair(world.state, a, one.frame, b, frame_b, touch);
}

}  // namespace keel::pixel
