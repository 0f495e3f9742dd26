#include <sys/resource.h>

#include <csignal>
#include <cstring>

#include "core/hash.h"
#include "keel/io/mesh_file.h"
#include "save/codec/envelope.h"
#include "save/fixture.h"
#include "support/tool.h"

namespace keel {
namespace {

template <class AnyWorld>
using Saves = Tables<AnyWorld>;
TYPED_TEST_SUITE(Saves, BothWorlds);

TYPED_TEST(Saves, AWorldSavedAtAnyMomentGoesOnAsIfItNeverHadBeen) {
  for (const std::uint64_t seed : {30, 31}) {
    TypeParam straight = this->table(seed), saved = this->table(seed);
    for (std::uint64_t turn = 0; turn < 60; ++turn) {
      if (turn % 4 == 0) {
        TypeParam loaded;
        world_from_bytes(loaded, world_to_bytes(saved));
        saved = std::move(loaded);
      }
      play_turn(straight, 100 * seed + turn);
      play_turn(saved, 100 * seed + turn);
      ASSERT_EQ(saved.hash(), straight.hash()) << turn << " " << difference(saved, straight);
    }
  }
}

TYPED_TEST(Saves, AFileKeepsTheWorldAndTheNotes) {
  const TempFolder folder;
  const TypeParam world = this->played(32, 20);
  const Notes notes{std::string("gold\0=7", 7), {{"Früh", 3, 1}}};
  save_world(world, folder / "game.keel", notes);
  TypeParam loaded;
  const Notes read = load_world(loaded, folder / "game.keel");
  EXPECT_EQ(difference(loaded, world), "");
  EXPECT_EQ(read.game, notes.game);
  EXPECT_EQ(read.names, notes.names);
  EXPECT_EQ(world_to_bytes(loaded, notes), read_file(folder / "game.keel"));
}

TYPED_TEST(Saves, AnyCutOrAlteredByteIsRefusedAndLeavesTheWorldAsItWas) {
  const std::string bytes = world_to_bytes(this->played(33, 10));
  TypeParam world = this->played(34, 5);
  const std::uint64_t before = world.hash();
  for (std::size_t at = 1; at < bytes.size(); at += at < 40 ? 1 : 397) {
    EXPECT_THAT([&] { world_from_bytes(world, bytes.substr(0, at)); }, refuses("cut short"));
    std::string altered = bytes;
    altered[at] ^= 0x10;
    EXPECT_THROW(world_from_bytes(world, altered), Error) << at;
  }
  EXPECT_THAT([&] { world_from_bytes(world, bytes + "\n"); }, refuses("checksum is wrong"));
  EXPECT_EQ(world.hash(), before);
}

TEST(SaveFiles, EachWrongFileIsRefusedByNameWithTheReason) {
  const TempFolder folder;
  World world;
  const auto loading = [&](const std::string& bytes) {
    return [&, file = folder.write("slot 1.keel", bytes)] { load_world(world, file); };
  };
  std::string bytes = world_to_bytes(world);
  EXPECT_THAT(loading(""), refuses("slot 1.keel: it is empty"));
  EXPECT_THAT(loading("[world]"), refuses("not one of Keel's"));
  EXPECT_THAT(loading(std::string(bytes).erase(4, 1)), refuses("copied as text"));
  EXPECT_THAT(loading(world_to_bytes(pixel::World())),
              refuses("is a saved pixel world, and not a saved world"));
  EXPECT_THAT([&] { load_world(world, folder / "none"); }, refuses("No such file"));

  // The next version, with the checksum that it would have.
  bytes[8] = format_version + 1;
  std::array<char, 32> header{};
  bytes.copy(header.data(), 24);
  Hasher checksum;
  checksum.add(header).add_bytes(&bytes[32], bytes.size() - 32);
  const std::uint64_t sum = checksum.value();
  std::memcpy(&bytes[24], &sum, 8);
  EXPECT_THAT(loading(bytes), refuses("from a newer version of Keel"));
}

/// In a child process. The system stops a file at 1,000 bytes, and then kills or refuses.
void save_into_little_room(const World& world, const std::filesystem::path& file, bool kills) {
  const rlimit room{1000, 1000}, no_core{0, 0};
  setrlimit(RLIMIT_FSIZE, &room);
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(SIGXFSZ, kills ? SIG_DFL : SIG_IGN);
  try {
    save_world(world, file);
  } catch (const Error& error) {
    std::fputs(error.what(), stderr);
    std::_Exit(1);
  }
}

TEST(SaveFiles, AKillOrAFullDiskLeavesTheOldFileWhole) {
  const TempFolder folder;
  const auto file = folder / "game.keel";
  const World old = Tables<World>::played(35, 2), later = Tables<World>::played(35, 9);
  save_world(old, file);
  EXPECT_EXIT(save_into_little_room(later, file, true), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(read_file(file), world_to_bytes(old));
  EXPECT_EXIT(save_into_little_room(later, file, false), testing::ExitedWithCode(1),
              "cannot write .*game.keel: File too large");
  EXPECT_EQ(read_file(file), world_to_bytes(old));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(BakedShapes, FloatAndCollideToTheBitAsTheirMeshDoes) {
  const TempFolder folder;
  const Shape sloop = load_mesh(source_file("scenes/ships/sloop.obj"));
  save_shape(sloop, folder / "sloop.keel");
  const auto hash_with = [](const Shape& shape) {
    World world({.threads = 1});
    world.set_sea({.wave_height = 1});
    add(world, shape, {.mass = 4000});
    add(world, shape, {.mass = 4000, .position = {0.5, 3, 1}});
    std::size_t hits = 0;
    run(world, 1.5, 60, [&] { hits += world.events().hits.size(); });
    EXPECT_GT(hits, 0u);
    return world.hash();
  };
  EXPECT_EQ(hash_with(load_shape(folder / "sloop.keel")), hash_with(sloop));
}

}  // namespace

namespace save {

struct OldShip {
  float draft = 0;
  int flag = 0;
  std::vector<double> cargo{};
};
struct NewShip {
  std::vector<double> cargo{};
  float beam = 7;
  float renamed_draft = 0;
};
struct OddShip {
  double draft = 0;
};
KEEL_FIELDS(OldShip, draft, flag, cargo)
KEEL_FIELDS(NewShip, cargo, beam, draft)
KEEL_FIELDS(OddShip, draft)

TEST(Archives, FieldsAreFoundByNameWhateverTheirOrderAndNewOnesKeepTheirDefaults) {
  const std::string bytes = sealed(Contents::world, OldShip{2.5f, 3, {1, 2}});
  const auto ship = unsealed<NewShip>(Contents::world, bytes);
  EXPECT_EQ(ship.renamed_draft, 2.5f);
  EXPECT_EQ(ship.beam, 7);
  EXPECT_THAT(ship.cargo, testing::ElementsAre(1, 2));
  EXPECT_THAT([&] { unsealed<OddShip>(Contents::world, bytes); },
              refuses("draft is of another type"));
}

}  // namespace save
}  // namespace keel
