#include "keel/replay.h"

#include "core/checks.h"
#include "core/float_mode.h"
#include "save/codec/envelope.h"
#include "save/format.h"
#include "save/recording.h"
#include "save/whole_file.h"

namespace keel {

template <class AnyWorld>
struct Replay<AnyWorld>::Impl {
  using F = save::Format<AnyWorld>;
  using State = typename F::State;

  AnyWorld& world;
  save::Recording recording;
  std::vector<save::RecordedStep> steps;
  std::vector<std::int64_t> keyframes{0};  ///< The step that each reel starts at, and the last.
  State start;

  std::int64_t position = 0;
  bool has_had_input = false;  ///< That of the next step.
  std::string input_bytes;
  std::optional<save::Reader> inputs;  ///< Of the reel that it is in.

  Impl(AnyWorld& into, std::string_view bytes)
      : world(into), recording(save::unsealed<save::Recording>(F::recorded, bytes)) {
    const FloatMode mode;
    save::blaming_contents([&] {
      for (const save::Reel& reel : recording.reels) {
        save::require(!reel.steps.empty(), "steps");
        for (const save::RecordedStep& step : reel.steps) {
          require_between(to_seconds(step.dt), 1e-9, 1e9, "a step's length");
          steps.push_back(step);
        }
        keyframes.push_back(std::ssize(steps));
      }
      save::Reader(F::type(), recording.start).read_whole(&start);
      F::install(start, world);
    });
    start = F::state(world);
  }

  /// The last keyframe that is not after a step.
  std::size_t keyframe_before(std::int64_t step) const {
    return std::ranges::upper_bound(keyframes, step) - keyframes.begin() - 1;
  }
  std::int64_t first_keyframe_from(std::int64_t step) const {
    return *std::ranges::lower_bound(keyframes, step);
  }
  bool matches() const { return position == 0 || world.hash() == steps[position - 1].hash; }

  void install_keyframe(std::size_t keyframe, AnyWorld& into) const {
    const FloatMode mode;
    State state = start;
    save::blaming_contents([&] {
      if (keyframe > 0) {
        const std::string changes = save::decompress(recording.reels[keyframe - 1].keyframe);
        save::Reader(F::type(), changes).read_changes(&state);
      }
      F::install(std::move(state), into);
    });
  }

  void jump(std::size_t keyframe) {
    install_keyframe(keyframe, world);
    position = keyframes[keyframe];
    has_had_input = false;
  }

  void give_input() {
    if (std::exchange(has_had_input, true)) return;
    const FloatMode mode;
    try {
      if (const std::size_t reel = keyframe_before(position); position == keyframes[reel]) {
        input_bytes = save::decompress(recording.reels[reel].inputs);
        inputs.emplace(F::type(), input_bytes);
      }
      if (!steps[position].has_input) return;
      State state = F::state(world);
      inputs->read_changes(&state);
      F::install(std::move(state), world);
    } catch (const Error& error) {
      const std::string step = std::to_string(position + 1);
      jump(keyframe_before(position));  // The reader has lost its place.
      throw Error("the input before step " + step + " does not fit the world: " + error.what());
    }
  }

  void advance() {
    give_input();
    world.step(steps[position++].dt);
    has_had_input = false;
  }

  /// Returns whether this machine repeats the recording all the way from the last keyframe.
  bool play_to(std::int64_t step) {
    jump(keyframe_before(step));
    while (position < step && matches()) advance();
    return matches();
  }
};

template <class AnyWorld>
Replay<AnyWorld>::Replay(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

template <class AnyWorld>
Replay<AnyWorld>::Replay(AnyWorld& world, const std::filesystem::path& file)
    : Replay(save::from_file(file,
                             [&](std::string_view bytes) { return from_bytes(world, bytes); })) {}

template <class AnyWorld>
Replay<AnyWorld> Replay<AnyWorld>::from_bytes(AnyWorld& world, std::string_view bytes) {
  return Replay(std::make_unique<Impl>(world, bytes));
}

template <class AnyWorld>
Replay<AnyWorld>::Replay(Replay&&) noexcept = default;
template <class AnyWorld>
Replay<AnyWorld>& Replay<AnyWorld>::operator=(Replay&&) noexcept = default;
template <class AnyWorld>
Replay<AnyWorld>::~Replay() = default;

template <class AnyWorld>
const Notes& Replay<AnyWorld>::notes() const {
  return impl_->recording.notes;
}

template <class AnyWorld>
std::int64_t Replay<AnyWorld>::step_count() const {
  return std::ssize(impl_->steps);
}

template <class AnyWorld>
std::int64_t Replay<AnyWorld>::position() const {
  return impl_->position;
}

template <class AnyWorld>
std::int64_t Replay<AnyWorld>::step_at(Time elapsed) const {
  std::int64_t step = 0;
  for (Time left = elapsed; left > Time::zero(); left -= impl_->steps[step++].dt) {
    if (step == step_count())
      throw Error("it lasts only " + to_text(to_seconds(elapsed - left)) + " s");
  }
  return step;
}

template <class AnyWorld>
bool Replay<AnyWorld>::step() {
  if (position() == step_count()) throw Error("the replay has ended");
  impl_->advance();
  return impl_->matches();
}

template <class AnyWorld>
bool Replay<AnyWorld>::seek(std::int64_t step) {
  if (step < 0 || step > step_count()) {
    throw Error("step must be from 0 to " + std::to_string(step_count()) + ", not " +
                std::to_string(step));
  }
  Impl& self = *impl_;
  const std::size_t keyframe = self.keyframe_before(step);
  if (self.position >= step || self.position < self.keyframes[keyframe]) self.jump(keyframe);
  while (self.position < step) self.advance();
  return self.matches();
}

template <class AnyWorld>
std::optional<Parting> Replay<AnyWorld>::verify() {
  Impl& self = *impl_;
  self.jump(0);
  while (self.position < step_count() && self.matches()) self.advance();
  if (self.matches()) return {};
  Parting parting{self.position, Parting::Cause::simulation,
                  self.first_keyframe_from(self.position)};
  try {
    while (self.position < parting.seen_at) self.advance();
  } catch (const Error&) {
    return parting;  // The runs are so far apart that an input no longer fits.
  }
  AnyWorld recorded = self.world.copy();
  self.install_keyframe(self.keyframe_before(parting.seen_at), recorded);
  parting.difference = find_difference(recorded, self.world);
  return parting;
}

template <class AnyWorld>
std::optional<Parting> Replay<AnyWorld>::compare(Replay& other) {
  Impl &a = *impl_, &b = *other.impl_;
  if (&a.world == &b.world) throw Error("two replays need two worlds to be compared");
  a.jump(0);
  b.jump(0);
  if (auto found = find_difference(a.world, b.world)) {
    return Parting{0, Parting::Cause::start, 0, std::move(found)};
  }
  const auto [at_a, at_b] = std::ranges::mismatch(a.steps, b.steps, {}, &save::RecordedStep::hash,
                                                  &save::RecordedStep::hash);
  if (at_a == a.steps.end() || at_b == b.steps.end()) return {};
  const std::int64_t step = at_a - a.steps.begin() + 1;
  Parting parting{step, Parting::Cause::input, step};

  // A keyframe holds the state after its step, so the inputs are seen from the step before.
  if (a.play_to(step - 1) && b.play_to(step - 1)) {
    a.give_input();
    b.give_input();
    parting.difference = find_difference(a.world, b.world);
    if (!parting.difference && at_a->dt != at_b->dt) {
      parting.difference = {"dt", std::to_string(at_a->dt.count()),
                            std::to_string(at_b->dt.count())};
    }
    if (parting.difference) return parting;
  }
  parting.cause = Parting::Cause::simulation;
  const std::int64_t next_a = a.first_keyframe_from(step), next_b = b.first_keyframe_from(step);
  for (const std::int64_t seen_at : {std::min(next_a, next_b), std::max(next_a, next_b)}) {
    if (seen_at > std::min(step_count(), other.step_count())) break;
    if (!a.play_to(seen_at) || !b.play_to(seen_at)) continue;
    parting.seen_at = seen_at;
    parting.difference = find_difference(a.world, b.world);
    break;
  }
  return parting;
}

template class Replay<World>;
template class Replay<pixel::World>;

}  // namespace keel
