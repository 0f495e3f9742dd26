// Files that each version of the format has written. They are never written again.
#include <map>

#include "save/codec/envelope.h"
#include "save/fixture.h"
#include "support/tool.h"

namespace keel {
namespace {

using Columns = std::map<std::string, std::string>;

Columns columns_of(std::string_view archive) {
  Columns columns;
  const auto take = [&] { return save::take_bytes(archive, save::take_count(archive)); };
  while (!archive.empty()) {
    std::string& values = columns[std::string(take())];
    take();
    values = take();
  }
  return columns;
}

/// Whatever has been added since, every column that the old file has must come back unchanged.
void expect_whole(const Columns& old, const Columns& again) {
  for (const auto& [name, values] : old) {
    EXPECT_TRUE(again.contains(name) && again.at(name) == values) << name;
  }
}

template <class AnyWorld>
void expect_opens(const std::string& name) {
  const std::string bytes = read_file(source_file("tests/save/stored/" + name + ".keel"));
  const auto state_of = [](const std::string& save) {
    return columns_of(columns_of(save::unseal(contents_of(save), save)).at("state[]"));
  };
  AnyWorld world({.threads = 1}), shown({.threads = 1});
  EXPECT_EQ(world_from_bytes(world, bytes).game, "notes");
  expect_whole(state_of(bytes), state_of(world_to_bytes(world)));

  Replay replay(shown, source_file("tests/save/stored/" + name + "-replay.keel"));
  EXPECT_EQ(difference(shown, world), "");
  replay.seek(replay.step_count());
  EXPECT_GT(shown.time(), world.time());
}

TEST(StoredFiles, ThoseOfVersion1OpenWhole) {
  expect_opens<World>("1/world");
  expect_opens<pixel::World>("1/pixel");
  const std::string baked = read_file(source_file("tests/save/stored/1/shape.keel"));
  expect_whole(columns_of(save::unseal(Contents::shape, baked)),
               columns_of(save::unseal(Contents::shape, shape_to_bytes(shape_from_bytes(baked)))));
}

}  // namespace
}  // namespace keel
