// What CUDA and the C library provide, other than the primitives: the built-in
// variables, arithmetic, atomics and copies.

#include "Frontend/HostCalls.h"
#include "IR/Arithmetic.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/StringSwitch.h"
#include <numeric>

using namespace clang;

namespace warplint {
using ir::Builtin;
using ir::None;
using ir::Op;
using ir::Special;

static std::optional<Special> vectorNamed(StringRef Name) {
  return llvm::StringSwitch<std::optional<Special>>(Name)
      .Case("threadIdx", Special::ThreadX)
      .Case("blockIdx", Special::BlockX)
      .Case("blockDim", Special::BlockDimX)
      .Case("gridDim", Special::GridDimX)
      .Default(std::nullopt);
}

static std::optional<Special> vectorNamed(const ValueDecl *Named) {
  if (!Named->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return std::nullopt;
  return vectorNamed(nameOf(Named));
}

/// `threadIdx.x` and its kin, or None.
ir::ValueId Lowering::builtInVariable(const Expr *E) {
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(E))
    E = Property->getSyntacticForm()->IgnoreParens();
  std::optional<Special> X;
  StringRef Axis;
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    if (const auto *Name =
            dyn_cast<DeclRefExpr>(Member->getBase()->IgnoreParenImpCasts()))
      X = vectorNamed(Name->getDecl());
    Axis = nameOf(Member->getMemberDecl());
  } else if (const auto *Property = dyn_cast<MSPropertyRefExpr>(E)) {
    // In Clang's own headers they are properties of classes named after them.
    const MSPropertyDecl *Declared = Property->getPropertyDecl();
    StringRef Class = nameOf(dyn_cast<RecordDecl>(Declared->getDeclContext()));
    if (Class.consume_front("__cuda_builtin_") && Class.consume_back("_t"))
      X = vectorNamed(Class);
    Axis = nameOf(Declared);
  }
  if (!X || Axis.size() != 1)
    return None;
  return B.special(ir::alongAxis(*X, Axis[0] - 'x'));
}

/// The address of a copy of `threadIdx` or its kin, or None.
ir::ValueId Lowering::builtInVector(const ValueDecl *Named) {
  std::optional<Special> X = vectorNamed(Named);
  if (!X)
    return None;
  ValueId Copy = B.slot(12);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    B.store(B.offset(Copy, 4 * Axis), B.special(ir::alongAxis(*X, Axis)));
  return Copy;
}

/// By its name in PTX, with '.' or '_' before an axis. None if it is not known.
ir::ValueId Lowering::specialRegister(StringRef Name) {
  if (Name == "laneid")
    return B.special(Special::Lane);
  if (Name == "warpsize" || Name == "WARP_SZ")
    return B.constant(ir::Type::U32, ir::WarpSize);
  if (Name == "cluster_ctarank" || Name == "cluster_nctarank") {
    ValueId Rank = B.constant(ir::Type::U32, 0),
            Count = B.constant(ir::Type::U32, 1);
    for (unsigned Axis : {2, 1, 0}) {
      ValueId Extent =
          B.impliedSpecial(ir::alongAxis(Special::ClusterDimX, Axis));
      ValueId Block = B.impliedSpecial(ir::alongAxis(Special::BlockX, Axis));
      Rank = B.arithmetic(Op::Add, B.arithmetic(Op::Mul, Rank, Extent),
                          byClusters(Op::Rem, Block, Axis));
      Count = B.arithmetic(Op::Mul, Count, Extent);
    }
    return Name == "cluster_ctarank" ? Rank : Count;
  }
  if (Name.consume_front("lanemask_")) {
    ValueId Own = B.arithmetic(Op::Shl, B.constant(ir::Type::U32, 1),
                               B.special(Special::Lane));
    if (Name == "eq")
      return Own;
    ValueId Below = B.arithmetic(Op::Sub, Own, B.constant(ir::Type::U32, 1));
    ValueId Lower =
        Name == "lt" || Name == "ge" ? Below : B.arithmetic(Op::Or, Below, Own);
    return Name.starts_with("l")
               ? Lower
               : B.arithmetic(Op::Xor, Lower, B.constant(ir::Type::U32, -1));
  }
  if (Name.size() < 2 || Name.back() < 'x' || Name.back() > 'z')
    return None;
  unsigned Axis = Name.back() - 'x';
  Name = Name.drop_back(2);
  if (Name == "clusterid" || Name == "nclusterid" || Name == "cluster_ctaid") {
    Special Blocks = Name == "nclusterid" ? Special::GridDimX : Special::BlockX;
    return byClusters(Name == "cluster_ctaid" ? Op::Rem : Op::Div,
                      B.special(ir::alongAxis(Blocks, Axis)), Axis);
  }
  auto X = llvm::StringSwitch<std::optional<Special>>(Name)
               .Case("cluster_nctaid", Special::ClusterDimX)
               .Case("tid", Special::ThreadX)
               .Case("ctaid", Special::BlockX)
               .Case("ntid", Special::BlockDimX)
               .Case("nctaid", Special::GridDimX)
               .Default(std::nullopt);
  return X ? B.special(ir::alongAxis(*X, Axis)) : None;
}

bool Lowering::isNarrowReal(const Expr *E, unsigned Halves) const {
  QualType Ty = typeOf(E);
  return Ty->isRecordType() && !Ty->isDependentType() &&
         Layout.sizeOf(Ty) == 2 * Halves;
}

// Every computed half is opaque, so these bits are zero or free memory. Any
// number will do for the latter, and the data patterns are whole numbers.
ir::ValueId Lowering::widen(ValueId Place, unsigned Half) {
  return B.emit(Op::Math, ir::Type::F32,
                B.load(ir::Type::I16, B.offset(Place, 2 * Half)),
                unsigned(ir::MathFunction::Widen));
}

/// A 16-bit float's conversion to float.
Lowering::MaybeLowered Lowering::libraryOperator(const CallSite &Call) {
  if (!Call.Callee || Call.IsUnresolved || isUsers(Call.Callee))
    return std::nullopt;
  if (isa<CXXConversionDecl>(Call.Callee) && Call.Object &&
      Layout.scalarOf(Call.Callee->getReturnType()) == ir::Type::F32)
    return isNarrowReal(Call.Object, 1)
               ? MaybeLowered(widen(address(Call.Object), 0))
               : std::nullopt;
  return std::nullopt;
}

/// `std::move` and its kin, to which Clang gives no body.
static bool givesAddressOfArgument(const CallSite &Call) {
  using namespace clang::Builtin;
  return Call.Callee && !Call.IsUnresolved && Call.Arguments.size() == 1 &&
         llvm::is_contained({BImove, BImove_if_noexcept, BIforward,
                             BIforward_like, BIas_const, BIaddressof,
                             BI__addressof, BI__builtin_addressof},
                            ID(Call.Callee->getBuiltinID()));
}

static uint8_t scopeInName(StringRef Name) {
  return Name.ends_with("_block") ? ir::BlockScoped : 0;
}

Lowering::MaybeLowered Lowering::builtin(const CallSite &Call) {
  ArrayRef<const Expr *> Given = Call.Arguments;
  if (givesAddressOfArgument(Call))
    return address(Given[0]);
  if (StringRef Name = Call.Name; Name.consume_front("__nvvm_read_ptx_sreg_"))
    if (ValueId Register = specialRegister(Name); Register != None)
      return Register;
  if (MaybeLowered Result = libraryOperator(Call))
    return Result;
  if (MaybeLowered Result = atomicObjectCall(Call))
    return Result;
  if (MaybeLowered Result = HostCalls(*this, Call).lower())
    return Result;
  const Builtin *Row = ir::findBuiltin(Call.Name);
  if (!Row || Call.Object ||
      (isa<RecoveryExpr>(Call.Whole) && Row->Does != Builtin::Trap) ||
      isa_and_nonnull<CXXMethodDecl>(Call.Callee))
    return std::nullopt;
  bool AllScalar = llvm::all_of(Given, [&](const Expr *Each) {
    return !Layout.isAggregate(typeOf(Each)) && !Layout.isExotic(typeOf(Each));
  });

  switch (Row->Does) {
  case Builtin::Binary: {
    if (Given.size() != 2 || !AllScalar)
      return std::nullopt;
    ValueId First = value(Given[0]);
    // In a template's own text, an unknown type stands for `int`.
    if (Op(Row->Detail) == Op::Div && !ir::isFloat(B.typeOf(First)))
      First = B.convert(First, ir::Type::F32);
    return deliver(
        Call, B.arithmetic(Op(Row->Detail), First, value(Given[1]), ir::Wraps));
  }
  case Builtin::Math: {
    if (ir::MathFunction(Row->Detail) == ir::MathFunction::ToShared &&
        Given.size() == 1)
      return B.emit(Op::Math, scalarAt(Call.Whole),
                    value(Given[0], ir::Type::Ptr), Row->Detail);
    if (Given.empty() || Given.size() > 2 || !AllScalar)
      return std::nullopt;
    llvm::SmallVector<ValueId, 2> Operands{value(Given[0])};
    bool IsReal = ir::isRealValued(ir::MathFunction(Row->Detail));
    if (Given.size() == 2) {
      ir::Type Common = IsReal ? ir::Type::F64 : B.typeOf(Operands[0]);
      Operands = {B.convert(Operands[0], Common), value(Given[1], Common)};
    }
    return B.emit(Op::Math,
                  Call.IsUnresolved && IsReal ? ir::Type::F32
                                              : scalarAt(Call.Whole),
                  Operands, Row->Detail);
  }
  case Builtin::Bitcast:
    if (Given.size() != 1 || Call.IsUnresolved)
      return std::nullopt;
    return B.emit(Op::Bitcast, scalarAt(Call.Whole), value(Given[0]));
  case Builtin::FirstArgument:
    return Given.empty() ? None : value(Given[0]);
  case Builtin::Assume:
    if (Given.size() == 1)
      assume(Given[0]);
    return None;
  case Builtin::Trap:
    B.leave(Op::Trap);
    return None;
  case Builtin::Print: {
    llvm::SmallVector<ValueId> Printed;
    for (const Expr *Each : Given)
      digest(Each, Printed);
    return B.emit(Op::External, ir::Type::I32, Printed, 0, ir::Varying);
  }
  case Builtin::CommandLineNumber:
    for (const Expr *Each : Given)
      discard(Each);
    return B.emit(Op::Free, scalarAt(Call.Whole), {});
  case Builtin::Scan:
    for (const Expr *Each : Given)
      if (QualType Read = typeOf(Each)->getPointeeType(); isWholeNumber(Read))
        B.store(value(Each), B.emit(Op::Free, Layout.scalarOf(Read), {}));
      else if (!Read.isNull() && !Read.isConstQualified())
        B.emit(Op::Clobber, ir::Type::Void, value(Each));
    return opaque(ir::Type::I32, {}, B.Loc);
  case Builtin::GivesParts:
    return Call.IsUnresolved || !AllScalar ? std::nullopt
                                           : MaybeLowered(giveParts(Call));
  case Builtin::SplitExponent: {
    if (Given.size() != 2 || Call.IsUnresolved || !AllScalar)
      return std::nullopt;
    ValueId Real = value(Given[0], ir::Type::F64);
    ValueId Power = B.emit(Op::Math, ir::Type::I32, Real,
                           unsigned(ir::MathFunction::Exponent));
    B.store(value(Given[1], ir::Type::Ptr), Power);
    ValueId Down = B.arithmetic(Op::Sub, B.constant(ir::Type::F64, 0),
                                B.convert(Power, ir::Type::F64));
    return B.emit(Op::Math, scalarAt(Call.Whole), {Real, Down},
                  unsigned(ir::MathFunction::Scale));
  }
  case Builtin::MultiplyAdd: {
    if (Given.size() != 3 || Call.IsUnresolved || !AllScalar)
      return std::nullopt;
    ir::Type Ty = scalarAt(Call.Whole);
    ValueId Factor = value(Given[0], Ty);
    ValueId Product = B.arithmetic(Op::Mul, Factor, value(Given[1], Ty));
    return B.arithmetic(Op::Add, Product, value(Given[2], Ty));
  }
  case Builtin::Widen:
    if (Given.size() != 1 || !(isNarrowReal(Given[0], 2) ||
                               (!Row->Detail && isNarrowReal(Given[0], 1))))
      return std::nullopt;
    return widen(address(Given[0]), Row->Detail);
  case Builtin::WidenPair: {
    if (Given.size() != 1 || !isNarrowReal(Given[0], 2) || Call.Target == None)
      return std::nullopt;
    ValueId Pair = address(Given[0]);
    for (unsigned Half : {0, 1})
      B.store(B.offset(Call.Target, Half * sizeof(float)), widen(Pair, Half));
    return None;
  }
  case Builtin::LaunchWithArray:
  case Builtin::LaunchWithConfig:
    return launchThroughRuntime(Call, *Row);
  case Builtin::Fence:
    B.emit(Op::Fence, ir::Type::Void, {}, 0, scopeInName(Call.Name));
    return None;
  case Builtin::Ignored:
    return None;
  default:
    return Given.empty() ? std::nullopt : memoryBuiltin(Call, *Row);
  }
}

ir::ValueId Lowering::giveParts(const CallSite &Call) {
  llvm::SmallVector<ValueId> Inputs;
  for (auto [Position, Each] : llvm::enumerate(Call.Arguments)) {
    QualType Part = typeOf(Each)->getPointeeType();
    if (Part.isNull())
      Inputs.push_back(value(Each));
    else
      B.store(value(Each, ir::Type::Ptr),
              opaque(Layout.scalarOf(Part), Inputs,
                     B.Loc + (uint64_t(Position) << 32)));
  }
  return unknownResult(Call, Inputs, 0);
}

/// For a half or a vector. Only the first eight bytes are seen.
static ir::Type typeForAtomicOn(uint64_t Bytes) {
  return Bytes >= 8   ? ir::Type::U64
         : Bytes >= 4 ? ir::Type::U32
                      : ir::Type::U16;
}

Lowering::MaybeLowered Lowering::memoryBuiltin(const CallSite &Call,
                                               const Builtin &Row) {
  ArrayRef<const Expr *> Given = Call.Arguments;
  QualType Pointee = typeOf(Given[0])->getPointeeType();
  if (Pointee.isNull())
    Pointee = Context.DependentTy;
  if (Row.Does == Builtin::Load) {
    ValueId From = value(Given[0], ir::Type::Ptr);
    if (Call.Target == None)
      return B.load(scalarAt(Call.Whole), From,
                    Call.Name == "__ldcv" ? ir::Volatile : 0);
    copy(Call.Target, From, Call.Whole->getType());
    return None;
  }
  if (Given.size() < 2)
    return std::nullopt;
  ValueId Place = value(Given[0], ir::Type::Ptr);
  if (Row.Does == Builtin::Store) {
    initialise(Place, Pointee, Given[1]);
    return None;
  }
  if (Row.Does == Builtin::Atomic) {
    ir::Type Ty = Layout.isAggregate(Pointee)
                      ? typeForAtomicOn(Layout.sizeOf(Pointee))
                      : ir::widerOf(Layout.scalarOf(Pointee), ir::Type::U8);
    llvm::SmallVector<ValueId> Operands{Place};
    // The comparand of a compare-and-swap stands first in the source.
    for (const Expr *Each : Given.drop_front())
      Operands.insert(Operands.begin() + 1, value(Each, Ty));
    return deliver(Call, B.emit(Op::Atomic, Ty, Operands, Row.Detail,
                                scopeInName(Call.Name)));
  }
  ValueId Second = value(Given[1]);
  auto Write = [&](ValueId Skipped, uint64_t Bytes) {
    auto Past = [&](ValueId Start) {
      return Skipped == None
                 ? Start
                 : B.emit(Op::Offset, ir::Type::Ptr, {Start, Skipped});
    };
    if (Row.Does == Builtin::Copy)
      B.emit(Op::Copy, ir::Type::Void,
             {Past(Place), Past(B.convert(Second, ir::Type::Ptr))}, Bytes);
    else
      B.emit(B.constantOf(Second) == 0u ? Op::Zero : Op::Clobber,
             ir::Type::Void, Past(Place), Bytes);
  };
  if (ValueId Length = folded(Given.back()); Length != None) {
    Write(None, *B.constantOf(Length));
  } else if (isDeviceCode(Function) && !Call.Name.contains("move")) {
    inPieces(Given.back(), Write);
  } else {
    discard(Given.back());
    Write(None, 0);
  }
  return Place;
}

/// A loop over so many bytes. Visit is given the start and the size of a piece.
void Lowering::inPieces(const Expr *Bytes,
                        llvm::function_ref<void(ValueId, uint64_t)> Visit) {
  constexpr uint64_t MaxPiece = 16;
  uint64_t Piece = 1;
  if (const auto *Product =
          dyn_cast<BinaryOperator>(Bytes->IgnoreParenImpCasts());
      Product && Product->getOpcode() == BO_Mul)
    for (const Expr *Side : {Product->getLHS(), Product->getRHS()})
      if (ValueId Factor = folded(Side); Factor != None)
        Piece = std::gcd(*B.constantOf(Factor), MaxPiece);
  ValueId Step = B.constant(ir::Type::I64, Piece),
          Zero = B.constant(ir::Type::I64, 0), Done = B.slot(sizeof(int64_t));
  ValueId Last = B.arithmetic(Op::Sub, value(Bytes, ir::Type::I64), Step);
  BlockId Any = B.newBlock(), Test = B.newBlock(), Round = B.newBlock(),
          After = B.newBlock();
  B.branch(B.arithmetic(Op::Le, Zero, Last), Any, After);
  B.enter(Any);
  // A long loop is cut short, and an overlap lies at the end.
  Visit(Last, Piece);
  B.store(Done, Zero);
  B.enter(Test);
  ValueId Start = B.load(ir::Type::I64, Done);
  B.branch(B.arithmetic(Op::Lt, Start, Last), Round, After, ir::LoopTest);
  B.enter(Round);
  Visit(Start, Piece);
  B.store(Done, B.arithmetic(Op::Add, Start, Step));
  B.jump(Test);
  B.enter(After);
}

} // namespace warplint
