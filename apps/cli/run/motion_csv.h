#pragma once

#include <array>
#include <span>
#include <string>

#include "keel/files.h"
#include "keel/io/scene.h"

namespace keel::cli {

inline constexpr std::string_view csv_header = "time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n";

/// Makes any text safe as one field.
std::string text_field(std::string text);
/// `name` is already a field.
void append_row(std::string& rows, double time, std::string_view name,
                const std::array<double, 13>& motion);

/// Streams a header, and then a row for each body at each moment recorded.
class MotionCsv {
 public:
  explicit MotionCsv(OutputFile& file);

  /// A row for each of the bodies that has a name.
  void record(const World& world, std::span<const SceneBody> bodies);

 private:
  OutputFile& file_;
  std::string rows_;
};

}  // namespace keel::cli
