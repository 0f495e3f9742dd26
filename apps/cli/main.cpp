// The command line. Each subcommand has an options struct and a function in a file of its own, and
// is declared here, since CLI11 is too slow to compile more than once.
#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>

#include "keel/error.h"

namespace keel::cli {
namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

int dispatch(int argc, char** argv) {
  CLI::App app("Keel: physics for games about vessels.", "keel");
  app.set_version_flag("--version", "keel " KEEL_VERSION);
  app.require_subcommand(0, 1);  // With a minimum, CLI11 would not name a mistyped one.

  try {
    app.parse(argc, app.ensure_utf8(argv));  // Runs the subcommand.
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_usage;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return bad_usage;
  }
  if (!std::cout.flush()) throw Error("cannot write to standard output");
  return 0;
}

}  // namespace
}  // namespace keel::cli

int main(int argc, char** argv) {
  try {
    return keel::cli::dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return keel::cli::bad_input;
  }
}
