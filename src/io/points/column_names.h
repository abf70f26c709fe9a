// What the words in a table's header and labels mean.
#pragma once

#include <string>
#include <string_view>

#include "io/points/column_choice.h"

namespace sphlab {

// The columns that the names give to x, y and perhaps z. None unless there is an x and a y.
struct NamedAxes {
  Axes axes;
  std::string doubt;  // Why the names do not settle it, if they do not.
};
NamedAxes findNamedAxes(const Cells& names);

// Those, without the extra column. Throws UnclearColumns if there is a doubt.
Axes requireNamedAxes(const InputStream& input, const ColumnPreview& table,
                      std::optional<std::size_t> extra);

// The symbol of the unit in a name such as "x [meters]" or "x_mm". Empty if it has none.
std::string_view unitIn(std::string_view name);

bool namesTime(std::string_view name);

// Whether a word such as "id" or "time" shows that its line is a header and not a title.
bool soundsLikeColumn(std::string_view name);

}  // namespace sphlab
