// Runs the checks on every entry of a program.

#ifndef WARPLINT_CHECKS_CHECKPROGRAM_H
#define WARPLINT_CHECKS_CHECKPROGRAM_H

#include "Checks/Program.h"
#include "Model/Checks.h"

namespace warplint {

UnitReport checkProgram(Program &Source, const CheckSelection &Selection);

} // namespace warplint

#endif
