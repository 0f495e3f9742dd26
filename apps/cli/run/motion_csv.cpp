#include "run/motion_csv.h"

#include <array>
#include <charconv>
#include <string_view>

namespace keel::cli {
namespace {

/// The fewest digits that read back as the same double.
void append(std::string& row, double number) {
  std::array<char, 32> digits;
  row.append(digits.data(),
             std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace

std::string text_field(std::string text) {
  // A spreadsheet would run these as a formula; after an apostrophe they are text.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

void append_row(std::string& rows, double time, std::string_view name,
                const std::array<double, 13>& motion) {
  append(rows, time);
  rows.append(1, ',').append(name);
  for (const double number : motion) append(rows += ',', number);
  rows += '\n';
}

MotionCsv::MotionCsv(OutputFile& file) : file_(file) { file_.write(csv_header); }

void MotionCsv::record(const World& world, std::span<const SceneBody> bodies) {
  rows_.clear();
  for (const SceneBody& body : bodies) {
    if (body.name.empty()) continue;
    const auto [p, q] = world.pose(body.id);
    const DVec3 v = world.velocity(body.id), w = to_double(world.spin(body.id));
    append_row(rows_, to_seconds(world.time()), text_field(body.name),
               {p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z});
  }
  file_.write(rows_);
}

}  // namespace keel::cli
