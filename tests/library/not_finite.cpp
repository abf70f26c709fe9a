// Fails unless every method refuses NaN and infinity, whatever flags this project is built with.
#include <sphlab/search.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <vector>

namespace {

bool refuses(const char* method, float coordinate, float radius) {
  std::vector<float> xyz(300, 1);
  xyz[151] = coordinate;
  try {
    sphlab::Search({.method = method}).update(xyz, 3, radius);
  } catch (const std::exception&) {
    return true;
  }
  return false;
}

}  // namespace

int main() {
  for (const char* method :
       {"hash", "chained", "map", "sorted", "grid", "kdtree", "bvh", "brute"}) {
    for (const char* text : {"nan", "inf", "-inf"}) {
      const float bad = std::strtof(text, nullptr);
      if (refuses(method, bad, 1) && refuses(method, 2, bad) && !refuses(method, 2, 1)) continue;
      std::printf("%s mishandles %s\n", method, text);
      return 1;
    }
  }
}
