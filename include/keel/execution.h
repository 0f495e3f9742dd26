// Where Keel's work runs. No choice made here changes a single bit of a result.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

namespace keel {

/// A vector instruction set.
enum class Simd { best, scalar, sse4, avx2, avx512, neon };

bool is_supported(Simd simd);

/// What Simd::best means on this processor.
Simd best_simd();

std::string_view name_of(Simd simd);

/// One piece of work for each index below `count`. The pieces are independent, and never throw.
struct Job {
  std::size_t count = 0;
  void (*function)(const void* context, std::size_t index) = nullptr;
  const void* context = nullptr;

  void operator()(std::size_t index) const { function(context, index); }
};

/// Implement this to run Keel on a game's own job system.
class TaskSystem {
 public:
  virtual ~TaskSystem() = default;

  /// Calls job(i) once for each i, in any order and on any threads, and returns when all are done.
  virtual void run(const Job& job) = 0;
};

/// One for each core, up to 8.
int default_threads();

/// The built-in task system, for one caller at a time. The caller is one of the `threads`; 0 gives
/// the default. The others start when work first needs them.
std::unique_ptr<TaskSystem> make_thread_pool(int threads = 0);

/// For the models that work without a world.
struct Execution {
  TaskSystem* tasks = nullptr;  ///< Null runs everything on the calling thread.
  Simd simd = Simd::best;
};

}  // namespace keel
