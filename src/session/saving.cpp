#include "session/saving.h"

#include <fmt/format.h>

#include "io/file.h"
#include "io/scenes/scene_file.h"
#include "io/scenes/scene_writer.h"
#include "world/saved_water.h"

namespace sphlab {

void Saving::saveReplay() {
  start([](Simulation& water) {
    water.comeToRest();
    const std::filesystem::path path = newDatedPath("replays", "sphlab", kReplayExtension);
    saveScene(path, water.asReplay());
    return fmt::format("Saved a replay of {:.1f} s to {}", water.seconds(),
                       std::filesystem::absolute(path).string());
  });
}

void Saving::saveSetUp() {
  start([](Simulation& water) {
    const std::filesystem::path path = newDatedPath("scenes", "scene", ".toml");
    saveScene(path, water.presentSetUp());
    return "Saved the set-up to " + std::filesystem::absolute(path).string();
  });
}

void Saving::saveWithWater() {
  start([](Simulation& water) {
    water.comeToRest();
    const std::filesystem::path path = newDatedPath("scenes", "water", ".toml");
    saveScene(path, setUpWithWater(water));
    return "Saved the scene with its water to " + std::filesystem::absolute(path).string();
  });
}

void Saving::start(std::string (*save)(Simulation&)) {
  // One after the other, so that two cannot choose the same name.
  auto before = saves_.empty() ? std::shared_future<std::string>() : saves_.back();
  saves_.emplace_back(
      std::async(std::launch::async, [save, before, copy = thread_.requestCopy()]() mutable {
        const std::shared_ptr<Workload> workload = copy.get();
        if (before.valid()) std::exchange(before, {}).wait();
        auto* const water = dynamic_cast<Simulation*>(workload.get());
        return water != nullptr ? save(*water)
                                : "Points from a file are not a scene, and have nothing to replay";
      }));
}

void Saving::update() {
  for (; isBusy() && saves_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready;
       saves_.pop_front())
    notices_.attempt([&] { notices_.tell(saves_.front().get()); });
}

void Saving::finish() {
  if (isBusy()) saves_.back().wait();
  update();
}

}  // namespace sphlab
