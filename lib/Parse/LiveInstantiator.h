// Instantiates a unit's templates in Clang's place, less the device functions
// that no execution can call.
//
// Code that picks a helper with a plain `if` or `switch` on template arguments
// names every helper for every set of arguments, and uses a few of them.
//
// It adds the device functions that a template with no instantiation calls, the
// sound parts of instantiations that have errors, and guesses at unused
// kernels.

#ifndef WARPLINT_PARSE_LIVEINSTANTIATOR_H
#define WARPLINT_PARSE_LIVEINSTANTIATOR_H

#include "Parse/FittingClasses.h"
#include "Parse/Unit.h"
#include "Project/Settings.h"
#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace warplint {

/// Parsed is read, and Lacked is set, only at the end of the parse.
std::unique_ptr<clang::ASTConsumer>
makeLiveInstantiator(Instantiation Policy, const Unit &Parsed,
                     std::vector<LackedClass> &Lacked);

} // namespace warplint

#endif
