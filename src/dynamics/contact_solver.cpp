#include "dynamics/contact_solver.h"

#include <algorithm>
#include <bit>

#include "core/parallel.h"
#include "core/scalar_math.h"

namespace keel {

std::size_t ContactSolver::color(const SolverProblem& problem) {
  std::size_t cold = 0;
  palettes_.assign(problem.responses.size(), {});
  buckets_.clear();
  ends_.clear();
  for (const ContactLink& link : problem.links) {
    const Response response_a = problem.responses[link.a], response_b = problem.responses[link.b];
    Palette spare_a, spare_b;
    Palette& a = response_a == Response::immovable ? spare_a : palettes_[link.a];
    Palette& b = response_b == Response::immovable ? spare_b : palettes_[link.b];
    auto color = static_cast<std::uint32_t>(std::countr_one(a.used | b.used));
    if (color < 32) {
      a.used |= 1u << color;
      b.used |= 1u << color;
    } else {
      color = math::max(a.next, b.next);
      a.next = b.next = color + 1;
    }
    const bool wet = response_a == Response::wet || response_b == Response::wet;
    buckets_.push_back(color * ContactBatch::kinds +
                       (wet ? std::uint32_t{ContactBatch::wet} : math::min(link.points - 1u, 2u)));
    if (ends_.size() <= buckets_.back()) ends_.resize((color + 1) * ContactBatch::kinds);
    ++ends_[buckets_.back()];
    cold += link.cold ? 1 : 0;
  }
  return cold;
}

void ContactSolver::make_batches(const SolverProblem& problem, const BatchLayout& layout) {
  batches_.clear();
  color_ends_.clear();
  std::uint32_t first = 0, blocks = 0;
  for (std::uint32_t bucket = 0; bucket < ends_.size(); ++bucket) {
    const auto kind = static_cast<ContactBatch::Kind>(bucket % ContactBatch::kinds);
    const std::uint32_t count = ends_[bucket];
    for (std::uint32_t i = 0; i < count; i += layout.lanes) {
      batches_.push_back(
          {first + i, blocks, static_cast<std::uint8_t>(math::min(count - i, layout.lanes)), kind});
      blocks += layout.blocks[kind];
    }
    ends_[bucket] = first;
    first += count;
    if (kind + 1 == ContactBatch::kinds)
      color_ends_.push_back(static_cast<std::uint32_t>(batches_.size()));
  }
  if (memory_.size() < blocks) {
    memory_ = {};  // Nothing in it need be kept, and so the old and the new never stand together.
    memory_.resize(blocks + blocks / 8);
  }
  sorted_.resize(first);
  for (std::size_t i = 0; i < buckets_.size(); ++i)
    sorted_[ends_[buckets_[i]]++] = problem.links[i];
}

/// A thread takes the same share of each colour. With batches in the order of their bodies, that
/// share is much the same bodies each time, and they stay in its own cache.
void ContactSolver::order_for_threads() {
  auto begin = batches_.begin();
  for (const std::uint32_t end : color_ends_) {
    std::ranges::sort(begin, batches_.begin() + end, {},
                      [&](const ContactBatch& batch) { return sorted_[batch.first].contact; });
    begin = batches_.begin() + end;
  }
}

void ContactSolver::solve(const SolverProblem& problem, const Execution& execution) {
  // A stack that has just been built has no impulses to start from. It would slump and shift while
  // they spread, so they are found first.
  const int settling_passes = 2 * color(problem) > problem.links.size() ? 32 : 0;
  make_batches(problem, batch_layout(execution.simd));
  if (execution.tasks != nullptr) order_for_threads();
  earlier_.resize(problem.responses.size());

  const auto by_color = [&](Pass pass, int substep) {
    const ContactPass job{&problem, sorted_.data(), memory_.data(), pass, substep};
    std::size_t begin = 0;
    for (const std::size_t end : color_ends_) {
      parallel_ranges(execution.tasks, end - begin, 8, [&](std::size_t from, std::size_t to) {
        run_contacts(job, std::span(batches_).subspan(begin + from, to - from), execution.simd);
      });
      begin = end;
    }
  };
  const auto each_body = [&](const auto& work) {
    parallel_ranges(execution.tasks, problem.responses.size(), 1024,
                    [&](std::size_t begin, std::size_t end) {
                      for (std::size_t i = begin; i < end; ++i) work(i, problem.bodies.motions[i]);
                    });
  };

  Constraints* const others = problem.others;
  if (others != nullptr) others->prepare(problem.bodies, problem.dt);
  by_color(Pass::prepare, 0);
  const float h = problem.dt / substeps;
  for (int substep = 0; substep < substeps; ++substep) {
    // The last sub-step's change of velocity is its forces plus its impulses, so repeating it is
    // a warm start for free. Other constraints turn their impulses as they go, and need their own.
    const bool repeat = substep > 0 && others == nullptr;
    each_body([&](std::size_t i, SolverMotion& body) {
      const Vec6 change =
          repeat ? body.velocity - earlier_[i] : problem.bodies.kicks[i] * (1.0f / substeps);
      earlier_[i] = body.velocity;
      body.velocity = body.velocity + change;
    });
    if (!repeat) by_color(Pass::warm_start, substep);
    for (int pass = 0; substep == 0 && pass < settling_passes; ++pass) by_color(Pass::settle, 0);
    if (others != nullptr) {
      others->begin_substep(substep);
      others->solve(true);
    }
    by_color(Pass::push, substep);
    each_body(
        [&](std::size_t, SolverMotion& body) { body.moved = body.moved + body.velocity * h; });
    if (others != nullptr) others->solve(false);
    by_color(Pass::relax, substep + 1);
  }
  by_color(Pass::finish, substeps);
}

}  // namespace keel
