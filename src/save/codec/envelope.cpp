#include "save/codec/envelope.h"

#include <zstd.h>

#include <array>
#include <cstring>

#include "core/hash.h"

namespace keel {
namespace save {
namespace {

/// Every version has this header, so that any release can tell a newer file from a damaged one.
struct Header {
  std::array<char, 8> magic{'K', 'E', 'E', 'L', '\r', '\n', '\x1a', '\n'};
  std::uint32_t version = format_version;
  Contents contents{};
  std::uint64_t size = 0;  ///< Of what follows.
  std::uint64_t checksum = 0;
};
static_assert(sizeof(Header) == 32);

constexpr std::uint64_t max_archive_bytes = 4'000'000'000;

std::uint64_t checksum_of(Header header, std::string_view body) {
  header.checksum = 0;
  Hasher hasher;
  hasher.add(header).add_bytes(body.data(), body.size());
  return hasher.value();
}

Header checked_header(std::string_view bytes) {
  Header header;
  const std::string_view magic(header.magic.data(), header.magic.size());
  if (bytes.empty()) throw Error("it is empty");
  if (!magic.starts_with(bytes.substr(0, magic.size()))) {
    throw Error(bytes.starts_with("KEEL") ? "it has been altered, perhaps by being copied as text"
                                          : "it is not one of Keel's saves, replays or shapes");
  }
  if (bytes.size() < sizeof header) throw Error("it is cut short, within its header");
  std::memcpy(&header, bytes.data(), sizeof header);
  const std::string_view body = bytes.substr(sizeof header);
  if (body.size() < header.size) {
    throw Error("it is cut short: " + std::to_string(header.size - body.size()) +
                " bytes are missing");
  }
  if (checksum_of(header, body) != header.checksum) {
    throw Error("it has been altered or damaged: its checksum is wrong");
  }
  if (header.version > format_version) {
    throw Error("it is from a newer version of Keel: its format is " +
                std::to_string(header.version) + ", and this one reads up to " +
                std::to_string(format_version));
  }
  return header;
}

}  // namespace

std::string compress(std::string_view bytes) {
  if (bytes.size() > max_archive_bytes) throw Error("it would hold more than 4 GB");
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw Error(ZSTD_getErrorName(size));
  return packed.substr(0, size);
}

std::string decompress(std::string_view bytes) {
  // It grows as the data comes, since the size that the frame claims may be false.
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  std::string plain;
  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  ZSTD_outBuffer out{};
  do {
    if (out.pos < out.size) throw Error("its compressed data ends too soon");
    if (out.pos >= max_archive_bytes) throw Error("it holds more than 4 GB");
    plain.resize(2 * plain.size() + 4 * bytes.size() + 4096);
    out = {plain.data(), plain.size(), out.pos};
    const std::size_t result = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(result) != 0) throw Error(ZSTD_getErrorName(result));
    if (result == 0) break;
  } while (true);
  plain.resize(out.pos);
  return plain;
}

std::string seal(Contents contents, std::string_view archive) {
  const std::string body = compress(archive);
  Header header{.contents = contents, .size = body.size()};
  header.checksum = checksum_of(header, body);
  return std::string(reinterpret_cast<const char*>(&header), sizeof header) + body;
}

std::string unseal(Contents contents, std::string_view bytes) {
  const Contents found = checked_header(bytes).contents;
  if (found != contents) {
    throw Error(std::string("it is ") + name_of(found) + ", and not " + name_of(contents));
  }
  return blaming_contents([&] { return decompress(bytes.substr(sizeof(Header))); });
}

}  // namespace save

Contents contents_of(std::string_view bytes) { return save::checked_header(bytes).contents; }

const char* name_of(Contents contents) {
  constexpr std::array names{"a saved world",        "a saved pixel world", "a replay",
                             "a pixel replay",       "a baked shape",       "an update of bodies",
                             "an update of sprites", "an update of terrain"};
  const auto index = static_cast<std::size_t>(contents);
  return index < names.size() ? names[index] : "of an unknown kind";
}

}  // namespace keel
