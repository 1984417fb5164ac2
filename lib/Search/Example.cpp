#include "Search/Example.h"

namespace warplint {

constexpr size_t MaxArgumentsShown = 8;

std::string nameExtent(Dim3 Extent) {
  std::string X = std::to_string(Extent[0]);
  if (Extent[1] == 1 && Extent[2] == 1)
    return X;
  return "dim3(" + X + ", " + std::to_string(Extent[1]) +
         (Extent[2] == 1 ? "" : ", " + std::to_string(Extent[2])) + ")";
}

uint64_t Example::size() const {
  // Any example without such arrays is simpler.
  uint64_t Size = threads() + (uint64_t(Filled.size()) << 40);
  for (const auto &Argument : Arguments)
    Size += std::min<uint64_t>(Argument.second, UINT32_MAX);
  return Size;
}

std::string Example::describe(const ir::Signature &Entry) const {
  std::string Text =
      Entry.IsKernel
          ? "<<<" + nameExtent(Grid) + ", " + nameExtent(Block) + ">>>"
          : "a block of " + nameExtent(Block) + " threads calling it";
  if (asksForClusters())
    Text += " in clusters of " + nameExtent(Cluster);
  std::vector<std::string> Parts;
  for (const auto &[Name, Number] :
       llvm::ArrayRef(Arguments).take_front(MaxArgumentsShown))
    Parts.push_back(Name + " = " + std::to_string(Number));
  if (Data)
    Parts.push_back("memory holding " + *Data);
  for (const std::string &Part : Parts)
    Text += (&Part == &Parts.back() ? " and " : ", ") + Part;
  return Text;
}

} // namespace warplint
