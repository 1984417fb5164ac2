#include "Frontend/LibraryTypes.h"
#include "Frontend/Libraries.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace warplint {

const CXXRecordDecl *libraryClassOf(QualType Ty) {
  if (Ty.isNull())
    return nullptr;
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && !Class->isDependentContext() &&
                 !isUsers(Class)
             ? Class
             : nullptr;
}

QualType objectTypeOf(const Expr *Object) {
  QualType Ty = Object->IgnoreParenImpCasts()->getType();
  return Ty->isPointerType() ? Ty->getPointeeType() : Ty;
}

bool isIterator(QualType Ty, const Types &Layout) {
  const CXXRecordDecl *Class = libraryClassOf(Ty);
  return Class && nameOf(Class).contains("iterator") &&
         !nameOf(Class).contains("reverse") &&
         Layout.sizeOf(Ty) == PointerBytes;
}

QualType smartPointeeOf(QualType Ty) {
  const auto *Class =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(libraryClassOf(Ty));
  if (!Class ||
      !llvm::is_contained({"unique_ptr", "shared_ptr"}, nameOf(Class)) ||
      Class->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  return Class->getTemplateArgs()[0].getAsType();
}

const InitListExpr *listIn(const Expr *E) {
  while (E) {
    E = E->IgnoreImplicit()->IgnoreParenCasts();
    if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(E))
      E = List->getSubExpr();
    else if (const auto *Made = dyn_cast<CXXConstructExpr>(E))
      E = Made->getNumArgs() ? Made->getArg(0) : nullptr;
    else if (E != E->IgnoreImplicit())
      E = E->IgnoreImplicit();
    else
      return dyn_cast<InitListExpr>(E);
  }
  return nullptr;
}

} // namespace warplint
