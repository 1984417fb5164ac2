#include "Frontend/DispatchedTypes.h"
#include "Frontend/Libraries.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace warplint {

static bool mayBeDispatchedType(QualType Ty) {
  if (Ty->getAs<SubstTemplateTypeParmType>() || Ty->isArrayType() ||
      isa_and_nonnull<ClassTemplateSpecializationDecl>(Ty->getAsRecordDecl()))
    return true;
  for (const auto *Alias = Ty->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (nameOf(Alias->getDecl()) == "scalar_t")
      return true;
  return false;
}

/// A trait of the user's, such as the width of a vector of the type.
static bool isTrait(const ValueDecl *Named) {
  const auto *Variable = dyn_cast<VarDecl>(Named);
  return isUsers(Named) && Named->getType()->isIntegralOrEnumerationType() &&
         (isa<ClassTemplateSpecializationDecl>(Named->getDeclContext()) ||
          isa_and_nonnull<VarTemplateSpecializationDecl>(Variable));
}

/// Goes on into the instantiations that the functions call.
static bool
asksForSize(llvm::SmallSetVector<const FunctionDecl *, 8> Functions) {
  llvm::SmallVector<const Stmt *, 64> Work;
  for (size_t At = 0; At < Functions.size(); ++At)
    for (Work.push_back(Functions[At]->getBody()); !Work.empty();) {
      const Stmt *S = Work.pop_back_val();
      if (!S)
        continue;
      const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(S);
      const auto *Name = dyn_cast<DeclRefExpr>(S);
      if ((Size && mayBeDispatchedType(Size->getTypeOfArgument())) ||
          (Name && isTrait(Name->getDecl())))
        return true;
      if (const auto *Call = dyn_cast<CallExpr>(S))
        if (const FunctionDecl *Callee = Call->getDirectCallee();
            Callee && Callee->isTemplateInstantiation() && isUsers(Callee))
          Functions.insert(Callee);
      llvm::copy(S->children(), std::back_inserter(Work));
    }
  return false;
}

bool onlyRepeatsDispatch(const CallGraph &Graph, ir::FunctionId Kernel) {
  if (!Graph[Kernel].Decl->isTemplateInstantiation())
    return false;
  llvm::SmallSetVector<ir::FunctionId, 8> Above;
  llvm::SmallSetVector<const FunctionDecl *, 8> Functions;
  Above.insert(Kernel);
  for (size_t At = 0; At < Above.size(); ++At) {
    const CallGraph::Node &Node = Graph[Above[At]];
    if (nameOf(Node.Decl) == "__if_size_matters")
      continue;
    if (Node.NamedBy.empty() || Node.IsInTable)
      return false;
    Functions.insert(Node.Decl);
    Above.insert(Node.NamedBy.begin(), Node.NamedBy.end());
  }
  return Functions.size() < Above.size() && !asksForSize(std::move(Functions));
}

} // namespace warplint
