#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/system/machine.h"
#include "core/text.h"
#include "experiments/reports/causes.h"
#include "experiments/reports/report.h"

namespace sphlab {
namespace {

std::string sentenceFor(const Verdict& verdict, std::string_view measure) {
  const bool inverted = verdict.kind == Verdict::Kind::kBFaster;
  const Estimate shown = inverted ? inverseOf(verdict.ratio) : verdict.ratio;
  const std::string ratio = figure(shown.value);
  const std::string interval = "99% confidence interval " + intervalText(shown);
  if (verdict.kind == Verdict::Kind::kNoDifference) {
    return fmt::format("No detectable difference in {}: B takes {} times as long as A ({}).",
                       measure, ratio, interval);
  }
  return fmt::format("In {}, {} is {} times as fast as {} ({}).", measure, inverted ? 'B' : 'A',
                     ratio, inverted ? 'A' : 'B', interval);
}

// The letter, then what sets the run apart from `other`.
std::string nameOf(const TimedFrames& run, const TimedFrames& other) {
  const std::vector<std::string> differences = differencesFrom(other.settings, run.settings);
  return differences.empty() ? run.name
                             : fmt::format("{}: {}", run.name, joined(differences, ", "));
}

std::string particlesOf(const TimedFrames& run) {
  std::vector<std::size_t> counts(run.frames.size());
  std::ranges::transform(run.frames, counts.begin(), &FrameRecord::particles);
  return particleRange(counts);
}

std::string causeOf(const Comparison& comparison) {
  const auto& [a, b] = comparison.sides;
  const Verdict::Kind kind = comparison.verdict().kind;
  if (kind == Verdict::Kind::kNoDifference)
    return "There is no detectable difference to explain. " + largestStage(a);
  return kind == Verdict::Kind::kAFaster ? largestCause(b, a, comparison.onlySearchDiffers)
                                         : largestCause(a, b, comparison.onlySearchDiffers);
}

// Warns of what distorts timings in a window.
void addWindowNotes(Report& report, const std::string& renderer) {
  if (renderer.empty()) return;
  if (std::ranges::all_of(report.runs, [](const TimedFrames& run) {
        return run.meanOf(&FrameRecord::frameMs) < 1000 * kFrameSeconds;
      })) {
    report.notes.emplace_back(
        "Every side keeps up with real time, so vsync and the pacing hide any difference from the "
        "window's frame rate.");
  }
  if (isSoftwareRenderer(renderer)) {
    report.notes.push_back(
        fmt::format("The window is drawn in software ({}) on the solver's own cores. That slows "
                    "live timings and recordings, and can hide a difference in them.",
                    renderer));
  }
}

// Cut wherever the settings change. Frames in which they changed are dropped.
std::vector<TimedFrames> stretchesOf(const Recording& recording) {
  std::vector<TimedFrames> runs;
  for (const FrameRecord& frame : recording.frames) {
    if (frame.mixed) continue;
    if (runs.empty() || runs.back().settings != frame.settings)
      runs.push_back({recording.name, frame.settings});
    runs.back().frames.push_back(frame);
  }
  return runs;
}

// Keeps the longest runs, no more than a chart has colors, and drops the very short ones that
// dragging a slider leaves. Returns how many it dropped.
std::size_t dropMinorRuns(std::vector<TimedFrames>& runs) {
  std::vector<std::size_t> lengths(runs.size());
  std::ranges::transform(runs, lengths.begin(),
                         [](const TimedFrames& run) { return run.frames.size(); });
  std::ranges::sort(lengths, std::greater());
  const std::size_t least = std::max(lengths[std::min(lengths.size(), kSeriesColors.size()) - 1],
                                     std::min<std::size_t>(lengths[0] / 4, 15));
  const std::size_t before = runs.size();
  std::erase_if(runs, [&](const TimedFrames& run) { return run.frames.size() < least; });
  runs.resize(std::min(runs.size(), kSeriesColors.size()));
  return before - runs.size();
}

}  // namespace

Report reportOn(const Comparison& comparison, const std::string& workload,
                const std::string& renderer) {
  auto [a, b] = comparison.sides;
  std::tie(a.name, b.name) = std::pair(nameOf(a, b), nameOf(b, a));
  Report report;
  report.title = "Comparison on " + workload;
  report.machine = summarize(describeMachine());
  const std::string search = sentenceFor(comparison.search, "build plus query");
  const std::string frame = sentenceFor(comparison.frame, "the whole frame");
  report.verdict = comparison.onlySearchDiffers ? search : frame;
  report.notes = {a.name == "A" && b.name == "B" ? "A and B have the same settings."
                                                 : fmt::format("{}.  {}.", a.name, b.name),
                  comparison.onlySearchDiffers ? frame : search};
  report.notes.insert(report.notes.end(), comparison.notes.begin(), comparison.notes.end());
  report.notes.push_back(
      particlesOf(a) == particlesOf(b)
          ? fmt::format("Timed on {}.", particlesOf(a))
          : fmt::format("A was timed on {}, and B on {}.", particlesOf(a), particlesOf(b)));
  const auto& [checksumA, checksumB] = comparison.checksums;
  if (!comparison.sameWorkload) {
    report.notes.emplace_back(
        "The workloads differ: A and B do not simulate the same water, so this is not a "
        "like-for-like ratio.");
  } else if (checksumA == checksumB) {
    report.notes.push_back(
        fmt::format("Both did the same work: each ended with the checksum {}.", checksumA));
  } else {
    report.notes.push_back(
        fmt::format("The checksums differ ({} and {}) although the water should be the same. This "
                    "is a bug in sphlab.",
                    checksumA, checksumB));
  }
  report.notes.push_back(
      fmt::format("{} repeats of {} on each side, taking turns, after a warm-up.", kRepeats,
                  counted(a.frames.size() / kRepeats, "frame")));
  for (const TimedFrames& side : comparison.sides) {
    if (!side.statistics || !side.statistics->device) continue;
    const std::string& device = side.statistics->device->renderer;
    report.notes.push_back(fmt::format(
        "{} searches on {}{}.", side.letter(), device,
        isSoftwareRenderer(device) ? ", a software renderer, which says nothing about a real GPU"
                                   : ""));
  }
  addTimedFrames(report, {std::move(a), std::move(b)}, causeOf(comparison));
  addRatio(report.figures[0], {});
  addRatio(report.figures[1], comparison.verdict().ratio);
  addWindowNotes(report, renderer);
  return report;
}

Report reportOn(const std::vector<Recording>& recordings) {
  Report report;
  std::vector<TimedFrames> runs;
  std::vector<std::string> machines;
  std::string renderer;
  bool sameScene = true;
  for (const Recording& recording : recordings) {
    std::ranges::move(stretchesOf(recording), std::back_inserter(runs));
    for (const std::string& note : recording.notes)
      report.notes.push_back(fmt::format("{}: {}.", recording.name, note));
    if (!recording.machine.empty() && std::ranges::count(machines, recording.machine) == 0)
      machines.push_back(recording.machine);
    if (!isSoftwareRenderer(renderer) && !recording.renderer.empty()) renderer = recording.renderer;
    sameScene &= recording.scenes.size() <= 1 && recording.scenes == recordings[0].scenes;
  }
  if (runs.empty())
    throw InputError("the recordings have no frame that ran whole under one setting");
  if (const std::size_t dropped = dropMinorRuns(runs); dropped > 0) {
    report.notes.push_back(fmt::format(
        "Left out: {} of the shortest stretches of frames with settings of their own.", dropped));
  }

  const auto meanOf = [](const TimedFrames& run) { return run.meanOf(&FrameRecord::frameMs); };
  report.verdict = fmt::format("A takes {} ms a frame on average", figure(meanOf(runs[0])));
  std::vector<std::string> names;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    const char letter = static_cast<char>('A' + k);
    const std::vector<std::string> differences =
        differencesFrom(runs[k == 0 ? runs.size() - 1 : 0].settings, runs[k].settings);
    runs[k].name = fmt::format("{}: {}", letter, runs[k].name);
    names.push_back(differences.empty()
                        ? runs[k].name
                        : fmt::format("{} ({})", runs[k].name, joined(differences, ", ")));
    if (k > 0)
      report.verdict +=
          fmt::format(", {} {} times as long", letter, figure(meanOf(runs[k]) / meanOf(runs[0])));
  }
  report.verdict += '.';
  report.notes.insert(report.notes.begin(), joined(names, ".  ") + '.');
  if (runs.size() > 1) {
    report.notes.emplace_back(
        "A recording is a single run, so there is no confidence interval. For one, use Compare.");
  }
  if (!sameScene || std::ranges::any_of(runs, [&](const TimedFrames& run) {
        return !isSameWater(run.settings, runs[0].settings);
      })) {
    report.notes.emplace_back("The workloads differ: another scene, particle count or force.");
  }
  if (machines.size() > 1)
    report.notes.emplace_back("The recordings come from different machines or builds.");
  report.title = recordings.size() == 1 ? "Recording " + recordings[0].name
                                        : counted(recordings.size(), "recording");
  report.machine = machines.empty() ? "Unknown" : joined(machines, "\n");
  const auto [fastest, slowest] = std::ranges::minmax_element(runs, {}, meanOf);
  std::string cause = meanOf(*slowest) > (1 + kLeastDifference) * meanOf(*fastest)
                          ? largestCause(*slowest, *fastest, false)
                          : largestStage(runs[0]);
  addTimedFrames(report, std::move(runs), std::move(cause));
  addWindowNotes(report, renderer);
  return report;
}

}  // namespace sphlab
