#include "Frontend/Lowering.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

ir::BlockId Lowering::blockOf(const void *Label) {
  auto [Entry, IsNew] = Labels.try_emplace(Label);
  if (IsNew)
    Entry->second = B.newBlock();
  return Entry->second;
}

void Lowering::statement(const Stmt *S) {
  // Labels nest, so a long run of cases must not recurse.
  while (isa_and_nonnull<SwitchCase, LabelStmt>(S)) {
    const auto *Label = dyn_cast<LabelStmt>(S);
    B.enter(blockOf(Label ? static_cast<const void *>(Label->getDecl()) : S));
    S = Label ? Label->getSubStmt() : llvm::cast<SwitchCase>(S)->getSubStmt();
  }
  if (!S)
    return;
  lostChecks(S);
  if (const auto *E = dyn_cast<Expr>(S)) {
    FullExpression Whole(*this);
    return discard(E);
  }
  auto Here = at(S->getBeginLoc());
  if (isa<NullStmt, DeclStmt>(S))
    brokenStatement(S);
  std::optional<Scope> Own;
  if (isa<CompoundStmt, IfStmt, ForStmt, CXXForRangeStmt, SwitchStmt>(S))
    Own.emplace(*this, S);
  if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    compound(Block);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *Each : Declarations->decls()) {
      SawError |= Each->isInvalidDecl();
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        declare(Variable);
    }
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    ifStatement(If);
  } else if (const auto *For = dyn_cast<ForStmt>(S)) {
    statement(For->getInit());
    if (const auto *Counters = dyn_cast_or_null<DeclStmt>(For->getInit());
        Counters && For->getInc())
      LoopCounters.insert(Counters->decl_begin(), Counters->decl_end());
    loop(For->getConditionVariableDeclStmt(), For->getCond(), nullptr,
         For->getBody(), For->getInc());
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    loop(While->getConditionVariableDeclStmt(), While->getCond(), nullptr,
         While->getBody(), nullptr);
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(S)) {
    for (const Stmt *Part : std::initializer_list<const Stmt *>{
             Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
             Range->getEndStmt()})
      statement(Part);
    loop(nullptr, Range->getCond(), Range->getLoopVarStmt(), Range->getBody(),
         Range->getInc());
  } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
    doLoop(Do);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    switchStatement(Switch);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    returnStatement(Return);
  } else if (isa<BreakStmt, ContinueStmt>(S)) {
    if (const auto &Target = isa<BreakStmt>(S) ? BreakTarget : ContinueTarget)
      leaveFor({Target->Block, Target->Survivors, B.Loc});
  } else if (const auto *Goto = dyn_cast<GotoStmt>(S)) {
    jumpToLabel(Goto->getLabel());
  } else if (const auto *Asm = dyn_cast<GCCAsmStmt>(S)) {
    assembly(Asm);
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(S)) {
    statement(Try->getTryBlock());
  } else {
    for (const Stmt *Child : S->children())
      statement(Child);
  }
}

/// An arm or a loop's body, which is a scope even without braces.
void Lowering::substatement(const Stmt *S) {
  if (!S)
    return;
  Scope Own(*this, S);
  statement(S);
}

void Lowering::compound(const CompoundStmt *Block, bool KeepLast) {
  SourceLocation Last = Block->getLBracLoc();
  for (const Stmt *S : Block->body()) {
    droppedStatements(Last, S->getBeginLoc());
    Last = S->getEndLoc();
    if (KeepLast && S == Block->body_back())
      return;
    statement(S);
  }
  droppedStatements(Last, Block->getRBracLoc());
}

void Lowering::condition(const Expr *E, BlockId IfTrue, BlockId IfFalse,
                         uint8_t Flags) {
  const Expr *Bare = unwrap(E);
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Bare);
      Cast && Cast->getCastKind() == CK_IntegralToBoolean)
    Bare = unwrap(Cast->getSubExpr());
  if (std::optional<Operation> Operator = asOperation(Bare)) {
    if (Operator->IsUnary && Operator->Code == UO_LNot)
      return condition(Operator->Left, IfFalse, IfTrue, Flags);
    if (!Operator->IsUnary &&
        (Operator->Code == BO_LAnd || Operator->Code == BO_LOr)) {
      BlockId Second = B.newBlock();
      bool IsAnd = Operator->Code == BO_LAnd;
      condition(Operator->Left, IsAnd ? Second : IfTrue,
                IsAnd ? IfFalse : Second, Flags);
      B.enter(Second);
      return condition(Operator->Right, IfTrue, IfFalse, Flags);
    }
  }
  if (const Expr *Spelt = E->IgnoreUnlessSpelledInSource();
      isa<CallExpr>(Spelt))
    Statuses.insert(Spelt);
  ValueId Tested = [&] {
    FullExpression Whole(*this);
    return value(E);
  }();
  auto Here = at(Bare->getBeginLoc());
  B.branch(Tested, IfTrue, IfFalse, Bare->getEndLoc().getRawEncoding(), Flags);
}

void Lowering::assume(const Expr *Condition) {
  BlockId Fails = B.newBlock(), Holds = B.newBlock();
  condition(Condition, Holds, Fails);
  B.enter(Fails);
  B.leave(Op::Trap);
  B.enter(Holds);
}

static bool holdsCall(const Stmt *S) {
  return S && ((isa<CallExpr>(S) && !isa<CXXOperatorCallExpr>(S)) ||
               llvm::any_of(S->children(), holdsCall));
}

void Lowering::ifStatement(const IfStmt *If) {
  statement(If->getInit());
  statement(If->getConditionVariableDeclStmt());
  if (If->isConsteval())
    return statement(If->isNegatedConsteval() ? If->getThen() : If->getElse());
  BlockId Then = B.newBlock(), Else = B.newBlock();
  BlockId Join = If->getElse() ? B.newBlock() : Else;
  // What such a call gives is not known, but it is the same for every lane.
  if (If->isConstexpr() && If->getCond()->isValueDependent() &&
      holdsCall(If->getCond()))
    B.branch(opaque(ir::Type::Bool, {}, B.Loc), Then, Else);
  else if (ValueId Folded = folded(If->getCond()); Folded != None)
    B.branch(Folded, Then, Else);
  else
    condition(If->getCond(), Then, Else);
  B.enter(Then);
  substatement(If->getThen());
  if (If->getElse()) {
    B.jump(Join);
    B.enter(Else);
    substatement(If->getElse());
  }
  B.enter(Join);
}

void Lowering::loopBody(const Stmt *Body, Destination Break,
                        std::optional<Destination> Continue) {
  llvm::SaveAndRestore OuterBreak(BreakTarget, std::optional(Break));
  llvm::SaveAndRestore OuterContinue(ContinueTarget, Continue);
  substatement(Body);
}

void Lowering::loop(const Stmt *ConditionVariable, const Expr *Condition,
                    const Stmt *LoopVariable, const Stmt *Body,
                    const Expr *Step) {
  BlockId Header = B.newBlock(), Inside = B.newBlock(), Latch = B.newBlock(),
          After = B.newBlock();
  Destination Break{After, Locals.size(), B.Loc};
  B.enter(Header);
  {
    Scope Iteration(*this, Body);
    statement(ConditionVariable);
    BlockId Out = Locals.size() == Break.Survivors ? After : B.newBlock();
    if (Condition)
      condition(Condition, Inside, Out, ir::LoopTest);
    else if (LoopVariable)
      B.branch(opaque(ir::Type::Bool, {}, B.Loc), Inside, Out, 0, ir::LoopTest);
    if (Out != After) {
      B.enter(Out);
      leaveFor(Break);
    }
    B.enter(Inside);
    statement(LoopVariable);
    loopBody(Body, Break, Destination{Latch, Locals.size()});
    B.enter(Latch);
  }
  statement(Step);
  B.jump(Header);
  B.enter(After);
}

void Lowering::doLoop(const DoStmt *Do) {
  BlockId Header = B.newBlock(), Test = B.newBlock(), Latch = B.newBlock(),
          After = B.newBlock();
  B.enter(Header);
  loopBody(Do->getBody(), {After, Locals.size()},
           Destination{Test, Locals.size()});
  B.enter(Test);
  condition(Do->getCond(), Latch, After, ir::LoopTest);
  B.enter(Latch);
  B.jump(Header);
  B.enter(After);
}

void Lowering::switchStatement(const SwitchStmt *Switch) {
  statement(Switch->getInit());
  statement(Switch->getConditionVariableDeclStmt());
  ValueId Tested = folded(Switch->getCond());
  if (Tested == None) {
    FullExpression Whole(*this);
    Tested = value(Switch->getCond());
  }
  BlockId After = B.newBlock(), Otherwise = After;
  llvm::SmallVector<const CaseStmt *> Cases;
  for (const SwitchCase *Each = Switch->getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase())
    if (const auto *Case = dyn_cast<CaseStmt>(Each))
      Cases.push_back(Case);
    else
      Otherwise = blockOf(static_cast<const Stmt *>(Each));
  for (const CaseStmt *Case : llvm::reverse(Cases)) {
    auto Here = at(Switch->getCond()->getBeginLoc());
    ValueId Low = value(Case->getLHS());
    ValueId Matches =
        Case->getRHS()
            ? B.arithmetic(Op::And, B.arithmetic(Op::Le, Low, Tested),
                           B.arithmetic(Op::Le, Tested, value(Case->getRHS())))
            : B.arithmetic(Op::Eq, Tested, Low);
    BlockId Next = B.newBlock();
    B.branch(Matches, blockOf(static_cast<const Stmt *>(Case)), Next,
             Switch->getCond()->getEndLoc().getRawEncoding(), ir::SwitchCase);
    B.enter(Next);
  }
  B.jump(Otherwise);
  loopBody(Switch->getBody(), {After, Locals.size()}, ContinueTarget);
  B.enter(After);
}

void Lowering::returnStatement(const ReturnStmt *Return) {
  if (InLambda) {
    ValueId Given = None;
    if (const Expr *Result = Return->getRetValue()) {
      FullExpression Whole(*this);
      Given = value(Result);
    }
    return returnFromLambda(Given);
  }
  const VarDecl *Named = Return->getNRVOCandidate();
  bool IsInPlace = Named && Addresses.contains(Named) &&
                   Addresses.lookup(Named) == ResultAddress;
  if (const Expr *Result = Return->getRetValue(); Result && !IsInPlace) {
    FullExpression Whole(*this);
    if (ResultAddress == None)
      discard(Result);
    else
      initialise(ResultAddress, Function->getReturnType(), Result);
  }
  // A kernel's last statement runs off its end like any other.
  const auto *Body = dyn_cast<CompoundStmt>(Function->getBody());
  bool Exits = isKernel(Function) && !(Body && Body->body_back() == Return);
  leaveFor({Exits ? None : Epilogue, 0, B.Loc});
}

} // namespace warplint
