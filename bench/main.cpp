#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <map>

#include "race.h"

int main(int argc, char** argv) try {
  using namespace keel;
  std::map<std::string, void (*)(const bench::Options&)> cases;
  std::vector<std::string> chosen;
  for (const auto& group :
       {bench::sea_cases(), bench::wake_cases(), bench::flood_cases(), bench::boat_cases(),
        bench::damage_cases(), bench::collision_cases(), bench::query_cases(), bench::call_cases(),
        bench::pixel_cases(), bench::flight_cases(), bench::rollback_cases()}) {
    for (const bench::Case& entry : group) {
      cases[entry.name] = entry.run;
      chosen.push_back(entry.name);
    }
  }
  std::map<std::string, Simd> targets;
  for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
    if (is_supported(simd)) targets[std::string(name_of(simd))] = simd;
  }

  bench::Options options{.simd = best_simd()};
  CLI::App app("Times Keel beside its peers.");
  app.add_option("case", chosen, "The cases to run; all by default")->check(CLI::IsMember(cases));
  app.add_option("--seed", options.seed);
  app.add_option("--runs", options.runs)->check(CLI::PositiveNumber);
  app.add_option("--size", options.sizes, "Times the usual size")->check(CLI::PositiveNumber);
  app.add_option("--simd", options.simd)->transform(CLI::CheckedTransformer(targets));
  CLI11_PARSE(app, argc, argv);

  fmt::print("{}, seed {}, median of {} runs\n", name_of(options.simd), options.seed, options.runs);
  for (const std::string& name : chosen) cases[name](options);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
