// Steadies a light body that heavy ones press on, such as a pallet under crates.
//
// Impulses pass through such a body only by its own small mass at a time, so it would sink and
// shake. While nothing slides or turns on it, it borrows inertia from those that press on it. With
// the loan goes the force that its lender's last acceleration took. So the forces are the true ones
// at rest and under any steady acceleration, and momentum is out only by the loan times the small
// change of their relative speed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dynamics/contact.h"
#include "dynamics/solver_body.h"

namespace keel {

struct BallastProblem {
  std::span<const ContactLink> links;
  std::span<const std::uint32_t> bodies;  ///< By slot, for those that can move.
  std::span<const Vec3> accelerations;  ///< By body, in the last step. Any that it lacks are zero.
  std::span<Sym6> inverse_masses;       ///< By slot, like the kicks.
  std::span<Vec6> kicks;
  float dt;
};

/// It keeps only scratch memory.
class Ballast {
 public:
  /// Changes the problem's inverse masses and kicks. Returns whether any body is outweighed, and so
  /// whether the next step may need this one's accelerations.
  bool share(const BallastProblem& problem);

 private:
  /// Enough to pass over the many bodies that bear little. Masses are in kilograms.
  struct Tally {
    float mass = 0;        ///< Zero if it is immovable.
    float neighbours = 0;  ///< The masses of those that press on it.
    std::uint32_t count = 0;
  };
  struct Account {
    float borne = 0;     ///< The mass that it holds up or back, of all that touch it;
    float largest = 0;   ///< of the one that presses hardest;
    float lendable = 0;  ///< and of those that can move.
    float unrest = 0;    ///< The greatest of its contacts'.
    float change = 0;
    Vec3 force{};  ///< That comes with the change.
  };
  struct Offer {
    std::uint32_t borrower, lender;
    float mass;
  };

  /// Returns whether any body is outweighed.
  bool tally(const BallastProblem& problem);
  bool is_outweighed(std::uint32_t slot) const;
  void gather_offers(const BallastProblem& problem);
  void take_up(const Offer& offer, const Vec3& acceleration);
  /// Returns whether any body borrowed.
  bool lend(const BallastProblem& problem);

  std::vector<Tally> tallies_;  ///< By slot, like the accounts.
  std::vector<Account> accounts_;
  std::vector<Offer> offers_;
};

}  // namespace keel
