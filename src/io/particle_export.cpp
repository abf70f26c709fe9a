#include "io/particle_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "io/file.h"

namespace sphlab {
namespace {

using Order = std::vector<std::uint32_t>;

std::string particleCsv(const Simulation& simulation, const Order& order) {
  const Fluid& fluid = simulation.fluid();
  std::string text = "time_s,id,x,y,z,vx,vy,vz,density\n";
  for (const std::uint32_t i : order) {
    const Point& x = fluid.position[i];
    const Point& v = fluid.velocity[i];
    fmt::format_to(std::back_inserter(text), "{:.9g},{},{},{},{},{},{},{},{}\n",
                   simulation.seconds(), fluid.marks[i].id, x[0], x[1], x[2], v[0], v[1], v[2],
                   simulation.measurements().density(i));
  }
  return text;
}

// Binary legacy VTK is big-endian.
std::string particleVtk(const Simulation& simulation, const Order& order) {
  const Fluid& fluid = simulation.fluid();
  const std::size_t count = order.size();
  std::string bytes = fmt::format(
      "# vtk DataFile Version 3.0\nsphlab particles at {:.9g} s\nBINARY\nDATASET "
      "UNSTRUCTURED_GRID\n",
      simulation.seconds());
  const auto section = [&](const std::string& header, int width, const auto& valueOf) {
    bytes += header + '\n';
    for (std::uint32_t k = 0; k < count; ++k) {
      for (int column = 0; column < width; ++column) {
        const auto word = std::bit_cast<std::uint32_t>(valueOf(k, column));
        for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(word >> shift);
      }
    }
    bytes += '\n';
  };
  constexpr std::uint32_t kVertexCell = 1;
  section(fmt::format("POINTS {} float", count), 3,
          [&](auto k, int axis) { return fluid.position[order[k]][axis]; });
  section(fmt::format("CELLS {} {}", count, 2 * count), 2,
          [](auto k, int column) { return column == 0 ? 1 : k; });
  section(fmt::format("CELL_TYPES {}", count), 1, [&](auto, int) { return kVertexCell; });
  section(fmt::format("POINT_DATA {}\nSCALARS id unsigned_int 1\nLOOKUP_TABLE default", count), 1,
          [&](auto k, int) { return fluid.marks[order[k]].id; });
  section("SCALARS density float 1\nLOOKUP_TABLE default", 1,
          [&](auto k, int) { return simulation.measurements().density(order[k]); });
  section("VECTORS velocity float", 3,
          [&](auto k, int axis) { return fluid.velocity[order[k]][axis]; });
  return bytes;
}

}  // namespace

void exportParticles(const std::filesystem::path& path, const Simulation& simulation) {
  const Fluid& fluid = simulation.fluid();
  Order order(fluid.count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t i) { return fluid.marks[i].id; });
  writeWhole(path, (extensionOf(path) == ".csv" ? particleCsv : particleVtk)(simulation, order),
             File::Mode::kReplace);
}

}  // namespace sphlab
