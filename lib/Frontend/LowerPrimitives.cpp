// Calls of the primitives: intrinsics, cooperative groups, CUB and WMMA.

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
  else if (ir::has(Kind, ir::trait::KeepsType))
    Ty = B.typeOf(Value);
  Unit.M.Sites.push_back(std::move(Called));
  ValueId Result = B.emit(Op::Collective, Ty,
                          {Or(Given.Mask, ir::LaneMask::all().bits()), Value,
                           Or(Given.Lane, 0), Or(Given.Width, ir::WarpSize)},
                          Unit.M.Sites.size() - 1);
  return Ty == ir::Type::Void ? None : Result;
}

/// Reads the operand in which PTX packs a shuffle's segments and its clamp.
void Lowering::unpackWidth(ValueId Packed, ir::Site &Called,
                           CollectiveOperands &Operands) {
  uint64_t Bits = B.constantOf(Packed).value_or(UINT64_MAX);
  unsigned Width = ir::WarpSize - (Bits >> 8 & 31), Clamp = Bits & (Width - 1);
  if (Bits != UINT64_MAX && llvm::isPowerOf2_32(Width) &&
      Clamp == (Called.Kind == SiteKind::ShuffleUp ? 0 : Width - 1))
    Operands.Width = B.constant(ir::Type::U32, Width);
  else
    Called.Kind = SiteKind::WarpOpaque;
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
    else if (Role == 'l')
      Operands.Lane = value(Given);
    else if (Role == 'w')
      Operands.Width = value(Given);
    else if (Role == 'c')
      unpackWidth(value(Given), Called, Operands);
    else if (Role == 'p')
      Predicate = pointerTo(Given);
    else if (Role == 'n' && Called.Kind != SiteKind::Fence)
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
  if (Row->From == Family::Legacy)
    Called.Fix = legacyFix(Call);
  if (isa<RecoveryExpr>(Call.Whole)) {
    // Arguments that did not parse are gone, so the others may have moved up.
    ValueId Unknown = opaque(Call.Whole);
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

ir::ValueId Lowering::linear(Special Index, Special Extent) {
  ValueId Rank = B.impliedSpecial(ir::alongAxis(Index, 2));
  for (unsigned Axis : {1, 0})
    Rank = B.arithmetic(
        Op::Add,
        B.arithmetic(Op::Mul, Rank,
                     B.impliedSpecial(ir::alongAxis(Extent, Axis))),
        B.impliedSpecial(ir::alongAxis(Index, Axis)));
  return Rank;
}

ir::ValueId Lowering::volume(Special Extent) {
  ValueId Product = B.special(Extent);
  for (unsigned Axis : {1, 2})
    Product = B.arithmetic(Op::Mul, Product,
                           B.impliedSpecial(ir::alongAxis(Extent, Axis)));
  return Product;
}

/// A rank, a size or an index of a group, or None.
ir::ValueId Lowering::groupProperty(const CallSite &Call, StringRef Class,
                                    unsigned TileSize) {
  StringRef Name = Call.Name;
  bool IsSize = Name == "size" || Name == "num_threads" || Name == "group_size";
  auto Rank = [&] { return linear(Special::ThreadX, Special::BlockDimX); };
  if (TileSize) {
    ValueId Size = B.constant(ir::Type::U32, TileSize);
    if (Name == "thread_rank")
      return B.arithmetic(
          Op::Rem, TileSize > ir::WarpSize ? Rank() : B.special(Special::Lane),
          Size);
    if (Name == "meta_group_rank")
      return B.arithmetic(Op::Div, Rank(), Size);
    if (Name == "meta_group_size")
      return B.arithmetic(Op::Div,
                          B.arithmetic(Op::Add, volume(Special::BlockDimX),
                                       B.constant(ir::Type::U32, TileSize - 1)),
                          Size);
    return IsSize ? Size : None;
  }
  if (Class == "grid_group") {
    if (Name == "block_rank")
      return linear(Special::BlockX, Special::GridDimX);
    if (Name == "num_blocks")
      return volume(Special::GridDimX);
    if (Name == "thread_rank")
      return B.arithmetic(
          Op::Add,
          B.arithmetic(Op::Mul, linear(Special::BlockX, Special::GridDimX),
                       volume(Special::BlockDimX)),
          Rank());
    return IsSize ? B.arithmetic(Op::Mul, volume(Special::GridDimX),
                                 volume(Special::BlockDimX))
                  : None;
  }
  if (Class != "thread_block")
    return None;
  if (Name == "thread_rank")
    return Rank();
  if (IsSize)
    return volume(Special::BlockDimX);
  if (Call.Target == None || !(Name.ends_with("_index") ||
                               Name == "group_dim" || Name == "dim_threads"))
    return None;
  Special X = Name == "thread_index"  ? Special::ThreadX
              : Name == "group_index" ? Special::BlockX
                                      : Special::BlockDimX;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    B.store(B.offset(Call.Target, 4 * Axis), B.special(ir::alongAxis(X, Axis)));
  return Call.Target;
}

// A group's type says all that is known of it, so its value is never read.
Lowering::MaybeLowered Lowering::groupCall(const CallSite &Call) {
  ArrayRef<const Expr *> Arguments = Call.Arguments;
  const Expr *Group = Call.Object;
  const auto *Method = dyn_cast<CXXMethodDecl>(Call.Callee);
  if (!Method && !Arguments.empty()) {
    Group = Arguments.front();
    Arguments = Arguments.drop_front();
  }
  const CXXRecordDecl *Class = Group    ? classOf(Group)
                               : Method ? Method->getParent()
                                        : nullptr;
  const CXXRecordDecl *Returned = typeOf(Call.Whole)->getAsCXXRecordDecl();
  if ((Returned && libraryOf(Returned) == Library::CooperativeGroups &&
       !Call.Name.starts_with("barrier")) ||
      Call.Name.starts_with("this_") || Call.Name == "tiled_partition")
    return None;
  StringRef ClassName = nameOf(Class);
  unsigned TileSize = ClassName == "thread_block_tile"
                          ? integerArgument(Class, 0).value_or(0)
                          : 0;
  if (ValueId Property = groupProperty(Call, ClassName, TileSize);
      Property != None)
    return Property;

  const ir::Primitive *Row = ir::findPrimitive(
      Family::Group, Call.Name == "synchronize" ? "sync" : Call.Name);
  if (!Row)
    return std::nullopt;
  ir::Site Called = siteFor(
      Row, ClassName.empty() ? Call.Name : ClassName + "::" + Call.Name);
  CollectiveOperands Operands;
  bool IsInWarp = TileSize && TileSize <= ir::WarpSize;
  if (IsInWarp) {
    // Only integers have a reduction that leaves missing lanes out.
    if (Row->Kind == SiteKind::WarpFold && !Arguments.empty() &&
        !typeOf(Arguments[0])->isIntegerType())
      Called.Kind = SiteKind::WarpFoldAll;
    Operands.Mask = tileMask(TileSize);
    Operands.Width = B.constant(ir::Type::U32, TileSize);
  } else {
    // A grid's or a cluster's sync is at least a barrier of each block.
    Called.SpansBlocks =
        ClassName == "grid_group" || ClassName == "cluster_group";
    bool SpansBlock = Called.SpansBlocks || ClassName == "thread_block";
    Called.Kind = SpansBlock && Row->Kind == SiteKind::SyncWarp
                      ? SiteKind::Barrier
                      : SiteKind::Fence;
  }
  ValueId Result = collectiveCall(Call, std::move(Called), Operands, Arguments);
  // A tile counts its lanes from its own first one.
  bool GivesLanes = Row->Kind == SiteKind::Ballot ||
                    Row->Kind == SiteKind::MatchAny ||
                    Row->Kind == SiteKind::MatchAll;
  if (IsInWarp && GivesLanes && TileSize < ir::WarpSize)
    Result =
        B.arithmetic(Op::Shr, Result,
                     B.arithmetic(Op::And, B.special(Special::Lane),
                                  B.constant(ir::Type::U32, ~(TileSize - 1))));
  return deliver(Call, Result);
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

Lowering::MaybeLowered Lowering::cubCall(const CallSite &Call) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Call.Callee);
  // A collective's constructor only takes note of its storage.
  if (isa_and_nonnull<CXXConstructorDecl>(Method) &&
      (nameOf(Method->getParent()).starts_with("Warp") ||
       nameOf(Method->getParent()).starts_with("Block"))) {
    noteScratch(Call);
    return None;
  }
  if (!Method || Call.Name.empty() || !Call.Object)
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
  if (Row->From == Family::CubBlock) {
    Called.BlockThreads[0] = cubArgument(Class, {"dimx"}).value_or(0);
    Called.BlockThreads[1] = cubArgument(Class, {"dimy"}).value_or(1);
    Called.BlockThreads[2] = cubArgument(Class, {"dimz"}).value_or(1);
  } else if (uint64_t Size =
                 cubArgument(Class, {"warpthreads", "lanes"}).value_or(0);
             llvm::isPowerOf2_64(Size) && Size <= ir::WarpSize) {
    Operands.Mask = tileMask(Size);
  } else {
    Called.Kind = SiteKind::Fence;
  }
  if (Row->From != Family::CubBlock)
    return deliver(Call, collectiveCall(Call, std::move(Called), Operands,
                                        Call.Arguments));
  // The storage is written before the call's barrier, and read after it.
  using Use = ir::ScratchUse;
  ValueId Object = pointerTo(Call.Object);
  Use Before = StaysInWarps ? Use::OwnPart : Use::EveryWarp;
  ValueId Result =
      collectiveCall(Call, std::move(Called), Operands, Call.Arguments,
                     [&] { useScratch(Object, Before); });
  useScratch(Object,
             Row->Kind == SiteKind::BlockFoldAll ? Use::FirstThread : Before);
  return deliver(Call, Result);
}

} // namespace warplint
