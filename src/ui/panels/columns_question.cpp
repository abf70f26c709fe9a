#include <fmt/format.h>

#include <array>

#include "ui/panels/panels.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

// `chosen` counts from 1.
void drawFirstRows(const UnclearColumns& table, std::span<const Choice> titles,
                   const std::array<std::size_t, 3>& chosen) {
  constexpr std::size_t kMostShown = 60;  // ImGui's tables hold no more.
  const std::size_t columns = std::min(table.names.size(), kMostShown);
  const float height =
      ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(table.firstRows.size() + 3);
  if (!ImGui::BeginTable(
          "rows", static_cast<int>(columns),
          ImGuiTableFlags_BordersInner | ImGuiTableFlags_ScrollX | ImGuiTableFlags_SizingFixedFit,
          {0, height}))
    return;
  for (std::size_t row = 0; row <= table.firstRows.size(); ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      ImGui::TableNextColumn();
      const bool isChosen = std::ranges::count(chosen, column + 1) > 0;
      if (row == 0) {
        text(titles[column + 1].name, isChosen ? color::kAccent : color::kDim, Font::kHeading);
      } else {
        text(table.firstRows[row - 1][column], isChosen ? color::kText : color::kDim);
      }
    }
  }
  ImGui::EndTable();
}

}  // namespace

void drawColumnsQuestion(SceneList& scenes) {
  ColumnsQuestion& question = *scenes.question();
  const UnclearColumns& table = question.table;
  std::vector<std::string> names{"none"};
  for (const std::string& name : table.names)
    names.push_back(name.empty() ? fmt::format("Column {}", names.size())
                                 : fmt::format("{}: {}", names.size(), name));
  std::vector<Choice> titles(names.size());
  for (std::size_t k = 0; k < names.size(); ++k) titles[k].name = names[k];

  text("Which columns hold the coordinates?", color::kAccent, Font::kTitle);
  wrappedText(question.problem, color::kDim);
  ImGui::Dummy({0, scaled(6)});
  drawFirstRows(table, titles, question.chosen);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    ImGui::AlignTextToFramePadding();
    text({&kAxisNames[axis], 1});
    ImGui::SameLine();
    std::size_t& chosen = question.chosen[axis];
    chosen = combo(fmt::format("##axis{}", axis).c_str(), titles, chosen, scaled(150),
                   "Leave z at none for points in 2D.")
                 .value_or(chosen);
    ImGui::SameLine(0, scaled(16));
  }
  ImGui::BeginDisabled(!question.isAnswered());
  const bool opens =
      button("Open", "Reads the points from these columns. Key: Enter", scaled(90), color::kGood);
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button("Cancel", "Key: Esc", scaled(90))) scenes.dismissQuestion();
  if (opens) scenes.answerQuestion();
}

}  // namespace sphlab::ui
