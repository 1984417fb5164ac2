#include "Engine/Dump.h"
#include "Analysis/Slice.h"
#include "IR/Printer.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>

namespace warplint {
using namespace ir;

void dumpIfAsked(const FunctionFacts &Facts, const SuspectSet &Suspects,
                 llvm::StringRef Suffix) {
  const char *Asked = std::getenv("WARPLINT_DUMP");
  if (!Asked || Asked != Facts.Root.Name + Suffix.str())
    return;
  ProgramSlice Slice =
      Suspects.empty() ? sliceForLaunches(Facts)
                       : sliceForSuspects(Facts, Suspects, SliceDepth::Full);
  print(llvm::errs(), Facts.M, Facts.F, [&](ValueId Id) {
    static constexpr const char *Scopes[] = {"grid", "block", "warp", "lane"};
    std::string Comment = Scopes[unsigned(Facts.Uniform.OfValue[Id])];
    if (llvm::is_contained(Suspects.Collectives, Id) ||
        llvm::is_contained(Suspects.OtherSites, Id))
      Comment += ", suspect";
    return Slice.Needs[Id] == Need::Skipped ? Comment : Comment + ", run";
  });
}

} // namespace warplint
