#include "dynamics/joints/steadying.h"

#include <cmath>
#include <utility>

#include "core/arrays.h"

namespace keel {
namespace {

constexpr float calm_phase = 0.5f;  // Radians of quiver in a sub-step, with room for a snatch.
constexpr float bearable = 50;      // Times its own inertia, that a body can carry round.

float trace(const Sym3& s) { return s.xx + s.yy + s.zz; }

/// The inertia that a body must turn, about its own centre, to turn another that is joined to it.
Sym3 carried_inertia(JointType type, const Vec3& axis, const Vec3& pivot, const Vec3& offset,
                     const Sym6& other_inverse_mass) {
  const float mass = 1 / other_inverse_mass(0, 0);
  const Sym3 at_pivot = point_inertia(pivot) * mass;
  if (type != JointType::weld && type != JointType::slider && type != JointType::hinge)
    return at_pivot;
  const float own = 3 / trace(angular_block(other_inverse_mass));
  const Sym3 whole = point_inertia(offset) * mass + Sym3{own, own, own};
  if (type != JointType::hinge) return whole;
  const Sym3 across = point_inertia(axis);
  const Mat3 flatten{across * Vec3{1, 0, 0}, across * Vec3{0, 1, 0}, across * Vec3{0, 0, 1}};
  return rotate(flatten, whole) + at_pivot;
}

}  // namespace

void Steadying::apply(std::span<const ActiveJoint> joints, const JointArrays& arrays,
                      const SolverBodies& bodies, float substep) {
  nodes_.clear();
  for (const ActiveJoint& joint : joints) {
    const JointSettings& setting = arrays.settings[joint.joint];
    const Vec3& force = arrays.memories[joint.joint].load.linear;
    const float force_squared = dot(force, force);
    const Vec3 axis = rotate(bodies.start[joint.body].rotation * setting.body_frame, Vec3{1, 0, 0});
    const auto add = [&](std::uint32_t body, std::uint32_t other, const Vec3& pivot,
                         const Vec3& last_spin) {
      if (!bodies.movable(body)) return;
      if (bodies.slots[body] >= nodes_.size()) fit(nodes_, bodies.slots[body] + 1);
      Node& node = nodes_[bodies.slots[body]];
      ++node.joints;
      node.jolt = bodies.start[body].spin - last_spin;
      if (force_squared > 0) {
        // The stiffness is the force times its arm, about the two axes across the force.
        const Sym3 w = angular_block(bodies.inverse_mass(body));
        node.quiver += std::sqrt(force_squared * dot(pivot, pivot)) *
                       (trace(w) - dot(force, w * force) / force_squared) / 2;
      }
      if (!bodies.movable(other)) {
        node.anchored = true;
        return;
      }
      const Motion& own = bodies.start[body];
      Sym3 carried = carried_inertia(type_of(setting), axis, rotate(own.rotation, pivot),
                                     to_float(bodies.start[other].position - own.position),
                                     bodies.inverse_mass(other));
      if (trace(carried) > trace(node.support)) std::swap(carried, node.support);
      node.burden = node.burden + carried;
    };
    add(joint.body, joint.base, joint.body_pivot, arrays.spins[joint.joint].body);
    add(joint.base, joint.body, to_float(joint.base_pivot), arrays.spins[joint.joint].base);
  }
  for (std::uint32_t slot = 0; slot < nodes_.size(); ++slot) {
    if (nodes_[slot].joints >= 2) steady(nodes_[slot], slot, bodies, substep);
  }
}

void Steadying::steady(const Node& node, std::uint32_t slot, const SolverBodies& bodies,
                       float substep) {
  Sym6& inverse_mass = bodies.inverse_masses[slot];
  const Sym3 w = angular_block(inverse_mass);
  const Sym3 burden = node.anchored ? node.burden + node.support : node.burden;
  const float ratio = (w.xx * burden.xx + w.yy * burden.yy + w.zz * burden.zz) / 2 +
                      (w.xy * burden.xy + w.xz * burden.xz + w.yz * burden.yz);
  const float unrest = node.quiver * substep * substep / (calm_phase * calm_phase);
  if (ratio <= bearable && unrest <= 1) return;

  const Sym6 mass = inverse(inverse_mass);
  Sym3 added{};
  if (unrest > 1) added = angular_block(mass) * (unrest - 1);
  if (ratio > bearable * unrest && ratio > bearable)
    added = added + burden * (1 / bearable - (unrest > 1 ? unrest : 1) / ratio);
  inverse_mass = inverse(mass + rigid_mass(0.0f, added));
  // The same angular impulses give that much less spin.
  const auto excess = [&](const Vec3& spin) { return inverse_mass * Vec6{{}, added * spin}; };
  bodies.kicks[slot] = bodies.kicks[slot] - excess(bodies.kicks[slot].angular);
  bodies.motions[slot].velocity = bodies.motions[slot].velocity - excess(node.jolt);
}

}  // namespace keel
