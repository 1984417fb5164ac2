// What a global or static variable holds when the analysed code starts.

#ifndef WARPLINT_FRONTEND_INITIALVALUES_H
#define WARPLINT_FRONTEND_INITIALVALUES_H

#include "Frontend/ClangProgram.h"

namespace warplint {

/// Sets the initialiser and the data of Result.
void setInitialValue(ClangProgram &Unit, const clang::VarDecl *Variable,
                     ir::Global &Result);

} // namespace warplint

#endif
