// One report from several that saw the same code: the passes over one file for
// different architectures, or the files that include one header.

#ifndef WARPLINT_MODEL_MERGE_H
#define WARPLINT_MODEL_MERGE_H

#include "Model/RunReport.h"
#include "llvm/ADT/ArrayRef.h"

namespace warplint {

/// Lists each finding, kernel and site once, ordered by location.
///
/// - A finding that assumed an entry is dropped if another unit has the real
///   launch or caller.
/// - Of several findings of one check at one place, the one of the lowest level
///   is preferred, then one with a real launch, then the earliest unit's.
/// - A fix is dropped unless every unit that saw its place offers it.
/// - A site takes its highest verdict, except that a unit that never reached it
///   has no say when another did.
UnitReport mergeUnits(llvm::ArrayRef<UnitReport> Units);

/// The same, over the units of all files.
UnitReport mergeFiles(llvm::ArrayRef<FileReport> Files);

/// The same, but nothing is cleared if a quick run passed over code, since that
/// might reach any site in another way.
UnitReport mergeRun(const RunReport &Run);

/// One instantiation or pass may see a race only within a warp, and another
/// across warps. This drops each finding whose place such another has taken.
void dropReplaced(std::vector<Finding> &Findings);

} // namespace warplint

#endif
