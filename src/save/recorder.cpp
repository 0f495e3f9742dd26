#include "core/float_mode.h"
#include "keel/replay.h"
#include "save/codec/envelope.h"
#include "save/format.h"
#include "save/recording.h"
#include "save/whole_file.h"

namespace keel {

template <class AnyWorld>
struct Recorder<AnyWorld>::Impl {
  using F = save::Format<AnyWorld>;

  AnyWorld& world;
  std::uint32_t keyframe_steps;
  typename F::State start = F::state(world);
  typename F::State last = start;  ///< As the last step left it.
  std::int64_t step_count = 0;
  std::vector<save::Reel> reels{};
  std::vector<save::RecordedStep> steps{};  ///< Of the open reel, like the inputs.
  save::Writer inputs{F::type()};

  save::Reel open_reel() const {
    return {steps, save::compress(inputs.bytes()),
            save::compress(save::encode(F::type(), &last, &start))};
  }
};

template <class AnyWorld>
Recorder<AnyWorld>::Recorder(AnyWorld& world, std::uint32_t keyframe_steps)
    : impl_(new Impl{world, keyframe_steps}) {
  if (keyframe_steps == 0) throw Error("keyframe_steps must be at least 1");
}

template <class AnyWorld>
Recorder<AnyWorld>::Recorder(Recorder&&) noexcept = default;
template <class AnyWorld>
Recorder<AnyWorld>& Recorder<AnyWorld>::operator=(Recorder&&) noexcept = default;
template <class AnyWorld>
Recorder<AnyWorld>::~Recorder() = default;

template <class AnyWorld>
void Recorder<AnyWorld>::step(Time dt) {
  if (dt <= Time::zero()) return;
  const FloatMode mode;
  using F = typename Impl::F;
  Impl& self = *impl_;
  const auto& state = F::state(self.world);
  const bool has_input = !save::is_same(F::type(), &state, &self.last);
  if (has_input) self.inputs.write(&state, &self.last);
  self.world.step(dt);
  self.last = state;
  self.steps.push_back({dt, self.world.hash(), has_input});
  if (++self.step_count % self.keyframe_steps != 0) return;
  self.reels.push_back(self.open_reel());
  self.steps.clear();
  self.inputs = save::Writer(F::type());
}

template <class AnyWorld>
std::int64_t Recorder<AnyWorld>::step_count() const {
  return impl_->step_count;
}

template <class AnyWorld>
std::string Recorder<AnyWorld>::to_bytes(const Notes& notes) const {
  const FloatMode mode;
  using F = typename Impl::F;
  save::Recording recording{notes, save::encode(F::type(), &impl_->start), impl_->reels};
  if (!impl_->steps.empty()) recording.reels.push_back(impl_->open_reel());
  return save::sealed(F::recorded, recording);
}

template <class AnyWorld>
void Recorder<AnyWorld>::save(const std::filesystem::path& file, const Notes& notes) const {
  save::to_file(file, to_bytes(notes));
}

template class Recorder<World>;
template class Recorder<pixel::World>;

}  // namespace keel
