// Threads and memory, where the system grants less than the machine has.
#include <gmock/gmock.h>
#include <hwy/targets.h>
#include <sphlab/search.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/parallel.h"
#include "core/system/cgroup.h"
#include "support/helpers.h"
#include "support/process.h"

namespace sphlab::test {
namespace {

// In a made-up /proc/self, whose mounts are folders here.
CgroupLimits cgroupLimitsWith(const std::map<std::filesystem::path, std::string>& files) {
  const ScratchFolder folder;
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories("." / path.parent_path());
    writeText(path, text + "\n");
  }
  return readCgroupLimits(".");
}

TEST(Cgroup, Version2TakesTheTightestOfTheGroupAndItsAncestors) {
  const CgroupLimits limits = cgroupLimitsWith({
      {"mountinfo", "30 1 0:26 / all\\040groups rw shared:4 - cgroup2 cgroup2 rw,nsdelegate"},
      {"cgroup", "0::/jobs/job:7/step"},
      {"all groups/jobs/cpu.max", "250000 100000"},
      {"all groups/jobs/memory.max", "9000000000"},
      {"all groups/jobs/job:7/cpu.max", "max 100000"},
      {"all groups/jobs/job:7/memory.max", "3000000000"},
      {"all groups/jobs/job:7/step/cpu.max", "200000 50000"},
      {"all groups/jobs/job:7/step/memory.max", "max"},
      {"all groups/jobs/other/memory.max", "1000"},
  });
  EXPECT_EQ(limits.cores, 2.5);
  EXPECT_EQ(limits.memoryBytes, 3e9);
}

TEST(Cgroup, Version1HasAHierarchyForEachControllerAndAContainerSeesOnlyItsPart) {
  const CgroupLimits limits = cgroupLimitsWith({
      {"mountinfo",
       "31 1 0:27 /box cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
       "32 1 0:28 /box memory rw - cgroup cgroup rw,memory\n"
       "33 1 0:28 /boxer other rw - cgroup cgroup rw,memory"},
      {"cgroup", "4:memory:/box/small\n3:cpu,cpuacct:/box/free\n2:cpuset:/box/small\n0::/"},
      {"cpu/cpu.cfs_quota_us", "50000"},
      {"cpu/cpu.cfs_period_us", "100000"},
      {"cpu/free/cpu.cfs_quota_us", "-1"},
      {"cpu/free/cpu.cfs_period_us", "100000"},
      {"cpu/small/cpu.cfs_quota_us", "1000"},
      {"cpu/small/cpu.cfs_period_us", "100000"},
      {"memory/memory.limit_in_bytes", "9223372036854771712"},
      {"memory/small/memory.limit_in_bytes", "500000000"},
      {"other/memory.limit_in_bytes", "1000"},
  });
  EXPECT_EQ(limits.cores, 0.5);
  EXPECT_EQ(limits.memoryBytes, 5e8);
}

TEST(Cgroup, OtherSystemsHaveNoLimits) {
  EXPECT_TRUE(std::isinf(cgroupLimitsWith({}).cores));
  EXPECT_TRUE(std::isinf(cgroupLimitsWith({}).memoryBytes));
}

TEST(Threads, ResultsStateTheNumberGranted) {
  const ScratchFolder folder;
  const auto recordedWith = [](const std::string& variables) {
    std::filesystem::remove("run.csv");
    std::filesystem::remove("run.json");
    runShell(
        variables + " " + program() +
        " simulate pool --set fluid.particles=100 --set threads=64 --frames 1 --record run.csv");
    return readCsv("run.csv").at(0).at("threads");
  };
  EXPECT_EQ(recordedWith("OMP_THREAD_LIMIT=3"), "3");
  EXPECT_EQ(recordedWith("OMP_MAX_ACTIVE_LEVELS=0"), "1");
  EXPECT_EQ(recordedWith("OMP_DYNAMIC=true"), "64");

  const Outcome byDefault = runShell("OMP_NUM_THREADS=5 OMP_THREAD_LIMIT=3 " + program() +
                                     " simulate pool --frames 1 --json");
  EXPECT_EQ(nlohmann::json::parse(byDefault.out).at("threads"), 3);
}

TEST(Threads, ATeamInsideAnotherKnowsThatItIsAlone) {
  withThreads(2, [] { withThreads(4, [] { EXPECT_EQ(threadCount(), 1); }); });
}

TEST(Threads, SurviveAFork) {
  std::vector<float> line(20000);
  for (std::size_t i = 0; i < line.size(); i += 2) line[i] = static_cast<float>(i);
  sphlab::Search search({.threads = 3});
  const auto works = [&] {
    search.update(line, 2, 3);
    return search.neighbors(5000).size() == 2;
  };
  ASSERT_TRUE(works());
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);  // Ends a child that hangs.
    _exit(works() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(works());
}

#ifdef HWY_NEON_WITHOUT_AES
static_assert(((HWY_DISABLED_TARGETS)&HWY_NEON_WITHOUT_AES) == 0,
              "A Raspberry Pi 4 needs this one");
#endif

}  // namespace
}  // namespace sphlab::test
