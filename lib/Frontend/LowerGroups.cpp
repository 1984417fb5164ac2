// Cooperative groups. A group's type mostly says all that is known of it. Only
// `coalesced_group` and `thread_group` need their value: the mask of the lanes,
// and what sort of group it is.

#include "Frontend/Lowering.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace warplint {
using ir::Family;
using ir::None;
using ir::Op;
using ir::SiteKind;
using ir::Special;

/// The offsets within a group's object.
enum Field { MaskField = 0, SortField = 4, FieldBytes = 8 };
/// Memory that the search fills in is unlikely to hold these.
enum Sort : uint32_t { IsBlock = 0x626c6f63, IsInWarp, IsOther };

class Lowering::Groups {
public:
  Groups(Lowering &Owner) : Owner(Owner), B(Owner.B) {}

  MaybeLowered call(const CallSite &Call);

private:
  struct Group {
    /// Null for a static member's.
    const Expr *Object = nullptr;
    StringRef Class;
    /// 0 unless it is a tile, or the tile of a tile.
    unsigned TileSize = 0, ParentSize = 0;

    bool isInWarp() const {
      return Class == "coalesced_group" ||
             (TileSize && TileSize <= ir::WarpSize);
    }
  };

  static Group describe(const Expr *Object, const CXXRecordDecl *Class);
  ValueId number(uint32_t Bits) { return B.constant(ir::Type::U32, Bits); }
  ValueId load(const Group &Of, Field Part);
  ValueId maskOf(const Group &Of);
  ValueId math(ir::MathFunction Does, ArrayRef<ValueId> Operands) {
    return B.emit(Op::Math, ir::Type::U32, Operands, unsigned(Does));
  }
  ValueId countOf(ValueId Lanes) {
    return math(ir::MathFunction::PopCount, Lanes);
  }
  ValueId rankIn(ValueId Lanes) {
    return countOf(
        B.arithmetic(Op::And, Lanes, Owner.specialRegister("lanemask_lt")));
  }
  ValueId volume(Special Extent);
  ValueId clusterRank();
  ValueId property(const CallSite &Call, const Group &Of);
  ValueId propertyOfAnySort(const CallSite &Call, const Group &Of);
  void create(const CallSite &Call, const Group &Parent,
              ArrayRef<const Expr *> Arguments);
  ValueId inWarp(const CallSite &Call, ir::Site Called, const Group &Of,
                 ArrayRef<const Expr *> Arguments);
  ValueId shuffleByRank(const CallSite &Call, ir::Site Called, const Group &Of,
                        ArrayRef<const Expr *> Arguments);
  bool addsIntegers(const CallSite &Call,
                    ArrayRef<const Expr *> Arguments) const;
  ValueId sum(const CallSite &Call, ir::Site Called, const Group &Of,
              const Expr &Term);
  ValueId acrossWarps(const CallSite &Call, ir::Site Called, const Group &Of,
                      ArrayRef<const Expr *> Arguments);
  void syncAnySort(ir::Site Called, const Group &Of);
  void branchOnSort(const Group &Of, llvm::function_ref<void(Sort)> IfKnown,
                    llvm::function_ref<void()> Otherwise);
  void awaitCopies(const CallSite &Call, ir::Site Called);

  Lowering &Owner;
  ir::Builder &B;
};

Lowering::MaybeLowered Lowering::groupCall(const CallSite &Call) {
  return Groups(*this).call(Call);
}

static unsigned tileSizeOf(const CXXRecordDecl *Class) {
  return nameOf(Class) == "thread_block_tile"
             ? integerArgument(Class, 0).value_or(0)
             : 0;
}

Lowering::Groups::Group Lowering::Groups::describe(const Expr *Object,
                                                   const CXXRecordDecl *Class) {
  QualType Parent = typeArgument(Class, 1);
  return {Object, nameOf(Class), tileSizeOf(Class),
          Parent.isNull() ? 0 : tileSizeOf(Parent->getAsCXXRecordDecl())};
}

ir::ValueId Lowering::Groups::load(const Group &Of, Field Part) {
  if (!Of.Object)
    return Owner.opaque(ir::Type::U32, {}, B.Loc, ir::Varying);
  return B.load(ir::Type::U32, B.offset(Owner.pointerTo(Of.Object), Part));
}

ir::ValueId Lowering::Groups::maskOf(const Group &Of) {
  if (!Of.TileSize)
    return load(Of, MaskField);
  ValueId Mask = Owner.tileMask(Of.TileSize);
  return Mask == None ? number(ir::LaneMask::all().bits()) : Mask;
}

ir::ValueId Lowering::byClusters(Op Divides, ValueId Blocks, unsigned Axis) {
  return B.arithmetic(
      Divides, Blocks,
      B.impliedSpecial(ir::alongAxis(Special::ClusterDimX, Axis)));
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

ir::ValueId Lowering::Groups::volume(Special Extent) {
  ValueId Product = B.special(Extent);
  for (unsigned Axis : {1, 2})
    Product = B.arithmetic(Op::Mul, Product,
                           B.impliedSpecial(ir::alongAxis(Extent, Axis)));
  return Product;
}

ir::ValueId Lowering::Groups::clusterRank() {
  ValueId Rank = number(0);
  for (unsigned Axis : {2, 1, 0}) {
    auto InClusters = [&](Special Blocks) {
      return Owner.byClusters(
          Op::Div, B.impliedSpecial(ir::alongAxis(Blocks, Axis)), Axis);
    };
    Rank = B.arithmetic(Op::Mul, Rank, InClusters(Special::GridDimX));
    Rank = B.arithmetic(Op::Add, Rank, InClusters(Special::BlockX));
  }
  return Rank;
}

/// A rank, a size or an index of a group, or None.
ir::ValueId Lowering::Groups::property(const CallSite &Call, const Group &Of) {
  StringRef Name = Call.Name, Class = Of.Class;
  unsigned TileSize = Of.TileSize;
  bool IsSize = Name == "size" || Name == "num_threads" || Name == "group_size";
  auto Rank = [&] {
    return Owner.linear(Special::ThreadX, Special::BlockDimX);
  };
  if (TileSize) {
    ValueId Size = B.constant(ir::Type::U32, TileSize);
    if (Name == "thread_rank")
      return B.arithmetic(
          Op::Rem, TileSize > ir::WarpSize ? Rank() : B.special(Special::Lane),
          Size);
    ValueId Parent = B.constant(ir::Type::U32, Of.ParentSize);
    if (Name == "meta_group_rank")
      return B.arithmetic(
          Op::Div,
          Of.ParentSize ? B.arithmetic(Op::Rem, Rank(), Parent) : Rank(), Size);
    if (Name == "meta_group_size" && Of.ParentSize)
      return B.arithmetic(Op::Div, Parent, Size);
    if (Name == "meta_group_size")
      return B.arithmetic(Op::Div,
                          B.arithmetic(Op::Add, volume(Special::BlockDimX),
                                       B.constant(ir::Type::U32, TileSize - 1)),
                          Size);
    return IsSize ? Size : None;
  }
  if (Class == "grid_group") {
    if (Name == "block_rank")
      return Owner.linear(Special::BlockX, Special::GridDimX);
    if (Name == "num_blocks")
      return volume(Special::GridDimX);
    if (Name == "num_clusters")
      return B.arithmetic(Op::Div, volume(Special::GridDimX),
                          volume(Special::ClusterDimX));
    if (Name == "cluster_rank")
      return clusterRank();
    if (Name == "thread_rank")
      return B.arithmetic(
          Op::Add,
          B.arithmetic(Op::Mul,
                       Owner.linear(Special::BlockX, Special::GridDimX),
                       volume(Special::BlockDimX)),
          Rank());
    return IsSize ? B.arithmetic(Op::Mul, volume(Special::GridDimX),
                                 volume(Special::BlockDimX))
                  : None;
  }
  if (Class == "cluster_group") {
    ValueId Block = Owner.specialRegister("cluster_ctarank");
    if (Name == "block_rank")
      return Block;
    if (Name == "num_blocks")
      return volume(Special::ClusterDimX);
    if (Name == "thread_rank")
      return B.arithmetic(
          Op::Add, B.arithmetic(Op::Mul, Block, volume(Special::BlockDimX)),
          Rank());
    return IsSize ? B.arithmetic(Op::Mul, volume(Special::ClusterDimX),
                                 volume(Special::BlockDimX))
                  : None;
  }
  if (Class == "coalesced_group" && (IsSize || Name == "thread_rank"))
    return IsSize ? countOf(maskOf(Of)) : rankIn(maskOf(Of));
  if (Class == "thread_group" && (IsSize || Name == "thread_rank"))
    return propertyOfAnySort(Call, Of);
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

/// Once the group's origin is inlined, only one of the arms is left.
void Lowering::Groups::branchOnSort(const Group &Of,
                                    llvm::function_ref<void(Sort)> IfKnown,
                                    llvm::function_ref<void()> Otherwise) {
  ValueId Sorted = load(Of, SortField);
  BlockId Join = B.newBlock();
  for (Sort Each : {IsBlock, IsInWarp}) {
    BlockId Matches = B.newBlock(), Next = B.newBlock();
    B.branch(B.arithmetic(Op::Eq, Sorted, number(Each)), Matches, Next);
    B.enter(Matches);
    IfKnown(Each);
    B.jump(Join);
    B.enter(Next);
  }
  Otherwise();
  B.enter(Join);
}

ir::ValueId Lowering::Groups::propertyOfAnySort(const CallSite &Call,
                                                const Group &Of) {
  ValueId Result = B.slot(sizeof(uint32_t));
  branchOnSort(
      Of,
      [&](Sort Known) {
        B.store(Result, property(Call, {Of.Object, Known == IsBlock
                                                       ? "thread_block"
                                                       : "coalesced_group"}));
      },
      [&] {
        B.store(Result, Owner.opaque(ir::Type::U32, {}, B.Loc, ir::Varying));
      });
  return B.load(ir::Type::U32, Result);
}

void Lowering::Groups::create(const CallSite &Call, const Group &Parent,
                              ArrayRef<const Expr *> Arguments) {
  QualType Ty = Owner.typeOf(Call.Whole);
  Group Made = describe(nullptr, Ty->getAsCXXRecordDecl());
  ValueId Mask = number(0), Sorted = number(IsInWarp);
  const ir::Primitive *Row = ir::findPrimitive(Family::Group, Call.Name);
  // As in `tiled_partition(block, 16)`, or else zero.
  auto SizeInArgument = [&]() -> uint64_t {
    if (Call.Name != "tiled_partition" || Parent.Class != "thread_block" ||
        Arguments.size() != 1)
      return 0;
    return B.constantOf(Owner.digest(Arguments[0])).value_or(0);
  };
  if (Row && (Row->Kind == SiteKind::ActiveMask || Parent.isInWarp())) {
    ValueId Whole = Row->Kind == SiteKind::ActiveMask ? None : maskOf(Parent);
    ValueId Label = Arguments.empty() ? None : Owner.digest(Arguments[0]);
    Mask = Owner.collective({Row, Row->Kind, Call.Name.str()}, {Whole, Label});
    // The lanes for which it is false make the other part.
    if (Row->Kind == SiteKind::Ballot && Label != None)
      Mask = B.arithmetic(
          Op::Xor, Mask,
          B.arithmetic(Op::Mul, Whole, B.arithmetic(Op::Eq, Label, number(0))));
  } else if (Made.TileSize && Made.isInWarp()) {
    Mask = maskOf(Made);
  } else if (uint64_t Size = SizeInArgument(); ir::dividesWarp(Size)) {
    Mask = maskOf({nullptr, "thread_block_tile", unsigned(Size)});
  } else if (Made.Class == "coalesced_group") {
    Mask = Owner.opaque(ir::Type::U32, {}, B.Loc, ir::Varying);
  } else {
    Sorted = number(Made.Class == "thread_block" ? IsBlock : IsOther);
  }
  if (Call.Target == None || Owner.Layout.sizeOf(Ty) < FieldBytes)
    return;
  B.store(B.offset(Call.Target, MaskField), Mask);
  B.store(B.offset(Call.Target, SortField), Sorted);
}

/// The name of its class, or nothing if that is the user's.
static StringRef libraryFunctor(const Expr &Given) {
  const CXXRecordDecl *Functor = classOf(Given.IgnoreUnlessSpelledInSource());
  return Functor && !isUsers(Functor) ? nameOf(Functor) : "";
}

/// The intrinsic that reduces integers of 32 bits as the functor does.
static SiteKind reductionBy(const Expr &Functor) {
  return llvm::StringSwitch<SiteKind>(libraryFunctor(Functor))
      .Case("less", SiteKind::ReduceMin)
      .Case("greater", SiteKind::ReduceMax)
      .Case("bit_and", SiteKind::ReduceAnd)
      .Case("bit_or", SiteKind::ReduceOr)
      .Case("bit_xor", SiteKind::ReduceXor)
      .Default(SiteKind::WarpFold);
}

/// Kernels index with such a result, so it is computed.
bool Lowering::Groups::addsIntegers(const CallSite &Call,
                                    ArrayRef<const Expr *> Arguments) const {
  if (Call.IsUnresolved || Arguments.empty() ||
      !Owner.typeOf(Arguments[0])->isIntegerType() ||
      Owner.typeOf(Arguments[0])->isBooleanType() ||
      !llvm::is_contained({"reduce", "inclusive_scan", "exclusive_scan"},
                          Call.Name))
    return false;
  if (Arguments.size() == 1 || isa<CXXDefaultArgExpr>(Arguments[1]))
    return true;
  return libraryFunctor(*Arguments[1]) == "plus";
}

ir::ValueId Lowering::Groups::sum(const CallSite &Call, ir::Site Called,
                                  const Group &Of, const Expr &Term) {
  ValueId Mask = maskOf(Of), Own = Owner.value(&Term);
  Called.Adds =
      Call.Name == "reduce" ? ir::Site::AllThreads : ir::Site::EarlierThreads;
  ValueId Sum = Owner.collective(
      std::move(Called),
      {Mask, Own, None, Of.TileSize ? number(Of.TileSize) : None});
  return Call.Name == "inclusive_scan" ? B.arithmetic(Op::Add, Sum, Own) : Sum;
}

/// A coalesced group numbers its lanes without their gaps.
ir::ValueId Lowering::Groups::shuffleByRank(const CallSite &Call,
                                            ir::Site Called, const Group &Of,
                                            ArrayRef<const Expr *> Arguments) {
  ValueId Mask = maskOf(Of), Source = Owner.value(Arguments[1], ir::Type::U32);
  if (Called.Kind != SiteKind::ShuffleIndex) {
    // Past either end of the group, a lane keeps its own value.
    Op Moves = Called.Kind == SiteKind::ShuffleUp ? Op::Sub : Op::Add;
    ValueId Own = rankIn(Mask);
    ValueId IsInside = B.convert(
        B.arithmetic(Op::Lt, B.arithmetic(Moves, Own, Source), countOf(Mask)),
        ir::Type::U32);
    Source = B.arithmetic(Moves, Own, B.arithmetic(Op::Mul, Source, IsInside));
  }
  Called.Kind = SiteKind::ShuffleIndex;
  ValueId Lane =
      math(ir::MathFunction::NthSetBit,
           {Mask, B.arithmetic(Op::Rem, Source, number(ir::WarpSize))});
  return Owner.collectiveCall(Call, std::move(Called), {Mask, None, Lane},
                              Arguments.take_front());
}

ir::ValueId Lowering::Groups::inWarp(const CallSite &Call, ir::Site Called,
                                     const Group &Of,
                                     ArrayRef<const Expr *> Arguments) {
  SiteKind Kind = Called.Kind;
  Called.IsRelaxed = Kind == SiteKind::WarpFold || Call.Name.ends_with("_scan");
  // Only integers of 32 bits have a reduction that leaves missing lanes out.
  if (Kind == SiteKind::WarpFold && Of.TileSize && !Arguments.empty())
    if (QualType Ty = Owner.typeOf(Arguments[0]);
        !Ty->isIntegerType() || Owner.Layout.sizeOf(Ty) > sizeof(uint32_t))
      Called.Kind = SiteKind::WarpFoldAll;
  if (addsIntegers(Call, Arguments))
    return sum(Call, std::move(Called), Of, *Arguments[0]);
  if (Called.Kind == SiteKind::WarpFold && Call.Name == "reduce" &&
      !Call.IsUnresolved && Arguments.size() == 2 &&
      Owner.typeOf(Arguments[0])->isIntegerType() &&
      Owner.Layout.sizeOf(Owner.typeOf(Arguments[0])) == sizeof(uint32_t))
    Called.Kind = reductionBy(*Arguments[1]);
  bool AsksAll = Call.Name == "all";
  bool GivesLanes = Kind == SiteKind::Ballot || Kind == SiteKind::MatchAny ||
                    Kind == SiteKind::MatchAll;
  if (!Of.TileSize && ir::isShuffle(Kind) && Arguments.size() == 2)
    return shuffleByRank(Call, std::move(Called), Of, Arguments);
  ValueId Mask = maskOf(Of);
  ValueId Result = Owner.collectiveCall(
      Call, std::move(Called),
      {Mask, None, None, Of.TileSize ? number(Of.TileSize) : None}, Arguments);
  // A lane that has exited makes it false.
  if (AsksAll)
    return B.convert(B.arithmetic(Op::Eq, Result, Mask), ir::Type::I32);
  // A group counts its lanes from its own first one.
  if (GivesLanes && Of.TileSize < ir::WarpSize)
    return math(ir::MathFunction::PackBits,
                {B.convert(Result, ir::Type::U32), Mask});
  return Result;
}

ir::ValueId Lowering::Groups::acrossWarps(const CallSite &Call, ir::Site Called,
                                          const Group &Of,
                                          ArrayRef<const Expr *> Arguments) {
  CollectiveOperands Operands;
  bool IsCluster = Of.Class == "cluster_group";
  Called.Spans = IsCluster                  ? ir::Site::OfCluster
                 : Of.Class == "grid_group" ? ir::Site::OfGrid
                                            : ir::Site::OfBlock;
  if (Of.TileSize) {
    // Each tile has a barrier of its own, with a number that no named one has.
    for (const Expr *Each : Arguments)
      Owner.discard(Each);
    Called.Kind = SiteKind::NamedSync;
    Operands.Width = number(Of.TileSize);
    Operands.Lane = B.arithmetic(
        Op::Add, number(Of.TileSize),
        B.arithmetic(Op::Div,
                     Owner.linear(Special::ThreadX, Special::BlockDimX),
                     Operands.Width));
    Owner.collective(std::move(Called), Operands);
    return Owner.unknownResult(Call, {}, ir::Varying);
  }
  if (IsCluster && Call.Name == "barrier_wait") {
    Called.Kind = SiteKind::ClusterWait;
  } else if (Called.Kind == SiteKind::SyncWarp &&
             (Called.Spans != ir::Site::OfBlock ||
              Of.Class == "thread_block")) {
    // A grid's or a cluster's is at least a barrier of each block.
    Called.Kind = SiteKind::Barrier;
    Called.IsAligned = Called.Spans == ir::Site::OfGrid;
  } else if (!IsCluster || (Called.Kind != SiteKind::ClusterArrive &&
                            Called.Kind != SiteKind::MapShared)) {
    Called.Kind = SiteKind::Fence;
  }
  return Owner.deliver(
      Call, Owner.collectiveCall(Call, std::move(Called), {}, Arguments));
}

void Lowering::Groups::syncAnySort(ir::Site Called, const Group &Of) {
  ValueId Mask = load(Of, MaskField);
  branchOnSort(
      Of,
      [&](Sort Known) {
        ir::Site Own = Called;
        Own.Kind = Known == IsBlock ? SiteKind::Barrier : SiteKind::SyncWarp;
        Own.IsAligned = Known != IsBlock;
        Owner.collective(std::move(Own), {Known == IsBlock ? None : Mask});
      },
      [&] {
        Called.Kind = SiteKind::Fence;
        Owner.collective(std::move(Called), {});
      });
}

void Lowering::Groups::awaitCopies(const CallSite &Call, ir::Site Called) {
  Called.Kind = SiteKind::AwaitCopies;
  CollectiveOperands Operands;
  if (Call.Name == "wait_prior") {
    std::optional<uint64_t> Prior = integerArgument(Call.Callee, 0);
    Operands.Width =
        Prior ? number(*Prior) : Owner.opaque(ir::Type::U32, {}, B.Loc);
  }
  Owner.collective(std::move(Called), Operands);
}

Lowering::MaybeLowered Lowering::Groups::call(const CallSite &Call) {
  ArrayRef<const Expr *> Arguments = Call.Arguments;
  const Expr *Object = Call.Object;
  const auto *Method = dyn_cast<CXXMethodDecl>(Call.Callee);
  if (!Method && !Arguments.empty()) {
    Object = Arguments.front();
    Arguments = Arguments.drop_front();
  }
  Group Of = describe(Object, Object   ? classOf(Object)
                              : Method ? Method->getParent()
                                       : nullptr);
  const CXXRecordDecl *Returned =
      Owner.typeOf(Call.Whole)->getAsCXXRecordDecl();
  if ((Returned && libraryOf(Returned) == Library::CooperativeGroups &&
       !Call.Name.starts_with("barrier")) ||
      Call.Name.starts_with("this_") || Call.Name == "tiled_partition") {
    create(Call, Of, Arguments);
    return None;
  }
  if (ValueId Property = property(Call, Of); Property != None)
    return Property;

  const ir::Primitive *Row = ir::findPrimitive(
      Family::Group, Call.Name == "synchronize" ? "sync" : Call.Name);
  if (!Row)
    return std::nullopt;
  // A block's wait is the whole barrier.
  if (Call.Name == "barrier_arrive" && Of.Class == "thread_block")
    return None;
  ir::Site Called{
      Row, Row->Kind,
      (Of.Class.empty() ? Call.Name : Of.Class + "::" + Call.Name).str()};
  if (Call.Name.starts_with("wait"))
    awaitCopies(Call, Called);
  if (Of.Class == "thread_group" && Row->Kind == SiteKind::SyncWarp) {
    syncAnySort(std::move(Called), Of);
    return None;
  }
  if (Of.isInWarp())
    return Owner.deliver(Call, inWarp(Call, std::move(Called), Of, Arguments));
  return acrossWarps(Call, std::move(Called), Of, Arguments);
}

} // namespace warplint
