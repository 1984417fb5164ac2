#include "Driver/Progress.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace warplint {

/// A quick run shows no bar at all.
constexpr std::chrono::milliseconds RedrawInterval(100);
constexpr size_t BarWidth = 30;
constexpr StringLiteral EraseLine = "\r\033[K";

Progress::~Progress() {
  if (IsDrawn)
    errs() << EraseLine;
}

void Progress::advance() {
  ++Finished;
  auto Now = std::chrono::steady_clock::now();
  if (Finished == Total || Now - LastDrawn < RedrawInterval ||
      !errs().is_displayed() || sys::Process::GetEnv("TERM") == "dumb")
    return;
  std::string Bar(BarWidth * Finished / Total, '=');
  Bar.resize(BarWidth, ' ');
  errs() << (EraseLine + "[" + Bar + "] " + Twine(Finished) + "/" +
             Twine(Total) + " files")
                .str();
  IsDrawn = true;
  LastDrawn = Now;
}

} // namespace warplint
