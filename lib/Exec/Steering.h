// Sends a block's threads towards sites that no inputs have led to, whatever
// the conditions on the way say.

#ifndef WARPLINT_EXEC_STEERING_H
#define WARPLINT_EXEC_STEERING_H

#include "Exec/Interpreter.h"

namespace warplint {

/// The same choices, steered towards Sites.
Scenario steeredTowards(Scenario Choices, const FunctionFacts &Facts,
                        llvm::ArrayRef<ir::ValueId> Sites);

Scenario aimedAt(Scenario Choices, const FunctionFacts &Facts,
                 ir::ValueId Site);

/// Notes a branch that sends its threads away from the aim, and ends the run if
/// they are the last that could come there.
void keepToAim(Interpreter &Run, const ThreadSet &Took, const ThreadSet &Left);

/// The successor that all threads are to take at the current branch, if any.
std::optional<unsigned> steer(Interpreter &Run, const Value &Condition,
                              const ThreadSet &Took, const ThreadSet &Left);

} // namespace warplint

#endif
