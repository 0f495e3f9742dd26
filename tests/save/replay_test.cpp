#include <map>

#include "save/codec/envelope.h"
#include "save/fixture.h"
#include "save/recording.h"

namespace keel {
namespace {

template <class AnyWorld>
using Replays = Tables<AnyWorld>;
TYPED_TEST_SUITE(Replays, BothWorlds);

TYPED_TEST(Replays, RepeatEveryCallAndSeekToAnyStep) {
  for (const std::uint64_t seed : {40, 41}) {
    TypeParam world = this->played(seed, 5);
    struct {
      Recorder<TypeParam> recorder;
      const TypeParam& world;
      std::vector<std::uint64_t> hashes{world.hash()};
      void step(Time dt) {
        recorder.step(dt);
        hashes.push_back(world.hash());
      }
    } game{Recorder(world, 16), world};
    const auto early = world.snapshot();
    for (std::uint64_t turn = 0; turn < 50; ++turn) {
      if (turn == 30) world.restore(early);
      play_turn(world, game, 100 * seed + turn);
    }

    TypeParam shown;
    auto replay = Replay<TypeParam>::from_bytes(shown, game.recorder.to_bytes({"log"}));
    EXPECT_EQ(replay.notes().game, "log");
    ASSERT_EQ(replay.step_count() + 1, std::ssize(game.hashes));
    EXPECT_FALSE(replay.verify());
    EXPECT_EQ(shown.hash(), game.hashes.back());
    EXPECT_THAT([&] { replay.step(); }, refuses("has ended"));
    Random random(seed);
    for (int i = 0; i < 8; ++i) {
      const std::size_t step = random.below(game.hashes.size());
      EXPECT_TRUE(replay.seek(step));
      EXPECT_EQ(shown.hash(), game.hashes[step]) << step;
    }
    EXPECT_THAT([&] { replay.seek(-1); }, refuses("step must be from 0 to"));
  }
}

/// Two crates that drift, of which the second may be nudged before the 13th step.
std::string drift(float nudge, double start = 0) {
  World world({.gravity = {}, .threads = 1});
  add(world, Box{}, {.velocity = {1, 0, 0}});
  const BodyId second = add(world, Box{}, {.mass = 2, .position = {start, 5, 0}});
  Recorder recorder(world, 10);
  for (int step = 1; step <= 25; ++step) {
    if (step == 13 && nudge != 0) world.apply_world_impulse(second, {0, 0, nudge});
    recorder.step(step_length(64));
  }
  return recorder.to_bytes();
}

std::optional<Parting> parting_of(const std::string& a, const std::string& b) {
  World world_a, world_b;
  auto replay_b = Replay<World>::from_bytes(world_b, b);
  return Replay<World>::from_bytes(world_a, a).compare(replay_b);
}

TEST(Partings, NameTheStepTheBodyAndTheFieldOfAnInputOrAStart) {
  EXPECT_FALSE(parting_of(drift(1), drift(1)));
  const Parting nudged = parting_of(drift(1), drift(3)).value();
  EXPECT_EQ(nudged.step, 13);
  EXPECT_EQ(nudged.cause, Parting::Cause::input);
  EXPECT_THAT(nudged.difference.value(),
              testing::FieldsAre("motions[1].velocity.z", "0.5", "1.5", 1));
  const Parting moved = parting_of(drift(1), drift(1, 0.25)).value();
  EXPECT_EQ(moved.cause, Parting::Cause::start);
  EXPECT_THAT(moved.difference.value(),
              testing::FieldsAre("motions[1].position.x", "0", "0.25", 1));
}

TEST(Partings, ARunThatThisMachineCannotRepeatIsShownAtItsNextKeyframe) {
  // With its input struck out, the nudge looks like another machine's miscalculation.
  auto recording = save::unsealed<save::Recording>(Contents::replay, drift(1));
  recording.reels[1].steps[2].has_input = false;
  const std::string faulty = save::sealed(Contents::replay, recording);
  World world;
  for (const Parting& parting :
       {Replay<World>::from_bytes(world, faulty).verify().value(), *parting_of(faulty, drift(0))}) {
    EXPECT_EQ(parting.step, 13);
    EXPECT_EQ(parting.cause, Parting::Cause::simulation);
    EXPECT_EQ(parting.seen_at, 20);
    // Eight steps of 1/64 s at 0.5 m/s.
    EXPECT_THAT(parting.difference.value(),
                testing::FieldsAre("motions[1].position.z", "0.0625", "0", 1));
  }
}

}  // namespace
}  // namespace keel
