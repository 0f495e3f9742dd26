#include "keel/files.h"

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <system_error>
#include <utility>

#include "keel/error.h"

namespace keel {

namespace fs = std::filesystem;

namespace {

/// Without this, a power cut soon after the rename could leave the new name on an empty file.
bool flush_to_disk(const fs::path& file) {
#ifdef _WIN32
  const int handle = _wopen(file.c_str(), _O_WRONLY);
  if (handle < 0) return false;
  const bool flushed = _commit(handle) == 0;
  return _close(handle) == 0 && flushed;
#else
  const int handle = open(file.c_str(), O_WRONLY);
  if (handle < 0) return false;
  const bool flushed = fsync(handle) == 0 || errno == EINVAL;  // Not every file system can.
  return close(handle) == 0 && flushed;
#endif
}

}  // namespace

std::string read_file(const fs::path& file, std::uintmax_t max_megabytes) {
  const auto refusal = [&](const std::string& cause) {
    return Error("cannot read " + file.string() + ": " + cause);
  };
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw refusal(error.message());
  if (size > max_megabytes * 1'000'000) {
    throw refusal("it is larger than " + std::to_string(max_megabytes) + " MB");
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw refusal(std::generic_category().message(errno));
  }
  return bytes;
}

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

void OutputFile::write(std::string_view bytes) { check(stream_ << bytes); }

void OutputFile::commit() {
  stream_.close();
  if (stream_ && !partial_.empty() && !flush_to_disk(partial_)) stream_.setstate(std::ios::failbit);
  check(stream_);
  if (!partial_.empty()) fs::rename(partial_, target_);
  partial_.clear();
}

void OutputFile::check(const std::ios& stream) const {
  if (stream) return;
  const std::string cause = std::generic_category().message(errno);
  throw Error("cannot write " + path_.string() + ": " + cause);
}

}  // namespace keel
