#include "Parse/SharedObjects.h"
#include "Frontend/Libraries.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Scope.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace warplint {

void admitSharedObjects(CompilerInstance &Compiler,
                        std::vector<ParseError> &Errors) {
  if (Errors.empty() || !Errors.back().IsSharedConstructor ||
      !Compiler.hasSema() || !Compiler.getSema().getCurScope())
    return;
  for (Decl *Each : Compiler.getSema().getCurScope()->decls())
    if (auto *Variable = dyn_cast<VarDecl>(Each);
        Variable && Variable->isInvalidDecl() &&
        Variable->hasAttr<CUDASharedAttr>() &&
        isa_and_nonnull<CXXConstructExpr>(Variable->getInit()) &&
        !Errors.empty() && Errors.back().IsSharedConstructor) {
      Variable->setInvalidDecl(false);
      Errors.pop_back();
    }
}

void leaveSharedObjectsUnbuilt(Decl &Outer) {
  if (auto *Template = dyn_cast<TemplateDecl>(&Outer)) {
    if (Decl *Pattern = Template->getTemplatedDecl())
      leaveSharedObjectsUnbuilt(*Pattern);
  } else if (auto *Scope = dyn_cast<DeclContext>(&Outer)) {
    if (isUsers(&Outer))
      for (Decl *Each : Scope->noload_decls())
        leaveSharedObjectsUnbuilt(*Each);
  } else if (auto *Variable = dyn_cast<VarDecl>(&Outer);
             Variable && Variable->isStaticLocal() && Variable->isTemplated() &&
             Variable->hasAttr<CUDASharedAttr>() &&
             (!Variable->getInit() ||
              isa<CXXConstructExpr>(Variable->getInit()))) {
    Variable->setInit(nullptr);
    // Clang leaves the variable of such a loop for the loop to initialise.
    Variable->setObjCForDecl(true);
  }
}

void completeSharedObjects(Sema &Actions, const FunctionDecl &Instance) {
  for (const Decl *Each : Instance.noload_decls())
    if (const auto *Variable = dyn_cast<VarDecl>(Each);
        Variable && Variable->isObjCForDecl())
      Actions.isCompleteType(Variable->getLocation(), Variable->getType());
}

} // namespace warplint
