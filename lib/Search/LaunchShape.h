// What is assumed of a launch's shape, and which of its blocks are worth
// running.

#ifndef WARPLINT_SEARCH_LAUNCHSHAPE_H
#define WARPLINT_SEARCH_LAUNCHSHAPE_H

#include "Analysis/Slice.h"
#include "Exec/Launch.h"
#include <bitset>

namespace warplint {

class LaunchShape {
public:
  LaunchShape(const FunctionFacts &Facts, const ProgramSlice &Slice);

  /// The default shape, with free arguments.
  KernelLaunch defaultLaunch(InputLog &Log) const;

  /// Gives the default shape to dimensions that the host code does not compute.
  /// Returns whether the launch is then valid.
  bool settle(KernelLaunch &Launch, InputLog &Log) const;

  llvm::SmallVector<Dim3> blocksToRun(const KernelLaunch &Launch,
                                      const Scenario &Choices,
                                      const SuspectSet &Suspects) const;

  /// Whether the block has a second dimension, or might have one.
  bool hasRows(const KernelLaunch &Launch) const;

private:
  using AxisSet = std::bitset<3>;

  bool reads(ir::Special X, unsigned Axis) const {
    return Reads[unsigned(ir::alongAxis(X, Axis))];
  }
  /// Whether the kernel knows of that dimension of its block.
  bool spans(unsigned Axis) const;
  bool isWrittenForBounds() const;
  void fillBounds(KernelLaunch &Launch, const InputLog &Log) const;
  void guessExtent(KernelLaunch &Launch, unsigned Axis, uint64_t ThreadsSoFar,
                   const InputLog &Log) const;
  bool settleCluster(KernelLaunch &Launch, InputLog &Log) const;
  std::optional<Decision> objectionTo(const KernelLaunch &Launch,
                                      uint64_t Threads, AxisSet Assumed) const;

  unsigned MaxThreads;
  /// By Special: whether the kernel reads it at all.
  std::bitset<ir::NumSpecials> Reads;
  /// Whether it numbers its threads across all dimensions, through a group.
  bool ReadsRank = false;
  bool BlockIndexMatters = false;
  /// The axes along which blocks pick their tasks, as in `blockIdx.y == 1`.
  AxisSet GivesRoles;
  /// The block that a CUB class or __block_size__ asks for, or zeros.
  Dim3 RequiredBlock{};
  /// The cluster that __cluster_dims__ asks for, or zeros.
  Dim3 RequiredCluster{};
  /// With __block_size__, the launch has no say.
  bool IsBlockFixed;
  /// Whether the default block is as large as `__launch_bounds__` allows.
  const bool FillsBounds;
  /// Whether the search is for races in global memory.
  const bool SpansBlocks;
};

} // namespace warplint

#endif
