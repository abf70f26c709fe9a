#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "core/function_ref.h"

namespace sphlab::test {

// Runs `check` once on each instruction set that is compiled in and that this CPU has.
inline void forEachInstructionSet(FunctionRef<void()> check) {
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  // Only the distance filter has AVX-512.
  if ((hwy::SupportedTargets() & HWY_AVX3) != 0) targets.push_back(HWY_AVX3 | HWY_AVX2);
  for (const std::int64_t target : targets) {
    SCOPED_TRACE(hwy::TargetName(target & -target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace sphlab::test
