// Conservative advancement, after Mirtich: each step is as long as the gap surely lasts.
#include "geometry/collision/impact.h"

namespace keel {
namespace {

/// A pair that is still closing after this many steps is reported where it has got to.
constexpr int max_advances = 32;

Quat rotation_by(const Vec3& turn) {
  const float x = dot(turn, turn) / 4;
  if (x > 0.25f) return rotation_about(turn, norm(turn));
  // Taylor's series of the half angle, as exact as a float up to one radian.
  const Vec3 v = turn * (0.5f * (1 - x / 6 * (1 - x / 20 * (1 - x / 42))));
  return {v.x, v.y, v.z, 1 - x / 2 * (1 - x / 12 * (1 - x / 30 * (1 - x / 56)))};
}

}  // namespace

Moment moment_of(const Moving& body, float time) {
  Moving later = body;
  later.start = {body.start.position + body.travel * time,
                 rotation_by(body.turn * time) * body.start.rotation};
  return start_of(later);
}

Approach::Approach(const Moving& a, const Moment& start_a, const Moving& b, const Moment& start_b,
                   const Piece& piece)
    : a_(a), b_(b), piece_(piece) {
  const Vec3 center = point_out(start_b.shape, piece.center), arm = center - start_b.center;
  const Vec3 travel = b.travel - a.travel, spin = b.turn - a.turn;
  velocity_ = travel + cross(b.turn, arm) - cross(a.turn, center - start_a.center);
  // A capsule's core does not move when it rolls about its own axis.
  spin_speed_ = piece.kind == Piece::Kind::segment
                    ? norm(cross(spin, rotate(start_b.shape.rotation, piece.half)))
                    : norm(spin) * piece.core_reach;
  // The Coriolis and centrifugal terms of b's centre of mass in a's frame, then of the arm.
  const float turn_a = norm(a.turn), speed = norm(travel), wobble = norm(cross(a.turn, b.turn));
  swerve_ = turn_a * (2 * speed + turn_a * (norm(start_b.center - start_a.center) + speed)) +
            dot(spin, spin) * norm(arm) + wobble * (norm(arm) + piece.core_reach);
}

Vec3 Approach::velocity_at(const Moment& a, const Moment& b) const {
  const Vec3 center = point_out(b.shape, piece_.center);
  return b_.travel - a_.travel + cross(b_.turn, center - b.center) -
         cross(a_.turn, center - a.center);
}

std::optional<Approach::Impact> Approach::first_impact(const Piece& target, const Impact& start,
                                                       float gap) const {
  Impact now = start;
  for (int step = 0; step < max_advances; ++step) {
    const Vec3 normal = rotate(now.a.shape.rotation, now.nearest.normal);
    const float closing = math::min(norm(cross(b_.turn - a_.turn, normal)) * piece_.core_reach,
                                    spin_speed_ + swerve_ * now.time) -
                          dot(velocity_at(now.a, now.b), normal);
    const float room = now.nearest.separation - gap / 2, left = 1 - now.time;
    if (left * (closing + swerve_ * left / 2) <= math::max(room, 0.0f)) return std::nullopt;
    if (now.nearest.separation <= gap) break;

    // The root of closing t + swerve t² / 2 = room, in the form that does not cancel.
    const float root = std::sqrt(closing * closing + 2 * swerve_ * room);
    const float wait = closing > 0 ? 2 * room / (closing + root) : (root - closing) / swerve_;
    now.time = math::min(now.time + wait, 1.0f);
    now.a = moment_of(a_, now.time);
    now.b = moment_of(b_, now.time);
    const auto nearest = proximity({target, piece_, relative(now.a.shape, now.b.shape)}, huge);
    if (!nearest) return std::nullopt;
    now.nearest = *nearest;
  }
  return now;
}

}  // namespace keel
