// Whole worlds: saving, loading and comparing them.
#include <charconv>

#include "core/float_mode.h"
#include "keel/replay.h"
#include "save/codec/difference.h"
#include "save/codec/envelope.h"
#include "save/format.h"
#include "save/formats/common.h"
#include "save/whole_file.h"

namespace keel {
namespace save {

struct SavedWorld {
  Notes notes{};
  std::string state{};  ///< An archive.
};
KEEL_FIELDS(SavedWorld, notes, state)

}  // namespace save

using save::Format;

template <class AnyWorld>
std::string world_to_bytes(const AnyWorld& world, const Notes& notes) {
  const FloatMode mode;
  using F = Format<AnyWorld>;
  return save::sealed(F::saved, save::SavedWorld{notes, save::encode(F::type(), &F::state(world))});
}

template <class AnyWorld>
Notes world_from_bytes(AnyWorld& world, std::string_view bytes) {
  const FloatMode mode;
  using F = Format<AnyWorld>;
  auto saved = save::unsealed<save::SavedWorld>(F::saved, bytes);
  save::blaming_contents([&] {
    typename F::State state;
    save::Reader(F::type(), saved.state).read_whole(&state);
    F::install(std::move(state), world);
  });
  return std::move(saved.notes);
}

template <class AnyWorld>
void save_world(const AnyWorld& world, const std::filesystem::path& file, const Notes& notes) {
  save::to_file(file, world_to_bytes(world, notes));
}

template <class AnyWorld>
Notes load_world(AnyWorld& world, const std::filesystem::path& file) {
  return save::from_file(file,
                         [&](std::string_view bytes) { return world_from_bytes(world, bytes); });
}

template <class AnyWorld>
std::optional<Difference> find_difference(const AnyWorld& a, const AnyWorld& b) {
  const FloatMode mode;
  using F = Format<AnyWorld>;
  const auto found = save::first_difference(F::type(), &F::state(a), &F::state(b));
  if (!found) return {};
  Difference difference{found->path.substr(1), found->a, found->b};
  const std::string_view field = difference.field;
  if (const std::size_t bracket = field.find('['); bracket != field.npos) {
    std::size_t item = 0;
    std::from_chars(field.data() + bracket + 1, field.data() + field.size(), item);
    difference.body = F::owner(F::state(a), field.substr(0, bracket), item);
    if (difference.body == none) difference.body.reset();
  }
  return difference;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define KEEL_SAVES_OF(AnyWorld)                                                          \
  template std::string world_to_bytes(const AnyWorld&, const Notes&);                    \
  template Notes world_from_bytes(AnyWorld&, std::string_view);                          \
  template void save_world(const AnyWorld&, const std::filesystem::path&, const Notes&); \
  template Notes load_world(AnyWorld&, const std::filesystem::path&);                    \
  template std::optional<Difference> find_difference(const AnyWorld&, const AnyWorld&)
// NOLINTEND(bugprone-macro-parentheses)
KEEL_SAVES_OF(World);
KEEL_SAVES_OF(pixel::World);

}  // namespace keel
