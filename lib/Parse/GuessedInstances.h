// Instantiates the kernel templates that nothing else does, as a
// run-time compiler would. A template that launches one is instantiated in its
// place if that works, since it knows which arguments and launches go together.
// A kernel for which no guess compiles is left to be analysed as it is written.

#ifndef WARPLINT_PARSE_GUESSEDINSTANCES_H
#define WARPLINT_PARSE_GUESSEDINSTANCES_H

#include "Parse/FittingClasses.h"
#include "Parse/Unit.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace warplint {

/// Instantiates a function and all that it calls. Gives those that were new.
using Instantiator = llvm::function_ref<std::vector<clang::FunctionDecl *>(
    clang::FunctionDecl &)>;

/// Gives the classes for want of which a template of the unit's own files stays
/// as it is.
std::vector<LackedClass> instantiateUnusedKernels(clang::Sema &Actions,
                                                  const Unit &Parsed,
                                                  Instantiator Instantiate);

} // namespace warplint

#endif
