// Other people's files, which the project does not carry.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace keel {

/// Skips unless the environment variable KEEL_TEST_DATA names the folder that holds them.
class OutsideData : public testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("KEEL_TEST_DATA");
    if (folder == nullptr) GTEST_SKIP() << "KEEL_TEST_DATA is not set";
    folder_ = folder;
  }

  std::filesystem::path hull_file(const char* name) const { return folder_ / "hulls" / name; }
  std::filesystem::path map_file(const char* name) const { return folder_ / "maps" / name; }
  std::filesystem::path thruster_file(const char* name) const {
    return folder_ / "thrusters" / name;
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace keel
