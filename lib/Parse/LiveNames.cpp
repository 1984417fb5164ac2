#include "Parse/LiveNames.h"
#include "Frontend/Libraries.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace warplint {

static std::optional<llvm::APSInt> constantOf(const Expr *E,
                                              const ASTContext &Context) {
  Expr::EvalResult Result;
  if (!E || E->isValueDependent() || !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt();
}

/// See LiveNames::Selected.
static const Stmt *selectedLabel(const SwitchStmt &Switch,
                                 const ASTContext &Context) {
  std::optional<llvm::APSInt> Tested = constantOf(Switch.getCond(), Context);
  if (!Tested)
    return &Switch;
  const Stmt *Default = nullptr;
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    if (!Case) {
      Default = Label;
      continue;
    }
    std::optional<llvm::APSInt> Value = constantOf(Case->getLHS(), Context);
    if (!Value || Case->getRHS())
      return &Switch;
    if (llvm::APSInt::isSameValue(*Value, *Tested))
      return Case;
  }
  return Default;
}

void LiveNames::add(const Decl &Definition) {
  Context = &Definition.getASTContext();
  llvm::SaveAndRestore Outer(Owner, dyn_cast<FunctionDecl>(&Definition));
  // A template with no instantiation is analysed as it is written.
  if (const auto *Template = dyn_cast<RedeclarableTemplateDecl>(&Definition))
    if (isUsers(Template))
      add(*Template->getTemplatedDecl());
  if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(Definition))
    for (const Decl *Member : cast<DeclContext>(Definition).noload_decls())
      add(*Member);
  if (const auto *Friend = dyn_cast<FriendDecl>(&Definition);
      Friend && Friend->getFriendDecl())
    add(*Friend->getFriendDecl());
  if (const auto *Variable = dyn_cast<VarDecl>(&Definition))
    addNames(Variable->getInit(), /*Runs=*/true);
  if (const auto *Field = dyn_cast<FieldDecl>(&Definition))
    addNames(Field->getInClassInitializer(), /*Runs=*/true);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      addNames(Each->getInit(), /*Runs=*/true);
  llvm::SaveAndRestore Enclosing(SawOddJump, false);
  walk(Definition.getBody(), /*Runs=*/true);
  if (SawOddJump)
    addNames(Definition.getBody(), /*Runs=*/true);
}

bool LiveNames::isDead(const FunctionDecl &Function) const {
  // These are also called where they are not named.
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Function.getIdentifier() || (Method && Method->isVirtual()))
    return false;
  auto Named = MayRun.find(Function.getCanonicalDecl());
  return Named != MayRun.end() && !Named->second;
}

bool LiveNames::walk(const Stmt *S, bool Runs) {
  // Labels nest, so a long run of cases must not recurse.
  while (const auto *Label = dyn_cast_or_null<SwitchCase>(S)) {
    SawOddJump |= InLoop;
    Runs |= Label == Selected || isa_and_nonnull<SwitchStmt>(Selected);
    S = Label->getSubStmt();
  }
  if (!S)
    return Runs;
  if (const auto *If = dyn_cast<IfStmt>(S))
    return walkIf(*If, Runs);
  if (const auto *Switch = dyn_cast<SwitchStmt>(S))
    return walkSwitch(*Switch, Runs);
  if (isa<Expr, DeclStmt, ReturnStmt, BreakStmt, ContinueStmt>(S)) {
    addNames(S, Runs);
    return Runs && isa<Expr, DeclStmt>(S);
  }
  if (isa<CompoundStmt>(S)) {
    for (const Stmt *Part : S->children())
      Runs = walk(Part, Runs);
    return Runs;
  }
  SawOddJump |= isa<LabelStmt>(S);
  llvm::SaveAndRestore Inside(InLoop, true);
  for (const Stmt *Part : S->children())
    walk(Part, Runs);
  return Runs;
}

bool LiveNames::walkIf(const IfStmt &If, bool Runs) {
  addNames(If.getInit(), Runs);
  addNames(If.getConditionVariableDeclStmt(), Runs);
  addNames(If.getCond(), Runs);
  std::optional<llvm::APSInt> Constant =
      constantOf(Runs ? If.getCond() : nullptr, *Context);
  bool AfterThen =
      walk(If.getThen(), Runs && !(Constant && Constant->isZero()));
  return walk(If.getElse(), Runs && (!Constant || Constant->isZero())) ||
         AfterThen;
}

bool LiveNames::walkSwitch(const SwitchStmt &Switch, bool Runs) {
  addNames(Switch.getInit(), Runs);
  addNames(Switch.getConditionVariableDeclStmt(), Runs);
  addNames(Switch.getCond(), Runs);
  llvm::SaveAndRestore Outside(InLoop, false);
  llvm::SaveAndRestore Outer(Selected,
                             Runs ? selectedLabel(Switch, *Context) : nullptr);
  walk(Switch.getBody(), /*Runs=*/false);
  return Runs;
}

void LiveNames::addHiddenCode(const Decl &Local, bool Runs) {
  if (isa<RecordDecl>(Local))
    add(Local);
  if (const auto *Bound = dyn_cast<DecompositionDecl>(&Local))
    for (const BindingDecl *Each : Bound->flat_bindings())
      if (const VarDecl *Holder = Each->getHoldingVar())
        addNames(Holder->getInit(), Runs);
}

void LiveNames::addName(FunctionDecl &Named, bool Runs) {
  MayRun[Named.getCanonicalDecl()] |= Runs;
  if (Runs && Owner && Owner->isDependentContext() &&
      !Named.isDependentContext() && Named.isImplicitlyInstantiable())
    Fixed.push_back({Owner, &Named});
}

void LiveNames::addNames(const Stmt *Whole, bool Runs) {
  for (llvm::SmallVector<const Stmt *, 32> Work{Whole}; !Work.empty();) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    const Decl *Named = nullptr;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      Named = Name->getDecl();
    else if (const auto *Construction = dyn_cast<CXXConstructExpr>(S))
      Named = Construction->getConstructor();
    else if (const auto *Member = dyn_cast<MemberExpr>(S))
      Named = Member->getMemberDecl();
    else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(S))
      Work.push_back(Argument->getExpr());
    else if (const auto *Initialiser = dyn_cast<CXXDefaultInitExpr>(S))
      Work.push_back(Initialiser->getExpr());
    else if (const auto *List = dyn_cast<InitListExpr>(S))
      Work.push_back(List->getArrayFiller());
    else if (const auto *Declaration = dyn_cast<DeclStmt>(S))
      for (const Decl *Local : Declaration->decls())
        addHiddenCode(*Local, Runs);
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Named))
      addName(const_cast<FunctionDecl &>(*Function), Runs);
    llvm::copy(S->children(), std::back_inserter(Work));
  }
}

} // namespace warplint
