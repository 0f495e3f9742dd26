// Solves contacts and other constraints in soft sub-steps (Catto, "Solver2D", 2024).
//
// Contacts are coloured so that no two of one colour share a body. A colour then fills vector
// lanes and threads in any way with the same result.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dynamics/contact.h"
#include "dynamics/solver_body.h"
#include "keel/execution.h"

namespace keel {

/// How a constraint may move a body.
enum class Response : std::uint8_t { immovable, dry, wet };

struct SolverProblem {
  SolverBodies bodies;
  std::span<const Response> responses;  ///< By slot.
  std::span<const ContactLink> links;
  Contact* contacts;
  Constraints* others;  ///< May be null.
  float dt;
};

/// Contacts that one kernel serves, in one vector.
struct ContactBatch {
  /// One, two or four points between dry bodies, or four where either is wet.
  enum Kind : std::uint8_t { one, two, four, wet, kinds };

  std::uint32_t first;   ///< Among the sorted links.
  std::uint32_t memory;  ///< In blocks.
  std::uint8_t count;
  Kind kind;
};

struct alignas(64) SolverBlock {
  char bytes[64];
};

enum class Pass { prepare, warm_start, settle, push, relax, finish };

struct ContactPass {
  const SolverProblem* problem;
  const ContactLink* links;
  SolverBlock* memory;
  Pass pass;
  int substep;  ///< How many have moved the bodies.
};

/// What the kernels need on one vector target.
struct BatchLayout {
  std::uint32_t lanes;
  std::uint32_t blocks[ContactBatch::kinds];
};
BatchLayout batch_layout(Simd simd);
void run_contacts(const ContactPass& pass, std::span<const ContactBatch> batches, Simd simd);

/// It keeps only scratch memory.
class ContactSolver {
 public:
  /// Leaves each body's change of velocity and its motion in the problem's bodies.
  void solve(const SolverProblem& problem, const Execution& execution);

 private:
  /// Returns how many of the contacts are new and already closed.
  std::size_t color(const SolverProblem& problem);
  void make_batches(const SolverProblem& problem, const BatchLayout& layout);
  void order_for_threads();

  struct Palette {
    std::uint32_t used = 0;   ///< A bit for each of the first 32 colours.
    std::uint32_t next = 32;  ///< The first of the later ones that is free.
  };

  std::vector<Palette> palettes_;       ///< By slot.
  std::vector<std::uint32_t> buckets_;  ///< By link: its colour and kind.
  std::vector<std::uint32_t> ends_;     ///< By bucket.
  std::vector<ContactLink> sorted_;
  std::vector<ContactBatch> batches_;
  std::vector<std::uint32_t> color_ends_;
  std::vector<SolverBlock> memory_;
  std::vector<Vec6> earlier_;  ///< By slot: its velocity a sub-step ago.
};

}  // namespace keel
