// The numbers that host code gets from outside: from files, and from the
// device. They are free.

#include "Frontend/HostCalls.h"
#include "IR/Arithmetic.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

/// Fills a number, or a file's small header, with free numbers.
bool Lowering::HostCalls::readInto(const Expr *Pointer) {
  const Expr *Bare = Pointer->IgnoreParenCasts();
  const auto *Taken = dyn_cast<UnaryOperator>(Bare);
  QualType Ty = Outer.typeOf(Bare);
  if (Taken && Taken->getOpcode() == UO_AddrOf &&
      !isa<ArraySubscriptExpr>(Taken->getSubExpr()->IgnoreParens()))
    Ty = Outer.typeOf(Taken->getSubExpr());
  else if (!Ty->isConstantArrayType())
    return false;
  std::optional<Types::Leaves> Leaves = Layout.leavesOf(Ty);
  if (!Leaves)
    return false;
  ValueId Place = Outer.value(Pointer, ir::Type::Ptr);
  for (Types::Leaf Part : *Leaves)
    B.store(B.offset(Place, Part.Offset),
            ir::isInteger(Part.Ty) && ir::sizeOf(Part.Ty) > 1
                ? B.emit(Op::Free, Part.Ty, {})
                : Outer.opaque(Part.Ty, {}, B.Loc + (Part.Offset << 32)));
  return true;
}

/// What kernels have counted is as free as any memory of theirs.
bool Lowering::HostCalls::copyFromDevice() {
  constexpr uint64_t DeviceToHost = 2, MaxFreeElements = 16;
  if (Given.size() < 3 || !Call.Name.starts_with("cudaMemcpy"))
    return false;
  StringRef Form = Call.Name.drop_front(strlen("cudaMemcpy"));
  Form.consume_back("Async");
  ValueId Kind = Given.size() > 3 ? Outer.folded(Given[3]) : None;
  if (Form != "FromSymbol" &&
      (!Form.empty() || Kind == None || B.constantOf(Kind) != DeviceToHost))
    return false;
  QualType Element = Outer.typeOf(Given[0]->IgnoreParenCasts());
  Element = Element->isArrayType()
                ? Outer.Context.getAsArrayType(Element)->getElementType()
                : Element->getPointeeType();
  if (!isWholeNumber(Element) || Element->isBooleanType() ||
      Given[0]->HasSideEffects(Outer.Context, /*IncludePossibleEffects=*/false))
    return false;
  Outer.unknownCall(Call);
  ValueId Place = Outer.value(Given[0], ir::Type::Ptr),
          Bytes = Outer.folded(Given[2]);
  uint64_t Size = Layout.sizeOf(Element);
  uint64_t Count = Bytes == None ? 1 : *B.constantOf(Bytes) / Size;
  for (uint64_t At = 0; At < std::min(Count, MaxFreeElements); ++At)
    B.store(B.offset(Place, At * Size),
            B.emit(Op::Free, Layout.scalarOf(Element), {}));
  return true;
}

/// The length of a file, or a number that was computed on the device.
Lowering::MaybeLowered Lowering::HostCalls::measurement() {
  StringRef Name = Call.Name;
  if (Call.IsUnresolved || !isWholeNumber(Outer.typeOf(Call.Whole)) ||
      Outer.typeOf(Call.Whole)->isBooleanType() ||
      Outer.folded(Call.Whole) != None)
    return std::nullopt;
  // Asking a tensor again gives the same.
  if (Name == "item" && Call.Object && nameOf(classOf(Call.Object)) == "Tensor")
    return B.emit(Op::Free, Outer.scalarAt(Call.Whole),
                  B.load(ir::Type::Ptr, Outer.pointerTo(Call.Object)),
                  llvm::xxh3_64bits(Name));
  if (Name != "ftell" && Name != "tellg" &&
      !(libraryOf(Call.Callee) == Library::Thrust && Name.starts_with("count")))
    return std::nullopt;
  Outer.unknownCall(Call);
  return B.emit(Op::Free, Outer.scalarAt(Call.Whole), {});
}

Lowering::MaybeLowered Lowering::HostCalls::input() {
  if (!Call.Callee || isUsers(Call.Callee))
    return std::nullopt;
  if (MaybeLowered Number = measurement(); Number || Given.empty())
    return Number;
  if (copyFromDevice())
    return B.constant(Outer.scalarAt(Call.Whole), 0);
  if (!Call.Object && (Call.Name == "fread" || Call.Name == "read") &&
      Given.size() >= 3 && readInto(Given[Call.Name == "read"]))
    return unknown(Outer.scalarAt(Call.Whole));
  if (libraryOf(Call.Callee) != Library::Std || Call.IsUnresolved ||
      !Call.Whole->isGLValue())
    return std::nullopt;
  if (Call.Object && Call.Name == "read" && readInto(Given[0]))
    return Outer.pointerTo(Call.Object);
  if (Call.Callee->getOverloadedOperator() != OO_GreaterGreater ||
      !isWholeNumber(Outer.typeOf(Given.back())) || !Given.back()->isLValue())
    return std::nullopt;
  ValueId Stream = Outer.address(Call.Object ? Call.Object : Given.front());
  B.store(Outer.address(Given.back()),
          B.emit(Op::Free, Outer.scalarAt(Given.back()), {}));
  return Stream;
}

} // namespace warplint
