// Arrays that are never needed at the same time as another can live in its memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/array.h"

namespace sphlab {

// Asks that `array` be given so many elements, which are left to be written.
template <class T>
struct Loan {
  Loan(std::span<T>& borrower, std::size_t count) : array(borrower), size(count) {}

  // Whole cache lines.
  std::size_t words() const {
    return (size * sizeof(T) + kCacheLine - 1) / kCacheLine * kCacheLine / sizeof(std::uint32_t);
  }

  std::span<T>& array;
  std::size_t size;
};

// Lays the arrays out in `memory`, which grows if it must. Its contents and earlier loans are lost.
// The first lies as near the middle as it can. Two threads that each wrote a half of the memory
// then find their halves of that array in their own caches.
template <class First, class... T>
void lend(Array<std::uint32_t>& memory, Loan<First> first, Loan<T>... others) {
  constexpr std::size_t kLine = kCacheLine / sizeof(std::uint32_t);
  const std::size_t words = (first.words() + ... + others.words());
  if (words > memory.size()) resizeForOverwrite(memory, words, words / 32 + 1024);
  const std::size_t skipped = std::min((memory.size() - first.words()) / 2, memory.size() - words);
  std::uint32_t* next = memory.data() + skipped / kLine * kLine;
  const auto place = [&]<class U>(Loan<U> loan) {
    loan.array = {reinterpret_cast<U*>(next), loan.size};
    next += loan.words();
  };
  (place(first), ..., place(others));
}

}  // namespace sphlab
