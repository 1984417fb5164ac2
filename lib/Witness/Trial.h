// One execution from end to end: the host code, then the blocks that matter.

#ifndef WARPLINT_WITNESS_TRIAL_H
#define WARPLINT_WITNESS_TRIAL_H

#include "Witness/Executor.h"
#include <unordered_set>

namespace warplint {

/// The host code below one outermost caller. All its kernels share it.
struct HostProgram {
  HostProgram(const ir::Module &M, ir::Function Flat)
      : Known(M, std::move(Flat)), Cut(sliceForLaunches(Known)),
        Runner(Known, Cut) {}

  const Facts Known;
  const Slice Cut;
  Executor Runner;
  /// The inputs that last reached a launch: a good start for the next one.
  Scenario LastSuccess;
};

/// A way to a kernel from the host.
struct Route {
  HostProgram *Host;
  ir::ValueId Launch;
};

/// The launch and the inputs of a witness, as the user is told them.
struct Example {
  Dim3 Grid{}, Block{};
  std::vector<std::pair<std::string, int64_t>> Arguments;
  /// What memory holds, if that matters.
  std::optional<std::string> Data;
  /// 0 for the default shape.
  ir::SourceRef LaunchLoc = 0;
};

struct Outcome {
  struct OfLaunch {
    Example Setup;
    Observations Seen;
  };

  bool IsValid = false;
  bool ReachedKernel = false;
  /// Orders invalid runs by how far they came.
  uint64_t Progress = 0;
  bool OutOfWork = false;
  bool DataMattered = false;
  bool TookNewPath = false;
  /// Without those that an earlier trial has run already.
  std::vector<OfLaunch> Launches;
  std::vector<Decision> Decisions;
  std::vector<Input> Inputs;
  llvm::SmallVector<int64_t> DataConstants;
};

class TrialRunner {
public:
  /// With no route, the kernel gets the default shape and free arguments.
  TrialRunner(const Facts &Known, const Suspects &Wanted, Executor &Runner,
              const Slice &Cut, std::optional<Route> Way, bool IsGuess);

  Outcome run(const Scenario &Choices, bool SkipRepeats = true);
  const std::optional<Route> &route() const { return Way; }

  /// If not 0, the block has this many threads, whatever the launch says.
  unsigned ForcedThreads = 0;
  uint64_t HostWork = 0;

private:
  Launch defaultLaunch(InputLog &Log) const;
  bool settleShape(Launch &Made, InputLog &Log) const;
  uint64_t fingerprint(const Launch &Made, const Scenario &Choices) const;
  std::vector<Dim3> blocksToRun(const Launch &Made,
                                const Scenario &Choices) const;
  bool runLaunch(const Launch &Made, InputLog &Log, Outcome &Result);
  Example describe(const Launch &Made, InputLog &Log) const;

  const Facts &Known;
  const Suspects &Wanted;
  Executor &Runner;
  std::optional<Route> Way;
  LaunchGoal Goal{};
  bool IsGuess;
  /// By Special: whether the kernel reads it at all.
  std::array<bool, unsigned(ir::Special::Lane) + 1> Reads{};
  bool BlockIndexMatters = false;
  std::vector<bool> ParameterMatters;
  /// The block that a CUB class asks for, or zeros.
  Dim3 RequiredBlock{};
  /// Inputs that only the kernel reads.
  llvm::DenseSet<Key> KernelInputs;
  std::unordered_set<uint64_t> AlreadyRun;
};

} // namespace warplint

#endif
