#include "Parse/BrokenLaunches.h"
#include "Frontend/FunctionParts.h"
#include "Frontend/Libraries.h"
#include "Parse/FillHoles.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateDeduction.h"

using namespace clang;

namespace warplint {

void retarget(CUDAKernelCallExpr &Launch, FunctionDecl &Instance) {
  Launch.setCallee(DeclRefExpr::Create(
      Instance.getASTContext(), {}, {}, &Instance,
      /*RefersToEnclosingVariableOrCapture=*/false,
      Launch.getCallee()->getExprLoc(), Instance.getType(), VK_LValue));
}

/// Of a launch that Hole::LaunchEnd has saved: takes the spare argument away,
/// and makes errors of those that the kernel cannot take.
static void dropUnfitArguments(ASTContext &Context,
                               CUDAKernelCallExpr &Launch) {
  if (!Launch.getNumArgs())
    return;
  const Expr *Last = Launch.getArg(Launch.getNumArgs() - 1);
  const SourceManager &Sources = Context.getSourceManager();
  if (!isa<RecoveryExpr>(Last) || !Last->getBeginLoc().isMacroID() ||
      !Sources.isInSystemHeader(Sources.getSpellingLoc(Last->getBeginLoc())))
    return;
  Launch.shrinkNumArgs(Launch.getNumArgs() - 1);
  const FunctionDecl *Kernel = Launch.getDirectCallee();
  if (const auto *Name =
          dyn_cast<OverloadExpr>(Launch.getCallee()->IgnoreParens());
      Name && Name->getNumDecls() == 1)
    Kernel = Name->decls_begin()->getUnderlyingDecl()->getAsFunction();
  for (unsigned At = 0; At < Launch.getNumArgs(); ++At) {
    Expr *Given = Launch.getArg(At);
    QualType Ty = Given->getType();
    bool WantsPointer = !Kernel || At >= Kernel->getNumParams() ||
                        Kernel->getParamDecl(At)->getType()->isPointerType();
    if (nameOf(Ty->getAsCXXRecordDecl()) == UnknownTypeName ||
        (WantsPointer && Ty->isIntegerType()))
      Launch.setArg(At, RecoveryExpr::Create(Context, Context.DependentTy,
                                             Given->getBeginLoc(),
                                             Given->getEndLoc(), {}));
  }
}

static FunctionDecl *deduceKernel(Sema &Actions, CUDAKernelCallExpr &Launch) {
  const auto *Name = dyn_cast<OverloadExpr>(Launch.getCallee()->IgnoreParens());
  if (!Name || Name->getNumDecls() != 1 || !Launch.containsErrors() ||
      llvm::any_of(Name->template_arguments(),
                   [](const TemplateArgumentLoc &Each) {
                     return Each.getArgument().isInstantiationDependent();
                   }))
    return nullptr;
  auto *Template =
      dyn_cast<FunctionTemplateDecl>(Name->decls_begin()->getUnderlyingDecl());
  if (!Template || !isKernel(Template->getTemplatedDecl()) ||
      Template->isInvalidDecl())
    return nullptr;

  SourceLocation Where = Name->getNameLoc();
  llvm::SmallVector<Expr *> Arguments(Launch.arguments());
  for (Expr *&Each : Arguments) {
    if (!Each->isTypeDependent())
      continue;
    // It depends on a generic lambda's parameter.
    if (!Each->containsErrors())
      return nullptr;
    // Nothing is deduced from an empty list.
    Each = Actions.BuildInitList(Where, {}, Where).get();
  }
  TemplateArgumentListInfo Spelt;
  Name->copyTemplateArgumentsInto(Spelt);
  sema::TemplateDeductionInfo Info(Where);
  FunctionDecl *Instance = nullptr;
  TemplateDeductionResult Result = Actions.DeduceTemplateArguments(
      Template, &Spelt, Arguments, Instance, Info, /*PartialOverloading=*/false,
      /*AggregateDeductionCandidate=*/false, /*PartialOrdering=*/false,
      /*ObjectType=*/{}, /*ObjectClassification=*/{},
      /*ForOverloadSetAddressResolution=*/false,
      /*CheckNonDependent=*/[](ArrayRef<QualType>, bool) { return false; });
  return Result == TemplateDeductionResult::Success ? Instance : nullptr;
}

std::vector<FunctionDecl *> resolveBrokenLaunches(Sema &Actions,
                                                  const FunctionDecl &Host) {
  std::vector<FunctionDecl *> Kernels;
  forEachPart(Host, [&](Stmt &Part) {
    auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Part);
    if (!Launch)
      return;
    dropUnfitArguments(Actions.Context, *Launch);
    if (FunctionDecl *Kernel = Host.isDependentContext()
                                   ? nullptr
                                   : deduceKernel(Actions, *Launch)) {
      retarget(*Launch, *Kernel);
      Kernels.push_back(Kernel);
    }
  });
  return Kernels;
}

} // namespace warplint
