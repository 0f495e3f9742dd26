#include "dynamics/walking/walk.h"

#include "core/scalar_math.h"
#include "dynamics/walking/walls.h"

namespace keel {
namespace {

/// Turns a character against gravity: at once on any deck, but gradually when gravity itself jumps,
/// lest its head swing through a wall.
Walker righted(Walker walker, const WalkStep& step) {
  constexpr auto turn_rate = static_cast<float>(4 * pi);
  const double pull = length(to_double(step.gravity));
  const Vec3 from = walker.posture.up;
  Vec3 up = pull < 1e-6 ? normalized(from) : to_float(to_double(step.gravity) / -pull);
  const float turn = length(up - from), most = turn_rate * step.dt;
  if (turn > most) {
    Vec3 towards = up - from * dot(up, from);
    if (length(towards) < 1e-3f) {
      towards = cross(from, math::abs(from.x) < 0.5f ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
    }
    up = normalized(from + normalized(towards) * most);
  }
  // The capsule turns about the centre of its lower end. On a flat deck it then slips back, so that
  // the feet keep their place; round an edge that would creep. Mere rounding moves nothing.
  const Vec3 shift = (from - up) * step.build.radius, &bearing = walker.posture.bearing;
  const bool planted = dot(bearing, walker.posture.tread) > 0.9999f && turn <= most;
  if (turn > 1e-6f) walker.feet += planted ? bearing * dot(shift, bearing) : shift;
  walker.posture.up = up;
  return walker;
}

/// How far the ground may fall away under one step's walk, without the character leaving it.
float drop_of(const WalkStep& step) {
  const float cosine = step.build.slope_cosine;
  return step.build.step_height + 2 * skin +
         length(step.walk) * step.dt * square_root(1 - cosine * cosine) / cosine;
}

class Move {
 public:
  Move(const Walker& walker, const WalkStep& step, std::span<const Obstacle> obstacles)
      : step_(step),
        walker_(walker),
        posture_(walker_.posture),
        figure_(step.core, step.build, posture_.up, obstacles) {}

  Walker finish() {
    if (!figure_.is_walkable(posture_.tread)) leave_ground();
    walker_.feet = figure_.pushed_clear(walker_.feet, posture_.standing(), 1);
    if (posture_.standing()) {
      set_off({});
    } else {
      steer();
    }
    if (posture_.standing() && step_.jump > 0) {
      walker_.velocity += posture_.up * step_.jump;
      leave_ground();
    }
    if (posture_.standing()) {
      stroll();
    } else {
      fly();
    }
    walker_.feet = figure_.pushed_clear(walker_.feet, posture_.standing());
    if (posture_.standing()) keep_to_ground();
    return walker_;
  }

 private:
  struct Foothold {
    Bump bump;
    Vec3 tread;
    Vec3 feet;
  };

  void leave_ground() { posture_.tread = posture_.bearing = {}; }

  /// The stride, raised or lowered to lie along the ground.
  Vec3 pace() const {
    return posture_.stride -
           figure_.push_of(posture_.tread, true) * dot(posture_.stride, posture_.tread);
  }

  void set_off(const Vec3& ground_velocity) {
    posture_.stride = figure_.level(step_.walk);
    walker_.velocity = ground_velocity + pace();
  }

  void steer() {
    Vec3 change = figure_.level(step_.walk - posture_.stride);
    const float most = step_.build.air_control * step_.dt, wanted = length(change);
    if (wanted > most) change = change * (most / wanted);
    posture_.stride += change;
    walker_.velocity += change;
  }

  void fly() {
    const Vec3 travel = (walker_.velocity + step_.gravity * (step_.dt / 2)) * step_.dt;
    walker_.velocity += step_.gravity * step_.dt;
    slide(travel);
    walker_.velocity = walls_.slid(walker_.velocity, &Obstacle::velocity);
    posture_.stride = figure_.level(walls_.slid(posture_.stride, nullptr));
  }

  void stroll() {
    const Vec3 start = walker_.feet, travel = walker_.velocity * step_.dt;
    slide(travel);
    if (blocked_ && step_up(figure_.level(start + travel - walker_.feet))) return;
    walker_.velocity = walls_.slid(walker_.velocity, &Obstacle::velocity);
  }

  /// Goes through the step from bump to bump. `wanted` is a travel for the whole step.
  void slide(Vec3 wanted) {
    for (float time_left = 1; !walls_.full();) {
      const Vec3 travel = walls_.slid(wanted, &Obstacle::travel) * time_left;
      const std::optional<Bump> bump = figure_.cast(walker_.feet, travel, time_left);
      walker_.feet += travel * (bump ? bump->fraction : 1);
      if (!bump) return;
      const bool falling = dot(travel - bump->obstacle->travel * time_left, posture_.up) < 0;
      time_left *= 1 - bump->fraction;
      if (!posture_.standing() && falling && land(*bump, time_left)) {
        wanted = bump->obstacle->travel + pace() * step_.dt;
      }
      blocked_ = blocked_ || !figure_.is_walkable(bump->normal);
      walls_.add(*bump, figure_.push_of(bump->normal, posture_.standing()));
    }
  }

  bool land(const Bump& bump, float time_left) {
    const std::optional<Vec3> tread =
        figure_.tread_at(bump, walker_.feet + bump.obstacle->travel * time_left);
    if (!tread) return false;
    stand_on({bump, *tread, walker_.feet});
    set_off(bump.obstacle->velocity);
    return true;
  }

  void stand_on(const Foothold& foothold) {
    walker_.feet = foothold.feet;
    walker_.ground = foothold.bump.obstacle;
    posture_.tread = foothold.tread;
    posture_.bearing = foothold.bump.normal;
  }

  /// Above the feet. It is more than zero on a slope or an edge.
  float foothold_height() const {
    return step_.build.radius * (1 - dot(posture_.bearing, posture_.up));
  }

  std::optional<Foothold> foothold_below(const Vec3& feet, float depth) const {
    const std::optional<Bump> bump = figure_.cast(feet, posture_.up * -depth);
    if (!bump) return std::nullopt;
    // Less than this is rounding, and following it would creep along a tilted deck.
    constexpr float least_drop = 0.1f * skin;
    const float drop = depth * bump->fraction;
    const Vec3 landed = drop < least_drop ? feet : feet - posture_.up * drop;
    const std::optional<Vec3> tread = figure_.tread_at(*bump, landed);
    return tread ? std::optional(Foothold{*bump, *tread, landed}) : std::nullopt;
  }

  /// Tries to make up a level `shortfall` by going up, across and down again.
  bool step_up(const Vec3& shortfall) {
    if (dot(shortfall, posture_.stride) <= 0 || length(shortfall) < 1e-5f) return false;
    const auto moved = [&](const Vec3& feet, const Vec3& travel) {
      const std::optional<Bump> bump = figure_.cast(feet, travel);
      return feet + travel * (bump ? bump->fraction : 1);
    };
    // Even the slowest walker must get its core over the edge.
    const float distance =
        math::max(2 * skin, math::min(length(shortfall), length(posture_.stride) * step_.dt));
    const float highest = foothold_height() + step_.build.step_height + skin / 2;
    const Vec3 raised = moved(walker_.feet, posture_.up * highest);
    const Vec3 across = moved(raised, normalized(shortfall) * distance);
    if (length(across - raised) < skin) return false;
    const std::optional<Foothold> foothold = foothold_below(across, highest + skin);
    if (!foothold || dot(foothold->bump.point - walker_.feet, posture_.up) > highest) return false;
    stand_on(*foothold);
    return true;
  }

  /// Follows the ground down slopes and stairs, or else starts to fall.
  void keep_to_ground() {
    const float lowest = foothold_height() - drop_of(step_);
    const std::optional<Foothold> foothold =
        foothold_below(walker_.feet, drop_of(step_) + step_.build.radius);
    if (foothold && dot(foothold->bump.point - walker_.feet, posture_.up) >= lowest) {
      stand_on(*foothold);
    } else {
      leave_ground();
      walker_.ground = nullptr;
    }
  }

  const WalkStep& step_;
  Walker walker_;
  Posture& posture_;
  Figure figure_;
  Walls walls_;
  bool blocked_ = false;  ///< By something too steep to walk up.
};

}  // namespace

float range_of(const Walker& walker, const WalkStep& step) {
  const float speed = length(walker.velocity) + length(step.walk) + step.jump;
  return (speed + length(step.gravity) * step.dt) * step.dt + drop_of(step) + step.build.radius;
}

Walker walk(const Walker& walker, const WalkStep& step, std::span<const Obstacle> obstacles) {
  return Move(righted(walker, step), step, obstacles).finish();
}

}  // namespace keel
