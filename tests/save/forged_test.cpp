// Files that have a valid checksum and wrong contents.
#include "readers.h"
#include "save/fixture.h"

namespace keel {
namespace {

TEST(ForgedFiles, EverySeedOfTheFuzzerIsReadAndOneCutShortIsRefused) {
  for (const std::string& seed : fuzz::seeds()) {
    EXPECT_TRUE(fuzz::try_reading(seed)) << int{seed[0]};
    EXPECT_FALSE(fuzz::try_reading(seed.substr(0, seed.size() - 1))) << int{seed[0]};
  }
}

}  // namespace
}  // namespace keel
