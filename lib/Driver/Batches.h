// Groups the units that begin with the same headers, to parse these once.

#ifndef WARPLINT_DRIVER_BATCHES_H
#define WARPLINT_DRIVER_BATCHES_H

#include "Driver/Plan.h"

namespace warplint {

/// A unit that the cache has no answer for.
struct Task {
  const PlannedUnit *Planned;
  const clang::tidy::ClangTidyOptions *Options;
  std::string Key;
};

/// Units of one folder, with the same flags, that one job takes in turn.
struct Batch {
  std::vector<const Task *> Tasks;
  /// What they all begin with.
  std::vector<std::string> Includes;
  /// False for a second try, after a crash.
  bool AllowsHoles = true;
};

/// The costliest come first, so that none is left running alone at the end.
std::vector<Batch> formBatches(SourceStore &Store, llvm::ArrayRef<Task> Tasks,
                               unsigned Jobs);

} // namespace warplint

#endif
