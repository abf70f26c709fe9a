#include <fmt/format.h>

#include <algorithm>

#include "analysis/report.h"
#include "analysis/validation.h"
#include "core/machine.h"
#include "io/scene_file.h"

namespace sphlab {
namespace {

constexpr std::array<const char*, 2> kSolverNames{"pbf", "dfsph"};
constexpr Rgb kExpectedColor = 0xFFFFFF;

Scene caseOf(const std::string& name, std::size_t solver, std::string_view resolution = "") {
  Scene scene = loadScene(name);
  scene.settings.fluid.solver = solver;
  if (!resolution.empty())
    scene.settings = withAssignments(scene.settings, std::array{parseAssignment(resolution)});
  return scene;
}

std::string percent(double share) {
  return fmt::format("{:.1f}%", 100 * share);
}

// Gathers curves into charts by their titles, and figures into rows by their labels.
class Findings {
 public:
  void plot(const std::string& title, const char* x, const char* y, const Series& series) {
    auto chart = std::ranges::find(report.charts, title, &Chart::title);
    if (chart == report.charts.end())
      chart = report.charts.insert(chart, {title, {x, 0, 0}, {y, 0, 0}});
    for (const glm::dvec2 point : series.points) {
      chart->x.max = std::max(chart->x.max, point.x);
      chart->y = Axis::upTo(y, std::max(chart->y.max, point.y));
    }
    chart->series.push_back(series);
  }

  void plot(const std::string& title, const char* x, const char* y, std::size_t solver,
            const Matched& curves, const char* source = "experiment") {
    plot(title, x, y,
         {kSolverNames[solver], kSeriesColors[solver], Series::Style::kLine, curves.simulated});
    if (solver == 0 || curves.expected.empty()) return;
    const std::size_t count = curves.expected.size();
    plot(title, x, y,
         {source, kExpectedColor,
          count == 2   ? Series::Style::kDashed
          : count < 50 ? Series::Style::kMarked
                       : Series::Style::kLine,
          curves.expected});
  }

  void note(const std::string& label, std::size_t solver, const std::string& value) {
    auto row =
        std::ranges::find_if(table.rows, [&](const auto& cells) { return cells[0] == label; });
    if (row == table.rows.end()) row = table.rows.insert(row, {label, "–", "–"});
    (*row)[1 + solver] = value;
  }

  Report report;
  Table table{"Errors", {{"", kSolverNames[0], kSolverNames[1]}}};
};

void addColumn(Findings& findings, std::size_t solver, const Job& job) {
  const ColumnCollapse column = collapseColumn(caseOf("martin-moyce", solver), job);
  findings.plot("Column front", "t sqrt(2g / a)", "distance / a", solver, column.front);
  findings.plot("Column height", "t sqrt(g / a)", "height / 2a", solver, column.height);
  for (const auto& [label, errors] : {std::pair("Column front", column.frontErrors),
                                      {"Column front, aligned", column.alignedFrontErrors},
                                      {"Column height", column.heightErrors}}) {
    findings.note(fmt::format("{}: mean, worst", label), solver,
                  percent(errors.mean) + ", " + percent(errors.max));
  }
}

void addCalmWater(Findings& findings, std::size_t solver, const Job& job) {
  const StillPool pool = leavePoolAlone(caseOf("pool", solver), 30, job.part(0, 0.4));
  findings.plot("Pool speed", "s", "top speed / sqrt(g x depth)", solver,
                {pool.topSpeed, {{0, 0.02}, {30, 0.02}}}, "2%");
  findings.note("Pool depth", solver, percent(pool.depthError));
  findings.note("Pool top speed at 30 s", solver, percent(pool.topSpeed.back().y));
  if (solver == 1) {
    findings.plot("Pool pressure", "depth, m", "kPa", solver, pool.pressure, "hydrostatic");
    findings.note("Pool pressure, worst layer", solver, percent(pool.pressureError));
  }
  const Slosh slosh =
      sloshPool(caseOf("slosh", solver, "fluid.particles=16000"), job.part(0.4, 0.8));
  findings.plot("Slosh", "s", "shift of the center of mass, m", solver, {slosh.shift, {}});
  findings.note("Slosh period", solver, percent(slosh.period / slosh.expectedPeriod - 1));

  const Curve energy = energyOverTime(caseOf("dam-break", solver), 12, job.part(0.8, 1));
  findings.plot("Energy", "s", "share of that at the start", solver, {energy, {}});
  findings.note(
      "Highest energy over the start", solver,
      percent(std::ranges::max(energy, {}, [](glm::dvec2 point) { return point.y; }).y - 1));
}

void addKleefsman(Findings& findings, const Job& job) {
  int number = 0;
  for (const Probe& probe : breakDamOnBox(caseOf("kleefsman", 1, "fluid.spacing=0.02"), 6, job)) {
    findings.plot(fmt::format("Kleefsman H{}", ++number), "s", "height, m", 1, probe.height);
    findings.note(fmt::format("Kleefsman H{}: arrival, RMS", number), 1,
                  fmt::format("{:+.2f} s, {:.1f} cm", probe.arrival - probe.expectedArrival,
                              100 * probe.rmsError));
  }
}

}  // namespace

std::vector<std::string> validationChartTitles() {
  return {"Column front",  "Column height", "Pool speed",   "Slosh",        "Energy",
          "Pool pressure", "Kleefsman H1",  "Kleefsman H2", "Kleefsman H3", "Kleefsman H4"};
}

Report validate(const Job& job) {
  Findings findings;
  for (const std::size_t solver : {0, 1}) {
    const double start = 0.2 * static_cast<double>(solver);
    addColumn(findings, solver, job.part(start, start + 0.02));
    addCalmWater(findings, solver, job.part(start + 0.02, start + 0.2));
  }
  addKleefsman(findings, job.part(0.4, 1));

  Report& report = findings.report;
  report.title = "Validation";
  report.verdict = "Both solvers against experiments and theory.";
  report.notes = {"Experiments: Martin and Moyce 1952, and Kleefsman et al. 2005."};
  report.tables = {findings.table};
  report.machine = summarize(describeMachine());
  return report;
}

}  // namespace sphlab
