// Shows the stages between the source and the findings, for tests and for
// debugging. The environment variable WARPLINT_DUMP names the kernel, helper
// or outermost launcher to show.

#ifndef WARPLINT_ENGINE_DUMP_H
#define WARPLINT_ENGINE_DUMP_H

#include "Analysis/Facts.h"
#include "Analysis/Suspects.h"

namespace warplint {

/// Prints the flattened IR to standard error, if it is asked for. Each line
/// ends in the value's uniformity and says whether it would be run.
void dumpIfAsked(const FunctionFacts &Facts, const SuspectSet &Suspects,
                 llvm::StringRef Suffix = "");

} // namespace warplint

#endif
