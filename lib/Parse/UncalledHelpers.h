// A helper with no caller gets free arguments. So no instantiation may be left
// out that would have been its only caller.

#ifndef WARPLINT_PARSE_UNCALLEDHELPERS_H
#define WARPLINT_PARSE_UNCALLEDHELPERS_H

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace warplint {

/// Whether an instantiation of these might lead to a helper that holds a site
/// and has no caller so far. It goes by names alone.
bool mayReachUncalledHelper(
    clang::ASTContext &Context,
    llvm::ArrayRef<const clang::FunctionDecl *> Patterns);

} // namespace warplint

#endif
