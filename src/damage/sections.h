// Finds the sections of a body, and the stress in each.
//
// Members are taken in order along an axis, and each joins those before it that it is linked to.
// Every piece so made is a free body, whose load must pass through the links that lead out of it.
// They share it as a beam's section does: evenly for the force, and by distance for the moment.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/function_ref.h"
#include "keel/damage.h"

namespace keel {

/// What some links can bear, with its moments about the origin. Each link counts by area times
/// strength, so that a weak one beside a strong one carries only its share.
struct Hold {
  double force = 0;  ///< N.
  DVec3 moment{};
  Symmetric3<double> inertia{};
  std::int32_t links = 0, unbreakable = 0;

  void add(const Hold& other, int sign);
};

/// What adds up over some members, about the origin.
struct Bulk {
  Vector6<double> load{};
  double mass = 0, volume = 0;
  DVec3 volume_moment{};
  double volume_square = 0;  ///< ∫ r² dV, with each member as a point.
  double unstruck_mass = 0;
  bool struck = false;

  void add(const Bulk& other);
};

/// A piece, as the links that hold it see it.
struct Cut {
  const Bulk& piece;
  double hold;      ///< N.
  DVec3 center;     ///< Of the links.
  double leverage;  ///< Roughly the most strain from a newton metre.
};

class SectionSweep {
 public:
  /// Returns the worst section, if that passes `floor`. `weigh` gives what the ratio of a cut's
  /// stress to its strength is multiplied by.
  WeakSection& run(std::span<const Member> members, std::span<const Link> links, float floor,
                   FunctionRef<double(const Cut&)> weigh);

  /// A copy of the worst section that outlasts the next run.
  const WeakSection& set_aside() { return aside_ = worst_; }
  /// Of all the members, once a run has begun.
  const Bulk& whole() const { return whole_; }
  /// What the worst section holds.
  const Bulk& worst_piece() const { return worst_piece_; }
  /// The force that would stress the worst section as much, if it were spread evenly over it.
  double worst_force() const { return worst_force_; }

 private:
  static constexpr std::uint32_t nobody = Link::outside;

  /// An end is 2 × a link's index, plus 1 for its side b.
  struct Piece {
    Bulk bulk;
    Hold hold;
    std::uint32_t first_end = nobody, last_end = nobody;
    std::uint32_t judged_at = 0;
  };

  void prepare();
  void sweep(bool backwards);
  /// Makes a member a piece of its own, and joins it to those that are in already.
  void take(std::uint32_t member);
  std::uint32_t root_of(std::uint32_t member);
  std::uint32_t across(std::uint32_t end) const {
    return end % 2 == 0 ? links_[end / 2].b : links_[end / 2].a;
  }
  bool is_in(std::uint32_t member) const { return member != nobody && roots_[member] != nobody; }
  void judge(Piece& piece);

  std::span<const Member> members_;
  std::span<const Link> links_;
  const FunctionRef<double(const Cut&)>* weigh_ = nullptr;
  float floor_ = 0;
  Bulk whole_;
  bool held_ = false;

  std::vector<Hold> holds_;  ///< By link.
  std::vector<Bulk> bulks_;  ///< By member, like the next three.
  std::vector<std::uint32_t> starts_, roots_;
  std::vector<std::uint32_t> slots_;  ///< A root's place among the pieces.
  std::vector<Piece> pieces_;
  std::vector<std::uint32_t> ends_;  ///< Each member's together, from its start.
  std::vector<std::uint32_t>
      next_ends_;  ///< By end: the chain of those that may lead out of a piece.
  std::vector<std::pair<float, std::uint32_t>> order_;
  WeakSection worst_, aside_;
  Bulk worst_piece_;
  double worst_force_ = 0;
};

}  // namespace keel
