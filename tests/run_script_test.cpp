// How ./run gets its packages, on made-up systems whose programs only log their calls.
#include <gmock/gmock.h>

#include <algorithm>

#include "support/helpers.h"
#include "support/process.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class RunScript : public testing::Test {
 protected:
  RunScript() {
    namespace fs = std::filesystem;
    fs::create_directories("bin");
    fs::create_directories("tests");
    for (const char* file : {"run", "environment.yml", "tests/environment.yml"}) {
      fs::copy(fs::path(SPHLAB_SOURCE) / file, file);
    }
    runShell(
        "sh -c 'for tool in bash cksum cut dirname env getconf grep mkdir rm touch; do "
        "ln -s $(command -v $tool) bin; done'");
    mock("id", "echo 1000");
  }

  static void mock(const std::string& name, const std::string& body = "") {
    writeText("bin/" + name, "#!/bin/sh\necho " + name + " \"$*\" >>calls.txt\n" + body + "\n");
    std::filesystem::permissions("bin/" + name, std::filesystem::perms::owner_all);
  }

  static void mockDebian(const std::string& lacking) {
    mock("apt-get");
    mock("dpkg-query", "[ $4 = '" + lacking + "' ] || echo installed");
  }

  static Outcome run(const std::string& arguments) {
    std::filesystem::remove("calls.txt");
    return runShell(R"(-i HOME="$PWD" PATH="$PWD/bin" ./run )" + arguments);
  }

  static std::string calls() { return readText("calls.txt"); }

 private:
  ScratchFolder folder_;
};

TEST_F(RunScript, PrefersAptAndInstallsOnlyWhatIsMissing) {
  mockDebian("libhwy-dev");
  mock("sudo", R"([ "$1" = -n ] || exec "$@")");
  mock("micromamba");
  mock("cmake");
  EXPECT_EQ(run("build").status, 0);
  EXPECT_THAT(calls(), HasSubstr("\napt-get install -y -qq --no-install-recommends libhwy-dev\n"));
  EXPECT_THAT(calls(), Not(HasSubstr("micromamba")));
}

TEST_F(RunScript, NeedsNoRootWhenNothingIsMissing) {
  mockDebian("");
  mock("conda");
  mock("cmake");
  EXPECT_EQ(run("build").status, 0);
  EXPECT_THAT(calls(), HasSubstr("/build --parallel"));
}

TEST_F(RunScript, WithoutAptTakesAnyCondaAndOnlyOnce) {
  mock("cmake");
  for (const std::string conda : {"conda", "mamba", "micromamba"}) {
    std::filesystem::remove_all(".cache");
    mock(conda);
    EXPECT_EQ(run("build").status, 0);
    EXPECT_THAT(calls(), testing::StartsWith(conda + " env create"));
    EXPECT_THAT(calls(), HasSubstr("/build-conda --parallel"));
  }
  EXPECT_EQ(run("build").status, 0);
  EXPECT_THAT(calls(), Not(HasSubstr("env create")));

  writeText("environment.yml", readText("environment.yml") + "  - eigen\n");
  EXPECT_EQ(run("build").status, 0);
  EXPECT_THAT(calls(), HasSubstr("env create"));
}

TEST_F(RunScript, TakesCondaWhenSudoRefusesAndTestsWhatItCan) {
  mockDebian("xvfb");
  mock("sudo", "exit 1");
  for (const char* name : {"mamba", "cmake", "ctest"}) mock(name);
  const Outcome outcome = run("test");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("the window's tests are left out"));
  EXPECT_THAT(calls(), Not(HasSubstr("apt-get")));
  EXPECT_THAT(calls(), HasSubstr("tests/environment.yml"));
  EXPECT_THAT(calls(), testing::ContainsRegex("ctest --test-dir .*/build-conda .* -E "));
}

TEST_F(RunScript, StartsOverAfterCondaFailed) {
  mock("cmake");
  mock("conda", "exit 3");
  EXPECT_EQ(run("build").status, 3);
  mock("conda");
  EXPECT_EQ(run("build").status, 0);
  EXPECT_THAT(calls(), HasSubstr("env create"));
}

TEST_F(RunScript, OtherwiseBuildsWithWhatIsThereOrSaysInOneLineWhatToGet) {
  const auto expectAdvice = [](const char* advice) {
    const Outcome outcome = run("");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("get micromamba"));
    EXPECT_THAT(outcome.err, HasSubstr(advice));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
  };
  expectAdvice("equivalents of: build-essential");
  mockDebian("libglm-dev");
  mock("cmake", "echo no glm >&2; exit 1");
  expectAdvice("apt-get install libglm-dev\n");
  mock("cmake");
  EXPECT_EQ(run("build").status, 0);
}

}  // namespace
}  // namespace sphlab::test
