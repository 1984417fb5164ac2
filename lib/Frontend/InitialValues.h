// What a global or static variable holds when the analysed code starts.

#ifndef WARPLINT_FRONTEND_INITIALVALUES_H
#define WARPLINT_FRONTEND_INITIALVALUES_H

#include "Frontend/ClangProgram.h"

namespace warplint {

/// Sets the initialiser and the data of Result.
void setInitialValue(ClangProgram &Unit, const clang::VarDecl *Variable,
                     ir::Global &Result);

/// Whether it is a host function's static number that only saves computing it
/// again, and so is as good as a local.
bool isCachedResult(const clang::VarDecl *Variable);

} // namespace warplint

#endif
