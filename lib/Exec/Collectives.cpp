#include "Exec/Collectives.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/SetVector.h"
#include <numeric>

namespace warplint {
using namespace ir;

static unsigned sourceLane(SiteKind Kind, unsigned Lane, uint32_t Operand,
                           unsigned Width) {
  unsigned First = Lane & ~(Width - 1), Last = First + Width - 1;
  // The hardware reads five bits of the operand.
  Operand %= WarpSize;
  switch (Kind) {
  case SiteKind::ShuffleIndex:
    return First + (Operand & (Width - 1));
  case SiteKind::ShuffleUp:
    return Lane >= First + Operand ? Lane - Operand : Lane;
  case SiteKind::ShuffleDown:
    return Lane + Operand <= Last ? Lane + Operand : Lane;
  default:
    assert(Kind == SiteKind::ShuffleXor && "no shuffle");
    return (Lane ^ Operand) <= Last ? Lane ^ Operand : Lane;
  }
}

static Op reductionOf(SiteKind Kind) {
  switch (Kind) {
  case SiteKind::ReduceAdd:
    return Op::Add;
  case SiteKind::ReduceMin:
    return Op::Min;
  case SiteKind::ReduceMax:
    return Op::Max;
  case SiteKind::ReduceAnd:
    return Op::And;
  case SiteKind::ReduceOr:
    return Op::Or;
  case SiteKind::ReduceXor:
    return Op::Xor;
  default:
    llvm_unreachable("no reduction");
  }
}

void Collectives::synchronise(Synchronisation::Effect Does, ValueId Id) {
  if (Run.Storage.Slice.WatchesAny)
    Observers.notify(&Observer::onSynchronisation, State,
                     Synchronisation{Does, Groups, Id});
  Groups.clear();
}

void Collectives::fence(ValueId Id) {
  for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
    if (State.Active.warp(Warp).any())
      Groups.push_back({Warp, State.Active.warp(Warp)});
  synchronise(Synchronisation::Fence, Id);
}

void Collectives::orderCallers(Synchronisation::Effect Does, ValueId Id) {
  for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
    if (State.Active.warp(Warp).any())
      Groups.push_back({Warp, LaneMask::all()});
  synchronise(Does, Id);
  // One thread may have taken a lock for all.
  if (State.Arbitrated.any())
    State.Arbitrated |= State.Active;
}

void Collectives::orderBlock(ValueId Id) {
  for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
    Groups.push_back({Warp, LaneMask::all()});
  Site::Extent Spans = Facts.siteOf(Id).Spans;
  bool SpansBlocks = Spans != Site::OfBlock;
  if (SpansBlocks)
    State.WideBarriers.push_back(Id);
  synchronise(Spans == Site::OfGrid ? Synchronisation::GridBarrier
              : SpansBlocks         ? Synchronisation::ClusterBarrier
                                    : Synchronisation::BlockBarrier,
              Id);
  if (SpansBlocks || State.Arbitrated.any())
    State.Arbitrated = State.Present;
}

void Collectives::noteMet(ValueId Id) {
  Sites.Reached.insert(Id);
  noteReached(Id, Guess::Warps);
}

// Warps with roles of their own often execute copies of the instruction, which
// the hardware takes for the same. So only a warp that executes none is missed.
void Collectives::reachEnd() {
  constexpr unsigned GroupWarps = WarpGroupSize / WarpSize;
  for (const auto &[Id, Callers] : llvm::make_second_range(WarpGroupCalls))
    for (unsigned First = 0; First < State.warps(); First += GroupWarps) {
      ThreadSet Came, Missing;
      for (unsigned Warp = First; Warp < First + GroupWarps; ++Warp)
        (Callers.warp(Warp).any() ? Came : Missing).warp(Warp) =
            State.Present.warp(Warp);
      if (Came.any() && Missing.any())
        if (LaneSnapshot Lanes(State, Id, Came & Callers, Missing);
            Lanes.findParting(State))
          Observers.notify(&Observer::onMismatch, Mismatch::WarpsAbsent, Lanes);
    }
}

void Collectives::execute(ValueId Id) {
  SiteKind Kind = Facts.siteOf(Id).Kind;
  Run.Storage.Work += State.ActiveThreads.size();
  if (Kind == SiteKind::Fence) {
    orderCallers(Synchronisation::Unknown, Id);
    return Run.guess(F[Id], Id, Spread::ByThread);
  }
  Result.vary(State.Threads);
  // What a faulty call leaves unset must not differ from block to block.
  std::fill(Result.PerLane.begin(), Result.PerLane.end(), 0);
  if (Kind == SiteKind::ActiveMask) {
    for (unsigned Thread : State.ActiveThreads)
      Result.PerLane[Thread] = State.Active.warp(Thread / WarpSize).bits();
    return;
  }
  Run.useControl(Id);
  const Value &Given = operand(Id, ValueOperand);
  Result.Marks = Given.Marks & ~mark::Unchanged;
  Result.Inputs = Given.Inputs;
  if (isBlockSite(Kind))
    inBlock(Id);
  else
    inWarps(Id);
}

/// A guess of the level Spoiling keeps the call from being judged.
void Collectives::noteReached(ValueId Id, Guess Spoiling) {
  for (const OpenBranches::Branch &Open : Run.Control.all())
    if (Open.Guessed.atLeast(Spoiling).meets(State.Active))
      Sites.addObstacle(Id, Doubt::OpaqueBranch);
  if (!State.Guessed.atLeast(Spoiling).meets(State.Active))
    Sites.judge(Id);
}

bool Collectives::canAdd(ValueId Id) {
  const Value &Given = operand(Id, ValueOperand);
  return Facts.siteOf(Id).Adds && !Given.is(mark::Opaque) &&
         Given.Undefined.empty();
}

/// Whether it is a truth value, or a sum of some.
static bool countsFlags(const Function &F, ValueId Id) {
  llvm::SmallSetVector<ValueId, 8> Terms;
  Terms.insert(Id);
  for (size_t Next = 0; Next < Terms.size(); ++Next) {
    const Instr &I = F[Terms[Next]];
    if (I.Ty == Type::Bool || F.constant(Terms[Next]).value_or(2) <= 1 ||
        (I.Code == Op::And && F.constant(I.Operands[1]) == 1u))
      continue;
    if (I.Code != Op::Convert && I.Code != Op::Add && I.Code != Op::Phi)
      return false;
    Terms.insert(I.Operands.begin(), I.Operands.end());
  }
  return true;
}

void Collectives::addUp(ValueId Id, llvm::ArrayRef<uint16_t> Threads) {
  const Value &Given = operand(Id, ValueOperand);
  Type Ty = F[Id].Ty;
  const Site &Called = Facts.siteOf(Id);
  auto Combine = [&](uint64_t Sum, unsigned Thread) {
    return evaluate(Called.CombinesBy, Ty, Ty, 0, Sum, Given.bits(Thread)).Bits;
  };
  uint64_t Sum = 0;
  if (Called.Adds == Site::AllForFirstThread) {
    Sum = Given.bits(Threads.front());
    for (unsigned Thread : Threads.drop_front()) {
      Sum = Combine(Sum, Thread);
      Result.setLane(Thread, {Thread, 0, 0, UnsetTag});
    }
    Result.PerLane[Threads.front()] = Sum;
  } else {
    for (unsigned Thread : Threads)
      Result.PerLane[Thread] = std::exchange(Sum, Combine(Sum, Thread));
  }
  bool IsTotal = Called.Adds == Site::AllThreads;
  if (IsTotal)
    for (unsigned Thread : Threads)
      Result.PerLane[Thread] = Sum;
  Result.Scalar = Sum;
  Result.IsUniform = IsTotal && isBlockSite(Called.Kind);
  Result.Marks |= mark::Shape;
  // Counting flags gives places that differ, and that no data can push far.
  if (countsFlags(F, F[Id].Operands[ValueOperand])) {
    Run.noteDeciding(Given);
    Result.Marks &= ~mark::Loaded;
  }
}

void Collectives::inBlock(ValueId Id) {
  SiteKind Kind = Facts.siteOf(Id).Kind;
  Sites.Reached.insert(Id);
  noteReached(Id, State.warps() > 1 ? Guess::Warps : Guess::Extent);
  bool IsComplete = Absences.barrier(Id);
  if (Facts.siteOf(Id).Spans == Site::OfBlock)
    orderCallers(Synchronisation::BlockBarrier, Id);
  else
    orderBlock(Id);

  const Value &Given = operand(Id, ValueOperand);
  UndefinedTag Tag = 0;
  size_t Count = 0;
  for (unsigned Thread : State.ActiveThreads) {
    Count += Given.bits(Thread) != 0;
    Tag = Tag ? Tag : Given.undefined(Thread);
  }
  Result.IsUniform = true;
  if (IsComplete)
    Result.Marks &= ~mark::AnySpread;
  if (Kind == SiteKind::BarrierCount)
    Result.Scalar = Count;
  else if (Kind == SiteKind::BarrierAnd)
    Result.Scalar = Count == State.ActiveThreads.size();
  else if (Kind == SiteKind::BarrierOr)
    Result.Scalar = Count != 0;
  else if (canAdd(Id) && !State.Exited.any())
    addUp(Id, State.ActiveThreads);
  else
    Run.guess(F[Id], Id, Spread::ByThread);
  // Only the first thread gets the result of a reduction.
  if (Kind == SiteKind::BlockFoldAll && Run.Storage.Slice.ComparesValues &&
      Result.is(mark::Opaque)) {
    Result.vary(State.Threads);
    std::iota(Result.PerLane.begin(), Result.PerLane.end(), 1);
  }
  if (!IsComplete)
    Result.Marks |= mark::Unknown;

  ThreadSet Gone = State.Exited;
  if (!State.IsExtentFree)
    Gone |= ThreadSet::firstThreads(
                std::min(Facts.siteOf(Id).threads(), MaxBlockThreads)) -
            State.Present;
  if (readsOtherLanes(Kind) && IsComplete && Gone.any())
    Tag = Undefined.add({State, Id, State.Active, Gone}, None);
  if (Tag && !has(Kind, trait::KeepsLanesApart))
    Result.Undefined.assign(State.Threads, Tag);
}

/// Whether the result is, for whole warps, the same in all lanes of each.
bool Collectives::isSameInEachWarp(ValueId Id) {
  SiteKind Kind = Facts.siteOf(Id).Kind;
  if (Kind != SiteKind::ShuffleIndex)
    return has(Kind, trait::CommonResult);
  return F.constant(F[Id].Operands[WidthOperand]) == WarpSize &&
         !(Run.spreadOf(operand(Id, LaneOperand)) &
           (mark::Varying | mark::SplitsWarp));
}

void Collectives::inWarps(ValueId Id) {
  noteReached(Id, Guess::Extent);
  if (const Site &Called = Facts.siteOf(Id); Called.Kind == SiteKind::WarpGroup)
    WarpGroupCalls.insert({Called.Row, {Id, {}}}).first->second.second |=
        State.Active;
  AreWarpsWhole = true;
  for (CollectiveOperand Role : {MaskOperand, LaneOperand, WidthOperand}) {
    const Value &Deciding = operand(Id, Role);
    Result.Marks |= Deciding.Marks & (mark::Loaded | mark::Atomic);
    Run.noteDeciding(Deciding);
  }
  for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
    if (State.Active.warp(Warp).any())
      inWarp(Id, Warp);
  synchronise(has(Facts.siteOf(Id).Kind, trait::OrdersMemory) &&
                      !Facts.siteOf(Id).IsRelaxed
                  ? Synchronisation::WarpBarrier
                  : Synchronisation::Meeting,
              Id);
  if (!Result.is(mark::Opaque))
    return;
  if (!AreWarpsWhole || !isSameInEachWarp(Id)) {
    Result.Marks |= mark::SplitsWarp;
    return;
  }
  Result.Marks &= ~mark::AnySpread;
  if (State.warps() > 1)
    Result.Marks |= mark::ByWarp;
}

/// Nothing if the mask is opaque or undefined.
std::optional<LaneMask> Collectives::maskOf(ValueId Mask, unsigned Thread) {
  const Value &Given = Run.operand(Mask);
  // A free mask is taken to be the calling lanes.
  if (Given.is(mark::Unchanged))
    return State.Active.warp(Thread / WarpSize);
  // Whatever an unknown mask is, one that is cut down cannot name more.
  const Instr &Source = F[F.stripConversions(Mask)];
  if (Source.Code == Op::And && Run.Storage.Slice.Needs[Mask] == Need::Exact) {
    std::optional<LaneMask> A = maskOf(Source.Operands[0], Thread);
    std::optional<LaneMask> B = maskOf(Source.Operands[1], Thread);
    LaneMask Most = A.value_or(LaneMask::all()) & B.value_or(LaneMask::all());
    if ((A && B) || !Most.has(Thread % WarpSize))
      return Most;
    return std::nullopt;
  }
  if (Given.is(mark::Opaque) || Given.undefined(Thread) ||
      Given.isUnsetInAny(State.ActiveThreads))
    return std::nullopt;
  return LaneMask(Given.bits(Thread));
}

/// Nothing if the width is opaque or invalid.
std::optional<unsigned> Collectives::widthOf(ValueId Id, unsigned Thread) {
  const Value &Width = operand(Id, WidthOperand);
  if (Width.is(mark::Unchanged))
    return WarpSize;
  if (Width.is(mark::Opaque))
    return std::nullopt;
  if (dividesWarp(Width.bits(Thread)))
    return Width.bits(Thread);
  Observers.notify(&Observer::onInvalidOperand,
                   LaneSnapshot(State, Id, State.Active, State.Active),
                   WidthOperand, Width.cell(Thread));
  return std::nullopt;
}

/// Groups the callers by their masks.
void Collectives::inWarp(ValueId Id, unsigned Warp) {
  ValueId Mask = F[Id].Operands[MaskOperand];
  LaneMask Callers = State.Active.warp(Warp);
  if (Facts.siteOf(Id).Row->From == Family::Legacy)
    return inGroup(Id, Warp, Callers, Callers);
  if (std::optional<LaneMask> Constant = F.constantMask(Mask))
    return inGroup(Id, Warp, Callers, Constant);

  std::array<std::optional<LaneMask>, WarpSize> Masks;
  for (unsigned Lane : Callers)
    Masks[Lane] = maskOf(Mask, Warp * WarpSize + Lane);
  for (LaneMask Rest = Callers; Rest.any();) {
    std::optional<LaneMask> Named = Masks[Rest.first()];
    LaneMask Alike =
        Rest.filter([&](unsigned Lane) { return Masks[Lane] == Named; });
    Rest -= Alike;
    inGroup(Id, Warp, Alike, Named);
  }
}

void Collectives::inGroup(ValueId Id, unsigned Warp, LaneMask Callers,
                          std::optional<LaneMask> Mask) {
  // A faulty call still orders the lanes that it names.
  Groups.push_back({Warp, Callers | Mask.value_or(LaneMask::all())});
  if (LaneMask &Locked = State.Arbitrated.warp(Warp); Locked.meets(Callers))
    Locked |= Callers;
  if (!Mask) {
    AreWarpsWhole = false;
    Sites.addObstacle(Id, Doubt::OpaqueOperand);
    Result.Marks |= mark::Unknown;
    return;
  }
  Sites.Reached.insert(Id);
  WarpCall Call{Id, Warp, Callers, *Mask, operand(Id, MaskOperand).Inputs};
  Attendees Present = Absences.warpCall(Call);
  AreWarpsWhole &=
      Present.Members == State.Active.warp(Warp) && Present.Missing.empty();
  if (Present.Members.empty())
    Result.Marks |= mark::Unknown;
  else if (isShuffle(Facts.siteOf(Id).Kind))
    shuffle(Call, Present);
  else if (F[Id].Ty != Type::Void)
    combine(Call, Present);
}

void Collectives::shuffle(const WarpCall &Call, const Attendees &Present) {
  const Value &Given = operand(Call.Site, ValueOperand);
  const Value &Which = operand(Call.Site, LaneOperand);
  unsigned First = Call.Warp * WarpSize;
  std::optional<unsigned> Width =
      widthOf(Call.Site, First + Call.Callers.first());
  if (!Width || Which.is(mark::Opaque) ||
      Which.isUnsetInAny(State.ActiveThreads)) {
    Sites.addObstacle(Call.Site, Doubt::OpaqueOperand);
    Result.Marks |= mark::Unknown;
    return;
  }
  if (Facts.siteOf(Call.Site).Kind == SiteKind::ShuffleXor && Which.IsUniform &&
      Which.Scalar == WarpSize)
    Observers.notify(&Observer::onInvalidOperand,
                     Call.snapshot(State, Call.Callers), LaneOperand,
                     Which.cell(0));
  if (!Present.Members.isAll() || !Which.IsUniform ||
      !Which.Undefined.empty() || !Given.Undefined.empty() ||
      !Result.Undefined.empty())
    return shuffleInPart(Call, Present, *Width);

  // The usual case, a whole warp of defined values, needs no bookkeeping.
  SiteKind Kind = Facts.siteOf(Call.Site).Kind;
  uint32_t Operand = Which.Scalar;
  uint64_t *Read = &Result.PerLane[First];
  if (Given.IsUniform)
    std::fill_n(Read, WarpSize, Given.Scalar);
  else
    for (unsigned Lane = 0; Lane < WarpSize; ++Lane)
      Read[Lane] =
          Given.PerLane[First + sourceLane(Kind, Lane, Operand, *Width)];
}

void Collectives::shuffleInPart(const WarpCall &Call, const Attendees &Present,
                                unsigned Width) {
  const Value &Given = operand(Call.Site, ValueOperand);
  const Value &Which = operand(Call.Site, LaneOperand);
  SiteKind Kind = Facts.siteOf(Call.Site).Kind;
  unsigned First = Call.Warp * WarpSize;
  std::array<int, WarpSize> Sources;
  Sources.fill(-1);
  LaneMask Absent;
  for (unsigned Lane : Call.Callers) {
    unsigned Source = sourceLane(Kind, Lane, Which.bits(First + Lane), Width);
    UndefinedTag Tag = Which.undefined(First + Lane);
    if (!Tag) {
      Sources[Lane] = Source;
      Absent |= LaneMask::only(Source) - Present.Members;
    }
    // In place of an undefined value a lane keeps its own.
    unsigned From = First + (Present.Members.has(Source) ? Source : Lane);
    Result.PerLane[First + Lane] = Given.bits(From);
    Result.setUndefined(First + Lane, State.Threads,
                        Tag ? Tag : Given.undefined(From));
  }

  auto TagReadersOf = [&](LaneMask Culprits, Attendance::AbsenceId Absence) {
    if (Culprits.empty())
      return;
    LaneSnapshot Lanes = Call.snapshot(State, Culprits);
    Lanes.Sources.assign(Sources.begin(), Sources.end());
    UndefinedTag Tag = Undefined.add(std::move(Lanes), Absence);
    if (!Tag) {
      Result.Marks |= mark::Unknown;
      return;
    }
    for (unsigned Lane : Call.Callers)
      if (Sources[Lane] >= 0 && Culprits.has(Sources[Lane]))
        Result.setUndefined(First + Lane, State.Threads, Tag + Lane);
  };
  TagReadersOf(Absent - Present.Missing, None);
  TagReadersOf(Absent & Present.Missing, Present.Absence);
}

/// Votes, matches and reductions.
void Collectives::combine(const WarpCall &Call, const Attendees &Present) {
  Type Ty = F[Call.Site].Ty;
  SiteKind Kind = Facts.siteOf(Call.Site).Kind;
  const Value &Given = operand(Call.Site, ValueOperand);
  LaneMask Members = Present.Members;
  unsigned First = Call.Warp * WarpSize;
  if (canAdd(Call.Site) && Members == Call.Mask) {
    llvm::SmallVector<uint16_t, WarpSize> Threads;
    for (unsigned Lane : Members)
      Threads.push_back(First + Lane);
    return addUp(Call.Site, Threads);
  }
  auto LanesWith = [&](uint64_t Bits) {
    return Members.filter(
        [&](unsigned Lane) { return Given.bits(First + Lane) == Bits; });
  };
  LaneMask Ballot = Members - LanesWith(0);
  uint64_t Common = Given.bits(First + Members.first());
  if (Kind == SiteKind::Ballot)
    Common = Ballot.bits();
  else if (Kind == SiteKind::Elect)
    Common = Members.first();
  else if (Kind == SiteKind::Any)
    Common = Ballot.any();
  else if (Kind == SiteKind::All)
    Common = Ballot == Members;
  else if (Kind == SiteKind::Unanimous)
    Common = Ballot.empty() || Ballot == Members;
  else if (Kind == SiteKind::MatchAll)
    Common = LanesWith(Common) == Members ? Members.bits() : 0;
  else if (Kind != SiteKind::MatchAny && !has(Kind, trait::UnknownResult))
    for (unsigned Lane : Members - LaneMask::only(Members.first()))
      Common = evaluate(reductionOf(Kind), Ty, Ty, 0, Common,
                        Given.bits(First + Lane))
                   .Bits;
  if (has(Kind, trait::UnknownResult) || Present.Missing.any())
    Result.Marks |= mark::Unknown;

  UndefinedTag Tag = undefinedOfCombination(Call, Present);
  for (unsigned Lane : Members) {
    uint64_t Own = Kind == SiteKind::MatchAny
                       ? LanesWith(Given.bits(First + Lane)).bits()
                       : Common;
    Result.PerLane[First + Lane] = normalise(Ty, Own);
    Result.setUndefined(First + Lane, State.Threads, Tag);
  }
}

/// The tag that every member's result gets, or 0.
UndefinedTag Collectives::undefinedOfCombination(const WarpCall &Call,
                                                 const Attendees &Present) {
  SiteKind Kind = Facts.siteOf(Call.Site).Kind;
  const Value &Given = operand(Call.Site, ValueOperand);
  LaneMask Gone = Call.Mask - Present.Members - Present.Missing;
  if (readsOtherLanes(Kind) && Gone.any())
    if (UndefinedTag Tag = Undefined.add(Call.snapshot(State, Gone), None))
      return Tag + Present.Members.first();
  if (Given.Undefined.empty())
    return 0;
  // The defined parts of the result may be the only ones that are read.
  if (has(Kind, trait::KeepsLanesApart)) {
    Result.Marks |= mark::Unknown;
    return 0;
  }
  for (unsigned Lane : Present.Members)
    if (UndefinedTag Tag = Given.undefined(Call.Warp * WarpSize + Lane))
      return Tag;
  return 0;
}

} // namespace warplint
