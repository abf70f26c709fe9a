#include "session/probe_log.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "io/file.h"
#include "io/media/probe_table.h"

namespace sphlab {

void ProbeLog::add(Row row) {
  if (row.scene != scene_ || row.probes != probes_ || row.frame < firstFrame_ ||
      row.frame > firstFrame_ + rows_.size()) {
    scene_ = std::move(row.scene);
    probes_ = std::move(row.probes);
    firstFrame_ = row.frame;
    rows_.clear();
  }
  const std::size_t index = row.frame - firstFrame_;
  if (index < rows_.size() && rows_[index] == row.readings) return;
  rows_.resize(index);
  rows_.push_back(std::move(row.readings));
  if (rows_.size() <= kMostFrames) return;
  rows_.pop_front();
  ++firstFrame_;
}

ProbeLog::View ProbeLog::upTo(std::uint64_t frame, const std::vector<Probe>& probes) const {
  if (probes != probes_ || frame < firstFrame_) return {};
  return {rows_.begin(), std::min<std::size_t>(frame + 1 - firstFrame_, rows_.size()), firstFrame_};
}

void ProbeLog::save(std::uint64_t frame, const std::vector<Probe>& probes, Notices& notices) const {
  const View view = upTo(frame, probes);
  if (view.count == 0) return notices.tell("The probes have no readings yet; let the water run");
  notices.attempt([&] {
    std::string table = probeTableHeader(probes);
    for (std::size_t row = 0; row < view.count; ++row)
      table += probeTableRow(view.firstFrame + row, view[row]);
    const std::filesystem::path path = newDatedPath("probes", "probes", ".csv");
    writeWhole(path, table, File::Mode::kCreate);
    notices.tell(fmt::format("Saved the readings of {} to {}", counted(view.count, "frame"),
                             std::filesystem::absolute(path).string()));
  });
}

}  // namespace sphlab
