#include "Checks/Dump.h"
#include "Analysis/Slice.h"
#include "IR/Printer.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>

namespace warplint {
using namespace ir;

void dumpIfAsked(const Facts &Known, const Suspects &Wanted) {
  const char *Asked = std::getenv("WARPLINT_DUMP");
  if (!Asked || Asked != Known.Root.Name)
    return;
  Slice Cut = Wanted.empty()
                  ? sliceForLaunches(Known)
                  : sliceForSuspects(Known, Wanted, /*FollowsShuffles=*/true);
  print(llvm::errs(), Known.M, Known.F, [&](ValueId Id) {
    static constexpr const char *Scopes[] = {"grid", "block", "warp", "lane"};
    std::string Comment = Scopes[unsigned(Known.Uniform.OfValue[Id])];
    if (llvm::is_contained(Wanted.Collectives, Id) ||
        llvm::is_contained(Wanted.SharedAccesses, Id))
      Comment += ", suspect";
    return Cut.Needs[Id] == Need::Skipped ? Comment : Comment + ", run";
  });
}

} // namespace warplint
