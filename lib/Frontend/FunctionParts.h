// A walk over the statements and expressions of one function.

#ifndef WARPLINT_FRONTEND_FUNCTIONPARTS_H
#define WARPLINT_FRONTEND_FUNCTIONPARTS_H

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

namespace warplint {

template <class Visitor>
void forEachPart(const clang::FunctionDecl &Function, Visitor Visit) {
  llvm::SmallVector<clang::Stmt *, 32> Work{Function.getBody()};
  if (const auto *Constructor =
          llvm::dyn_cast<clang::CXXConstructorDecl>(&Function))
    for (const clang::CXXCtorInitializer *Each : Constructor->inits())
      Work.push_back(Each->getInit());
  while (!Work.empty())
    if (clang::Stmt *S = Work.pop_back_val()) {
      Visit(*S);
      llvm::copy(S->children(), std::back_inserter(Work));
    }
}

} // namespace warplint

#endif
