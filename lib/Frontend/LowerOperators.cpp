#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

std::optional<Lowering::Operation> Lowering::asOperation(const Expr *E) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return Operation{/*IsUnary=*/false, Binary->getOpcode(), Binary->getLHS(),
                     Binary->getRHS()};
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Operation{/*IsUnary=*/true, Unary->getOpcode(), Unary->getSubExpr(),
                     nullptr};
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(E);
  if (!Call || Call->getDirectCallee())
    return std::nullopt;
  OverloadedOperatorKind Kind = Call->getOperator();
  if (Kind == OO_Call || Kind == OO_Subscript || Kind == OO_Arrow ||
      Kind == OO_Coawait)
    return std::nullopt;
  bool IsStep = Kind == OO_PlusPlus || Kind == OO_MinusMinus;
  if (Call->getNumArgs() == 1 || IsStep)
    return Operation{
        /*IsUnary=*/true,
        UnaryOperator::getOverloadedOpcode(Kind, Call->getNumArgs() == 2),
        Call->getArg(0), nullptr};
  return Operation{/*IsUnary=*/false, BinaryOperator::getOverloadedOpcode(Kind),
                   Call->getArg(0), Call->getArg(1)};
}

bool Lowering::isAssignment(const Operation &Operator) {
  return Operator.IsUnary ? UnaryOperator::isIncrementDecrementOp(
                                UnaryOperatorKind(Operator.Code))
                          : BinaryOperator::isAssignmentOp(
                                BinaryOperatorKind(Operator.Code));
}

ir::ValueId Lowering::operate(const Operation &Operator, const Expr *Whole) {
  if (isAssignment(Operator))
    return assign(Operator).second;
  if (Operator.IsUnary && Operator.Code == UO_Deref)
    return B.load(scalarAt(Whole), address(Whole));
  if (Operator.IsUnary)
    return unary(UnaryOperatorKind(Operator.Code), Operator.Left);
  if (Operator.Code == BO_LAnd || Operator.Code == BO_LOr)
    return logical(Whole);
  if (Operator.Code == BO_Comma) {
    discard(Operator.Left);
    return value(Operator.Right);
  }
  ValueId Left = value(Operator.Left);
  return binary(BinaryOperatorKind(Operator.Code), Left, value(Operator.Right),
                Operator.Left, Operator.Right);
}

ir::ValueId Lowering::logical(const Expr *E) {
  ValueId Result = B.slot(1);
  BlockId Holds = B.newBlock(), Fails = B.newBlock(), Join = B.newBlock();
  condition(E, Holds, Fails);
  B.enter(Holds);
  B.store(Result, B.constant(ir::Type::Bool, 1));
  B.jump(Join);
  B.enter(Fails);
  B.store(Result, B.constant(ir::Type::Bool, 0));
  B.enter(Join);
  return B.load(ir::Type::Bool, Result);
}

ir::ValueId Lowering::unary(UnaryOperatorKind Code, const Expr *Operand) {
  if (Code == UO_AddrOf) {
    // A pointer to a member is the member's offset.
    const auto *Name = dyn_cast<DeclRefExpr>(Operand);
    if (const auto *Field =
            Name ? dyn_cast<FieldDecl>(Name->getDecl()) : nullptr)
      return B.constant(ir::Type::U64, Layout.offsetOf(Field));
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(unwrap(Operand));
        Element && Element->isGLValue())
      return elementAddress(Element, Purpose::Address);
    return address(Operand);
  }
  ValueId Given = value(Operand);
  ir::Type Ty = B.typeOf(Given);
  switch (Code) {
  case UO_Minus:
    return B.arithmetic(Op::Sub, B.constant(Ty, 0), Given);
  case UO_Not:
    return B.arithmetic(Op::Xor, Given,
                        B.constant(ir::widerOf(Ty, ir::Type::I32), -1));
  case UO_LNot:
    return B.arithmetic(Op::Eq, Given, B.constant(Ty, 0));
  default:
    return Given;
  }
}

/// In a template's own text, a row's length is an expression like any other.
ir::ValueId Lowering::bytesOf(QualType Ty) {
  if (uint64_t Size = Layout.sizeOf(Ty))
    return B.constant(ir::Type::I64, Size);
  const auto *Row = Context.getAsDependentSizedArrayType(Ty);
  if (!Row || !Row->getSizeExpr() || Row->getSizeExpr()->containsErrors())
    return opaque(ir::Type::I64, {}, 0);
  ValueId Length = value(Row->getSizeExpr(), ir::Type::I64);
  return B.arithmetic(Op::Mul, Length, bytesOf(Row->getElementType()),
                      ir::Wraps);
}

ir::ValueId Lowering::advance(ValueId Pointer, ValueId Count,
                              QualType PointerType, uint64_t MaxBytes,
                              uint8_t Flags) {
  QualType Element = PointerType->getPointeeType();
  if (const ArrayType *Array = Context.getAsArrayType(PointerType))
    Element = Array->getElementType();
  ValueId Stride = Element.isNull()        ? B.constant(ir::Type::I64, 4)
                   : Element->isVoidType() ? B.constant(ir::Type::I64, 1)
                                           : bytesOf(Element);
  ValueId Bytes =
      B.arithmetic(Op::Mul, B.convert(Count, ir::Type::I64), Stride, ir::Wraps);
  return B.emit(Op::Offset, ir::Type::Ptr,
                {B.convert(Pointer, ir::Type::Ptr), Bytes}, MaxBytes, Flags);
}

ir::ValueId Lowering::binary(BinaryOperatorKind Code, ValueId Left,
                             ValueId Right, const Expr *LeftNode,
                             const Expr *RightNode) {
  bool LeftPoints = B.typeOf(Left) == ir::Type::Ptr,
       RightPoints = B.typeOf(Right) == ir::Type::Ptr;
  switch (Code) {
  case BO_Add:
    if (LeftPoints || RightPoints)
      return LeftPoints ? advance(Left, Right, typeOf(LeftNode))
                        : advance(Right, Left, typeOf(RightNode));
    return B.arithmetic(Op::Add, Left, Right);
  case BO_Sub:
    if (LeftPoints && RightPoints) {
      QualType Element = typeOf(LeftNode)->getPointeeType();
      uint64_t Size =
          Element.isNull() ? 4 : std::max<uint64_t>(Layout.sizeOf(Element), 1);
      return B.arithmetic(Op::Div,
                          B.emit(Op::Sub, ir::Type::I64, {Left, Right}),
                          B.constant(ir::Type::I64, Size));
    }
    if (LeftPoints)
      return advance(Left,
                     B.arithmetic(Op::Sub, B.constant(ir::Type::I64, 0), Right),
                     typeOf(LeftNode));
    return B.arithmetic(Op::Sub, Left, Right);
  case BO_Mul:
    return B.arithmetic(Op::Mul, Left, Right);
  case BO_Div:
    return B.arithmetic(Op::Div, Left, Right);
  case BO_Rem:
    return B.arithmetic(Op::Rem, Left, Right);
  case BO_Shl:
    return B.arithmetic(Op::Shl, Left, Right);
  case BO_Shr:
    return B.arithmetic(Op::Shr, Left, Right);
  case BO_And:
    return B.arithmetic(Op::And, Left, Right);
  case BO_Or:
    return B.arithmetic(Op::Or, Left, Right);
  case BO_Xor:
    return B.arithmetic(Op::Xor, Left, Right);
  case BO_EQ:
    return B.arithmetic(Op::Eq, Left, Right);
  case BO_NE:
    return B.arithmetic(Op::Ne, Left, Right);
  case BO_LT:
    return B.arithmetic(Op::Lt, Left, Right);
  case BO_LE:
    return B.arithmetic(Op::Le, Left, Right);
  case BO_GT:
    return B.arithmetic(Op::Lt, Right, Left);
  case BO_GE:
    return B.arithmetic(Op::Le, Right, Left);
  default:
    return opaque(ir::Type::I32, {Left, Right}, B.Loc);
  }
}

std::pair<ir::ValueId, ir::ValueId>
Lowering::assign(const Operation &Operator) {
  const Expr *Place = Operator.Left;
  QualType Ty = typeOf(Place);
  ir::Type Scalar = scalarAt(Place);
  if (Layout.isAggregate(Ty)) {
    ValueId Given =
        Operator.Right ? digest(Operator.Right) : B.constant(ir::Type::I32, 1);
    ValueId Target = address(Place);
    overwrite(Target, Ty, Given, B.Loc);
    return {Target, Given};
  }
  ValueId Given =
      Operator.IsUnary ? B.constant(ir::Type::I32, 1) : value(Operator.Right);
  ValueId Target = address(Place), Old = None;
  auto Here = at(Place->getExprLoc());
  const FieldDecl *Bits = Place->getSourceBitField();
  if (Operator.IsUnary || Operator.Code != BO_Assign) {
    BinaryOperatorKind Code =
        !Operator.IsUnary ? BinaryOperator::getOpForCompoundAssignment(
                                BinaryOperatorKind(Operator.Code))
        : UnaryOperator::isIncrementOp(UnaryOperatorKind(Operator.Code))
            ? BO_Add
            : BO_Sub;
    Old = Bits ? readBitField(Bits, Target)
               : B.load(Scalar, Target,
                        Ty.isVolatileQualified() ? ir::Volatile : 0);
    Given = binary(Code, Old, Given, Place,
                   Operator.Right ? Operator.Right : Place);
  }
  Given = B.convert(Given, Scalar);
  if (Bits) {
    writeBitField(Bits, Target, Given);
    Given = readBitField(Bits, Target);
  } else {
    B.store(Target, Given, Ty.isVolatileQualified() ? ir::Volatile : 0);
  }
  bool IsPostfix = Operator.IsUnary &&
                   UnaryOperator::isPostfix(UnaryOperatorKind(Operator.Code));
  return {Target, IsPostfix ? Old : Given};
}

} // namespace warplint
