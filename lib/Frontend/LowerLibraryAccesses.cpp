// The memory that libraries touch for their callers: atomic objects, CUB's
// temporary storage and WMMA's tiles.

#include "Frontend/Lowering.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace warplint {
using ir::AtomicFunction;
using ir::None;
using ir::Op;

static std::optional<AtomicFunction> atomicFunctionOf(const CallSite &Call) {
  if (isa<CXXConversionDecl>(Call.Callee))
    return AtomicFunction::Load;
  return llvm::StringSwitch<std::optional<AtomicFunction>>(Call.Name)
      .Case("load", AtomicFunction::Load)
      .Case("store", AtomicFunction::Exchange)
      .Case("exchange", AtomicFunction::Exchange)
      .Case("fetch_add", AtomicFunction::Add)
      .Case("fetch_sub", AtomicFunction::Sub)
      .Case("fetch_min", AtomicFunction::Min)
      .Case("fetch_max", AtomicFunction::Max)
      .Case("fetch_and", AtomicFunction::And)
      .Case("fetch_or", AtomicFunction::Or)
      .Case("fetch_xor", AtomicFunction::Xor)
      .StartsWith("compare_exchange_", AtomicFunction::CompareAndSwap)
      .Default(std::nullopt);
}

namespace {
// As libcu++ numbers them.
enum MemoryOrder { Relaxed, Consume, Acquire, Release, Both, Sequential };
constexpr uint64_t BlockScope = 2;
} // namespace

/// A method of `atomic` or `atomic_ref` in device code. An order is a fence on
/// its side of the access.
Lowering::MaybeLowered Lowering::atomicObjectCall(const CallSite &Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (!Method || Call.IsUnresolved || isUsers(Method) ||
      !isDeviceCode(Function))
    return std::nullopt;
  const CXXRecordDecl *Class =
      Call.Object ? classOf(Call.Object) : Method->getParent();
  bool IsReference = nameOf(Class) == "atomic_ref";
  QualType Held = typeArgument(Class, 0);
  if ((!IsReference && nameOf(Class) != "atomic") || Held.isNull() ||
      !Held->isArithmeticType())
    return std::nullopt;
  ArrayRef<const Expr *> Given = Call.Arguments;
  if (isa<CXXConstructorDecl>(Method)) {
    if (!IsReference || Given.size() != 1 || typeOf(Given[0])->isRecordType())
      return std::nullopt;
    B.store(Call.Target, address(Given[0]));
    return None;
  }
  std::optional<AtomicFunction> Does = atomicFunctionOf(Call);
  if (!Does || !Call.Object)
    return std::nullopt;
  bool Compares = Does == AtomicFunction::CompareAndSwap;
  unsigned Values = Does == AtomicFunction::Load ? 0 : Compares ? 2 : 1;
  if (Given.size() < Values)
    return std::nullopt;

  ir::Type Ty = Layout.scalarOf(Held);
  ValueId Place = pointerTo(Call.Object);
  if (IsReference)
    Place = B.load(ir::Type::Ptr, Place);
  llvm::SmallVector<ValueId> Operands{
      Place, Values ? value(Given[Values - 1], Ty) : B.constant(Ty, 0)};
  ValueId Expected = Compares ? address(Given[0]) : None;
  if (Compares)
    Operands.push_back(B.load(Ty, Expected));
  ValueId Spelt = Given.size() > Values ? folded(Given[Values]) : None;
  uint64_t Order = Spelt == None ? uint64_t(Sequential) : *B.constantOf(Spelt);
  uint8_t Scope =
      integerArgument(Class, 1).value_or(0) >= BlockScope ? ir::BlockScoped : 0;

  if (Order >= Release && Does != AtomicFunction::Load)
    B.emit(Op::Fence, ir::Type::Void, {}, 0, Scope);
  ValueId Old = B.emit(Op::Atomic, Ty, Operands, unsigned(*Does), Scope);
  if (Call.Name == "store")
    return None;
  if (Order != Relaxed && Order != Release)
    B.emit(Op::Fence, ir::Type::Void, {}, 0, Scope);
  if (!Compares)
    return Old;
  B.store(Expected, Old);
  return B.arithmetic(Op::Eq, Old, Operands.back());
}

/// A collective's object starts with the address of its storage. The storage
/// of one that is given none is not followed.
void Lowering::noteScratch(const CallSite &Construction) {
  if (Construction.Target == None)
    return;
  bool HasStorage =
      !Construction.Arguments.empty() && Construction.Arguments[0]->isGLValue();
  B.store(Construction.Target, HasStorage ? address(Construction.Arguments[0])
                                          : B.constant(ir::Type::Ptr, 0));
}

void Lowering::useScratch(ValueId Object, ir::ScratchUse Use,
                          uint64_t BytesOfThread) {
  B.emit(
      Op::Scratch, ir::Type::Void,
      {B.load(ir::Type::Ptr, Object), B.constant(ir::Type::U64, BytesOfThread)},
      unsigned(Use));
}

/// Which lane touches which element is not specified. Here each takes a part of
/// one line of the tile.
void Lowering::accessTile(const MatrixTile &Tile, ValueId First, ValueId Stride,
                          bool IsStore) {
  auto [Lines, Length, Size] = Tile;
  if (!Size || !ir::dividesWarp(Lines) || Lines * Length < ir::WarpSize)
    return;
  uint64_t Part = Lines * Length / ir::WarpSize;
  auto With = [&](Op Code, ValueId Left, uint64_t Right) {
    return B.arithmetic(Code, Left, B.constant(ir::Type::I64, Right));
  };
  ValueId Lane = B.convert(B.special(ir::Special::Lane), ir::Type::I64);
  ValueId Index = B.arithmetic(
      Op::Add, B.arithmetic(Op::Mul, With(Op::Rem, Lane, Lines), Stride),
      With(Op::Mul, With(Op::Div, Lane, Lines), Part));
  ValueId Place =
      B.emit(Op::Offset, ir::Type::Ptr, {First, With(Op::Mul, Index, Size)});
  if (IsStore)
    B.emit(Op::Clobber, ir::Type::Void, Place, Part * Size);
  else
    B.emit(Op::Copy, ir::Type::Void, {B.slot(Part * Size), Place}, Part * Size);
}

void Lowering::accessMatrixTile(const CallSite &Call) {
  ArrayRef<const Expr *> Given = Call.Arguments;
  bool IsStore = Call.Name == "store_matrix_sync";
  // The primitive evaluates the arguments again.
  if ((!IsStore && Call.Name != "load_matrix_sync") || Given.size() < 3 ||
      Call.IsUnresolved || llvm::any_of(Given, [&](const Expr *Each) {
        return Each->HasSideEffects(Context);
      }))
    return;
  const CXXRecordDecl *Fragment = classOf(Given[IsStore]);
  auto NameOfArgument = [&](unsigned Position) {
    QualType Ty = typeArgument(Fragment, Position);
    return Ty.isNull() ? StringRef() : nameOf(Ty->getAsCXXRecordDecl());
  };
  StringRef Role = NameOfArgument(0);
  uint64_t Lines =
      integerArgument(Fragment, Role == "matrix_b" ? 3 : 1).value_or(0);
  uint64_t Length =
      integerArgument(Fragment, Role == "matrix_a" ? 3 : 2).value_or(0);
  ValueId Order = Given.size() > 3 ? folded(Given[3]) : None;
  if (Order == None ? NameOfArgument(5) == "col_major"
                    : B.constantOf(Order) != 0u)
    std::swap(Lines, Length);
  QualType Element = typeArgument(Fragment, 4);
  // The types for fewer bits than a byte have no size.
  uint64_t Size = Element.isNull()              ? 0
                  : NameOfArgument(4) == "tf32" ? sizeof(float)
                                                : Layout.sizeOf(Element);
  if (Given.size() > 3 && Order == None)
    return;
  ValueId First = value(Given[!IsStore], ir::Type::Ptr);
  accessTile({Lines, Length, Size}, First, value(Given[2], ir::Type::I64),
             IsStore);
}

} // namespace warplint
