// In a template's own text, Clang resolves no call of a lambda and records few
// of its captures. One that is only ever called, by name or where it stands, is
// therefore taken for a part of the function around it.

#ifndef WARPLINT_FRONTEND_LOCALLAMBDAS_H
#define WARPLINT_FRONTEND_LOCALLAMBDAS_H

#include "llvm/ADT/DenseSet.h"

namespace clang {
class FunctionDecl;
class LambdaExpr;
class Stmt;
class VarDecl;
} // namespace clang

namespace warplint {

using LambdaSet = llvm::SmallDenseSet<const clang::LambdaExpr *, 2>;

/// The lambda that initialises the local variable, or null.
const clang::LambdaExpr *lambdaIn(const clang::VarDecl &Variable);
/// The lambda that S calls in one of those two ways, or null.
const clang::LambdaExpr *lambdaCalledBy(const clang::Stmt &S);

/// The lambdas that are parts of the function, at any depth.
LambdaSet findLocalLambdas(const clang::FunctionDecl &Function);

} // namespace warplint

#endif
