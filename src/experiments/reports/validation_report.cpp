#include "experiments/reports/validation_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/system/machine.h"
#include "core/text.h"
#include "experiments/textbook_cases.h"
#include "experiments/validation.h"
#include "io/experiment_data.h"
#include "io/scenes/scene_file.h"

namespace sphlab {
namespace {

constexpr std::array<const char*, 2> kSolverNames{"pbf", "dfsph"};
constexpr Rgb kExpectedColor = 0xFFFFFF;

struct Unit {
  double scale;
  int decimals;
  const char* suffix;
  bool showsPlus = false;
};

constexpr Unit kPercent{100, 1, "%"};
constexpr Unit kSeconds{1, 2, " s", true};
constexpr Unit kPlain{1, 2, ""};
constexpr Unit kCentimeters{100, 1, " cm"};

struct BoundedError {
  double error;
  double bound;  // Either way.
  Unit unit = kPercent;

  bool passes() const { return std::abs(error) <= bound; }  // NaN does not.
};

std::string textOf(const std::vector<BoundedError>& errors, double BoundedError::*member) {
  return joined(errors, ", ", [&](const BoundedError& each) {
    const double value = each.unit.scale * (each.*member);
    if (!std::isfinite(value)) return std::string("none");
    const bool hasPlus = each.unit.showsPlus && member == &BoundedError::error && value >= 0;
    return fmt::format("{}{:.{}f}{}", hasPlus ? "+" : "", value, each.unit.decimals,
                       each.unit.suffix);
  });
}

// Gathers curves into charts by their titles, and figures into rows by their labels.
class Findings {
 public:
  void plot(const std::string& title, const char* x, const char* y, Series series) {
    std::erase_if(series.points,
                  [](glm::dvec2 point) { return !std::isfinite(point.x + point.y); });
    auto chart = std::ranges::find(report.charts, title, &Chart::title);
    if (chart == report.charts.end())
      chart = report.charts.insert(chart, {title, {x, 0, 0}, {y, 0, 0}});
    for (const glm::dvec2 point : series.points) {
      chart->x.max = std::max(chart->x.max, point.x);
      chart->y = Axis::upTo(y, std::max(chart->y.max, point.y));
    }
    chart->series.push_back(std::move(series));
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

  void check(const std::string& label, std::size_t solver,
             const std::vector<BoundedError>& errors) {
    auto row =
        std::ranges::find_if(table.rows, [&](const auto& cells) { return cells[0] == label; });
    if (row == table.rows.end())
      row = table.rows.insert(row, {label, "–", "–", textOf(errors, &BoundedError::bound), "pass"});
    (*row)[1 + solver] = textOf(errors, &BoundedError::error);
    if (std::ranges::all_of(errors, &BoundedError::passes)) return;
    const bool isFirst = std::ranges::count(failures, label) == 0;
    row->back() = fmt::format("FAIL: {}", isFirst ? kSolverNames[solver] : "both");
    if (isFirst) failures.push_back(label);
  }

  Report report;
  Table table{"Errors", {{"", kSolverNames[0], kSolverNames[1], "Bound", "Result"}}};
  std::vector<std::string> failures;
};

void checkColumn(Findings& findings, const Scene& scene, const Job& job) {
  const std::size_t solver = scene.settings.fluid.solver;
  const ColumnCollapse column = collapseColumn(scene, job);
  findings.plot("Column front", "t sqrt(2g / a)", "distance / a", solver, column.front);
  findings.plot("Column height", "t sqrt(g / a)", "height / 2a", solver, column.height);
  const auto check = [&](std::string_view name, const Errors& errors, const Errors& bounds) {
    findings.check(fmt::format("{}: mean, worst", name), solver,
                   {{errors.mean, bounds.mean}, {errors.max, bounds.max}});
  };
  check("Column front", column.frontErrors, {0.15, 0.25});
  check("Column front, aligned", column.alignedFrontErrors, {0.05, 0.12});
  check("Column height", column.heightErrors, {0.05, 0.1});
}

void checkPool(Findings& findings, const Scene& scene, const Job& job) {
  constexpr double kSpeedBound = 0.02;
  const std::size_t solver = scene.settings.fluid.solver;
  const StillPool pool = leavePoolAlone(scene, 30, job);
  findings.plot("Pool speed", "s", "top speed / sqrt(g x depth)", solver,
                {pool.topSpeed, {{0, kSpeedBound}, {30, kSpeedBound}}}, "2%");
  findings.check("Pool depth", solver, {{pool.depthError, 0.005}});
  findings.check(
      "Pool top speed: ever, from 5 s", solver,
      {{highestFrom(pool.topSpeed, 0), 0.06}, {highestFrom(pool.topSpeed, 5), kSpeedBound}});
  findings.plot("Pool pressure", "depth, m", "kPa", solver, pool.pressure, "hydrostatic");
  findings.check("Pool pressure, worst probe", solver, {{pool.pressureError, 0.05}});
}

void checkSlosh(Findings& findings, const Scene& scene, const Job& job) {
  const std::size_t solver = scene.settings.fluid.solver;
  const Slosh slosh = sloshPool(scene, job);
  findings.plot("Slosh", "s", "shift of the center of mass, m", solver, {slosh.shift, {}});
  findings.check("Slosh period", solver, {{slosh.period / slosh.expectedPeriod - 1, 0.03}});
}

void checkEnergy(Findings& findings, const Scene& scene, const Job& job) {
  const std::size_t solver = scene.settings.fluid.solver;
  const Curve energy = energyOverTime(scene, 12, job);
  findings.plot("Energy", "s", "share of that at the start", solver, {energy, {}});
  findings.check("Highest energy over the start", solver, {{highestFrom(energy, 0) - 1, 0.002}});
}

void checkKleefsman(Findings& findings, const Scene& scene, const Job& job) {
  const std::size_t solver = scene.settings.fluid.solver;
  int number = 0;
  for (const Gauge& gauge : breakDamOnBox(scene, 6, job)) {
    findings.plot(fmt::format("Kleefsman H{}", ++number), "s", "height, m", solver, gauge.height);
    // The wave that H4 times has been to the far wall and back.
    findings.check(fmt::format("Kleefsman H{}: arrival, RMS", number), solver,
                   {{gauge.arrival - gauge.expectedArrival, number < 4 ? 0.1 : 0.2, kSeconds},
                    {gauge.rmsError, 0.045, kCentimeters}});
  }
}

void checkFall(Findings& findings, const Scene& scene, const Job& job) {
  const FreeFall fall = dropFreely(scene, job);
  findings.check("Free fall: water, ball", scene.settings.fluid.solver,
                 {{fall.water, 0.01}, {fall.ball, 0.01}});
}

void checkVessels(Findings& findings, const Scene& scene, const Job& job) {
  findings.check("Vessels' levels, in spacings", scene.settings.fluid.solver,
                 {{levelDifference(scene, job), 1.0 / 3, kPlain}});
}

void checkArchimedes(Findings& findings, const Scene& scene, const Job& job) {
  const auto [half, lighter, heavier] = floatBodies(scene, job);
  findings.check("Boxes of 500, 900, 1100 kg/m³", scene.settings.fluid.solver,
                 {{half, 0.06}, {lighter, 0.06}, {heavier, 0.06}});
}

void checkFilm(Findings& findings, const Scene& scene, const Job& job) {
  findings.check("Film's speed", scene.settings.fluid.solver, {{filmSpeedError(scene, job), 0.1}});
}

void checkGate(Findings& findings, const Scene& scene, const Job& job) {
  findings.check("Discharge coefficient, minus 0.575", scene.settings.fluid.solver,
                 {{dischargeCoefficient(scene, job) - 0.575, 0.075, {1, 3, ""}}});
}

struct ValidationCase {
  std::string name;
  std::string scene;       // A built-in one, or if empty the experiment's of the case's name.
  std::string resolution;  // An assignment, unless the scene's own will do.
  std::vector<std::size_t> solvers;
  double cost;  // Of one solver's run, against the others: for the progress bar.
  void (*check)(Findings&, const Scene&, const Job&);
  std::vector<std::string> charts;
};

std::vector<ValidationCase> validationCases() {
  return {
      {"column", "martin-moyce", "", {0, 1}, 2, checkColumn, {"Column front", "Column height"}},
      {"pool", "pool", "", {0, 1}, 7, checkPool, {"Pool speed", "Pool pressure"}},
      {"slosh", "slosh", "fluid.particles=16000", {0, 1}, 7, checkSlosh, {"Slosh"}},
      {"energy", "dam-break", "", {0, 1}, 4, checkEnergy, {"Energy"}},
      {"fall", "", "", {0, 1}, 1, checkFall, {}},
      {"vessels", "", "", {0, 1}, 4, checkVessels, {}},
      {"archimedes", "", "", {0, 1}, 3, checkArchimedes, {}},
      {"film", "", "", {0, 1}, 1, checkFilm, {}},
      {"gate", "", "", {0, 1}, 3, checkGate, {}},
      {"kleefsman",
       "kleefsman",
       "fluid.spacing=0.02",
       {1},
       60,
       checkKleefsman,
       {"Kleefsman H1", "Kleefsman H2", "Kleefsman H3", "Kleefsman H4"}},
  };
}

Scene sceneOf(const ValidationCase& each, std::span<const Assignment> changes) {
  Scene scene = each.scene.empty() ? experimentScene(each.name) : loadScene(each.scene);
  if (!each.resolution.empty())
    scene.settings = withAssignments(scene.settings, std::array{parseAssignment(each.resolution)});
  scene.settings = withAssignments(scene.settings, changes);
  return scene;
}

Validation conclude(Findings findings) {
  Report& report = findings.report;
  const std::string checks = counted(findings.table.rows.size() - 1, "check");
  report.title = "Validation";
  report.verdict = findings.failures.empty()
                       ? fmt::format("The water passes {} against experiments and theory.", checks)
                       : fmt::format("The water fails {} of {} against experiments and theory.",
                                     findings.failures.size(), checks);
  report.notes = {"Experiments: Martin and Moyce 1952, and Kleefsman et al. 2005."};
  for (const auto& row : std::span(findings.table.rows).subspan(1)) {
    report.figures.push_back({{"case", row[0]},
                              {"pbf", row[1]},
                              {"dfsph", row[2]},
                              {"bound", row[3]},
                              {"passed", std::ranges::count(findings.failures, row[0]) == 0}});
  }
  report.tables = {findings.table};
  report.machine = summarize(describeMachine());
  return {std::move(report), std::move(findings.failures)};
}

}  // namespace

std::vector<std::string> validationCaseNames() {
  std::vector<std::string> names;
  std::ranges::transform(validationCases(), std::back_inserter(names), &ValidationCase::name);
  return names;
}

std::vector<std::string> validationChartTitles() {
  std::vector<std::string> titles;
  for (const ValidationCase& each : validationCases())
    titles.insert(titles.end(), each.charts.begin(), each.charts.end());
  return titles;
}

Validation validate(std::span<const std::string> only, std::span<const Assignment> changes,
                    const Job& job) {
  for (const Assignment& change : changes) {
    const std::string_view key = change.setting->key;
    if (key == "fluid.solver" || key == "fluid.gravity" || key == "fluid.tilt")
      throw InputError(fmt::format("validate cannot change {}: each case sets its own", key));
  }
  std::vector<ValidationCase> cases = validationCases();
  std::erase_if(cases, [&](const ValidationCase& each) {
    return !only.empty() && std::ranges::count(only, each.name) == 0;
  });
  double total = 0;
  for (const ValidationCase& each : cases)
    total += each.cost * static_cast<double>(each.solvers.size());

  Findings findings;
  double done = 0;
  for (const ValidationCase& each : cases) {
    Scene scene = sceneOf(each, changes);
    for (const std::size_t solver : each.solvers) {
      scene.settings.fluid.solver = solver;
      withThreads(scene.settings.threads, [&] {
        each.check(findings, scene, job.part(done / total, (done + each.cost) / total));
      });
      done += each.cost;
    }
  }
  return conclude(std::move(findings));
}

}  // namespace sphlab
