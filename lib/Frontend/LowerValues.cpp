// Expressions as scalar values.

#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

/// Deeper expressions are opaque, so that lowering stays within its stack.
constexpr unsigned MaxDepth = 1000;

/// Strips the nodes that change neither the value nor the place.
const Expr *Lowering::unwrap(const Expr *E) const {
  for (;;) {
    const Expr *Inner = E->IgnoreParens();
    if (const auto *Cleanups = dyn_cast<ExprWithCleanups>(Inner))
      Inner = Cleanups->getSubExpr();
    else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(Inner))
      Inner = Temporary->getSubExpr();
    else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(Inner))
      Inner = Argument->getExpr();
    else if (const auto *Member = dyn_cast<CXXDefaultInitExpr>(Inner))
      Inner = Member->getExpr();
    else if (const auto *Substituted =
                 dyn_cast<SubstNonTypeTemplateParmExpr>(Inner))
      Inner = Substituted->getReplacement();
    else if (const auto *Constant = dyn_cast<ConstantExpr>(Inner))
      Inner = Constant->getSubExpr();
    else if (const auto *Rewritten =
                 dyn_cast<CXXRewrittenBinaryOperator>(Inner))
      Inner = Rewritten->getSemanticForm();
    else if (const auto *List = dyn_cast<ParenListExpr>(Inner);
             List && List->getNumExprs() == 1)
      Inner = List->getExpr(0);
    else if (const auto *Cast = dyn_cast<CastExpr>(Inner);
             Cast &&
             (Cast->getCastKind() == CK_NoOp ||
              Cast->getCastKind() == CK_ConstructorConversion ||
              Cast->getCastKind() == CK_UserDefinedConversion) &&
             Cast->isGLValue() == Cast->getSubExpr()->isGLValue())
      Inner = Cast->getSubExpr();
    if (Inner == E || !Inner)
      return E;
    E = Inner;
  }
}

/// The node's type, or a better one where that is only "dependent".
QualType Lowering::typeOf(const Expr *E) const {
  QualType Ty = E->getType();
  if (Ty.isNull())
    return Context.DependentTy;
  if (!ParameterTypes.empty())
    if (const auto *Name = dyn_cast<DeclRefExpr>(E->IgnoreParens()))
      if (ParameterTypes.contains(Name->getDecl()))
        Ty = ParameterTypes.at(Name->getDecl());
  if (!Ty->isSpecificBuiltinType(BuiltinType::Dependent))
    return Ty;
  E = unwrap(E);
  if (const FieldDecl *Field = fieldInTemplate(E))
    return Field->getType();
  const Expr *Base = nullptr;
  std::optional<Operation> Operator = asOperation(E);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    Base = Element->getLHS();
  else if (Operator && Operator->IsUnary && Operator->Code == UO_Deref)
    Base = Operator->Left;
  if (Base) {
    QualType Whole = typeOf(Base);
    if (const ArrayType *Array = Context.getAsArrayType(Whole))
      return Array->getElementType();
    return Whole->isPointerType() ? Whole->getPointeeType() : Ty;
  }
  if (Operator && !Operator->IsUnary &&
      (Operator->Code == BO_Add || Operator->Code == BO_Sub))
    if (QualType Left = typeOf(Operator->Left); Left->isPointerType())
      return Left;
  return Ty;
}

ir::Type Lowering::scalarAt(const Expr *E) const {
  if (const auto *Name = dyn_cast<DeclRefExpr>(unwrap(E)))
    if (auto Deduced = DeducedTypes.find(Name->getDecl());
        Deduced != DeducedTypes.end())
      return Deduced->second;
  ir::Type Ty = Layout.scalarOf(typeOf(E));
  return Ty == ir::Type::Void ? ir::Type::I32 : Ty;
}

ir::ValueId Lowering::opaque(ir::Type Ty, ArrayRef<ValueId> Inputs,
                             uint64_t Name, uint8_t Flags) {
  return B.emit(Op::Opaque, Ty, Inputs, Name, Flags);
}

/// Whether E is a member of an object whose constructor is yet to be found, and
/// so may read the thread's index.
static bool isOfUnknownObject(const Expr *E) {
  const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(E);
  if (!Member || Member->isImplicitAccess())
    return false;
  const Expr *Made = Member->getBase()->IgnoreParens();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Made)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    Made =
        Variable && !isa<ParmVarDecl>(Variable) ? Variable->getInit() : nullptr;
  }
  return isa_and_nonnull<ParenListExpr, InitListExpr,
                         CXXUnresolvedConstructExpr>(Made);
}

ir::ValueId Lowering::opaque(const Expr *E) {
  llvm::SmallVector<ValueId> Inputs;
  bool IsError = isa<RecoveryExpr>(E);
  SawError |= IsError;
  if (!isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr,
           LambdaExpr>(E))
    for (const Stmt *Child : E->children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
        digest(Operand, Inputs);
  uint64_t Name = E->getExprLoc().getRawEncoding();
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(E))
    Name = llvm::xxh3_64bits(Member->getMember().getAsString());
  else if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(E))
    Name = llvm::xxh3_64bits(Scoped->getDeclName().getAsString());
  return opaque(scalarAt(E), Inputs, Name,
                IsError || isOfUnknownObject(E) ? ir::Varying : 0);
}

/// Evaluates E, and adds the scalars that stand for it.
void Lowering::digest(const Expr *E, llvm::SmallVectorImpl<ValueId> &Into) {
  QualType Ty = typeOf(E);
  if (Ty->isVoidType())
    return discard(E);
  if (!Layout.isAggregate(Ty))
    return Into.push_back(value(E));
  ValueId Object = address(E);
  std::optional<Types::Leaves> Leaves = Layout.leavesOf(Ty);
  if (Ty->isArrayType())
    return Into.push_back(Object);
  if (!Leaves)
    return Into.push_back(opaque(ir::Type::I32, {}, B.Loc, ir::Varying));
  auto Here = at(E->getExprLoc());
  for (Types::Leaf Part : *Leaves)
    Into.push_back(B.load(Part.Ty, B.offset(Object, Part.Offset)));
}

ir::ValueId Lowering::digest(const Expr *E) {
  llvm::SmallVector<ValueId> Parts;
  digest(E, Parts);
  if (Parts.size() == 1 && !Layout.isAggregate(typeOf(E)))
    return Parts[0];
  return opaque(ir::Type::U32, Parts, B.Loc);
}

void Lowering::discard(const Expr *E) {
  E = unwrap(E);
  auto Here = at(E->getExprLoc());
  std::optional<Operation> Operator = asOperation(E);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E)) {
    choose(Choice, [&](const Expr *Arm) { discard(Arm); });
  } else if (Operator && isAssignment(*Operator)) {
    assign(*Operator);
  } else if (!Operator && isa<CallExpr, RecoveryExpr>(E)) {
    Statuses.insert(E);
    call(E, None);
  } else if (E->isGLValue() || Layout.isAggregate(typeOf(E))) {
    address(E);
  } else {
    value(E);
  }
}

/// Always gives a value, even for an expression that has none.
ir::ValueId Lowering::value(const Expr *E) {
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxDepth) {
    SawError = true;
    return opaque(scalarAt(E), {}, B.Loc, ir::Varying);
  }
  if (const auto *Constant = dyn_cast<ConstantExpr>(E))
    if (ValueId Folded = folded(Constant); Folded != None)
      return Folded;
  E = unwrap(E);
  auto Here = at(E->getExprLoc());
  if (ValueId Special = builtInVariable(E); Special != None)
    return Special;
  QualType Ty = typeOf(E);
  if (Ty->isArrayType() || Ty->isFunctionType())
    return address(E);
  if (Layout.isAggregate(Ty))
    return digest(E);
  ValueId Result = E->isGLValue() ? loaded(E) : computed(E);
  if (Result == None)
    return B.floating(Op::Undef, scalarAt(E));
  return Layout.isExotic(Ty) ? opaque(scalarAt(E), Result, B.Loc) : Result;
}

/// What Clang's constant evaluator makes of E, or None.
ir::ValueId Lowering::folded(const Expr *E) {
  Expr::EvalResult Result;
  std::vector<ir::Global::Datum> Data;
  if (E->isValueDependent() || E->isTypeDependent() || E->getType().isNull() ||
      Layout.scalarOf(E->getType()) == ir::Type::Void ||
      !E->EvaluateAsRValue(Result, Context) || Result.HasSideEffects ||
      !Layout.flatten(Result.Val, E->getType(), 0, Data) || Data.size() != 1)
    return None;
  return B.floating(Op::Const, Data[0].Ty, Data[0].Bits);
}

ir::ValueId Lowering::loaded(const Expr *E) {
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return selected(Choice);
  if (isa<CXXDependentScopeMemberExpr, DependentScopeDeclRefExpr, RecoveryExpr,
          OverloadExpr>(E) ||
      (E->isTypeDependent() &&
       isa<CastExpr, CXXUnresolvedConstructExpr, CallExpr>(E)))
    return computed(E);
  std::optional<Operation> Operator = asOperation(E);
  if (Operator && isAssignment(*Operator))
    return assign(*Operator).second;
  if (Operator && !Operator->IsUnary && Operator->Code == BO_Comma)
    return operate(*Operator, E);

  const ValueDecl *Named = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    Named = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(E))
    Named = Member->getMemberDecl();
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
      Variable && Variable->getType().isConstQualified() &&
      !Addresses.contains(Named) && !Captures.contains(Named) &&
      !isa<ParmVarDecl>(Named)) {
    if (ValueId Folded = folded(E); Folded != None)
      return Folded;
    // An undeclared constant is one number for the host and the kernel.
    if (nameOf(Variable).starts_with("$") && Variable->hasExternalStorage())
      return opaque(scalarAt(E), {}, Variable->getLocation().getRawEncoding());
    // A constant of a template that has no instantiation.
    if (const Expr *Init = Variable->getInit();
        Init && Init->isValueDependent() && Variable->isConstexpr())
      return value(Init, scalarAt(E));
  }
  if (const auto *Field = dyn_cast_or_null<FieldDecl>(Named)) {
    if (nameOf(Field->getParent()) == "cudaDeviceProp")
      if (ValueId Known = deviceProperty(nameOf(Field)); Known != None)
        return B.convert(Known, scalarAt(E));
    if (Field->isBitField())
      return readBitField(Field, address(E));
  }
  if (ValueId Target = functionFromTable(E); Target != None)
    return Target;

  ValueId From = None;
  if (const auto *Dereference = dyn_cast<UnaryOperator>(E);
      Dereference && Dereference->getOpcode() == UO_Deref)
    if (const auto *Choice = dyn_cast<ConditionalOperator>(
            Dereference->getSubExpr()->IgnoreParens());
        Choice && Choice->isPRValue() && Choice->getType()->isPointerType())
      From = selected(Choice, valueSelectFix(Dereference, Choice));
  return B.load(scalarAt(E), From == None ? address(E) : From,
                typeOf(E).isVolatileQualified() ? ir::Volatile : 0);
}

/// Edits that turn `*(c ? p : &x)` into `(c ? *p : x)`, or None.
uint32_t Lowering::valueSelectFix(const UnaryOperator *Dereference,
                                  const ConditionalOperator *Choice) {
  const SourceManager &Sources = Context.getSourceManager();
  auto IsEditable = [&](SourceLocation Loc) { return Loc.isFileID(); };
  if (!IsEditable(Dereference->getOperatorLoc()) ||
      Dereference->getType().isVolatileQualified())
    return None;
  std::vector<ir::Edit> Edits{
      {Dereference->getOperatorLoc().getRawEncoding(), 1, ""}};
  for (const Expr *Arm : {Choice->getTrueExpr(), Choice->getFalseExpr()}) {
    Arm = Arm->IgnoreImpCasts();
    QualType Pointee =
        Arm->getType()->isArrayType()
            ? Context.getAsArrayType(Arm->getType())->getElementType()
            : Arm->getType()->getPointeeType();
    if (!IsEditable(Arm->getBeginLoc()) || !IsEditable(Arm->getEndLoc()) ||
        Pointee.isNull() ||
        !Context.hasSameUnqualifiedType(Pointee, Dereference->getType()))
      return None;
    ir::SourceRef Begin = Arm->getBeginLoc().getRawEncoding();
    if (const auto *Unary = dyn_cast<UnaryOperator>(Arm);
        Unary && Unary->getOpcode() == UO_AddrOf) {
      Edits.push_back({Begin, 1, ""});
    } else if (isa<DeclRefExpr, ParenExpr, MemberExpr>(Arm)) {
      Edits.push_back({Begin, 0, "*"});
    } else {
      Edits.push_back({Begin, 0, "*("});
      Edits.push_back({Lexer::getLocForEndOfToken(Arm->getEndLoc(), 0, Sources,
                                                  Context.getLangOpts())
                           .getRawEncoding(),
                       0, ")"});
    }
  }
  Unit.M.Fixes.push_back(std::move(Edits));
  return Unit.M.Fixes.size() - 1;
}

ir::ValueId Lowering::selected(const AbstractConditionalOperator *Choice,
                               uint32_t Fix) {
  // In a template, the first arm tells the type.
  ir::Type Ty = Choice->isTypeDependent() ? ir::Type::Void : scalarAt(Choice);
  auto Here = at(Choice->getBeginLoc());
  bool MayBePointer = Ty == ir::Type::Void || Ty == ir::Type::Ptr;
  ValueId Chosen =
      B.slot(0, MayBePointer ? ir::Slot::PointerSelect : ir::Slot::Plain, Fix);
  choose(Choice, [&](const Expr *Arm) {
    ValueId Result = value(Arm);
    if (Ty == ir::Type::Void)
      Ty = ir::widerOf(B.typeOf(Result), ir::Type::I32);
    B.store(Chosen, B.convert(Result, Ty));
  });
  return B.load(Ty, Chosen);
}

ir::ValueId Lowering::statementValue(const StmtExpr *Block) {
  const CompoundStmt *Body = Block->getSubStmt();
  const auto *Last = dyn_cast_or_null<Expr>(Body->body_back());
  Scope Own(*this, Body);
  FullExpression Whole(*this);
  compound(Body, /*KeepLast=*/Last != nullptr);
  return Last ? value(Last) : None;
}

ir::ValueId Lowering::cast(const CastExpr *Cast) {
  const Expr *Operand = Cast->getSubExpr();
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
    return value(Operand);
  case CK_ToVoid:
    discard(Operand);
    return None;
  case CK_ArrayToPointerDecay:
    if (const auto *Row = dyn_cast<ArraySubscriptExpr>(unwrap(Operand)))
      return elementAddress(Row, Purpose::RowPointer);
    [[fallthrough]];
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
    return address(Operand);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return toBase(value(Operand), Cast);
  case CK_LValueToRValueBitCast:
    return B.load(scalarAt(Cast), address(Operand));
  default: {
    ValueId Given = value(Operand);
    QualType To = Cast->getType();
    return To->isDependentType() && !To->isPointerType()
               ? Given
               : B.convert(Given, scalarAt(Cast));
  }
  }
}

/// As in `Reduce(storage)`, which a template's own text shows as a cast.
static bool namesSharedStorage(const Expr *E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E->IgnoreParens());
  return Name && Name->getDecl()->hasAttr<CUDASharedAttr>() &&
         Name->getType()->getAs<DependentNameType>();
}

ir::ValueId Lowering::computed(const Expr *E) {
  if (const auto *Literal = dyn_cast<IntegerLiteral>(E))
    return B.constant(scalarAt(E), Literal->getValue().getLimitedValue());
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return cast(Cast);
  if (std::optional<Operation> Operator = asOperation(E))
    return operate(*Operator, E);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E)) {
    if (!E->getType()->isVoidType())
      return selected(Choice);
    discard(E);
    return None;
  }
  if (isa<CallExpr, RecoveryExpr>(E)) {
    ValueId Result = call(E, None);
    return Result == None || E->isTypeDependent()
               ? Result
               : B.convert(Result, Layout.scalarOf(E->getType()));
  }
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return allocate(New);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
    ValueId Object = value(Delete->getArgument(), ir::Type::Ptr);
    if (!Delete->isArrayForm() && !Delete->getDestroyedType().isNull())
      destroy(Object, Delete->getDestroyedType());
    return None;
  }
  if (isa<CXXThisExpr>(E))
    return thisPointer();
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, CXXScalarValueInitExpr,
          ImplicitValueInitExpr>(E))
    return B.constant(scalarAt(E), 0);
  if (isa<CXXThrowExpr>(E)) {
    B.leave(Op::Trap);
    return None;
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    if (const auto *Param = dyn_cast<NonTypeTemplateParmDecl>(Name->getDecl()))
      return templateValue(Param);
  if (const auto *Block = dyn_cast<StmtExpr>(E))
    return statementValue(Block);
  if (const auto *Stand = dyn_cast<OpaqueValueExpr>(E);
      Stand && Bound.contains(Stand))
    return Bound[Stand];
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->getNumInits() <= 1)
    return List->getNumInits() ? value(List->getInit(0))
                               : B.constant(scalarAt(E), 0);
  if (const auto *Construction = dyn_cast<CXXUnresolvedConstructExpr>(E);
      Construction && Construction->getNumArgs() == 1)
    return namesSharedStorage(Construction->getArg(0))
               ? opaque(scalarAt(E), {}, B.Loc, ir::Varying)
               : value(Construction->getArg(0));
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(E);
      Property && Property->getResultExpr())
    return opaque(scalarAt(E), {}, B.Loc, ir::Varying);
  ValueId Folded = folded(E);
  return Folded != None ? Folded : opaque(E);
}

} // namespace warplint
