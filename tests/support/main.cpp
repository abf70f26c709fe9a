#include <gmock/gmock.h>

#include "gpu/gpu_search.h"

int main(int argc, char** argv) {
  sphlab::enableGpuSearch();
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
