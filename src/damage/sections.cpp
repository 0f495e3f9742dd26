#include "damage/sections.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/scalar_math.h"

namespace keel {
namespace {

/// The most stress in a section, over its root mean square, that is allowed for. A rectangle has
/// √3.
constexpr double peak_factor = 2.5;
/// A larger piece of a free body is judged from the other side, where less has to cancel.
constexpr double largest_piece = 0.6;

double size_of(const DVec3& v) { return std::sqrt(dot(v, v)); }

Hold hold_of(const Link& link) {
  if (link.strength == std::numeric_limits<float>::infinity())
    return {.links = 1, .unbreakable = 1};
  const double force = double{link.strength} * link.seam.area;
  const DVec3 center = to_double(link.seam.center);
  const auto own = point_inertia(to_double(link.seam.u)) + point_inertia(to_double(link.seam.v));
  return {force, center * force, (point_inertia(center) + own * (1.0 / 3)) * force, 1, 0};
}

Bulk bulk_of(const Member& member) {
  const DVec3 center = to_double(member.center);
  const Vector6<double> load{to_double(member.load.linear), to_double(member.load.angular)};
  return {.load = acting_at(load, center),
          .mass = member.mass.mass,
          .volume = member.volume,
          .volume_moment = center * member.volume,
          .volume_square = dot(center, center) * member.volume,
          .unstruck_mass = member.struck ? 0 : member.mass.mass,
          .struck = member.struck};
}

}  // namespace

void Hold::add(const Hold& other, int sign) {
  force += other.force * sign;
  moment += other.moment * sign;
  inertia = inertia + other.inertia * sign;
  links += other.links * sign;
  unbreakable += other.unbreakable * sign;
}

void Bulk::add(const Bulk& other) {
  load = load + other.load;
  mass += other.mass;
  volume += other.volume;
  volume_moment += other.volume_moment;
  volume_square += other.volume_square;
  unstruck_mass += other.unstruck_mass;
  struck = struck || other.struck;
}

void SectionSweep::prepare() {
  whole_ = {};
  held_ = false;
  bulks_.clear();
  for (const Member& member : members_) whole_.add(bulks_.emplace_back(bulk_of(member)));
  holds_.clear();
  starts_.assign(members_.size() + 2, 0);
  const auto for_each_end = [&](const auto& visit) {
    for (std::uint32_t i = 0; i < links_.size(); ++i) {
      if (links_[i].strength <= 0) continue;
      visit(links_[i].a, 2 * i);
      if (links_[i].b != nobody) visit(links_[i].b, 2 * i + 1);
    }
  };
  for (const Link& link : links_) {
    holds_.push_back(hold_of(link));
    held_ = held_ || (link.b == nobody && link.strength > 0);
  }
  for_each_end([&](std::uint32_t member, std::uint32_t) { ++starts_[member + 2]; });
  for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  ends_.resize(starts_.back());
  for_each_end(
      [&](std::uint32_t member, std::uint32_t end) { ends_[starts_[member + 1]++] = end; });
  next_ends_.resize(2 * links_.size());
  slots_.resize(members_.size());
}

std::uint32_t SectionSweep::root_of(std::uint32_t member) {
  while (roots_[member] != member) member = roots_[member] = roots_[roots_[member]];
  return member;
}

void SectionSweep::take(std::uint32_t member) {
  const auto ends =
      std::span(ends_).subspan(starts_[member], starts_[member + 1] - starts_[member]);
  const auto chain = [&](Piece& piece, std::uint32_t first, std::uint32_t last) {
    if (first == nobody) return;
    (piece.first_end == nobody ? piece.first_end : next_ends_[piece.last_end]) = first;
    next_ends_[piece.last_end = last] = nobody;
  };
  std::uint32_t root = nobody;
  for (const std::uint32_t end : ends) {
    if (!is_in(across(end))) continue;
    const std::uint32_t other = root_of(across(end));
    if (root == nobody) root = other;
    if (other == root) continue;
    Piece &into = pieces_[slots_[root]], &from = pieces_[slots_[other]];
    into.bulk.add(from.bulk);
    into.hold.add(from.hold, 1);
    chain(into, from.first_end, from.last_end);
    roots_[other] = root;
  }
  if (root == nobody) {
    slots_[root = member] = static_cast<std::uint32_t>(pieces_.size());
    pieces_.emplace_back();
  }
  Piece& piece = pieces_[slots_[root]];
  piece.bulk.add(bulks_[member]);
  for (const std::uint32_t end : ends) {
    const bool closes = is_in(across(end));
    piece.hold.add(holds_[end / 2], closes ? -1 : 1);
    if (!closes) chain(piece, end, end);
  }
  roots_[member] = root;
}

void SectionSweep::judge(Piece& piece) {
  const Hold& hold = piece.hold;
  if (hold.links == 0 || hold.unbreakable > 0 || hold.force <= 0) return;
  if (!held_ && piece.bulk.mass > largest_piece * whole_.mass) return;
  const double per_force = 1 / hold.force;
  const DVec3 center = hold.moment * per_force;
  const Symmetric3<double> spread = hold.inertia * per_force + point_inertia(center) * -1;
  const double trace = 1e-9 * (spread.xx + spread.yy + spread.zz);
  if (!(trace > 0)) return;
  const Symmetric3<double> give = inverse(spread + Symmetric3<double>{trace, trace, trace});
  const double leverage = 2 * std::sqrt(math::abs(give.xx + give.yy + give.zz)) * per_force;
  const double weight = (*weigh_)({piece.bulk, hold.force, center, leverage});

  // The stress at r from the centre, over the strength there, is even + twist × r.
  const Vector6<double> load = acting_at(piece.bulk.load, -center) * per_force;
  const DVec3 even = load.linear, twist = give * load.angular;
  const double most = size_of(even) + peak_factor * std::sqrt(math::abs(dot(twist, load.angular)));
  const double to_beat = math::max(worst_.strain, floor_);
  if (!(most * weight > to_beat)) return;

  double peak = 0;
  std::uint32_t* end = &piece.first_end;
  while (*end != nobody) {
    if (is_in(across(*end))) {
      *end = next_ends_[*end];
      continue;
    }
    const Seam& seam = links_[*end / 2].seam;
    const DVec3 middle = even + cross(twist, to_double(seam.center) - center);
    const DVec3 u = cross(twist, to_double(seam.u)), v = cross(twist, to_double(seam.v));
    for (const DVec3& corner : {middle + u + v, middle + u - v, middle - u + v, middle - u - v})
      peak = math::max(peak, dot(corner, corner));
    end = &next_ends_[piece.last_end = *end];
  }
  const double strain = math::min(std::sqrt(peak) * weight, 1e30);
  if (!(strain > to_beat)) return;
  worst_.strain = static_cast<float>(strain);
  worst_piece_ = piece.bulk;
  worst_force_ = std::sqrt(peak) * hold.force;
  worst_.links.clear();
  for (std::uint32_t each = piece.first_end; each != nobody; each = next_ends_[each])
    worst_.links.push_back(each / 2);
}

void SectionSweep::sweep(bool backwards) {
  const auto count = static_cast<std::uint32_t>(order_.size());
  const auto at = [&](std::uint32_t i) { return order_[backwards ? count - 1 - i : i]; };
  const float level = 1e-4f * (order_.back().first - order_.front().first);
  roots_.assign(count, nobody);
  pieces_.clear();
  for (std::uint32_t first = 0, last = 0; first < count; first = last) {
    while (last < count && math::abs(at(last).first - at(first).first) <= level)
      take(at(last++).second);
    for (std::uint32_t i = first; i < last; ++i) {
      Piece& piece = pieces_[slots_[root_of(at(i).second)]];
      if (std::exchange(piece.judged_at, last) != last) judge(piece);
    }
  }
}

WeakSection& SectionSweep::run(std::span<const Member> members, std::span<const Link> links,
                               float floor, FunctionRef<double(const Cut&)> weigh) {
  members_ = members;
  links_ = links;
  floor_ = floor;
  weigh_ = &weigh;
  worst_.strain = 0;
  worst_force_ = 0;
  worst_.links.clear();
  if (members.empty()) return worst_;
  prepare();
  roots_.assign(members.size(), nobody);
  for (std::uint32_t member = 0; member < members.size(); ++member) {
    pieces_.clear();
    take(member);
    judge(pieces_[0]);
    roots_[member] = nobody;
  }
  for (int axis = 0; axis < 3; ++axis) {
    order_.clear();
    for (std::uint32_t i = 0; i < members.size(); ++i)
      order_.emplace_back(members[i].center[axis], i);
    std::ranges::sort(order_);
    sweep(false);
    sweep(true);
  }
  return worst_;
}

}  // namespace keel
