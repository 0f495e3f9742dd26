#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "keel/files.h"
#include "keel/pixel/world.h"
#include "keel/replay.h"
#include "keel/world.h"
#include "save_commands.h"

namespace keel::cli {
namespace {

using Json = nlohmann::ordered_json;

/// A file that is known to be whole.
struct Source {
  std::filesystem::path file;
  std::string bytes = read_file(file);
  Contents contents = blaming(file, [&] { return contents_of(bytes); });

  bool is_replay() const {
    return contents == Contents::replay || contents == Contents::pixel_replay;
  }
  bool is_pixel() const {
    return contents == Contents::pixel_world || contents == Contents::pixel_replay;
  }

  template <class AnyWorld>
  Replay<AnyWorld> play_into(AnyWorld& world) const {
    return blaming(file, [&] { return Replay<AnyWorld>::from_bytes(world, bytes); });
  }
};

std::optional<std::string> name_of(const Difference& difference, const Notes& notes) {
  for (const Notes::Name& name : notes.names) {
    if (name.index == difference.body && !name.text.empty()) return name.text;
  }
  return {};
}

Json json_of(const std::optional<Parting>& parting, const Notes& notes) {
  if (!parting) return nullptr;
  constexpr std::array causes{"start", "input", "simulation"};
  Json json{{"step", parting->step},
            {"cause", causes[static_cast<std::size_t>(parting->cause)]},
            {"seen_at", parting->seen_at}};
  for (const char* key : {"body", "name", "field", "a", "b"}) json[key] = nullptr;
  if (const auto& difference = parting->difference) {
    if (difference->body) json["body"] = *difference->body;
    if (const auto name = name_of(*difference, notes)) json["name"] = *name;
    json.update({{"field", difference->field}, {"a", difference->a}, {"b", difference->b}});
  }
  return json;
}

void print(const Json& json) {
  std::cout << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

void print_difference(const Parting& parting, const Notes& notes, const std::string& label_a,
                      const std::string& label_b) {
  if (!parting.difference) return;
  const Difference& difference = *parting.difference;
  if (parting.seen_at != parting.step) {
    std::cout << fmt::format("The next state that is known is that of step {}.\n", parting.seen_at);
  }
  if (difference.body) {
    const auto name = name_of(difference, notes);
    std::cout << fmt::format("body   {}{}\n", *difference.body, name ? ", " + *name : "");
  }
  std::cout << fmt::format("field  {}\n       {} {}\n       {} {}\n", difference.field,
                           difference.a, label_a, difference.b, label_b);
}

template <class AnyWorld>
bool play(const Source& source, const ReplayOptions& options) {
  std::optional<OutputFile> save;
  if (options.save) save.emplace(*options.save);
  AnyWorld world;
  Replay replay = source.play_into(world);
  const bool seeks = options.step || options.seconds;
  std::optional<Parting> parting;
  blaming(options.file, [&] {
    const std::int64_t step =
        options.seconds ? replay.step_at(from_seconds(*options.seconds)) : options.step.value_or(0);
    if (!seeks || !replay.seek(step)) parting = replay.verify();
  });
  if (save && !parting) {
    save->write(world_to_bytes(world, replay.notes()));
    save->commit();
  }

  const double time = to_seconds(world.time());
  const std::string hash = fmt::format("{:016x}", world.hash());
  if (options.json) {
    print({{"steps", replay.step_count()},
           {"step", replay.position()},
           {"time", time},
           {"hash", hash},
           {"parting", json_of(parting, replay.notes())}});
  } else if (parting) {
    std::cout << fmt::format("This machine departs from the recording in step {} of {}.\n",
                             parting->step, replay.step_count());
    print_difference(*parting, replay.notes(), "in the recording", "here");
  } else {
    std::cout << (seeks
                      ? fmt::format("Step {} of {} matches", replay.position(), replay.step_count())
                      : fmt::format("All {} steps match", replay.step_count()))
              << fmt::format(" the recording.\ntime   {:g} s\nhash   {}\n", time, hash);
  }
  return !parting;
}

template <class AnyWorld>
void compare(const Source& a, const Source& b, bool json) {
  AnyWorld world_a, world_b;
  std::optional<Parting> parting;
  Notes notes;
  std::string verdict;
  if (a.is_replay()) {
    Replay replay_a = a.play_into(world_a), replay_b = b.play_into(world_b);
    parting = replay_a.compare(replay_b);
    notes = replay_a.notes();
    constexpr std::array verdicts{"The runs start differently.",
                                  "The runs part in step {}, which had different inputs.",
                                  "The runs part in step {}, which gave different results."};
    verdict = parting
                  ? fmt::format(fmt::runtime(verdicts[static_cast<std::size_t>(parting->cause)]),
                                parting->step)
                  : fmt::format("The runs are the same in the {} steps that both have.",
                                std::min(replay_a.step_count(), replay_b.step_count()));
  } else {
    notes = blaming(a.file, [&] { return world_from_bytes(world_a, a.bytes); });
    blaming(b.file, [&] { world_from_bytes(world_b, b.bytes); });
    if (auto found = find_difference(world_a, world_b)) parting = {.difference = std::move(found)};
    verdict = parting ? "The worlds differ." : "The worlds are the same.";
  }
  if (json) return print({{"same", !parting}, {"parting", json_of(parting, notes)}});
  std::cout << verdict << '\n';
  if (parting) print_difference(*parting, notes, "in " + a.file.string(), "in " + b.file.string());
}

}  // namespace

bool replay_command(const ReplayOptions& options) {
  const Source source{options.file};
  if (options.save && std::filesystem::exists(*options.save) &&
      std::filesystem::equivalent(*options.save, options.file)) {
    throw Error(options.save->string() + " is the replay itself; the save needs a file of its own");
  }
  return source.is_pixel() ? play<pixel::World>(source, options) : play<World>(source, options);
}

void diff_command(const DiffOptions& options) {
  const Source a{options.a}, b{options.b};
  if (a.contents != b.contents) {
    throw Error(fmt::format("{} is {}, but {} is {}", a.file.string(), keel::name_of(a.contents),
                            b.file.string(), keel::name_of(b.contents)));
  }
  a.is_pixel() ? compare<pixel::World>(a, b, options.json) : compare<World>(a, b, options.json);
}

}  // namespace keel::cli
