#include "Parse/InstanceClosure.h"
#include "Frontend/CallGraph.h"
#include "Frontend/FunctionParts.h"
#include "Frontend/Libraries.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetOperations.h"

using namespace clang;

namespace warplint {

/// Where the function has an expression or a declaration with an error.
static llvm::DenseSet<SourceLocation> errorsIn(const FunctionDecl &Function) {
  llvm::DenseSet<SourceLocation> Places;
  forEachPart(Function, [&](const Stmt &S) {
    if (isa<RecoveryExpr>(S))
      Places.insert(S.getBeginLoc());
    else if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
      for (const Decl *Each : Declarations->decls())
        if (Each->isInvalidDecl())
          Places.insert(Each->getLocation());
  });
  return Places;
}

/// An error that the template's text has already says nothing about a guess.
static bool hasErrorOfItsOwn(const FunctionDecl &Instance) {
  if (Instance.isInvalidDecl())
    return true;
  llvm::DenseSet<SourceLocation> Own = errorsIn(Instance);
  const FunctionDecl *Pattern = Instance.getTemplateInstantiationPattern();
  return !Own.empty() &&
         !(Pattern && llvm::set_is_subset(Own, errorsIn(*Pattern)));
}

InstanceClosure::InstanceClosure(const FunctionDecl &Root) {
  Functions.insert(&Root);
  for (size_t At = 0; At < Functions.size(); ++At) {
    const FunctionDecl &Each = *Functions[At];
    (isDeviceCode(&Each) ? DeviceErrors : HostErrors) += hasErrorOfItsOwn(Each);
    HasKernel |= isKernel(&Each) && Each.hasBody();
    forEachPart(Each, [&](const Stmt &S) { read(S); });
  }
}

void InstanceClosure::add(const NamedDecl *Named) {
  HasLaunch |= nameOf(Named).starts_with("cudaLaunch");
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Named);
      Function && Function->isTemplateInstantiation() && isUsers(Function))
    Functions.insert(Function);
}

void InstanceClosure::read(const Stmt &S) {
  HasLaunch |= isa<CUDAKernelCallExpr>(S);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    add(Name->getDecl());
  } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
    add(Member->getMemberDecl());
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S)) {
    add(Construction->getConstructor());
    add(Construction->getConstructor()->getParent()->getDestructor());
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *Each : Declarations->decls()) {
      const auto *Assertion = dyn_cast<StaticAssertDecl>(Each);
      BrokenAssertions += Assertion && Assertion->isFailed();
    }
  }
}

} // namespace warplint
