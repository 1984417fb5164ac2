#include "Parse/TemplateKeyword.h"
#include "Frontend/Libraries.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace warplint {

static BinaryOperator *asOperator(Stmt *S, BinaryOperatorKind Code) {
  auto *Binary = dyn_cast_or_null<BinaryOperator>(S);
  return Binary && Binary->getOpcode() == Code ? Binary : nullptr;
}

/// Null if Name is no dependent name. With no list, it has no keyword either.
static Expr *withArguments(ASTContext &Context, Expr *Name,
                           const TemplateArgumentListInfo *Arguments) {
  if (auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(Name))
    return DependentScopeDeclRefExpr::Create(Context, Scoped->getQualifierLoc(),
                                             Scoped->getLocation(),
                                             Scoped->getNameInfo(), Arguments);
  auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Name);
  if (!Member || Member->isImplicitAccess())
    return nullptr;
  return CXXDependentScopeMemberExpr::Create(
      Context, Member->getBase(), Member->getBaseType(), Member->isArrow(),
      Member->getOperatorLoc(), Member->getQualifierLoc(),
      Arguments ? Member->getMemberLoc() : SourceLocation(),
      Member->getFirstQualifierFoundInScope(), Member->getMemberNameInfo(),
      Arguments);
}

/// The call that `name < value > (a, b)` was meant to be, or null.
static Expr *asCall(ASTContext &Context, Stmt *S) {
  BinaryOperator *Close = asOperator(S, BO_GT);
  BinaryOperator *Open = Close ? asOperator(Close->getLHS(), BO_LT) : nullptr;
  auto *List = Open ? dyn_cast<ParenExpr>(Close->getRHS()) : nullptr;
  if (!List)
    return nullptr;
  TemplateArgumentListInfo Given(Open->getOperatorLoc(),
                                 Close->getOperatorLoc());
  Given.addArgument({TemplateArgument(Open->getRHS(), /*IsCanonical=*/false),
                     Open->getRHS()});
  Expr *Callee = withArguments(Context, Open->getLHS(), &Given);
  if (!Callee)
    return nullptr;
  llvm::SmallVector<Expr *> Arguments{List->getSubExpr()};
  while (BinaryOperator *Comma = asOperator(Arguments[0], BO_Comma)) {
    Arguments[0] = Comma->getRHS();
    Arguments.insert(Arguments.begin(), Comma->getLHS());
  }
  return CallExpr::Create(Context, Callee, Arguments, Context.DependentTy,
                          VK_PRValue, List->getRParen(), {});
}

/// For `object.template name`, with no arguments. Else null.
static Expr *withoutKeyword(ASTContext &Context, Stmt *S) {
  auto *Member = dyn_cast_or_null<CXXDependentScopeMemberExpr>(S);
  return Member && Member->hasTemplateKeyword() &&
                 !Member->hasExplicitTemplateArgs()
             ? withArguments(Context, Member, nullptr)
             : nullptr;
}

static void mendBody(FunctionDecl &Function) {
  llvm::SmallVector<Stmt *, 32> Work{Function.getBody()};
  while (!Work.empty())
    if (Stmt *S = Work.pop_back_val())
      for (Stmt *&Part : S->children()) {
        if (Expr *Call = asCall(Function.getASTContext(), Part))
          Part = Call;
        else if (Expr *Name = withoutKeyword(Function.getASTContext(), Part))
          Part = Name;
        Work.push_back(Part);
      }
}

void supplyTemplateKeywords(Decl &Top) {
  if (!isUsers(&Top))
    return;
  if (auto *Class = dyn_cast<ClassTemplateDecl>(&Top))
    return supplyTemplateKeywords(*Class->getTemplatedDecl());
  if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(Top))
    for (Decl *Each : cast<DeclContext>(Top).noload_decls())
      supplyTemplateKeywords(*Each);
  if (FunctionDecl *Function = Top.getAsFunction();
      Function && Function->isDependentContext() &&
      Function->doesThisDeclarationHaveABody())
    mendBody(*Function);
}

} // namespace warplint
