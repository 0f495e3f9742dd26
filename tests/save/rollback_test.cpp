#include <map>

#include "keel/snapshot_ring.h"
#include "save/fixture.h"

namespace keel {
namespace {

template <class AnyWorld>
using Rollback = Tables<AnyWorld>;
TYPED_TEST_SUITE(Rollback, BothWorlds);

TYPED_TEST(Rollback, RandomCallsWithRandomRestoresEndOnTheHashOfTheStraightRun) {
  for (const std::uint64_t seed : {10, 11}) {
    TypeParam straight = this->table(seed), rewound = this->table(seed, 2, Simd::scalar);
    SnapshotRing<TypeParam> ring(6);
    Random random(seed);
    for (std::uint64_t turn = 0; turn < 80; ++turn) {
      ring.store(turn, rewound);
      if (random.below(4) == 0) {
        play_turn(rewound, 5000 + turn);  // A guess that turns out wrong.
        std::uint64_t again = turn - std::min<std::uint64_t>(turn, random.below(4));
        ring.rewind(again, rewound);
        for (; again < turn; ring.store(++again, rewound)) play_turn(rewound, 100 * seed + again);
      }
      play_turn(straight, 100 * seed + turn);
      play_turn(rewound, 100 * seed + turn);
      ASSERT_EQ(rewound.hash(), straight.hash()) << turn << " " << difference(rewound, straight);
    }
  }
}

TYPED_TEST(Rollback, EveryCallIsMadeAndOneThatIsRefusedChangesNothing) {
  std::map<std::string, int> made;
  for (const std::uint64_t seed : {20, 21}) {
    TypeParam world = this->table(seed);
    const auto calls = selftest::calls_on(world);
    for (std::uint64_t i = 0; i < 10 * calls.size(); ++i) {
      const selftest::Roll roll(1000 * seed + i);
      const auto& call = calls[roll.below(calls.size(), 999)];
      const std::uint64_t before = world.hash();
      int& count = made[call.name];
      try {
        call.make(world, roll);
        ++count;
      } catch (const Error& error) {
        ASSERT_EQ(world.hash(), before) << call.name << ": " << error.what();
      }
      if (i % 32 == 0) world.step(step_length(60));
    }
  }
  for (const auto& [name, count] : made) EXPECT_GT(count, 0) << name;
}

TYPED_TEST(Rollback, ACopyLooksAheadAndLeavesItsSourceAlone) {
  TypeParam world = this->played(12, 20);
  const std::uint64_t before = world.hash();
  TypeParam ahead = world.copy();
  for (std::uint64_t turn = 0; turn < 10; ++turn) play_turn(ahead, turn);
  EXPECT_EQ(world.hash(), before);
  for (std::uint64_t turn = 0; turn < 10; ++turn) play_turn(world, turn);
  EXPECT_EQ(difference(world, ahead), "");
}

TEST(SnapshotRing, KeepsTheLatestTicksAndForgetsTheFutureThatItLeaves) {
  World world({.threads = 1});
  SnapshotRing<World> ring(4);
  for (std::uint64_t tick = 0; tick < 10; ++tick) {
    ring.store(tick, world);
    world.step(step_length(60));
  }
  EXPECT_THAT([&] { ring.rewind(5, world); }, refuses("does not hold tick 5"));
  ring.rewind(7, world);
  EXPECT_EQ(world.time(), 7 * step_length(60));
  EXPECT_TRUE(ring.contains(6) && ring.contains(7));
  EXPECT_FALSE(ring.contains(8));
  EXPECT_THAT([] { SnapshotRing<World>(0); }, refuses("at least one"));
}

}  // namespace
}  // namespace keel
