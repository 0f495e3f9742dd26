#include "output/output_file.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include "keel/error.h"

namespace keel::cli {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  std::error_code ignored;  // Opening the file fails for the same cause, and reports it.
  const fs::file_status status = fs::status(path_, ignored);
  // A rename would replace even a read-only file.
  if (fs::is_regular_file(status)) check(std::ofstream(path_, std::ios::app));
  if (fs::is_regular_file(status) || status.type() == fs::file_type::not_found) {
    target_ = fs::weakly_canonical(path_);
    if (target_.has_filename()) partial_ = fs::path(target_) += ".partial";
  }
  stream_.open(partial_.empty() ? path_ : partial_, std::ios::binary);
  check(stream_);
  if (fs::is_regular_file(status)) fs::permissions(partial_, status.permissions(), ignored);
}

OutputFile::~OutputFile() {
  stream_.close();
  std::error_code ignored;
  if (!partial_.empty()) fs::remove(partial_, ignored);
}

void OutputFile::write(std::string_view text) { check(stream_ << text); }

void OutputFile::commit() {
  stream_.close();
  check(stream_);
  if (!partial_.empty()) fs::rename(partial_, target_);
  partial_.clear();
}

void OutputFile::check(const std::ios& stream) const {
  if (stream) return;
  const std::string cause = std::generic_category().message(errno);
  throw Error("cannot write " + path_.string() + ": " + cause);
}

}  // namespace keel::cli
