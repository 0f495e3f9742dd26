#include <thread>

#include "core/parallel.h"
#include "support/testing.h"

namespace keel {
namespace {

TEST(ThreadPool, RunsEachIndexOnceWhetherItsWorkersAreAwakeOrAsleep) {
  const auto pool = make_thread_pool(4);
  for (std::size_t round = 0; round < 2000; ++round) {
    if (round % 200 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    std::vector<int> calls(round % 37);
    parallel_for(pool.get(), calls.size(), [&](std::size_t i) { ++calls[i]; });
    ASSERT_THAT(calls, testing::Each(1));
  }
}

}  // namespace
}  // namespace keel
