#include "dynamics/ballast.h"

#include <cmath>
#include <utility>

#include "core/scalar_math.h"

namespace keel {
namespace {

// Times its own mass, what a body bears calmly in any number of pieces, and in a few.
constexpr float bearable = 4, bearable_in_few = 16;
constexpr std::uint32_t few = 12;
constexpr int max_rounds = 4;
constexpr float least_pull = 1;  // m/s², by which a force counts as a mass where nothing weighs.
constexpr float gentlest_blow = 30;  // m/s². Such an acceleration is no guide to the next step's.

float size_of(const Vec3& v) { return std::sqrt(dot(v, v)); }

}  // namespace

bool Ballast::is_outweighed(std::uint32_t slot) const {
  const Tally& own = tallies_[slot];
  return own.neighbours > (own.count > few ? bearable : bearable_in_few) * own.mass && own.mass > 0;
}

bool Ballast::tally(const BallastProblem& problem) {
  tallies_.assign(problem.inverse_masses.size(), {});
  for (std::size_t i = 0; i < problem.bodies.size(); ++i) {
    const Sym6& w = problem.inverse_masses[i];
    tallies_[i].mass = 3 / (w(0, 0) + w(1, 1) + w(2, 2));
  }
  for (const ContactLink& link : problem.links) {
    Tally &a = tallies_[link.a], &b = tallies_[link.b];
    const std::uint32_t presses = link.force > 0 ? 1 : 0;
    a.neighbours += b.mass * static_cast<float>(presses);
    b.neighbours += a.mass * static_cast<float>(presses);
    a.count += presses;
    b.count += presses;
  }
  for (std::uint32_t slot = 0; slot < problem.bodies.size(); ++slot) {
    if (is_outweighed(slot)) return true;
  }
  return false;
}

void Ballast::gather_offers(const BallastProblem& problem) {
  accounts_.assign(tallies_.size(), {});
  offers_.clear();
  for (auto link = problem.links.begin(); link != problem.links.end(); ++link) {
    if (!is_outweighed(link->a) && !is_outweighed(link->b)) continue;
    float force = link->force;
    while (link + 1 != problem.links.end() && link[1].frame == link->frame)
      force += (++link)->force;
    if (force == 0) continue;
    const float kick =
        math::max(size_of(problem.kicks[link->a].linear), size_of(problem.kicks[link->b].linear));
    const float weight = force / math::max(kick / problem.dt, least_pull);
    for (const auto& [borrower, lender] :
         {std::pair(link->a, link->b), std::pair(link->b, link->a)}) {
      if (!is_outweighed(borrower)) continue;
      Account& own = accounts_[borrower];
      const float other = tallies_[lender].mass,
                  mass = other > 0 ? math::min(other, weight) : weight;
      own.borne += weight;
      own.largest = math::max(own.largest, weight);
      own.unrest = math::max(own.unrest, link->unrest);
      if (other == 0) continue;
      own.lendable += mass;
      offers_.push_back({borrower, lender, mass});
    }
  }
}

void Ballast::take_up(const Offer& offer, const Vec3& acceleration) {
  Account &own = accounts_[offer.borrower], &lender = accounts_[offer.lender];
  // The one that presses hardest is its support. It is squeezed only by the rest.
  const float wanted =
      math::min(own.borne - own.largest, own.lendable) / bearable - tallies_[offer.borrower].mass;
  if (wanted <= 0 || own.unrest >= 1) return;
  const float share = math::min(2 - 2 * own.unrest, 1.0f) * (offer.mass / own.lendable);
  // An error in the lender's last acceleration dies away while it keeps over half of its mass.
  const float loan =
      math::min(wanted * share, tallies_[offer.lender].mass / 3 + math::min(lender.change, 0.0f));
  own.change += loan;
  lender.change -= loan;
  if (size_of(acceleration) > gentlest_blow) return;
  own.force += acceleration * loan;
  lender.force -= acceleration * loan;
}

bool Ballast::lend(const BallastProblem& problem) {
  gather_offers(problem);
  for (const Offer& offer : offers_) {
    const std::uint32_t body = problem.bodies[offer.lender];
    take_up(offer, body < problem.accelerations.size() ? problem.accelerations[body] : Vec3{});
  }
  bool any = false;
  for (std::size_t i = 0; i < problem.bodies.size(); ++i) {
    const Account& own = accounts_[i];
    if (own.change == 0) continue;
    const float mass = tallies_[i].mass, scale = mass / (mass + own.change);
    problem.inverse_masses[i] = problem.inverse_masses[i] * scale;
    problem.kicks[i].linear += own.force * (problem.dt / mass);
    problem.kicks[i] = problem.kicks[i] * scale;
    any = true;
  }
  return any;
}

bool Ballast::share(const BallastProblem& problem) {
  if (!tally(problem)) return false;
  // A borrower may now outweigh the next body down a stack.
  for (int round = 1; lend(problem) && round < max_rounds && tally(problem);) ++round;
  return true;
}

}  // namespace keel
