// The launch and the inputs of a run, as the user is told them.

#ifndef WARPLINT_SEARCH_EXAMPLE_H
#define WARPLINT_SEARCH_EXAMPLE_H

#include "Exec/BlockState.h"

namespace warplint {

/// "64", or "dim3(32, 2)".
std::string nameExtent(Dim3 Extent);

struct Example {
  Dim3 Grid{}, Block{};
  std::vector<std::pair<std::string, int64_t>> Arguments;
  /// What memory holds, if that matters.
  std::optional<std::string> Data;
  /// The arrays that hold other numbers: a read of each, and those numbers.
  std::vector<std::pair<ir::ValueId, std::string>> Filled;
  /// 0 for the default shape.
  ir::SourceRef LaunchLoc = 0;
  /// Which of the launches that the host code makes there, in a loop.
  unsigned Round = 0;
  /// See KernelLaunch.
  bool IsGridPassedOn = false;
  /// Unless the kernel states it.
  Dim3 Cluster{1, 1, 1};

  bool asksForClusters() const { return Cluster != Dim3{1, 1, 1}; }
  unsigned threads() const { return Block[0] * Block[1] * Block[2]; }
  /// Of two examples, the smaller is easier to follow.
  uint64_t size() const;
  /// "<<<1, 128>>>, n = 33 and memory holding {1, 0, 1, ...}".
  std::string describe(const ir::Signature &Entry) const;
};

} // namespace warplint

#endif
