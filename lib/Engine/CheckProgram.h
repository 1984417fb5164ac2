// Runs the checks on every entry of a program.

#ifndef WARPLINT_ENGINE_CHECKPROGRAM_H
#define WARPLINT_ENGINE_CHECKPROGRAM_H

#include "Engine/Program.h"
#include "Model/Checks.h"

namespace warplint {

UnitReport checkProgram(Program &Source, const CheckSelection &Selection);

} // namespace warplint

#endif
