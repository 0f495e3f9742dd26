#include "pixel/sprites/solver.h"

#include <utility>

namespace keel::pixel {
namespace {

constexpr int sweeps_a_round = 4;
constexpr std::size_t most_for_strides = 96;  ///< Contacts.
constexpr std::size_t work_in_all = 32'768;   ///< Passes times contacts, beyond which it cuts back.
constexpr double tolerance = 1e-4;            ///< Pixels a second.

Vec2 each_times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

/// Pairs of numbers here are along a contact's normal and its tangent.
class Solver {
 public:
  Solver(std::span<Contact> contacts, std::span<Sprite> sprites)
      : contacts_(contacts), sprites_(sprites) {
    for (Contact& c : contacts) {
      const auto mass = [&](Vec2 way) {
        return 1 / (sprites[c.a].motion.yield(c.arm_a, way) +
                    (c.b == none ? 0 : sprites[c.b].motion.yield(c.arm_b, way)));
      };
      c.mass = {mass(c.normal), mass(perpendicular(c.normal))};
      c.first_slip = slip(c, sprites);
    }
    for (const Contact& c : contacts) push(c, c.load);
  }

  /// More than the contacts that must part can account for.
  bool gains_energy() const {
    double gain = 0;
    for (const Contact& c : contacts_) {
      gain += dot(c.impulse(), c.first_slip + slip(c, sprites_)) / 2 -
              c.load.x * math::max(c.target, 0.0);
    }
    return gain > 0;
  }

  void forget() {
    for (Contact& c : contacts_) push(c, -std::exchange(c.load, {}));
  }

  /// Mends each contact in turn, which finds those that bear and those that slide. Returns whether
  /// all were right already.
  bool sweep() {
    bool settled = true;
    for (Contact& c : contacts_) {
      const double to = math::max(c.load.x + error(c).x * c.mass.x, 0.0);
      if (to == c.load.x) continue;
      push(c, {to - c.load.x, 0});
      settled &= math::abs(to - c.load.x) < tolerance * c.mass.x;
      c.load.x = to;
    }
    for (Contact& c : contacts_) {
      const double limit = c.friction * c.load.x;
      const double to = math::clamp(c.load.y + error(c).y * c.mass.y, -limit, limit);
      if (to == c.load.y) continue;
      push(c, {0, to - c.load.y});
      settled &= math::abs(to - c.load.y) < tolerance * c.mass.y;
      c.load.y = to;
    }
    return settled;
  }

  /// Sweeps, each carried on along the way that those before it went, for as long as their changes
  /// keep shrinking: a nonsmooth conjugate gradient.
  void coast(int sweeps) {
    double last = 0;
    for (int i = 0; i < sweeps; ++i) {
      for (Contact& c : contacts_) c.response = c.load;
      if (sweep()) return;
      double size = 0;
      for (Contact& c : contacts_) {
        c.response = c.load - c.response;
        size += c.response.x * c.response.x / c.mass.x + c.response.y * c.response.y / c.mass.y;
      }
      const double memory = size < last ? size / last : 0;
      for (Contact& c : contacts_) {
        const Vec2 further = c.heading * memory;
        if (memory > 0) push(c, further);
        c.load += further;
        c.heading = further + c.response;
      }
      last = size;
    }
  }

  /// Sweeps pass a load through a light body only a little at a time. This takes conjugate-gradient
  /// strides over the contacts that bear and grip, which no ratio of masses slows much. Returns how
  /// many it took.
  int stride(int most) {
    for (Contact& c : contacts_) {
      const bool grips = math::abs(c.load.y) < c.friction * c.load.x;
      c.weight = {c.load.x > 0 ? c.mass.x : 0, grips ? c.mass.y : 0};
      c.error = error(c);
    }
    double last = 0;
    for (int taken = 0; taken < most; ++taken) {
      double size = 0;
      bool settled = true;
      for (const Contact& c : contacts_) {
        const Vec2 wanted = each_times(c.error, c.weight);
        size += dot(wanted, c.error);
        settled &= math::abs(wanted.x) < 0.1 * tolerance * c.mass.x &&
                   math::abs(wanted.y) < 0.1 * tolerance * c.mass.y;
      }
      if (settled) return taken;
      const double memory = last > 0 ? size / last : 0;
      for (Contact& c : contacts_) {
        c.heading = each_times(c.error, c.weight) + c.heading * memory;
        push(c, c.heading);
      }
      const Outcome outcome = follow_heading(size);
      if (outcome == Outcome::stuck) return taken;
      last = outcome == Outcome::free ? size : 0;
    }
    return most;
  }

 private:
  enum class Outcome { free, blocked, stuck };

  /// With each heading pushed once, goes on to the best multiple of them at which no contact pulls.
  Outcome follow_heading(double size) {
    double curvature = 0, length = 0, step = forever;
    Contact* blocker = nullptr;
    for (Contact& c : contacts_) {
      c.response = c.error - error(c);
      curvature += dot(c.heading, c.response);
      length += c.heading.x * c.heading.x / c.mass.x + c.heading.y * c.heading.y / c.mass.y;
      if (c.heading.x >= 0 || c.load.x >= -c.heading.x * step) continue;
      step = c.load.x / -c.heading.x;
      blocker = &c;
    }
    // Loads that only press against each other move nothing, and could grow without end.
    if (curvature > 1e-9 * length && size < step * curvature) {
      step = size / curvature;
      blocker = nullptr;
    } else if (blocker == nullptr || step * step * length > 1e18 * size) {
      step = 0;
    }
    for (Contact& c : contacts_) {
      push(c, c.heading * (step - 1));
      c.load += c.heading * step;
      c.error -= c.response * step;
    }
    if (blocker == nullptr) return step > 0 ? Outcome::free : Outcome::stuck;
    blocker->weight = {};
    return Outcome::blocked;
  }

  /// The change of velocity that a contact still wants.
  Vec2 error(const Contact& c) const {
    return Vec2{c.target, 0} - unturned(slip(c, sprites_), c.normal);
  }

  void push(const Contact& c, Vec2 load) {
    const Vec2 impulse = turned(load, c.normal);
    sprites_[c.a].motion.push(c.arm_a, impulse);
    if (c.b != none) sprites_[c.b].motion.push(c.arm_b, -impulse);
  }

  std::span<Contact> contacts_;
  std::span<Sprite> sprites_;
};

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

void solve(std::span<Contact> contacts, std::span<Sprite> sprites, int passes) {
  Solver solver(contacts, sprites);
  const auto settles = [&](int sweeps) {
    while (sweeps-- > 0) {
      if (solver.sweep()) return true;
    }
    return false;
  };
  if (settles(sweeps_a_round)) return;
  // In a heap, contacts come and go too often for strides.
  if (contacts.size() <= most_for_strides) {
    for (int left = passes - sweeps_a_round; left > 0; left -= sweeps_a_round) {
      left -= solver.stride(std::min(left, std::max(left / 2, sweeps_a_round)));
      if (settles(sweeps_a_round)) return;
    }
    if (!solver.gains_energy()) return;
    solver.forget();  // Strides that ignore the limits of friction have gone astray.
  }
  // A large heap gets fewer passes, and goes on in later steps.
  solver.coast(std::min(passes, std::max(int(work_in_all / contacts.size()), 32)));
  settles(sweeps_a_round);
}

}  // namespace keel::pixel
