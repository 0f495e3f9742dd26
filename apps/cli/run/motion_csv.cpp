#include "run/motion_csv.h"

#include <array>
#include <charconv>
#include <string_view>

namespace keel::cli {
namespace {

std::string text_field(std::string text) {
  // A spreadsheet would run these as a formula; after an apostrophe they are text.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

/// The fewest digits that read back as the same double.
void append(std::string& row, double number) {
  std::array<char, 32> digits;
  row.append(digits.data(),
             std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace

MotionCsv::MotionCsv(std::span<const SceneBody> bodies, OutputFile& file) : file_(file) {
  for (const SceneBody& body : bodies) bodies_.push_back({text_field(body.name), body.id});
  file_.write("time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n");
}

void MotionCsv::record(const World& world) {
  std::string time;
  append(time, to_seconds(world.time()));
  rows_.clear();
  for (const SceneBody& body : bodies_) {
    const auto [p, q] = world.pose(body.id);
    const DVec3 v = world.velocity(body.id), w = to_double(world.spin(body.id));
    rows_.append(time).append(1, ',').append(body.name);
    for (const double number :
         std::to_array<double>({p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z})) {
      append(rows_ += ',', number);
    }
    rows_ += '\n';
  }
  file_.write(rows_);
}

}  // namespace keel::cli
