// Calls of the primitives: intrinsics, CUB and WMMA.

#include "Frontend/Lowering.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/MathExtras.h"

using namespace clang;

namespace warplint {
using ir::Family;
using ir::None;
using ir::Op;
using ir::SiteKind;
using ir::Special;

static ir::Site siteFor(const ir::Primitive *Row, const Twine &Name) {
  return {Row, Row->Kind, Name.str()};
}

ir::ValueId Lowering::collective(ir::Site Called, CollectiveOperands Given) {
  auto Or = [&](ValueId Operand, int64_t Default) {
    return Operand == None ? B.constant(ir::Type::U32, Default)
                           : B.convert(Operand, ir::Type::U32);
  };
  ValueId Value =
      Given.Value == None ? B.constant(ir::Type::I32, 0) : Given.Value;
  SiteKind Kind = Called.Kind;
  ir::Type Ty = ir::Type::U32;
  if (ir::has(Kind, ir::trait::NoResult))
    Ty = ir::Type::Void;
  else if (ir::has(Kind, ir::trait::KeepsType) || Called.Adds)
    Ty = B.typeOf(Value);
  Unit.M.Sites.push_back(std::move(Called));
  ValueId Result = B.emit(
      Op::Collective, Ty,
      {Or(Given.Mask, ir::LaneMask::all().bits()), Value, Or(Given.Lane, 0),
       Or(Given.Width, ir::isProtocolStep(Kind) ? 0 : ir::WarpSize)},
      Unit.M.Sites.size() - 1);
  return Ty == ir::Type::Void ? None : Result;
}

/// Reads the operand in which PTX packs a shuffle's segments and its clamp. The
/// width is opaque unless they are those of an intrinsic.
void Lowering::unpackWidth(ValueId Packed, ir::Site &Called,
                           CollectiveOperands &Operands) {
  auto Number = [&](unsigned Value) {
    return B.constant(ir::Type::U32, Value);
  };
  ValueId Bits = B.convert(Packed, ir::Type::U32);
  ValueId Segments =
      B.arithmetic(Op::And, B.arithmetic(Op::Shr, Bits, Number(8)), Number(31));
  ValueId Width = B.arithmetic(Op::Sub, Number(ir::WarpSize), Segments),
          Last = B.arithmetic(Op::Sub, Width, Number(1));
  ValueId WrongClamp =
      B.arithmetic(Op::Xor, B.arithmetic(Op::And, Bits, Last),
                   Called.Kind == SiteKind::ShuffleUp ? Number(0) : Last);
  ValueId IsOdd = B.arithmetic(
      Op::Ne,
      B.arithmetic(Op::Or, WrongClamp, B.arithmetic(Op::And, Width, Last)),
      Number(0));
  if (B.constantOf(IsOdd) == 1u) {
    Called.Kind = SiteKind::WarpOpaque;
    return;
  }
  ValueId Result = B.slot(sizeof(uint32_t));
  B.store(Result, Width);
  ir::BlockId Odd = B.newBlock(), Join = B.newBlock();
  B.branch(IsOdd, Odd, Join);
  B.enter(Odd);
  B.store(Result, opaque(ir::Type::U32, Bits, B.Loc));
  B.enter(Join);
  Operands.Width = B.load(ir::Type::U32, Result);
}

ir::ValueId
Lowering::collectiveCall(const CallSite &Call, ir::Site Called,
                         CollectiveOperands Operands,
                         ArrayRef<const Expr *> Arguments,
                         llvm::function_ref<void()> AfterArguments) {
  StringRef Roles = Called.Row->Roles;
  ValueId Predicate = None;
  for (auto [Role, Given] : llvm::zip(Roles, Arguments)) {
    if (Role == 'm')
      Operands.Mask = value(Given);
    else if (Role == 'v')
      Operands.Value = digest(Given);
    else if (Role == 'o')
      Operands.Value = value(Given, ir::Type::Ptr);
    else if (Role == 'l' || Role == 'k')
      Operands.Lane = value(Given);
    else if (Role == 'w' || Role == 'a')
      Operands.Width = value(Given);
    else if (Role == 'c')
      unpackWidth(value(Given), Called, Operands);
    else if (Role == 'p')
      Predicate = pointerTo(Given);
    else if (Role == 'n' && ir::has(Called.Kind, ir::trait::ReadsOtherLanes))
      Called.Kind = ir::isBlockSite(Called.Kind) ? SiteKind::BlockOpaque
                                                 : SiteKind::WarpOpaque;
  }

  llvm::SmallVector<ValueId> Inputs;
  llvm::SmallVector<std::pair<ValueId, QualType>> Outputs;
  if (Called.Row->writesArguments()) {
    CallSite Rest = Call;
    Rest.Object = nullptr;
    for (auto [Role, Given] : llvm::zip(Roles, Rest.Arguments))
      if (Role == 'v' && Given->HasSideEffects(Context))
        Given = nullptr;
    spoilArguments(Rest, Inputs, Outputs);
  } else {
    // The others still take effect, as an arrival that gives its wait a token.
    for (auto [At, Given] : llvm::enumerate(Arguments))
      if ((At >= Roles.size() || !StringRef("mvolkwacp").contains(Roles[At])) &&
          Given && Given->HasSideEffects(Context))
        discard(Given);
  }
  if (AfterArguments)
    AfterArguments();
  ValueId Result = collective(std::move(Called), Operands);
  for (auto [Place, Ty] : Outputs)
    B.emit(Op::Clobber, ir::Type::Void, Place,
           Ty.isNull() ? 0 : Layout.sizeOf(Ty), ir::Presumed);
  if (Predicate != None && Result != None)
    B.store(Predicate,
            B.convert(B.convert(Result, ir::Type::Bool), ir::Type::I32));
  return Result;
}

/// Edits that turn `__shfl(v, 0)` into `__shfl_sync(0xffffffffu, v, 0)`.
uint32_t Lowering::legacyFix(const CallSite &Call) {
  const SourceManager &Sources = Context.getSourceManager();
  // The other users of a header may call from anywhere.
  if (Call.Arguments.empty() || !Call.NameLoc.isFileID() ||
      !Sources.isInMainFile(Call.NameLoc))
    return None;
  SourceLocation First =
      Sources.getExpansionLoc(Call.Arguments[0]->getBeginLoc());
  Unit.M.Fixes.push_back(
      {{Call.NameLoc.getLocWithOffset(Call.Name.size()).getRawEncoding(), 0,
        "_sync"},
       {First.getRawEncoding(), 0, "0xffffffffu, "}});
  return Unit.M.Fixes.size() - 1;
}

Lowering::MaybeLowered Lowering::primitive(const CallSite &Call) {
  Library From = Call.Callee ? libraryOf(Call.Callee) : Library::None;
  if (From == Library::CooperativeGroups)
    return groupCall(Call);
  if (From == Library::Cub)
    return cubCall(Call);
  const ir::Primitive *Row = From == Library::Wmma
                                 ? ir::findPrimitive(Family::Wmma, Call.Name)
                                 : findIntrinsic(Call.Name);
  if (!Row || Call.Object)
    return std::nullopt;
  ir::Site Called = siteFor(Row, Call.Name);
  if (Row->Kind == SiteKind::ClusterArrive ||
      Row->Kind == SiteKind::ClusterWait)
    Called.Spans = ir::Site::OfCluster;
  Called.IsRelaxed = Call.Name.ends_with("_relaxed");
  if (Row->From == Family::Legacy)
    Called.Fix = legacyFix(Call);
  if (isa<RecoveryExpr>(Call.Whole)) {
    // Arguments that did not parse are gone, so the others may have moved up.
    ValueId Unknown = opaque(Call.Whole);
    if (Row->Kind == SiteKind::MapShared)
      return Unknown;
    if (!Row->takesMask())
      return collective(std::move(Called), {None, Unknown});
    return collective(std::move(Called), {Unknown, Unknown, Unknown});
  }
  if (Row->From == Family::Wmma)
    accessMatrixTile(Call);
  return deliver(Call,
                 collectiveCall(Call, std::move(Called), {}, Call.Arguments));
}

ir::ValueId Lowering::tileMask(unsigned Size) {
  if (Size == ir::WarpSize)
    return None;
  ValueId Lane = B.special(Special::Lane);
  ValueId First =
      B.arithmetic(Op::And, Lane, B.constant(ir::Type::U32, ~(Size - 1)));
  return B.arithmetic(Op::Shl, B.constant(ir::Type::U32, (1u << Size) - 1),
                      First);
}

/// A CUB class's integer argument, by a part of its parameter's name or type.
/// The spelling of these names changes between releases.
static std::optional<uint64_t> cubArgument(const CXXRecordDecl *Class,
                                           ArrayRef<StringRef> Spellings) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  if (!Instance)
    return std::nullopt;
  for (auto [Position, Param] : llvm::enumerate(
           *Instance->getSpecializedTemplate()->getTemplateParameters())) {
    std::string Name = nameOf(Param).lower();
    llvm::erase(Name, '_');
    if (const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(Param))
      if (const auto *Enumeration = Value->getType()->getAs<EnumType>())
        Name = nameOf(Enumeration->getDecl()).lower();
    if (llvm::any_of(Spellings, [&](StringRef Part) {
          return StringRef(Name).contains(Part);
        }))
      return integerArgument(Class, Position);
  }
  return std::nullopt;
}

/// Whether a warp's class goes through memory, and not by shuffles.
static bool exchangesThroughStorage(const CXXRecordDecl *Class) {
  if (nameOf(Class) == "WarpExchange")
    return !cubArgument(Class, {"algorithm"}).value_or(0);
  return llvm::is_contained({"WarpLoad", "WarpStore", "WarpMergeSort"},
                            nameOf(Class));
}

/// A shuffle's first template argument is its width.
Lowering::MaybeLowered Lowering::cubFunctionCall(const CallSite &Call) {
  if (uint64_t Lanes = integerArgument(Call.Callee, 0).value_or(0);
      Call.Name == "WarpMask" && Call.Arguments.size() == 1 && Lanes &&
      Lanes <= ir::WarpSize) {
    // Only a power of two divides the warp.
    uint64_t Step = llvm::isPowerOf2_64(Lanes) ? Lanes % ir::WarpSize : 0;
    return B.arithmetic(
        Op::Shl, B.constant(ir::Type::U32, ~0u >> (ir::WarpSize - Lanes)),
        B.arithmetic(Op::Mul, value(Call.Arguments[0], ir::Type::U32),
                     B.constant(ir::Type::U32, Step)));
  }
  const ir::Primitive *Row = ir::findPrimitive(Family::CubWarp, Call.Name);
  Row = Row ? Row : ir::findPrimitive(Family::CubBlock, Call.Name);
  if (!Row || Call.Arguments.size() != Row->Roles.size())
    return std::nullopt;
  CollectiveOperands Operands;
  if (ir::isShuffle(Row->Kind)) {
    std::optional<uint64_t> Width = integerArgument(Call.Callee, 0);
    if (!Width)
      return std::nullopt;
    Operands.Width = B.constant(ir::Type::U32, *Width);
  }
  ir::Site Called = siteFor(Row, Call.Name);
  // The bound before the mask may cut the segment short.
  if (size_t Bound = Row->Roles.find('-'); Bound != StringRef::npos)
    if (ValueId Lane = folded(Call.Arguments[Bound]);
        Lane == None ||
        B.constantOf(Lane) != (Row->Kind == SiteKind::ShuffleUp
                                   ? 0
                                   : *B.constantOf(Operands.Width) - 1))
      Called.Kind = SiteKind::WarpOpaque;
  return deliver(
      Call, collectiveCall(Call, std::move(Called), Operands, Call.Arguments));
}

Lowering::MaybeLowered Lowering::cubCall(const CallSite &Call) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Call.Callee);
  // A collective's constructor only takes note of its storage.
  if (isa_and_nonnull<CXXConstructorDecl>(Method) &&
      (nameOf(Method->getParent()).starts_with("Warp") ||
       nameOf(Method->getParent()).starts_with("Block"))) {
    noteScratch(Call);
    return None;
  }
  if (!Method)
    return cubFunctionCall(Call);
  if (Call.Name.empty() || !Call.Object)
    return std::nullopt;
  const CXXRecordDecl *Class = Method->getParent();
  std::string Full = (nameOf(Class) + "::" + Call.Name).str();
  const ir::Primitive *Row = nullptr;
  for (StringRef Spelling : {StringRef(Full), nameOf(Class)})
    for (Family From : {Family::CubWarp, Family::CubBlock})
      Row = Row ? Row : ir::findPrimitive(From, Spelling);
  if (!Row)
    return std::nullopt;

  ir::Site Called = siteFor(Row, Full);
  CollectiveOperands Operands;
  // Only the transposing loads and stores exchange anything; direct is 0.
  bool StaysInWarps = Call.Name.contains("WarpStriped");
  if (nameOf(Class).ends_with("Load") || nameOf(Class).ends_with("Store")) {
    constexpr uint64_t FirstTransposing = 3;
    uint64_t Algorithm = cubArgument(Class, {"algorithm"}).value_or(0);
    if (Algorithm < FirstTransposing)
      return std::nullopt;
    StaysInWarps = Algorithm == FirstTransposing + 1;
  }
  // The strategy sorts for a warp too, and its caller's class tells for whom.
  if (nameOf(Class).ends_with("Strategy")) {
    Class = classOf(Call.Object);
    if (nameOf(Class) != "BlockMergeSort")
      return std::nullopt;
  }
  if (Row->From == Family::CubBlock) {
    Called.BlockThreads[0] = cubArgument(Class, {"dimx"}).value_or(0);
    Called.BlockThreads[1] = cubArgument(Class, {"dimy"}).value_or(1);
    Called.BlockThreads[2] = cubArgument(Class, {"dimz"}).value_or(1);
  } else if (uint64_t Size =
                 cubArgument(Class, {"warpthreads", "lanes"}).value_or(0);
             llvm::isPowerOf2_64(Size) && Size <= ir::WarpSize) {
    Operands.Mask = tileMask(Size);
    Called.IsRelaxed =
        llvm::is_contained({"WarpReduce", "WarpScan"}, nameOf(Class));
  } else if (Size && Size < ir::WarpSize) {
    // Only a power of two divides the warp. Any other takes its first lanes.
    Operands.Mask = B.constant(ir::Type::U32, (1u << Size) - 1);
  } else {
    Called.Kind = SiteKind::Fence;
  }
  auto Collect = [&](llvm::function_ref<void()> AfterArguments) {
    if (prefixSum(Call, Called, Operands.Mask, AfterArguments))
      return None;
    ValueId Total = reduction(Call, Called, Operands.Mask, AfterArguments);
    return Total != None ? Total
                         : collectiveCall(Call, Called, Operands,
                                          Call.Arguments, AfterArguments);
  };
  using Use = ir::ScratchUse;
  if (Row->From != Family::CubBlock) {
    if (exchangesThroughStorage(Class))
      useScratch(pointerTo(Call.Object), Use::EachWarpAlone, 0);
    return deliver(Call, Collect(nullptr));
  }
  // The storage is written before the call's barrier, and read after it.
  ValueId Object = pointerTo(Call.Object);
  Use Before = StaysInWarps ? Use::OwnPart : Use::EveryWarp;
  QualType Item = typeArgument(Class, 0);
  uint64_t Bytes =
      StaysInWarps && !Item.isNull()
          ? Layout.sizeOf(Item) * cubArgument(Class, {"items"}).value_or(0)
          : 0;
  ValueId Result = Collect([&] { useScratch(Object, Before, Bytes); });
  useScratch(Object,
             Row->Kind == SiteKind::BlockFoldAll ? Use::FirstThread : Before,
             Bytes);
  return deliver(Call, Result);
}

} // namespace warplint
