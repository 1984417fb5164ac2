// Expressions as places, and the initialisation of places.

#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

/// Longer arrays are not initialised element by element.
constexpr uint64_t MaxElements = 256;
/// The same where each element takes a call.
constexpr uint64_t MaxConstructedElements = 8;

ir::ValueId Lowering::temporary(const Expr *E) {
  QualType Ty = typeOf(E);
  if (Layout.isAggregate(Ty)) {
    ValueId Place = B.slot(Ty->isDependentType() ? 0 : Layout.sizeOf(Ty));
    initialise(Place, Ty, E);
    addTemporary(Place, Ty);
    return Place;
  }
  ValueId Given = value(E), Place = B.slot(0);
  B.store(Place, Given);
  return Place;
}

ir::ValueId Lowering::pointerTo(const Expr *Object) {
  return typeOf(Object)->isPointerType() ? value(Object) : address(Object);
}

ir::ValueId Lowering::toBase(ValueId Pointer, const CastExpr *Cast) {
  bool IsDown = Cast->getCastKind() == CK_BaseToDerived;
  QualType Ty = IsDown ? Cast->getType() : Cast->getSubExpr()->getType();
  const CXXRecordDecl *Class = Ty->isPointerType()
                                   ? Ty->getPointeeCXXRecordDecl()
                                   : Ty->getAsCXXRecordDecl();
  int64_t Offset = 0;
  for (const CXXBaseSpecifier *Base : Cast->path()) {
    Offset += Layout.offsetOf(Class, *Base);
    Class = Base->getType()->getAsCXXRecordDecl();
  }
  return B.offset(Pointer, IsDown ? -Offset : Offset);
}

/// The array that `storage.tile` names in a template's own text, where the
/// class depends on its arguments but has only one definition. Else null.
const FieldDecl *Lowering::fieldInTemplate(const Expr *E) const {
  const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(E);
  if (!Member || Member->isImplicitAccess())
    return nullptr;
  QualType Ty = typeOf(Member->getBase());
  if (Member->isArrow())
    Ty = Ty->getPointeeType();
  if (Ty.isNull())
    return nullptr;
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (const auto *Named =
          Ty.getCanonicalType()->getAs<TemplateSpecializationType>())
    if (const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
            Named->getTemplateName().getAsTemplateDecl())) {
      llvm::SmallVector<ClassTemplatePartialSpecializationDecl *> Others;
      Template->getPartialSpecializations(Others);
      Class = Others.empty() ? Template->getTemplatedDecl() : nullptr;
    }
  if (!Class || !Class->hasDefinition() || !isUsers(Class) || Class->isUnion())
    return nullptr;
  const auto *Field = Class->getDefinition()
                          ->lookup(Member->getMember())
                          .find_first<FieldDecl>();
  return Field && Field->getType()->isArrayType() ? Field : nullptr;
}

ir::ValueId Lowering::memberAddress(const MemberExpr *Member) {
  const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
  if (!Field)
    return addressOfVariable(Member->getMemberDecl());
  ValueId Object = Member->isArrow() ? value(Member->getBase(), ir::Type::Ptr)
                                     : address(Member->getBase());
  ValueId Place = B.offset(Object, Layout.offsetOf(Field));
  return Field->getType()->isReferenceType() ? B.load(ir::Type::Ptr, Place)
                                             : Place;
}

static bool isLiteralZero(const Expr *E) {
  const auto *Literal = dyn_cast<IntegerLiteral>(E->IgnoreParenImpCasts());
  return Literal && Literal->getValue() == 0;
}

/// A last member of one element stands for an array of any length.
static bool isBoundedMember(const Expr *Array, const ASTContext &Context) {
  const auto *Member = dyn_cast<MemberExpr>(Array);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (!Field || Field->getParent()->isUnion())
    return false;
  const ConstantArrayType *Ty =
      Context.getAsConstantArrayType(Field->getType());
  return (Ty && Ty->getZExtSize() > 1) ||
         Field->getFieldIndex() + 1 <
             llvm::range_size(Field->getParent()->fields());
}

ir::ValueId Lowering::elementAddress(const ArraySubscriptExpr *Element,
                                     Purpose Why) {
  auto Here = at(Element->getExprLoc());
  const Expr *Base =
      Element->isTypeDependent() ? Element->getLHS() : Element->getBase();
  const Expr *Array = Base->IgnoreParenImpCasts();
  QualType Ty = typeOf(Array);
  const auto *Row = dyn_cast<ArraySubscriptExpr>(Array);
  ValueId Pointer =
      Row && Row->getType()->isArrayType() ? address(Row) : value(Base);
  ValueId Index =
      value(Base == Element->getLHS() ? Element->getRHS() : Element->getLHS());
  if (B.typeOf(Pointer) != ir::Type::Ptr)
    return opaque(ir::Type::Ptr, {Pointer, Index}, B.Loc);
  uint64_t Size = Ty->isConstantArrayType() && !Ty->isDependentType()
                      ? Layout.sizeOf(Ty)
                      : 0;
  // Through its first row, a whole tile may be taken for one array.
  bool IsRow = Row && !isLiteralZero(Row->getRHS());
  uint8_t Flags = Why == Purpose::RowPointer ? ir::ToRow
                  : Why == Purpose::Access   ? ir::ToElement
                                             : 0;
  if (Size && Why != Purpose::Address && isBoundedMember(Array, Context))
    return advance(Pointer, Index, typeOf(Base), Size - 1,
                   Flags | ir::InMember);
  // Only an address may lie just past the row.
  uint64_t MaxBytes = IsRow && Size ? Size - (Why == Purpose::Access) : 0;
  return advance(Pointer, Index, typeOf(Base), MaxBytes, Flags);
}

/// For a value that has no place, the address of a copy.
ir::ValueId Lowering::address(const Expr *E) {
  E = unwrap(E);
  auto Here = at(E->getExprLoc());
  if (std::optional<Operation> Operator = asOperation(E)) {
    if (Operator->IsUnary && Operator->Code == UO_Deref)
      return value(Operator->Left, ir::Type::Ptr);
    if (E->isGLValue() && isAssignment(*Operator))
      return assign(*Operator).first;
    if (E->isGLValue() && !Operator->IsUnary && Operator->Code == BO_Comma) {
      discard(Operator->Left);
      return address(Operator->Right);
    }
    if (const auto *Member = dyn_cast<BinaryOperator>(E);
        Member && Member->isPtrMemOp() && E->isGLValue()) {
      ValueId Object = pointerTo(Member->getLHS());
      return B.emit(Op::Offset, ir::Type::Ptr,
                    {Object, value(Member->getRHS(), ir::Type::I64)});
    }
    if (E->isGLValue())
      return opaque(ir::Type::Ptr, {}, B.Loc, ir::Varying);
  }
  if (const FieldDecl *Field = fieldInTemplate(E))
    return B.offset(
        pointerTo(llvm::cast<CXXDependentScopeMemberExpr>(E)->getBase()),
        Layout.offsetOf(Field));
  if (const auto *Stand = dyn_cast<OpaqueValueExpr>(E))
    return Bound.contains(Stand)
               ? Bound[Stand]
               : opaque(ir::Type::Ptr, {}, B.Loc, ir::Varying);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E);
      Name && isa<FunctionDecl>(Name->getDecl()))
    return addressOfVariable(Name->getDecl());
  if (!E->isGLValue() && !E->getType().isNull() &&
      E->getType()->isFunctionType())
    return opaque(ir::Type::Ptr, {}, B.Loc);
  if (!E->isGLValue())
    return temporary(E);

  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return addressOfVariable(Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return memberAddress(Member);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return elementAddress(Element, Purpose::Access);
  if (const auto *Materialised = dyn_cast<MaterializeTemporaryExpr>(E)) {
    ValueId Place = temporary(Materialised->getSubExpr());
    // Bound to a reference, it lives as long as that does.
    if (Materialised->getExtendingDecl() && !Temporaries.empty() &&
        Temporaries.back().Address == Place) {
      addLocal(Place, Temporaries.back().Ty);
      Temporaries.pop_back();
    }
    return Place;
  }
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return temporary(Literal->getInitializer());
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->getNumInits() == 1)
    return address(List->getInit(0));
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return Cast->path_empty() ? address(Cast->getSubExpr())
                              : toBase(address(Cast->getSubExpr()), Cast);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E)) {
    ValueId Chosen = B.slot(0);
    choose(Choice, [&](const Expr *Arm) { B.store(Chosen, address(Arm)); });
    return B.load(ir::Type::Ptr, Chosen);
  }
  if (isa<CallExpr>(E) && !E->isTypeDependent()) {
    ValueId Result = call(E, None);
    return Result == None ? opaque(ir::Type::Ptr, {}, B.Loc, ir::Varying)
                          : B.convert(Result, ir::Type::Ptr);
  }
  if (isa<StringLiteral, PredefinedExpr>(E))
    return opaque(ir::Type::Ptr, {}, 0);
  ValueId Unknown = isa<CallExpr, RecoveryExpr>(E) ? call(E, None) : opaque(E);
  return opaque(ir::Type::Ptr, Unknown == None ? ArrayRef<ValueId>() : Unknown,
                B.Loc);
}

void Lowering::copy(ValueId Target, ValueId Source, QualType Ty) {
  std::optional<Types::Leaves> Leaves = Layout.leavesOf(Ty);
  if (!Leaves) {
    B.emit(Op::Copy, ir::Type::Void, {Target, Source}, Layout.sizeOf(Ty));
    return;
  }
  for (Types::Leaf Part : *Leaves) {
    ValueId Held = B.load(Part.Ty, B.offset(Source, Part.Offset));
    B.store(B.offset(Target, Part.Offset), Held);
  }
}

void Lowering::zero(ValueId Target, QualType Ty) {
  std::optional<Types::Leaves> Leaves = Layout.leavesOf(Ty);
  if (!Leaves) {
    B.emit(Op::Zero, ir::Type::Void, Target, Layout.sizeOf(Ty));
    return;
  }
  for (Types::Leaf Part : *Leaves)
    B.store(B.offset(Target, Part.Offset), B.constant(Part.Ty, 0));
}

void Lowering::overwrite(ValueId Target, QualType Ty, ArrayRef<ValueId> Inputs,
                         uint64_t Name, uint8_t Flags) {
  std::optional<Types::Leaves> Leaves = Layout.leavesOf(Ty);
  if (!Leaves) {
    B.emit(Op::Clobber, ir::Type::Void, Target, Layout.sizeOf(Ty),
           Flags & ir::Presumed);
    return;
  }
  for (Types::Leaf Part : *Leaves)
    B.emit(Op::Store, ir::Type::Void,
           {B.offset(Target, Part.Offset),
            opaque(Part.Ty, Inputs, Name + (Part.Offset << 32),
                   Flags & ir::Varying)},
           0, Flags & ir::Presumed);
}

/// Clang picks no constructor for arguments that depend on a template or on a
/// hole. Empty unless they are surely the numbers of a `dim3`.
static llvm::SmallVector<const Expr *, 3> extentsIn(QualType Ty,
                                                    const Expr *Made) {
  llvm::SmallVector<const Expr *, 3> Given;
  const auto *Cast = dyn_cast<CastExpr>(Made);
  if (nameOf(Ty->getAsRecordDecl()) == "dim3" &&
      (Cast ? Cast->getCastKind() == CK_Dependent
            : isa<ParenListExpr, CXXUnresolvedConstructExpr>(Made)))
    for (const Stmt *Each : Made->children())
      Given.push_back(cast<Expr>(Each));
  if (Given.size() > 3 ||
      (Given.size() == 1 && !Given[0]->getType()->isArithmeticType()))
    Given.clear();
  return Given;
}

void Lowering::initialise(ValueId Target, QualType Ty, const Expr *Init) {
  if (Ty->isReferenceType())
    return B.store(Target, address(Init));
  if (!Layout.isAggregate(Ty))
    return B.store(Target, value(Init, Layout.scalarOf(Ty)));

  const Expr *E = unwrap(Init);
  auto Here = at(E->getExprLoc());
  std::optional<Operation> Operator = asOperation(E);
  const auto *Cast = dyn_cast<CastExpr>(E);
  if (auto Extents = extentsIn(Ty, E); !Extents.empty()) {
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      B.store(B.offset(Target, 4 * Axis),
              Axis < Extents.size() ? value(Extents[Axis], ir::Type::U32)
                                    : B.constant(ir::Type::U32, 1));
  } else if (E->isTypeDependent() || Ty->isDependentType() ||
             isa<RecoveryExpr, ParenListExpr, StringLiteral>(E) ||
             !Layout.isAggregate(typeOf(E))) {
    const auto *List = dyn_cast<InitListExpr>(E);
    if (List && !List->getNumInits() && Ty->isArrayType())
      return zero(Target, Ty);
    overwrite(Target, Ty, isa<CallExpr, RecoveryExpr>(E) ? value(E) : opaque(E),
              B.Loc);
  } else if (E->isGLValue()) {
    copy(Target, address(E), Ty);
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(E)) {
    construct(Target, Ty, Construction);
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E)) {
    forwardArguments(Inherited->getConstructor(), {Target});
  } else if (const auto *Braced = dyn_cast<CXXStdInitializerListExpr>(E)) {
    initialiseBracedList(Target, Ty, Braced->getSubExpr());
  } else if (Operator && Operator->IsUnary && Operator->Code == UO_AddrOf) {
    // A pointer to a method starts with the method's address.
    const auto *Name = dyn_cast<DeclRefExpr>(unwrap(Operator->Left));
    const auto *Method =
        Name ? dyn_cast<CXXMethodDecl>(Name->getDecl()) : nullptr;
    if (Method && !Method->isVirtual())
      B.store(Target, addressOfVariable(Method));
    else
      overwrite(Target, Ty, {}, B.Loc);
  } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
    if (List->isSemanticForm() && List->isTransparent())
      return initialise(Target, Ty, List->getInit(0));
    initialiseList(Target, Ty, List->inits(), List->getArrayFiller(),
                   List->getInitializedFieldInUnion());
  } else if (const auto *Parens = dyn_cast<CXXParenListInitExpr>(E)) {
    initialiseList(Target, Ty, Parens->getInitExprs(), Parens->getArrayFiller(),
                   Parens->getInitializedFieldInUnion());
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    for (auto [Field, Captured] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      if (Captured)
        initialise(B.offset(Target, Layout.offsetOf(Field)), Field->getType(),
                   Captured);
  } else if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(E)) {
    zero(Target, Ty);
  } else if (const auto *Elements = dyn_cast<ArrayInitLoopExpr>(E)) {
    copy(Target, address(Elements->getCommonExpr()->getSourceExpr()), Ty);
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E)) {
    choose(Choice, [&](const Expr *Arm) { initialise(Target, Ty, Arm); });
  } else if (Operator && !Operator->IsUnary && Operator->Code == BO_Comma) {
    discard(Operator->Left);
    initialise(Target, Ty, Operator->Right);
  } else if (Cast && Cast->getSubExpr()->isGLValue() &&
             Layout.isAggregate(typeOf(Cast->getSubExpr()))) {
    copy(Target, address(Cast->getSubExpr()), Ty);
  } else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E)) {
    initialise(Target, Ty, Literal->getInitializer());
  } else if (isa<CallExpr>(E)) {
    call(E, Target);
  } else if (const auto *Block = dyn_cast<StmtExpr>(E)) {
    ValueId Result = statementValue(Block);
    overwrite(Target, Ty, Result == None ? ArrayRef<ValueId>() : Result, B.Loc);
  } else {
    overwrite(Target, Ty, opaque(E), B.Loc);
  }
}

void Lowering::initialiseList(ValueId Target, QualType Ty,
                              ArrayRef<Expr *> Items, const Expr *Filler,
                              const FieldDecl *UnionMember) {
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Ty)) {
    QualType Element = Array->getElementType();
    bool RestIsZero = !Filler || isa<ImplicitValueInitExpr>(Filler);
    uint64_t Count = RestIsZero ? Items.size() : Array->getZExtSize();
    if (Count > MaxElements)
      return overwrite(Target, Ty, {}, B.Loc, ir::Varying);
    if (Count < Array->getZExtSize())
      zero(Target, Ty);
    for (uint64_t At = 0; At < Count; ++At)
      if (const Expr *Item = At < Items.size() ? Items[At] : Filler)
        initialise(B.offset(Target, At * Layout.sizeOf(Element)), Element,
                   Item);
    return;
  }
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return overwrite(Target, Ty, {}, B.Loc, ir::Varying);
  auto Next = [&](uint64_t Offset, QualType Part,
                  const FieldDecl *Field = nullptr) {
    const Expr *Item = Items.empty() ? nullptr : Items.front();
    Items = Items.drop_front(!Items.empty());
    llvm::SaveAndRestore Object(
        UnderConstruction,
        isa_and_nonnull<CXXDefaultInitExpr>(Item) ? Target : UnderConstruction);
    if (Item && Field && Field->isBitField())
      writeBitField(Field, B.offset(Target, Offset), value(Item));
    else if (Item)
      initialise(B.offset(Target, Offset), Part, Item);
  };
  clearBitFields(Target, Ty);
  if (UnionMember)
    return Next(0, UnionMember->getType(), UnionMember);
  for (const CXXBaseSpecifier &Base : Class->bases())
    Next(Layout.offsetOf(Class, Base), Base.getType());
  for (const FieldDecl *Field : Class->fields())
    if (!Field->isUnnamedBitField())
      Next(Layout.offsetOf(Field), Field->getType(), Field);
}

void Lowering::construct(ValueId Target, QualType Ty,
                         const CXXConstructExpr *Construction) {
  const CXXConstructorDecl *Constructor = Construction->getConstructor();
  if (Construction->isElidable() && Ty.isDestructedType())
    if (const auto *Source =
            dyn_cast<MaterializeTemporaryExpr>(unwrap(Construction->getArg(0))))
      return initialise(Target, Ty, Source->getSubExpr());
  if (Construction->requiresZeroInitialization())
    zero(Target, Ty);
  if (Constructor->isTrivial()) {
    if (Construction->getNumArgs() == 1)
      copy(Target, address(Construction->getArg(0)), Ty);
    return;
  }
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Ty);
      Array && isUsers(Constructor) &&
      Context.getConstantArrayElementCount(Array) <= MaxConstructedElements) {
    QualType Element = Array->getElementType();
    for (uint64_t At = 0; At < Array->getZExtSize(); ++At)
      construct(B.offset(Target, At * Layout.sizeOf(Element)), Element,
                Construction);
    return;
  }
  if (Ty->isArrayType())
    return overwrite(Target, Ty, {}, B.Loc, ir::Varying);
  call(Construction, Target);
  if (Construction->getConstructionKind() == CXXConstructionKind::Complete)
    bindVirtualMethods(Target, Ty);
}

} // namespace warplint
