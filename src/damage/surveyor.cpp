// What loads and blows mean for a body's sections.
#include <bit>
#include <cmath>

#include "core/checks.h"
#include "core/float_mode.h"
#include "core/scalar_math.h"
#include "damage/sections.h"

namespace keel {
namespace {

/// Leverage picks the section that yields, but does no work. One that hinges opens at its edge
/// alone, and so takes a third of the work of pulling it straight apart.
constexpr double bending_gain = 3;

/// To a few parts in a million, from a guess at the exponent and two of Newton's steps.
double cube_root(double x) {
  auto root = std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) / 3 + 0x2A9F'7893'0000'0000);
  for (int step = 0; step < 2; ++step) root = (2 * root + x / (root * root)) * (1.0 / 3);
  return root;
}

/// How far the links that hold a piece give before they part.
double give_of(const Bulk& piece) { return ductility * cube_root(piece.volume); }

void check(std::span<const Member> members, std::span<const Link> links) {
  for (const Member& member : members) {
    if (!(member.volume > 0)) require_positive(member.volume, "a member's volume");
    if (!std::isfinite(member.center.x + member.center.y + member.center.z))
      require_finite(member.center, "a member's center");
  }
  for (const Link& link : links) {
    if (link.a < members.size() && link.a != link.b &&
        (link.b < members.size() || link.b == Link::outside))
      continue;
    throw Error("a link must join two of the " + std::to_string(members.size()) + " members, not " +
                std::to_string(link.a) + " and " + std::to_string(link.b));
  }
}

void raise(float& most, double value) {
  if (value > most) most = static_cast<float>(math::min<double>(value, Frailty::unknown));
}

}  // namespace

void subtract_inertia(std::span<Member> members, const MassProperties& body, const Vec3& spin) {
  const FloatMode mode;
  require_positive(body.mass, "mass");
  Vector6<double> total;
  for (const Member& member : members) {
    const Vector6<double> load{to_double(member.load.linear), to_double(member.load.angular)};
    total = total + acting_at(load, to_double(member.center));
  }
  const Vec3 linear = to_float(total.linear / body.mass);
  const Vec3 angular = to_float(inverse(to_double(body.inertia)) *
                                (total.angular - to_double(cross(spin, body.inertia * spin))));
  for (Member& member : members) {
    const auto& [mass, inertia] = member.mass;
    const Vec3& r = member.center;
    member.load.linear -= (linear + cross(angular, r) + cross(spin, cross(spin, r))) * mass;
    member.load.angular -= inertia * angular + cross(spin, inertia * spin);
  }
}

Surveyor::Surveyor() : sweep_(std::make_unique<SectionSweep>()) {}
Surveyor::Surveyor(Surveyor&&) noexcept = default;
Surveyor& Surveyor::operator=(Surveyor&&) noexcept = default;
Surveyor::~Surveyor() = default;

const Frailty& Surveyor::frailty() const { return frailty_; }

const WeakSection& Surveyor::under_load(std::span<const Member> members,
                                        std::span<const Link> links, float floor) {
  const FloatMode mode;
  check(members, links);
  double reach = 0;
  for (const Member& member : members) {
    // No solid reaches much further than its radius of gyration suggests.
    const Sym3& own = member.mass.inertia;
    const double size = std::sqrt(2 * (own.xx + own.yy + own.zz) / (member.mass.mass + 1e-30));
    reach = math::max(reach, std::sqrt(double{dot(member.center, member.center)}) + size);
  }
  frailty_ = {0, 0, 0, 0};
  return sweep_->run(members, links, floor, [&](const Cut& cut) {
    const Bulk& piece = cut.piece;
    const double give = give_of(piece), offset = dot(cut.center, cut.center);
    const double mean_square =
        offset + (piece.volume_square - 2 * dot(cut.center, piece.volume_moment)) / piece.volume;
    const double to_force = 1 / cut.hold + (reach + std::sqrt(offset)) * cut.leverage;
    raise(frailty_.to_force, to_force);
    raise(frailty_.to_energy, to_force / give);
    const double to_spread = 1 / cut.hold + std::sqrt(math::abs(mean_square)) * cut.leverage;
    raise(frailty_.to_spread, piece.volume * to_spread);
    raise(frailty_.to_acceleration, piece.mass * to_spread);
    return 1.0;
  });
}

// A section yields at its strength through its give, and so takes that much work. The impulse that
// it must pass, times half the speed at which its two sides part, is the work that there is. That
// speed is the blow's for a part that is struck, and less as more mass shares the momentum.
const WeakSection& Surveyor::under_blow(std::span<const Member> members,
                                        std::span<const Link> links, const Blow& blow,
                                        float floor) {
  const FloatMode mode;
  check(members, links);
  require_positive(blow.impulse, "impulse");
  require_positive(blow.speed, "speed");
  const double striker = double{blow.impulse} / blow.speed;
  const auto shared = [&](const Bulk& piece) {
    const double rest = math::max(sweep_->whole().unstruck_mass - piece.unstruck_mass, 0.0);
    return piece.struck ? piece.unstruck_mass : rest;
  };
  const auto find = [&](bool only_struck) -> const WeakSection& {
    WeakSection& section = sweep_->run(members, links, floor, [&](const Cut& cut) {
      const Bulk& piece = cut.piece;
      if (only_struck && (!piece.struck || piece.unstruck_mass > 0)) return 0.0;
      return blow.impulse / (striker + shared(piece)) / (2 * give_of(piece));
    });
    section.strain /=
        static_cast<float>(math::max(sweep_->worst_force() / blow.impulse / bending_gain, 1.0));
    if (section.strain <= floor) section.links.clear();
    return section;
  };
  const WeakSection& first = find(false);
  if (first.strain >= 1 || sweep_->worst_force() <= bending_gain * blow.impulse) return first;
  // What bends most may be tough enough, and yet the part that was struck be knocked out. That
  // takes a greater force than the bend can bear, which only the inertia of what bends can give.
  if (striker > 10 * shared(sweep_->worst_piece())) return first;
  const WeakSection& bent = sweep_->set_aside();
  const WeakSection& struck = find(true);
  return struck.strain > bent.strain ? struck : bent;
}

}  // namespace keel
