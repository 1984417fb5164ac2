// A launch without the host code that leads to it.

#ifndef WARPLINT_ENGINE_BARELAUNCH_H
#define WARPLINT_ENGINE_BARELAUNCH_H

#include "IR/IR.h"

namespace warplint {

/// A function that only makes this launch of Kernel, and is equal for launches
/// that compute their operands alike. It keeps their constants and arithmetic.
/// All else that they come from is opaque, and no test stands before them, so
/// it can make every launch that the original can.
ir::Function bareLaunch(const ir::Function &Host, ir::ValueId Launch,
                        ir::FunctionId Kernel);

} // namespace warplint

#endif
