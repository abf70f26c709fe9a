#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "core/function_ref.h"

namespace sphlab::test {

// Runs `check` once on each instruction set that is compiled in and that this CPU has.
inline void forEachInstructionSet(FunctionRef<void()> check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace sphlab::test
