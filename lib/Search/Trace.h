// Prints each step of a search to standard error, if the environment variable
// WARPLINT_TRACE names the kernel or helper.

#ifndef WARPLINT_SEARCH_TRACE_H
#define WARPLINT_SEARCH_TRACE_H

#include "Search/Witness.h"

namespace warplint {

class SearchTrace {
public:
  SearchTrace(const FunctionFacts &Facts, llvm::StringRef Suffix,
              std::function<unsigned(ir::SourceRef)> LineOf);

  bool isOn() const { return IsOn; }

  void beginRoute(const LaunchSource &Source, SliceDepth Depth) const;
  void trial(llvm::StringRef Purpose, const Attempt &Tried,
             uint64_t Work) const;
  void witness(const Witness &Kept, bool Replays) const;

private:
  const FunctionFacts &Facts;
  const ir::Signature &Entry;
  const std::function<unsigned(ir::SourceRef)> LineOf;
  bool IsOn;
};

} // namespace warplint

#endif
