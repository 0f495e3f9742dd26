// Gimballed thrusters, for solvers that know only columns with bounds.
//
// A gimbal's thrust is a blend of the tips of a polytope inside its cone. The shares of a blend add
// up to 1, which the solvers cannot be told. So one tip is the key, the others' shares are the
// unknowns, and the key takes what they leave. If that comes out negative, another tip becomes the
// key and the problem is solved again.
#include "core/scalar_math.h"
#include "flight/allocation/rig.h"

namespace keel::flight {
namespace {

/// Tips lie on rings about the axis, no farther apart than this.
constexpr double ring_spacing = 20 * degree;
constexpr std::uint32_t tips_in_a_ring = 12;
/// In these first rounds keys go straight to where the answer points, which is quick and usually
/// right. Later ones never let the answer get worse, and so cannot cycle.
constexpr int bold_rounds = 4;
constexpr int max_rounds = 64;

std::uint32_t rings_of(const Thruster& thruster) {
  return 1 + static_cast<std::uint32_t>(thruster.gimbal / ring_spacing * 0.999);
}

}  // namespace

void Rig::add_gimbal(std::uint32_t thruster) {
  const Gimbal gimbal{thruster, static_cast<std::uint32_t>(columns_.count()),
                      static_cast<std::uint32_t>(tips_.size()),
                      2 + rings_of(thrusters_[thruster]) * tips_in_a_ring};
  gimbals_.push_back(gimbal);
  tips_.resize(tips_.size() + gimbal.count);
  for (std::uint32_t i = 0; i < gimbal.count; ++i) columns_.add({});
  sound_.resize(columns_.count());
  place_tips(gimbal, {}, ceiling(thrusters_[thruster]));
}

void Rig::place_tips(const Gimbal& gimbal, const DVec3& idle, double ceiling) {
  const Thruster& thruster = thrusters_[gimbal.thruster];
  Tip* tip = &tips_[gimbal.first_tip];
  const auto place = [&](const DVec3& throttle) {
    *tip++ = {throttle, column_of(thruster, throttle * thruster.force)};
  };
  const DVec3 axis = to_double(thruster.direction);
  place(idle);
  place(axis * ceiling);

  // Starting from one of the body's axes puts tips where pitch and yaw want them.
  DVec3 side = normalized(cross(math::abs(axis.y) < 0.9 ? DVec3{0, 1, 0} : DVec3{0, 0, 1}, axis));
  const double turn_cosine = math::cos(2 * pi / tips_in_a_ring);
  const double turn_sine = math::sin(2 * pi / tips_in_a_ring);
  const std::uint32_t rings = rings_of(thruster);
  for (std::uint32_t ring = 1; ring <= rings; ++ring) {
    const double angle = double{thruster.gimbal} * ring / rings;
    const double along = math::cos(angle) * ceiling, across = math::sin(angle) * ceiling;
    for (std::uint32_t i = 0; i < tips_in_a_ring; ++i) {
      place(axis * along + side * across);
      side = side * turn_cosine + cross(axis, side) * turn_sine;
    }
  }
}

void Rig::idle_gimbals() {
  for (std::size_t i = 0; i < columns_.count(); ++i) sound_[i] = columns_(&Block::low, i);
  for (Gimbal& gimbal : gimbals_) {
    gimbal.key = 0;
    sound_[gimbal.first_column] = 1;
  }
}

void Rig::lay_gimbal_columns() {
  offset_ = {};
  for (const Gimbal& gimbal : gimbals_) {
    const Tip* tips = &tips_[gimbal.first_tip];
    const Column &key = tips[gimbal.key].column, &full = tips[1].column;
    add_scaled(offset_, key.wrench, 1);
    for (std::uint32_t i = 0; i < gimbal.count; ++i) {
      Column column = tips[i].column;
      add_scaled(column.wrench, key.wrench, -1);
      column.fuel -= key.fuel;
      column.size = full.size;
      column.give = i != gimbal.key ? full.give : 0;
      column.high = column.give > 0 ? 1 : 0;
      columns_.set(gimbal.first_column + i, column);
    }
  }
}

bool Rig::settle_gimbals(int round) {
  double way = 1;  // From the sound throttles to the new ones, before a key's share runs out.
  for (const Gimbal& gimbal : gimbals_) {
    double share = 1;
    for (std::uint32_t i = 0; i < gimbal.count; ++i)
      share -= columns_.throttle(gimbal.first_column + i);
    const std::size_t key = gimbal.first_column + gimbal.key;
    columns_.throttle(key) = share > -1e-7 ? math::max(share, 0.0) : share;
    if (share <= -1e-7) way = math::min(way, sound_[key] / (sound_[key] - share));
  }
  if (way == 1) return true;

  for (std::size_t i = 0; i < columns_.count(); ++i)
    sound_[i] = math::max(0.0, sound_[i] + (columns_.throttle(i) - sound_[i]) * way);
  if (round == max_rounds) {
    for (std::size_t i = 0; i < columns_.count(); ++i) columns_.throttle(i) = sound_[i];
    return true;
  }
  for (Gimbal& gimbal : gimbals_) {
    const auto share = [&](std::uint32_t tip) {
      const std::size_t i = gimbal.first_column + tip;
      return round < bold_rounds ? columns_.throttle(i) : sound_[i];
    };
    if (round < bold_rounds && share(gimbal.key) >= 0) continue;
    for (std::uint32_t tip = 0; tip < gimbal.count; ++tip) {
      if (share(tip) > share(gimbal.key)) gimbal.key = tip;
    }
  }
  return false;
}

DVec3 Rig::throttle_of(const Gimbal& gimbal) const {
  DVec3 sum;
  for (std::uint32_t i = 0; i < gimbal.count; ++i)
    sum += tips_[gimbal.first_tip + i].throttle * columns_.throttle(gimbal.first_column + i);
  return sum;
}

}  // namespace keel::flight
