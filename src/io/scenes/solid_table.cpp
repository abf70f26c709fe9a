#include "io/scenes/solid_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.h"
#include "core/vector.h"
#include "io/scenes/mesh_file.h"
#include "io/scenes/scene_values.h"
#include "solids/moments.h"

namespace sphlab {
namespace {

using Form = SolidPlan::Form;
using Keys = std::vector<std::string_view>;

struct FormKeys {
  std::string_view name;
  std::string_view telling;  // Without `shape`, this key says which it is.
  Keys keys;
};

// In the order of SolidPlan::Form.
const std::array<FormKeys, 5> kForms{{
    {"box", "min", {"min", "max", "angle"}},
    {"ball", "center", {"center", "radius"}},
    {"capsule", "from", {"from", "to", "radius"}},
    {"polygon", "points", {"points"}},
    {"mesh", "file", {"file", "scale", "center", "angle"}},
}};

Keys joined(Keys keys, const Keys& more) {
  for (const std::string_view key : more) {
    if (std::ranges::count(keys, key) == 0) keys.push_back(key);
  }
  return keys;
}

glm::vec3 readAngle(const TomlTable& table, int dimensions) {
  const toml::node* const angle = table.find("angle");
  if (angle == nullptr) return glm::vec3(0);
  if (angle->is_array() && dimensions == 3) return toVector(table.vector("angle", 3, 360));
  return {0, 0, readAmount(table, "angle", "degrees", -360, 360)};
}

std::vector<glm::vec3> readOutline(const TomlTable& table) {
  const toml::node& node = table.require("points");
  if (!node.is_array())
    failAt(node.source(), "points must be a list such as [[0, 0], [1, 0], [0, 1]]");
  std::vector<glm::vec3> points;
  for (const toml::node& point : *node.as_array())
    points.push_back(toVector(table.vectorIn(point, "each of the points", 2, kFarthest)));
  return points;
}

MeshFile readMeshFile(const TomlTable& table) {
  const toml::node& node = table.require("file");
  const std::string name = node.value_or(std::string());
  if (name.empty()) failAt(node.source(), "file must be the path of an OBJ or STL file, in quotes");
  const std::filesystem::path scene = node.source().path ? *node.source().path : "";
  try {
    return loadMesh(name, scene.parent_path());
  } catch (const InputError& error) {
    failAt(node.source(), error.what());
  }
}

// `own` are the keys that the table may have besides those of its shape.
void readForm(const toml::node& node, const std::string& name, const Keys& own, int dimensions,
              SolidPlan& plan) {
  SettingInfo shapes{"shape", "", "", "", {}};
  Keys all{"shape"};
  for (const FormKeys& form : kForms) {
    shapes.domain.choices.push_back({form.name, ""});
    all = joined(all, form.keys);
  }
  const TomlTable any(node, name, joined(all, own));
  std::size_t form = 0;
  for (std::size_t k = 0; k < kForms.size(); ++k)
    form = any.find(kForms[k].telling) != nullptr ? k : form;
  if (const toml::node* shape = any.find("shape"))
    form = static_cast<std::size_t>(readValue(*shape, shapes));
  plan.form = static_cast<Form>(form);
  const TomlTable table(node, fmt::format("the {} {}", kForms[form].name, name),
                        joined(joined({"shape"}, kForms[form].keys), own));
  const auto vector = [&](std::string_view key) {
    return toVector(table.vector(key, dimensions, kFarthest));
  };

  plan.angle = readAngle(table, dimensions);
  if (plan.form == Form::kBox) {
    plan.from = vector("min");
    plan.to = vector("max");
    readBox(table, dimensions, {});
  } else if (plan.form == Form::kPolygon) {
    if (dimensions == 2) plan.points = readOutline(table);
  } else if (plan.form == Form::kMesh) {
    if (dimensions == 3) plan.file = readMeshFile(table);
    if (dimensions == 3 && table.find("center") != nullptr) plan.from = plan.to = vector("center");
    if (table.find("scale") != nullptr) plan.scale = readAmount(table, "scale", "", 1e-9, 1e9);
  } else {
    plan.from = vector(plan.form == Form::kBall ? "center" : "from");
    plan.to = vector(plan.form == Form::kBall ? "center" : "to");
    plan.radius = readLength(table, "radius");
  }
  if (const std::string flaw = plan.flaw(dimensions); !flaw.empty()) {
    const toml::node* const cause = table.find(kForms[form].telling);
    failAt(cause != nullptr ? cause->source() : table.place(), flaw);
  }
}

void readNature(const TomlTable& table, std::string_view kind, const Scene& scene,
                SolidPlan& plan) {
  if (const toml::node* fixed = table.find("fixed")) {
    if (!fixed->is_boolean()) failAt(fixed->source(), "fixed must be true or false");
    plan.isFixed = fixed->value_or(false);
  }
  if (kind == "paddle") {
    plan.swing = toVector(table.vector("swing", scene.dimensions, kFarthest));
    plan.period = readAmount(table, "period", "s", 0.05, 1000);
  }
  if (table.find("density") != nullptr)
    plan.density = readAmount(table, "density", "kg/m³", 50, 25000);
  if (table.find("pivot") != nullptr) plan.pivot = readPlace(table, "pivot", scene);
  if (table.find("motor") != nullptr) plan.motor = readAmount(table, "motor", "rad/s", -1000, 1000);
  if (const toml::node* axis = table.find("axis")) {
    if (scene.dimensions == 2 || !plan.pivot)
      failAt(axis->source(), "axis is for a body with a pivot, in 3D");
    plan.axis = toVector(table.vector("axis", 3, kFarthest));
  }
}

using Lines = std::vector<std::string>;

Lines formLines(const SolidPlan& plan, int dimensions, const std::filesystem::path& folder) {
  if (plan.form == Form::kParts) return {};
  const auto vector = [&](const glm::vec3& value) {
    return tomlVector(toPoint(value), dimensions);
  };
  const auto valueOf = [&](std::string_view key) {
    if (key == "angle") return dimensions == 3 ? vector(plan.angle) : fmt::to_string(plan.angle.z);
    if (key == "radius") return fmt::to_string(plan.radius);
    if (key == "scale") return fmt::to_string(plan.scale);
    if (key == "file") return tomlString(nameOfMesh(plan.file, folder));
    if (key != "points") return vector(key == "max" || key == "to" ? plan.to : plan.from);
    Lines points(plan.points.size());
    std::ranges::transform(plan.points, points.begin(), vector);
    return fmt::format("[{}]", fmt::join(points, ", "));
  };
  const FormKeys& form = kForms[static_cast<std::size_t>(plan.form)];
  Lines lines{fmt::format("shape = \"{}\"", form.name)};
  for (const std::string_view key : form.keys)
    lines.push_back(fmt::format("{} = {}", key, valueOf(key)));
  return lines;
}

// All but its parts.
Lines solidLines(const SolidPlan& plan, int dimensions, const std::filesystem::path& folder) {
  Lines lines = formLines(plan, dimensions, folder);
  const auto addVector = [&](const std::string& key, const glm::vec3& value) {
    lines.push_back(key + " = " + tomlVector(toPoint(value), dimensions));
  };
  if (plan.isFixed) lines.emplace_back("fixed = true");
  if (plan.isBody()) lines.push_back(fmt::format("density = {}", plan.density));
  if (plan.isPaddle()) {
    addVector("swing", plan.swing);
    lines.push_back(fmt::format("period = {}", plan.period));
  }
  if (plan.pivot) addVector("pivot", *plan.pivot);
  if (plan.pivot && dimensions == 3) addVector("axis", plan.axis);
  if (plan.motor) lines.push_back(fmt::format("motor = {}", *plan.motor));
  return lines;
}

}  // namespace

bool needsFormat2(const SolidPlan& plan) {
  return plan.form > Form::kCapsule || plan.pivot.has_value();
}

SolidPlan readSolid(const toml::node& node, std::string_view kind, const Scene& scene) {
  const std::string name = fmt::format("[[{}]]", kind);
  const Keys own = kind == "body"     ? Keys{"density", "pivot", "axis", "motor", "part"}
                   : kind == "paddle" ? Keys{"swing", "period", "part"}
                                      : Keys{"fixed", "part"};
  Keys all = joined({"shape"}, own);
  for (const FormKeys& form : kForms) all = joined(all, form.keys);
  const TomlTable table(node, name, all);

  SolidPlan plan;
  plan.density = kind == "body" ? 500 : 0;
  if (const toml::node* parts = table.find("part")) {
    // A shape of its own is one more part.
    if (std::ranges::any_of(all, [&](std::string_view key) {
          return std::ranges::count(own, key) == 0 && table.find(key) != nullptr;
        }))
      readForm(node, name, own, scene.dimensions, plan.parts.emplace_back());
    forEachTable(*parts, [&](const toml::node& part) {
      if (plan.parts.size() == SolidPlan::kMaxParts)
        failAt(part.source(), fmt::format("a solid has at most {} parts", SolidPlan::kMaxParts));
      readForm(part, fmt::format("[[{}.part]]", kind), {}, scene.dimensions,
               plan.parts.emplace_back());
    });
    plan.form = Form::kParts;
  } else {
    readForm(node, name, own, scene.dimensions, plan);
  }
  readNature(table, kind, scene, plan);
  if (const std::string flaw = plan.flaw(scene.dimensions); !flaw.empty())
    failAt(table.place(), flaw);

  const Shape whole = plan.shape(scene.dimensions);
  const auto sizeOf = [](const Box& box) { return toVector(box.max) - toVector(box.min); };
  const glm::vec3 size = sizeOf(whole.bounds());
  if (const float length = std::max({size.x, size.y, size.z});
      plan.form == Form::kMesh && plan.isBody() && !plan.pivot &&
      length > glm::length(sizeOf(scene.tank))) {
    failAt(table.place(), fmt::format("the mesh is {:.3g} m long, so it cannot move in the tank; "
                                      "for a file in millimeters, give scale = 0.001",
                                      length));
  }
  if ((plan.isBody() && !plan.pivot) || !whole.bounds().touches(scene.tank)) {
    const Point middle = toPoint(plan.isBody() ? massCenterOf(whole) : whole.center);
    requireInside(table, {middle, middle}, scene);
  }
  return plan;
}

std::string solidText(const SolidPlan& plan, int dimensions, const std::filesystem::path& folder) {
  const char* const kind = plan.isBody() ? "body" : plan.isPaddle() ? "paddle" : "obstacle";
  std::string text = fmt::format("\n[[{}]]\n", kind);
  for (const std::string& line : solidLines(plan, dimensions, folder)) text += line + "\n";
  for (const SolidPlan& part : plan.parts) {
    text += fmt::format("\n[[{}.part]]\n{}\n", kind,
                        fmt::join(formLines(part, dimensions, folder), "\n"));
  }
  return text;
}

}  // namespace sphlab
