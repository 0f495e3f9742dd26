// Records a run, plays it back, and finds where two runs part.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "keel/save.h"
#include "keel/time.h"

namespace keel {

/// Steps a World or a pixel::World, and keeps its start, its inputs and its hashes. An input is
/// whatever the game has changed since the last step, by any call.
template <class AnyWorld>
class Recorder {
 public:
  /// The world must outlive it. It also keeps the whole state once in `keyframe_steps`, for
  /// seeking.
  explicit Recorder(AnyWorld& world, std::uint32_t keyframe_steps = 600);
  Recorder(Recorder&&) noexcept;
  Recorder& operator=(Recorder&&) noexcept;
  ~Recorder();

  /// In place of the world's own step.
  void step(Time dt);
  std::int64_t step_count() const;

  /// All that it has so far. It can go on recording.
  void save(const std::filesystem::path& file, const Notes& notes = {}) const;
  std::string to_bytes(const Notes& notes = {}) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// The first field in which two worlds differ.
struct Difference {
  std::string field{};  ///< As a save names it, such as "motions[3].velocity.x".
  std::string a{}, b{};
  /// The index in the id of the body or the sprite that the field belongs to, if any.
  std::optional<std::uint32_t> body{};
};

template <class AnyWorld>
std::optional<Difference> find_difference(const AnyWorld& a, const AnyWorld& b);

/// Where two runs part.
struct Parting {
  enum class Cause {
    start,      ///< They began differently.
    input,      ///< The games changed them differently before this step.
    simulation  ///< The step gave different results from one state.
  };

  std::int64_t step = 0;  ///< The first after which they differ, counted from 1.
  Cause cause{};
  /// The step at which the difference was read. That is later if this machine cannot repeat both.
  std::int64_t seen_at = 0;
  std::optional<Difference> difference{};  ///< None if no later state of one of them is known.
};

/// Plays a recording into a world, which must outlive it and be changed by nothing else.
template <class AnyWorld>
class Replay {
 public:
  /// Each puts the world at the start, or else throws Error and leaves it as it was.
  Replay(AnyWorld& world, const std::filesystem::path& file);
  static Replay from_bytes(AnyWorld& world, std::string_view bytes);
  Replay(Replay&&) noexcept;
  Replay& operator=(Replay&&) noexcept;
  ~Replay();

  const Notes& notes() const;
  std::int64_t step_count() const;
  /// How many steps the world has had.
  std::int64_t position() const;
  /// How many steps it takes to pass this much time from the start. Throws if it is too short.
  std::int64_t step_at(Time elapsed) const;

  /// Plays the next step. Returns whether the world then has the hash that was recorded.
  bool step();
  /// Forwards or back, by way of the nearest keyframe. Returns the same.
  bool seek(std::int64_t step);

  /// Plays it all from the start, and stops where this machine first departs from the recording.
  std::optional<Parting> verify();
  /// Where the recordings part, within the steps that both have. It moves both worlds.
  std::optional<Parting> compare(Replay& other);

 private:
  struct Impl;
  explicit Replay(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

}  // namespace keel
