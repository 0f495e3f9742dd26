#include "pixel/sprites/solver.h"

namespace keel::pixel {
namespace {

constexpr int max_sweeps = 48;
constexpr double tolerance = 1e-4;  ///< Pixels a second.

}  // namespace

void thin_out(std::vector<Contact>& contacts, std::size_t first) {
  std::size_t kept = first;
  for (std::size_t begin = first; begin < contacts.size();) {
    const Contact lead = contacts[begin];
    std::size_t end = begin;
    for (std::size_t i = begin; i < contacts.size(); ++i) {
      const Contact& contact = contacts[i];
      if (contact.normal != lead.normal || contact.part_a != lead.part_a) continue;
      if (i != end) std::swap(contacts[i], contacts[end]);
      ++end;
    }
    const auto along = [&](std::size_t i) { return cross(contacts[i].arm_a, lead.normal); };
    std::size_t low = begin, high = begin, middle = end;
    for (std::size_t i = begin; i < end; ++i) {
      if (along(i) < along(low)) low = i;
      if (along(i) > along(high)) high = i;
    }
    double most = 0.01;  // Pixels by which a contact must stand out of the line.
    for (std::size_t i = begin; i < end; ++i) {
      const double share = low == high ? 0 : (along(i) - along(low)) / (along(high) - along(low));
      const double line = contacts[low].gap + (contacts[high].gap - contacts[low].gap) * share;
      if (line - contacts[i].gap <= most) continue;
      most = line - contacts[i].gap;
      middle = i;
    }
    for (std::size_t i = begin; i < end; ++i) {
      if (i == low || i == high || i == middle) contacts[kept++] = contacts[i];
    }
    begin = end;
  }
  contacts.resize(kept);
}

void solve(std::span<Contact> contacts, std::span<Sprite> sprites) {
  Motion ground;
  const auto other = [&](const Contact& c) -> Motion& {
    return c.b == none ? ground : sprites[c.b].motion;
  };
  const auto push = [&](const Contact& c, Vec2 impulse) {
    sprites[c.a].motion.push(c.arm_a, impulse);
    if (c.b != none) sprites[c.b].motion.push(c.arm_b, -impulse);
  };
  for (Contact& c : contacts) {
    const auto mass = [&](Vec2 way) {
      return 1 / (sprites[c.a].motion.yield(c.arm_a, way) + other(c).yield(c.arm_b, way));
    };
    c.normal_mass = mass(c.normal);
    c.tangent_mass = mass(perpendicular(c.normal));
    push(c, c.impulse());
  }
  for (int sweep = 0; sweep < max_sweeps; ++sweep) {
    bool settled = true;
    const auto change = [&](const Contact& c, Vec2 way, double& total, double to, double mass) {
      if (to == total) return;
      push(c, way * (to - total));
      settled &= math::abs(to - total) < tolerance * mass;
      total = to;
    };
    for (Contact& c : contacts) {
      const double wanted = (c.target - dot(slip(c, sprites), c.normal)) * c.normal_mass;
      change(c, c.normal, c.normal_impulse, math::max(c.normal_impulse + wanted, 0.0),
             c.normal_mass);
    }
    for (Contact& c : contacts) {
      const Vec2 tangent = perpendicular(c.normal);
      const double limit = c.friction * c.normal_impulse;
      const double wanted = c.tangent_impulse - dot(slip(c, sprites), tangent) * c.tangent_mass;
      change(c, tangent, c.tangent_impulse, math::clamp(wanted, -limit, limit), c.tangent_mass);
    }
    if (settled) break;
  }
}

}  // namespace keel::pixel
