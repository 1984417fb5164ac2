#include "Frontend/Types.h"
#include "IR/Arithmetic.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace warplint {

/// Copies of anything larger stay in memory.
constexpr size_t MaxLeaves = 48;
/// Larger tables are opaque.
constexpr size_t MaxData = 4096;

bool Types::isAggregate(QualType Ty) const {
  return Ty->isRecordType() || Ty->isArrayType() || Ty->isVectorType() ||
         Ty->isAnyComplexType() || Ty->isMemberFunctionPointerType();
}

bool Types::isExotic(QualType Ty) const {
  if (Ty->isDependentType() || !Ty->isBuiltinType() || !Ty->isArithmeticType())
    return false;
  uint64_t Bits = Context.getTypeSize(Ty);
  return Bits > 64 || (Bits < 32 && Ty->isFloatingType());
}

ir::Type Types::scalarOf(QualType Ty) const {
  if (Ty->isVoidType() || isAggregate(Ty))
    return ir::Type::Void;
  if (Ty->isPointerType() || Ty->isReferenceType() || Ty->isNullPtrType() ||
      Ty->isFunctionType())
    return ir::Type::Ptr;
  if (Ty->isBooleanType())
    return ir::Type::Bool;
  uint64_t Size = sizeOf(Ty);
  if (Ty->isRealFloatingType() && !isExotic(Ty))
    return Size == 4 ? ir::Type::F32 : ir::Type::F64;
  bool Signed = Ty->isDependentType() || Ty->isSignedIntegerOrEnumerationType();
  if (Size == 1)
    return Signed ? ir::Type::I8 : ir::Type::U8;
  if (Size == 2)
    return Signed ? ir::Type::I16 : ir::Type::U16;
  if (Size <= 4)
    return Signed ? ir::Type::I32 : ir::Type::U32;
  return Signed ? ir::Type::I64 : ir::Type::U64;
}

bool Types::hasLayout(const RecordDecl *Record) const {
  Record = Record->getDefinition();
  return Record && Record->isCompleteDefinition() && !Record->isInvalidDecl() &&
         !Record->isDependentType();
}

uint64_t Types::sizeOf(QualType Ty) const {
  if (Ty->isPointerType() || Ty->isReferenceType())
    return ir::sizeOf(ir::Type::Ptr);
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Ty))
    return Array->getZExtSize() * sizeOf(Array->getElementType());
  if (Ty->isArrayType() || Ty->isFunctionType() || Ty->isPlaceholderType())
    return 0;
  if (const RecordDecl *Record = Ty->getAsRecordDecl();
      Record && !hasLayout(Record))
    return 0;
  if (Ty->isDependentType() || Ty->isUndeducedType())
    return ir::sizeOf(ir::Type::I32);
  return Ty->isIncompleteType() ? 0
                                : Context.getTypeSizeInChars(Ty).getQuantity();
}

uint64_t Types::offsetOf(const FieldDecl *Field) const {
  // Without a layout, the fields only have to stay apart.
  constexpr uint64_t Spacing = 1 << 16;
  if (!hasLayout(Field->getParent()))
    return Field->getFieldIndex() * Spacing;
  return Context.getFieldOffset(Field) / 8;
}

uint64_t Types::offsetOf(const CXXRecordDecl *Derived,
                         const CXXBaseSpecifier &Base) const {
  const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
  if (!Derived || !Part || !hasLayout(Derived) || !hasLayout(Part))
    return 0;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Derived);
  return (Base.isVirtual() ? Layout.getVBaseClassOffset(Part)
                           : Layout.getBaseClassOffset(Part))
      .getQuantity();
}

bool Types::addLeaves(QualType Ty, uint64_t Offset, Leaves &Found) const {
  if (!isAggregate(Ty)) {
    Found.push_back({Offset, scalarOf(Ty)});
    return Found.size() <= MaxLeaves && !Ty->isVoidType();
  }
  if (Ty->isMemberFunctionPointerType())
    return addLeaves(Context.VoidPtrTy, Offset, Found);
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Ty)) {
    QualType Element = Array->getElementType();
    for (uint64_t At = 0; At < Array->getZExtSize(); ++At)
      if (At > MaxLeaves ||
          !addLeaves(Element, Offset + At * sizeOf(Element), Found))
        return false;
    return true;
  }
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  if (!Record || !hasLayout(Record) || Record->isUnion())
    return false;
  Record = Record->getDefinition();
  for (const CXXBaseSpecifier &Base : Record->bases())
    if (Base.isVirtual() ||
        !addLeaves(Base.getType(), Offset + offsetOf(Record, Base), Found))
      return false;
  return llvm::all_of(Record->fields(), [&](const FieldDecl *Field) {
    return !Field->isBitField() &&
           addLeaves(Field->getType(), Offset + offsetOf(Field), Found);
  });
}

std::optional<Types::Leaves> Types::leavesOf(QualType Ty) const {
  Leaves Found;
  if (addLeaves(Ty, 0, Found))
    return Found;
  return std::nullopt;
}

bool Types::flatten(const APValue &Value, QualType Ty, uint64_t Offset,
                    std::vector<ir::Global::Datum> &Data) const {
  if (Data.size() > MaxData || isExotic(Ty))
    return false;
  ir::Type Scalar = scalarOf(Ty);
  if (Value.isInt()) {
    Data.push_back(
        {Offset, Scalar, Value.getInt().extOrTrunc(64).getZExtValue()});
    return true;
  }
  if (Value.isFloat()) {
    Data.push_back(
        {Offset, Scalar, Value.getFloat().bitcastToAPInt().getZExtValue()});
    return true;
  }
  if (Value.isArray()) {
    QualType Element = Context.getAsArrayType(Ty)->getElementType();
    for (unsigned At = 0; At < Value.getArraySize(); ++At)
      if (At > MaxData ||
          !flatten(At < Value.getArrayInitializedElts()
                       ? Value.getArrayInitializedElt(At)
                       : Value.getArrayFiller(),
                   Element, Offset + At * sizeOf(Element), Data))
        return false;
    return true;
  }
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  if (!Value.isStruct() || !Record)
    return false;
  for (auto [At, Base] : llvm::enumerate(Record->bases()))
    if (!flatten(Value.getStructBase(At), Base.getType(),
                 Offset + offsetOf(Record, Base), Data))
      return false;
  return llvm::all_of(Record->fields(), [&](const FieldDecl *Field) {
    return !Field->isBitField() &&
           flatten(Value.getStructField(Field->getFieldIndex()),
                   Field->getType(), Offset + offsetOf(Field), Data);
  });
}

} // namespace warplint
