#include "world/workload.h"

#include <utility>

#include "core/contract.h"
#include "search/inspect/hash_statistics.h"

namespace sphlab {

Workload::Workload(const Workload& other)
    : settings_(other.settings_),
      frame_(other.frame_),
      name_(other.name_),
      description_(other.description_),
      designed_(other.designed_),
      lastFrame_(other.lastFrame_) {}

const FrameRecord& Workload::runFrame() {
  while (!step()) {
  }
  return lastFrame_;
}

void Workload::assign(const Assignment& assignment) {
  SPHLAB_EXPECT(!assignment.setting->restarts());
  assignment.setting->check(assignment.value);
  assignment.setting->set(settings_, assignment.value);
  settings_.threads = grantedThreads(settings_.threads);
}

void Workload::endFrame(std::uint64_t number) {
  frame_.frame = number;
  frame_.particles = cloud().points.size();
  frame_.radius = cloud().radius;
  frame_.tableSize = settings_.search.tableSizeFor(frame_.particles);
  frame_.candidatesPerParticle = candidatesPerPoint(search_, 200);
  lastFrame_ = std::exchange(frame_, {});
}

void Workload::jumpToFrame(std::uint64_t number) {
  frame_ = lastFrame_ = {};
  lastFrame_.frame = number;
}

}  // namespace sphlab
