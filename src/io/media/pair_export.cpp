#include "io/media/pair_export.h"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>

#include "io/draft_folder.h"
#include "io/file.h"
#include "io/outputs/output_marks.h"

namespace sphlab {

void exportPairs(const std::filesystem::path& path, const Outputs& outputs,
                 std::span<const RawPoint> first, std::span<const RawPoint> second,
                 FunctionRef<std::vector<std::uint32_t>(std::size_t)> partnersOf) {
  constexpr std::size_t kBytesAtATime = 1 << 20;
  const std::filesystem::path destination = destinationOf(path);
  const DraftFolder drafts(destination);
  File file(drafts.draftOf(destination), File::Mode::kCreate, path);
  std::string text(mark::kPairsHeader);
  for (std::size_t i = 0; i < first.size(); ++i) {
    std::vector<std::uint32_t> partners = partnersOf(i);
    std::ranges::sort(partners);
    for (const std::uint32_t j : partners) {
      const double distance = std::hypot(first[i][0] - second[j][0], first[i][1] - second[j][1],
                                         first[i][2] - second[j][2]);
      text += fmt::format(FMT_COMPILE("{},{},{}\n"), i, j, static_cast<float>(distance));
    }
    if (text.size() < kBytesAtATime) continue;
    file.write(text);
    text.clear();
  }
  std::move(file).writeAndClose(text);
  outputs.check(path, OutputKind::kPairs);
  drafts.publish(destination);
}

}  // namespace sphlab
