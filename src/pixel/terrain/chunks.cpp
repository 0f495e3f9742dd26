#include "pixel/terrain/chunks.h"

#include "pixel/owned.h"

namespace keel::pixel {

Chunks::Chunks(const Bitmap& bitmap)
    : columns_((bitmap.width + side - 1) / side), rows_((bitmap.height + side - 1) / side) {
  std::array<std::shared_ptr<Chunk>, 256> plain;
  for (int index = 0; index < count(); ++index) {
    const Pixel corner = corner_of(index);
    Chunk chunk{};
    for (int y = 0; y < std::min(side, bitmap.height - corner.y); ++y) {
      std::copy_n(&bitmap.pixels[std::size_t(corner.y + y) * bitmap.width + corner.x],
                  std::min(side, bitmap.width - corner.x), &chunk[y * side]);
    }
    if (index % page_size == 0) pages_.push_back(std::make_shared<Page>());
    const bool is_plain = std::equal(chunk.begin() + 1, chunk.end(), chunk.begin());
    std::shared_ptr<Chunk>& slot = (*pages_.back())[index % page_size];
    if (is_plain) slot = plain[chunk[0]];
    if (slot == nullptr) slot = std::make_shared<Chunk>(chunk);
    if (is_plain) plain[chunk[0]] = slot;
  }
}

void Chunks::set(Pixel p, MaterialIndex material) {
  const int index = index_of(p);
  owned(owned(pages_[index / page_size])[index % page_size])[place_of(p)] = material;
}

void Chunks::list_differences(const Chunks& other, std::vector<int>& indices) const {
  for (int page = 0; page < int(pages_.size()); ++page) {
    if (pages_[page] == other.pages_[page]) continue;
    for (int i = 0; i < page_size; ++i) {
      if ((*pages_[page])[i] != (*other.pages_[page])[i]) indices.push_back(page * page_size + i);
    }
  }
}

void Chunks::hash(Hasher& hasher) const {
  for (int index = 0; index < count(); ++index) hasher.add(chunk(index));
}

}  // namespace keel::pixel
