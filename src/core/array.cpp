#include "core/array.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace sphlab {
namespace {

constexpr std::size_t kHugePage = 2 << 20;

std::align_val_t alignmentFor(std::size_t bytes) {
  return std::align_val_t{bytes >= 2 * kHugePage ? kHugePage : kCacheLine};
}

}  // namespace

void* allocateAligned(std::size_t bytes) {
  void* const memory = ::operator new(bytes, alignmentFor(bytes));
#ifdef __linux__
  // With small pages, a million points spend much of their time on address translation.
  if (bytes >= 2 * kHugePage) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void freeAligned(void* memory, std::size_t bytes) {
  ::operator delete(memory, alignmentFor(bytes));
}

}  // namespace sphlab
