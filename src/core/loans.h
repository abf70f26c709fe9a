// Arrays that are never needed at the same time as another can live in its memory.
#pragma once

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
template <class... T>
void lend(Array<std::uint32_t>& memory, Loan<T>... loans) {
  const std::size_t words = (loans.words() + ...);
  if (words > memory.size()) resizeForOverwrite(memory, words, words / 32 + 1024);
  std::uint32_t* next = memory.data();
  ((loans.array = {reinterpret_cast<T*>(next), loans.size}, next += loans.words()), ...);
}

}  // namespace sphlab
