// The memory that a library's function touches for the one thread that calls
// it: the ranges of an algorithm, and the state of a random generator.

#include "Frontend/Lowering.h"

using namespace clang;

namespace warplint {
using ir::Op;

namespace {

/// What an algorithm does for any data, in a range that is not empty.
enum RangeUse {
  Unknown,
  ReadsAll,
  /// It starts at the middle.
  Bisects,
  /// It stores its next argument.
  Fills,
  /// It reads all, and moves them unless they happen to be in order.
  Rearranges,
  /// It reads all, and copies them to its next argument.
  Copies,
};

} // namespace

static RangeUse rangeUseOf(StringRef Name) {
  auto IsOneOf = [&](std::initializer_list<StringRef> Names) {
    return llvm::is_contained(Names, Name);
  };
  if (IsOneOf({"accumulate", "copy_if", "count", "count_if", "exclusive_scan",
               "inclusive_scan", "max_element", "min_element", "reduce",
               "remove", "remove_if", "transform", "transform_reduce",
               "unique"}))
    return ReadsAll;
  if (IsOneOf({"binary_search", "equal_range", "lower_bound", "upper_bound"}))
    return Bisects;
  if (IsOneOf({"fill", "uninitialized_fill"}))
    return Fills;
  if (IsOneOf({"reverse", "sort", "sort_by_key", "stable_sort",
               "stable_sort_by_key"}))
    return Rearranges;
  return Name == "copy" ? Copies : Unknown;
}

/// An algorithm of Thrust or the standard library over a part of an array. The
/// first and last elements stand for all.
void Lowering::touchRange(const CallSite &Call) {
  if (!Call.Callee || Call.IsUnresolved || Call.Object ||
      !isDeviceCode(Function) ||
      !llvm::is_contained({Library::Thrust, Library::Std},
                          libraryOf(Call.Callee)))
    return;
  RangeUse Use = rangeUseOf(Call.Name);
  ArrayRef<const Expr *> Given = Call.Arguments;
  if (Use == Unknown || Given.empty())
    return;
  // An execution policy.
  if (!typeOf(Given[0])->isPointerType())
    Given = Given.drop_front();
  // The call evaluates them again.
  auto IsAddress = [&](size_t At) {
    return At < Given.size() && !Given[At]->HasSideEffects(Context) &&
           typeOf(Given[At])->isPointerType();
  };
  if (!IsAddress(0) || !IsAddress(1))
    return;
  QualType Element = typeOf(Given[0])->getPointeeType();
  uint64_t Size = Layout.sizeOf(Element);
  if (!Size)
    return;
  if (Use == Copies &&
      !(IsAddress(2) && Context.hasSameUnqualifiedType(
                            Element, typeOf(Given[2])->getPointeeType())))
    Use = ReadsAll;
  const Expr *Filler =
      Given.size() > 2 ? Given[2]->IgnoreUnlessSpelledInSource() : nullptr;
  if (Use == Fills &&
      !(Filler && !Filler->HasSideEffects(Context) &&
        Element->isArithmeticType() && typeOf(Filler)->isArithmeticType()))
    return;

  ValueId First = value(Given[0]), End = value(Given[1]);
  ir::BlockId Touches = B.newBlock(), Join = B.newBlock();
  // One element is in order.
  B.branch(
      B.arithmetic(Op::Lt, B.offset(First, Use == Rearranges ? Size : 0), End),
      Touches, Join);
  B.enter(Touches);
  auto With = [&](Op Code, ValueId Left, uint64_t Right) {
    return B.arithmetic(Code, Left, B.constant(ir::Type::I64, Right));
  };
  auto Past = [&](ValueId Start, ValueId Bytes) {
    return B.emit(Op::Offset, ir::Type::Ptr, {Start, Bytes});
  };
  ValueId Length = B.emit(Op::Sub, ir::Type::I64, {End, First});
  llvm::SmallVector<ValueId, 2> Offsets{B.constant(ir::Type::I64, 0),
                                        With(Op::Sub, Length, Size)};
  if (Use == Bisects)
    Offsets = {With(Op::Mul, With(Op::Div, Length, 2 * Size), Size)};
  // Through a pointer, a made-up length would write into another thread's part.
  auto IsArray = [&](const Expr *Start) {
    return typeOf(Start->IgnoreParenImpCasts())->isArrayType();
  };
  bool WritesLast = IsArray(Given[Use == Copies ? 2 : 0]);
  for (ValueId Offset : Offsets) {
    bool Writes = Offset == Offsets.front() || WritesLast;
    ValueId Place = Past(First, Offset);
    if (Use != Fills)
      B.emit(Op::Copy, ir::Type::Void,
             {Use == Copies && Writes ? Past(value(Given[2]), Offset)
                                      : B.slot(Size),
              Place},
             Size);
    else if (Writes)
      B.store(Place, value(Filler, Layout.scalarOf(Element)));
    if (Use == Rearranges && Writes)
      B.emit(Op::Clobber, ir::Type::Void, Place, Size);
  }
  B.enter(Join);
}

/// Drawing a number reads the generator's state and writes it. The first word
/// stands for all. A whole block shares a Mersenne Twister's by design.
void Lowering::advanceGenerator(const CallSite &Call,
                                llvm::SmallVectorImpl<ValueId> &Inputs) {
  if (!Call.Callee || Call.IsUnresolved || isUsers(Call.Callee) ||
      !isDeviceCode(Function) || Call.Arguments.empty() ||
      !Call.Name.starts_with("curand") || Call.Name == "curand_init")
    return;
  const Expr *State = Call.Arguments[0]->IgnoreParenImpCasts();
  const CXXRecordDecl *Class = typeOf(State)->getPointeeCXXRecordDecl();
  if (!nameOf(Class).starts_with("curandState") ||
      nameOf(Class).contains("Mtgp") || State->HasSideEffects(Context))
    return;
  ValueId Place = value(Call.Arguments[0], ir::Type::Ptr);
  Inputs.push_back(B.load(ir::Type::U32, Place));
  B.store(Place,
          B.arithmetic(Op::Add, Inputs.back(), B.constant(ir::Type::U32, 1)));
}

} // namespace warplint
