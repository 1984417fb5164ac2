// Runs the host code from an outermost caller to one launch.

#ifndef WARPLINT_EXEC_HOSTENVIRONMENT_H
#define WARPLINT_EXEC_HOSTENVIRONMENT_H

#include "Exec/Interpreter.h"
#include "Exec/Launch.h"

namespace warplint {

/// The launch that a run of the host code is to reach.
struct LaunchGoal {
  LaunchGoal(const FunctionFacts &Host, ir::ValueId Instr,
             ir::FunctionId Kernel);

  ir::ValueId Instr;
  ir::FunctionId Kernel;
  /// By block.
  std::vector<bool> LeadsThere;
  /// The same, in the current round of the loops around the launch.
  std::vector<bool> LeadsStraightThere;
};

struct HostRun {
  /// Several if the goal stands in a loop, and none if it was not reached.
  std::vector<KernelLaunch> Launches;
  /// Orders runs by how far they came. Any that launches has the greatest.
  uint64_t Progress = 0;
};

HostRun runHost(Machine &Host, InputLog &Log, const LaunchGoal &Goal);

} // namespace warplint

#endif
