// libFuzzer's entry points. It starts from the seeds, which this writes into the corpus's folder.
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>

#include "readers.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** argv) {
  if ((*argv)[1] == nullptr || !std::filesystem::is_directory((*argv)[1])) return 0;
  int count = 0;
  for (const std::string& seed : keel::fuzz::seeds()) {
    std::ofstream((*argv)[1] + ("/seed-" + std::to_string(count++)), std::ios::binary) << seed;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  keel::fuzz::try_reading({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
