// Bit-fields, `new` and braced lists.

#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "clang/AST/Attr.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/MathExtras.h"

using namespace clang;

namespace warplint {
using ir::Op;

namespace {

/// The integer in memory that holds a bit-field.
struct BitFieldUnit {
  /// In bytes, from the byte in which the field starts.
  int64_t Offset;
  ir::Type Ty;
  unsigned Shift, Width;
};

} // namespace

/// Takes the unit of the field's declared type, so that its neighbours have the
/// same one, unless that holds a plain member: another thread may own that.
static std::optional<BitFieldUnit> unitOf(const FieldDecl *Field,
                                          const Types &Layout) {
  const ASTContext &Context = Field->getASTContext();
  const RecordDecl *Parent = Field->getParent();
  if (Parent->isDependentType() || Parent->isInvalidDecl() ||
      !Parent->isCompleteDefinition() || Field->isInvalidDecl())
    return std::nullopt;
#if LLVM_VERSION_MAJOR >= 20
  unsigned Width = Field->getBitWidthValue();
#else
  unsigned Width = Field->getBitWidthValue(Context);
#endif
  uint64_t First = Context.getFieldOffset(Field);
  auto HoldsPlainMember = [&](uint64_t Begin, uint64_t End) {
    return !Parent->isUnion() &&
           llvm::any_of(Parent->fields(), [&](const FieldDecl *Other) {
             uint64_t At = Layout.offsetOf(Other);
             return !Other->isBitField() && At < End &&
                    At + Layout.sizeOf(Other->getType()) > Begin;
           });
  };
  for (ir::Type Ty :
       {ir::Type::U64, ir::Type::U32, ir::Type::U16, ir::Type::U8}) {
    uint64_t Bytes = ir::sizeOf(Ty), Begin = First / 8 / Bytes * Bytes;
    if (Width && Bytes <= Layout.sizeOf(Field->getType()) &&
        !Parent->hasAttr<PackedAttr>() &&
        First + Width <= 8 * (Begin + Bytes) &&
        !HoldsPlainMember(Begin, Begin + Bytes))
      return BitFieldUnit{int64_t(Begin - First / 8), Ty,
                          unsigned(First - 8 * Begin), Width};
  }
  return std::nullopt;
}

ir::ValueId Lowering::readBitField(const FieldDecl *Field, ValueId Place) {
  ir::Type Ty = Layout.scalarOf(Field->getType());
  std::optional<BitFieldUnit> Held = unitOf(Field, Layout);
  if (!Held)
    return opaque(Ty, B.load(ir::Type::U8, Place), B.Loc, ir::Varying);
  ValueId Bits =
      B.convert(B.load(Held->Ty, B.offset(Place, Held->Offset)), ir::Type::U64);
  Bits = B.arithmetic(
      Op::Shl, Bits, B.constant(ir::Type::U32, 64 - Held->Shift - Held->Width));
  if (Field->getType()->isSignedIntegerOrEnumerationType())
    Bits = B.convert(Bits, ir::Type::I64);
  return B.convert(
      B.arithmetic(Op::Shr, Bits, B.constant(ir::Type::U32, 64 - Held->Width)),
      Ty);
}

void Lowering::writeBitField(const FieldDecl *Field, ValueId Place,
                             ValueId Given) {
  std::optional<BitFieldUnit> Held = unitOf(Field, Layout);
  if (!Held) {
    B.emit(Op::Clobber, ir::Type::Void, Place, 0, ir::Presumed);
    return;
  }
  Place = B.offset(Place, Held->Offset);
  uint64_t Mask = llvm::maskTrailingOnes<uint64_t>(Held->Width) << Held->Shift;
  auto Masked = [&](ValueId Bits, uint64_t Kept) {
    return B.arithmetic(Op::And, Bits,
                        B.constant(ir::Type::U64, int64_t(Kept)));
  };
  ValueId Moved = B.arithmetic(Op::Shl, B.convert(Given, ir::Type::U64),
                               B.constant(ir::Type::U32, Held->Shift));
  ValueId Others = Masked(B.load(Held->Ty, Place), ~Mask);
  B.store(Place, B.convert(B.arithmetic(Op::Or, Others, Masked(Moved, Mask)),
                           Held->Ty));
}

/// Gives the bits of a new object some value. Otherwise those that are never
/// set would make the rest of their unit unknown.
void Lowering::clearBitFields(ValueId Object, QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (!Class || !Layout.sizeOf(Ty) || !isUsers(Class))
    return;
  for (const FieldDecl *Field : Class->getDefinition()->fields()) {
    int64_t Offset = int64_t(Layout.offsetOf(Field));
    if (Field->getType()->isRecordType())
      clearBitFields(B.offset(Object, Offset), Field->getType());
    else if (std::optional<BitFieldUnit> Held =
                 Field->isBitField() ? unitOf(Field, Layout) : std::nullopt)
      B.store(B.offset(Object, Offset + Held->Offset), B.constant(Held->Ty, 0));
  }
}

ir::ValueId Lowering::allocate(const CXXNewExpr *New) {
  QualType Ty = New->getAllocatedType();
  bool IsInPlace = New->getNumPlacementArgs() == 1 &&
                   typeOf(New->getPlacementArg(0))->isPointerType();
  // An object that is made once is like a local: on the host, or in a kernel
  // for its virtual methods. A factory or a method may run once for each of
  // many.
  bool IsForOwnUse = !isDeviceCode(Function) && !hasThis(Function) &&
                     (Function->getReturnType()->isVoidType() ||
                      Function->getReturnType()->isIntegerType());
  if (const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
      !IsInPlace && Class && Layout.sizeOf(Ty) && New->getInitializer() &&
      !New->isArray() && !ContinueTarget &&
      (isKernel(Function) ? Class->isPolymorphic()
                          : IsForOwnUse && isUsers(Class))) {
    ValueId Object = B.slot(Layout.sizeOf(Ty));
    initialise(Object, Ty, New->getInitializer());
    return Object;
  }
  if (!IsInPlace)
    return opaque(ir::Type::Ptr, opaque(New), B.Loc, ir::Varying);
  ValueId Place = value(New->getPlacementArg(0), ir::Type::Ptr);
  if (New->getInitializer() && New->isArray())
    B.emit(Op::Clobber, ir::Type::Void, Place, 0, ir::Presumed);
  else if (New->getInitializer())
    initialise(Place, Ty, New->getInitializer());
  return Place;
}

/// A `std::initializer_list` holds its start, and its length or its end.
void Lowering::initialiseBracedList(ValueId Target, QualType Ty,
                                    const Expr *Elements) {
  ValueId Start = address(Elements);
  const ConstantArrayType *Array =
      Context.getAsConstantArrayType(Elements->getType());
  const RecordDecl *List = Ty->getAsRecordDecl();
  if (!Array || !List)
    return overwrite(Target, Ty, Start, B.Loc, ir::Varying);
  for (const FieldDecl *Field : List->fields()) {
    ValueId Held = Start;
    if (!Field->getType()->isPointerType())
      Held =
          B.constant(Layout.scalarOf(Field->getType()), Array->getZExtSize());
    else if (Field->getFieldIndex())
      Held = B.offset(Start, Layout.sizeOf(Elements->getType()));
    B.store(B.offset(Target, Layout.offsetOf(Field)), Held);
  }
}

} // namespace warplint
