// A step has dozens of parallel stages of a few microseconds each. So workers spin between stages
// and sleep only between frames, and the caller never waits for a worker that has taken no work:
// one that is asleep, or that has lost its core to the game, costs nothing.
#include <hwy/cache_control.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>
#include <vector>

#include "core/checks.h"
#include "keel/execution.h"

namespace keel {
namespace {

constexpr std::chrono::microseconds spin_time{200};

/// Spins until `ready`, and says whether that came within the spin time.
template <class Condition>
bool spin_until(const Condition& ready) {
  std::chrono::steady_clock::time_point deadline{};
  for (int spins = 1; !ready(); ++spins) {
    hwy::Pause();
    if (spins % 64 != 0) continue;
    const auto now = std::chrono::steady_clock::now();
    if (spins == 64) deadline = now + spin_time;
    if (now > deadline) return false;
  }
  return true;
}

class ThreadPool final : public TaskSystem {
 public:
  explicit ThreadPool(std::size_t threads) : shares_(threads) {}

  ~ThreadPool() override {
    stopping_ = true;
    announce();
    for (std::thread& worker : workers_) worker.join();
  }

  void run(const Job& job) override {
    if (!started_) start();
    job_ = job;
    unfinished_.store(job.count, std::memory_order_relaxed);
    // A thread gets the same share of each stage, and so finds its data in its own cache.
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      const std::uint64_t begin = job.count * i / shares_.size();
      const std::uint64_t end = job.count * (i + 1) / shares_.size();
      shares_[i].range.store(begin << 32 | end, std::memory_order_release);
    }
    announce();
    work(0);
    while (!spin_until([&] { return unfinished_.load(std::memory_order_acquire) == 0; })) {
      std::this_thread::yield();
    }
  }

 private:
  /// The indices that a thread has left: the first in the high half, the end in the low half.
  struct alignas(64) Share {
    std::atomic<std::uint64_t> range{0};
  };

  void start() {
    started_ = true;
    try {
      for (std::size_t i = 1; i < shares_.size(); ++i)
        workers_.emplace_back([=, this] { serve(i); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // A step never throws. The threads that did start take the other shares.
    }
  }

  void announce() {
    ++round_;
    if (sleepers_ > 0) round_.notify_all();
  }

  void serve(std::size_t self) {
    for (std::uint32_t seen = round_; !stopping_; seen = round_) {
      work(self);
      if (spin_until([&] { return round_.load(std::memory_order_relaxed) != seen; })) continue;
      ++sleepers_;
      round_.wait(seen);
      --sleepers_;
    }
  }

  /// Does a thread's own share from the front, then the others' from the back.
  void work(std::size_t self) {
    std::size_t done = 0;
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      std::atomic<std::uint64_t>& share = shares_[(self + i) % shares_.size()].range;
      std::uint64_t range = share.load(std::memory_order_relaxed);
      while (range >> 32 < (range & 0xffff'ffff)) {
        const std::uint64_t rest = i == 0 ? range + (std::uint64_t{1} << 32) : range - 1;
        if (!share.compare_exchange_weak(range, rest, std::memory_order_acquire)) continue;
        job_(i == 0 ? range >> 32 : rest & 0xffff'ffff);
        ++done;
        range = rest;
      }
    }
    if (done > 0) unfinished_.fetch_sub(done, std::memory_order_release);
  }

  std::vector<Share> shares_;
  std::vector<std::thread> workers_;
  bool started_ = false;
  Job job_;
  alignas(64) std::atomic<std::size_t> unfinished_{0};
  alignas(64) std::atomic<std::uint32_t> round_{0};
  std::atomic<int> sleepers_{0};
  std::atomic<bool> stopping_{false};
};

}  // namespace

int default_threads() {
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
}

std::unique_ptr<TaskSystem> make_thread_pool(int threads) {
  require_between(threads, 0, 256, "threads");
  return std::make_unique<ThreadPool>(threads > 0 ? threads : default_threads());
}

}  // namespace keel
