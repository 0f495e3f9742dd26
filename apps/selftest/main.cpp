// Checks that this build, on this machine, gives the hashes that every other gives.
#include <cinttypes>
#include <cstdio>
#include <string_view>
#include <thread>

#include "keel/save.h"
#include "play.h"

namespace keel::selftest {
namespace {

constexpr std::uint64_t golden[] = {
#include "golden.inc"
};

/// Half-way, the game goes through a save, which must change nothing.
template <class Def>
std::uint64_t play(std::uint64_t seed, const Def& def) {
  auto world = set_table(seed, def);
  for (std::uint64_t turn = 0; turn < 120; ++turn) {
    play_turn(world, 1000 * seed + turn);
    if (turn == 60) world_from_bytes(world, world_to_bytes(world));
  }
  return world.hash();
}

std::uint64_t hash_of(std::size_t game, int threads, Simd simd) {
  return game < 4 ? play(game, WorldDef{.threads = threads, .simd = simd})
                  : play(game, pixel::WorldDef{.threads = threads, .simd = simd});
}

/// All the games at once, each on a thread of its own.
bool matches(int threads, Simd simd) {
  std::uint64_t hashes[std::size(golden)] = {};
  std::vector<std::thread> players;
  for (std::size_t game = 0; game < std::size(golden); ++game) {
    players.emplace_back([&, game] { hashes[game] = hash_of(game, threads, simd); });
  }
  for (std::thread& player : players) player.join();
  std::string wrong;
  for (std::size_t game = 0; game < std::size(golden); ++game) {
    if (hashes[game] != golden[game]) wrong += " " + std::to_string(game);
  }
  std::printf("%-7s %d %-8s %s%s\n", std::string(name_of(simd)).c_str(), threads,
              threads == 1 ? "thread" : "threads", wrong.empty() ? "same" : "DIFFERS in games",
              wrong.c_str());
  return wrong.empty();
}

}  // namespace
}  // namespace keel::selftest

int main(int argc, char** argv) try {
  using namespace keel;
  using namespace keel::selftest;
  if (argc == 2 && std::string_view(argv[1]) == "--print") {
    std::puts("// The hash of each game. ./dev golden writes this file.\n// clang-format off");
    for (std::size_t game = 0; game < 6; ++game) {
      std::printf("0x%016" PRIx64 ",\n", hash_of(game, 1, Simd::best));
    }
    return 0;
  }
  if (argc == 2 && std::string_view(argv[1]) == "--best") return matches(1, best_simd()) ? 0 : 1;
  if (argc > 1) {
    std::fputs("usage: keel_selftest [--best | --print]\n", stderr);
    return 2;
  }
  bool same = true;
  for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
    if (is_supported(simd)) same = matches(1, simd) && same;
  }
  for (const int threads : {2, 8}) same = matches(threads, best_simd()) && same;
  return same ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
