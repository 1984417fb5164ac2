// The analysis of one parsed translation unit, from AST to findings.

#ifndef WARPLINT_FRONTEND_ANALYSEUNIT_H
#define WARPLINT_FRONTEND_ANALYSEUNIT_H

#include "Model/Checks.h"
#include "Model/Finding.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace warplint {

/// If the unit declares this, what follows is there only for its calls and
/// classes.
constexpr llvm::StringLiteral CallersMarker = "$callers";

UnitReport analyseUnit(clang::ASTContext &Context,
                       const CheckSelection &Selection);

} // namespace warplint

#endif
