#include "Parse/UncalledHelpers.h"
#include "Frontend/CallGraph.h"
#include "Frontend/Libraries.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace warplint {

/// Null stands for operators and constructors, which are called with no name.
using Name = const IdentifierInfo *;

static void addNames(const Stmt *Body, llvm::SetVector<Name> &Names) {
  for (llvm::SmallVector<const Stmt *, 32> Work{Body}; !Work.empty();) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    DeclarationName Spelled;
    if (const auto *Overloads = dyn_cast<OverloadExpr>(S))
      Spelled = Overloads->getName();
    else if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(S))
      Spelled = Member->getMember();
    else if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(S))
      Spelled = Scoped->getDeclName();
    else if (const auto *Resolved = dyn_cast<MemberExpr>(S))
      Spelled = Resolved->getMemberDecl()->getDeclName();
    else if (const auto *Plain = dyn_cast<DeclRefExpr>(S))
      Spelled = Plain->getDecl()->getDeclName();
    Names.insert(Spelled.getAsIdentifierInfo());
    llvm::copy(S->children(), std::back_inserter(Work));
  }
}

bool mayReachUncalledHelper(ASTContext &Context,
                            ArrayRef<const FunctionDecl *> Patterns) {
  CallGraph Graph(Context);
  llvm::DenseMap<Name, llvm::SmallVector<ir::FunctionId, 2>> ByName;
  for (ir::FunctionId Id = 0; Id < Graph.size(); ++Id)
    if (isUsers(Graph[Id].Decl))
      ByName[Graph[Id].Decl->getIdentifier()].push_back(Id);

  llvm::SetVector<Name> Names;
  for (const FunctionDecl *Pattern : Patterns)
    addNames(Pattern->getBody(), Names);
  for (size_t Next = 0; Next < Names.size(); ++Next)
    for (ir::FunctionId Id : ByName.lookup(Names[Next])) {
      const CallGraph::Node &Callee = Graph[Id];
      if (Callee.isHelper() && !Callee.isCalled() && !Callee.IsSparePattern)
        return true;
      if (Callee.Decl->isDependentContext())
        addNames(Callee.Decl->getBody(), Names);
    }
  return false;
}

} // namespace warplint
