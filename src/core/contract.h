#pragma once

#include <cstdio>
#include <cstdlib>

// States what a caller or an earlier stage must have ensured. The tests' build checks it, and a
// release only compiles it.
#ifdef SPHLAB_CONTRACTS
#define SPHLAB_EXPECT(condition) \
  ((condition) ? void() : sphlab::failContract(#condition, __FILE__, __LINE__))
#else
#define SPHLAB_EXPECT(condition) void(false && (condition))
#endif

namespace sphlab {

[[noreturn]] inline void failContract(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: broken contract: %s\n", file, line, condition);
  std::abort();
}

}  // namespace sphlab
