// What the executor's shuffles, votes, reductions and barriers compute.

#include "IR/Arithmetic.h"
#include "Witness/Executor.h"

namespace warplint {
using namespace ir;

constexpr uint8_t Unknown = mark::Opaque | mark::Varying;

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
    return (Lane ^ Operand) <= Last ? Lane ^ Operand : Lane;
  }
}

void Executor::orderCallers() {
  for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
    if (State.Active.Warps[Warp])
      Races->synchroniseWarp(Warp, FullMask, /*OrdersMemory=*/true);
  Races->synchroniseBlock();
  // One thread may have taken a lock for all.
  if (State.Arbitrated.any())
    State.Arbitrated |= State.Active;
}

void Executor::collective(ValueId Id) {
  const Instr &I = F[Id];
  SiteKind Kind = Known.siteOf(Id).Kind;
  Work += State.ActiveThreads.size();
  if (Kind == SiteKind::Fence) {
    orderCallers();
    return guess(I, Id, /*MayVary=*/true);
  }
  Result.vary(State.Threads);
  if (Kind == SiteKind::ActiveMask) {
    for (unsigned Thread : State.ActiveThreads)
      Result.PerLane[Thread] = State.Active.Warps[Thread / WarpSize];
    return;
  }
  useControl(Id);
  for (const OpenBranch &Open : OpenBranches)
    if (Open.Guessed.meets(State.Active))
      Seen->Unjudged.try_emplace(Id, Obstacle::OpaqueBranch);
  const Value &Given = (*this)[I.Operands[ValueOperand]];
  Result.Marks = Given.Marks & ~mark::Unchanged;
  Result.Inputs = Given.Inputs;
  if (isBlockSite(Kind))
    return blockCollective(Id);

  for (unsigned Role : {MaskOperand, LaneOperand, WidthOperand}) {
    const Value &Deciding = (*this)[I.Operands[Role]];
    Result.Marks |= Deciding.Marks & (mark::Loaded | mark::Atomic);
    DataMattered |= Deciding.is(mark::Loaded);
    if (Deciding.Inputs && DecidedInRun[Current] != RunNumber)
      Log->Decisions.push_back({Deciding.Inputs});
  }
  for (unsigned Warp = 0; Warp < State.warps(); ++Warp)
    if (State.Active.Warps[Warp])
      warpCollective(Id, Warp);
  // A whole warp's result is uniform as far as parting lanes goes.
  if (Result.is(mark::Opaque) && Known.Uniform.OfValue[Id] <= Scope::Warp &&
      State.warps() == 1)
    Result.Marks &= ~mark::Varying;
}

void Executor::blockCollective(ValueId Id) {
  const Instr &I = F[Id];
  SiteKind Kind = Known.siteOf(Id).Kind;
  Seen->Reached.insert(Id);
  bool IsComplete = Judge->barrier(Id);
  if (Known.siteOf(Id).SpansBlocks)
    State.Arbitrated = State.Present;
  orderCallers();

  const Value &Given = (*this)[I.Operands[ValueOperand]];
  UndefinedTag Undefined = 0;
  size_t Count = 0;
  for (unsigned Thread : State.ActiveThreads) {
    Count += Given.bits(Thread) != 0;
    Undefined = Undefined ? Undefined : Given.undefined(Thread);
  }
  Result.IsUniform = true;
  Result.Marks &= IsComplete ? ~mark::Varying : ~0;
  if (Kind == SiteKind::BarrierCount)
    Result.Scalar = Count;
  else if (Kind == SiteKind::BarrierAnd)
    Result.Scalar = Count == State.ActiveThreads.size();
  else if (Kind == SiteKind::BarrierOr)
    Result.Scalar = Count != 0;
  else
    guess(I, Id, /*MayVary=*/true);
  if (!IsComplete)
    Result.Marks |= Unknown;

  if (Kind == SiteKind::BlockFoldAll && IsComplete && State.Exited.any())
    Undefined = Judge->undefinedRead(
        Judge->snapshot(Fault::UndefinedSource, Id, State.Active, State.Exited),
        None);
  // Who reads what inside a scan or a sort is not known.
  if (Undefined && Kind != SiteKind::BlockOpaque)
    Result.Undefined.assign(State.Threads, Undefined);
}

/// Nothing if the mask is opaque or undefined.
std::optional<uint32_t> Executor::maskOf(ValueId Mask, unsigned Thread) {
  const Value &Given = (*this)[Mask];
  uint32_t Callers = State.Active.Warps[Thread / WarpSize];
  if (Given.is(mark::Unchanged))
    return Callers;
  // Whatever an unknown mask is, one that is cut down cannot name more.
  const Instr &Source = F[F.stripConversions(Mask)];
  if (Source.Code == Op::And && Cut.Needs[Mask] == Need::Exact) {
    std::optional<uint32_t> A = maskOf(Source.Operands[0], Thread);
    std::optional<uint32_t> B = maskOf(Source.Operands[1], Thread);
    if (A && B)
      return *A & *B;
    if (uint32_t Most = A.value_or(FullMask) & B.value_or(FullMask);
        !hasLane(Most, Thread % WarpSize))
      return Most;
    return std::nullopt;
  }
  if (Given.is(mark::Opaque) || Given.undefined(Thread))
    return std::nullopt;
  return Given.bits(Thread);
}

std::optional<unsigned> Executor::widthOf(ValueId Id, unsigned Thread) {
  const Value &Width = (*this)[F[Id].Operands[WidthOperand]];
  if (Width.is(mark::Unchanged))
    return WarpSize;
  uint64_t Bits = Width.bits(Thread);
  if (Width.is(mark::Opaque))
    return std::nullopt;
  if (isShuffleWidth(Bits))
    return Bits;
  if (!Width.Inputs && !Width.is(mark::Loaded)) {
    Fault Found =
        Judge->snapshot(Fault::BadWidth, Id, State.Active, State.Active);
    Found.Width = Bits;
    Seen->add(Found);
  }
  return std::nullopt;
}

void Executor::warpCollective(ValueId Id, unsigned Warp) {
  const Instr &I = F[Id];
  const Site &Called = Known.siteOf(Id);
  ValueId Mask = I.Operands[MaskOperand];
  uint32_t Callers = State.Active.Warps[Warp];
  unsigned First = Warp * WarpSize;

  std::array<std::optional<uint32_t>, WarpSize> Masks;
  std::optional<uint32_t> Constant = F.constant(Mask);
  if (Called.Row->From == Family::Legacy)
    Constant = Callers;
  for (uint32_t Rest = Constant ? 0 : Callers; Rest; Rest &= Rest - 1)
    Masks[firstLane(Rest)] = maskOf(Mask, First + firstLane(Rest));

  for (uint32_t Rest = Callers; Rest;) {
    std::optional<uint32_t> Named =
        Constant ? Constant : Masks[firstLane(Rest)];
    uint32_t Alike = Constant ? Rest : 0;
    if (!Constant)
      forEachLane(Rest, [&](unsigned Lane) {
        Alike |= uint32_t(Masks[Lane] == Named) << Lane;
      });
    Rest &= ~Alike;
    // A faulty call still orders the lanes that it names.
    Races->synchroniseWarp(Warp, Alike | Named.value_or(FullMask),
                           Called.Kind >= SiteKind::SyncWarp);
    if (uint32_t &Locked = State.Arbitrated.Warps[Warp]; Locked & Alike)
      Locked |= Alike;
    Attendance::Group Call{Id, Warp, Alike, Named.value_or(0),
                           (*this)[Mask].Inputs};
    Attendance::Roll Roll{0};
    if (Named) {
      Seen->Reached.insert(Id);
      Roll = Judge->warpCall(Call);
    } else {
      Seen->Unjudged.try_emplace(Id, Obstacle::OpaqueOperand);
    }
    if (!Roll.Members)
      Result.Marks |= Unknown;
    else if (isShuffle(Called.Kind))
      shuffle(Call, Roll);
    else if (I.Ty != Type::Void)
      combine(Call, Roll);
  }
}

void Executor::shuffle(const Attendance::Group &Call,
                       const Attendance::Roll &Roll) {
  const Instr &I = F[Call.Site];
  const Value &Given = (*this)[I.Operands[ValueOperand]];
  const Value &Which = (*this)[I.Operands[LaneOperand]];
  unsigned First = Call.Warp * WarpSize;
  std::optional<unsigned> Width =
      widthOf(Call.Site, First + firstLane(Call.Callers));
  if (!Width || Which.is(mark::Opaque)) {
    Seen->Unjudged.try_emplace(Call.Site, Obstacle::OpaqueOperand);
    Result.Marks |= Unknown;
    return;
  }

  SiteKind Kind = Known.siteOf(Call.Site).Kind;
  // The usual case, a whole warp of defined values, needs no bookkeeping.
  if ((Call.Callers & Roll.Members) == FullMask && Which.IsUniform &&
      Which.Undefined.empty() && Given.Undefined.empty() &&
      Result.Undefined.empty()) {
    uint32_t Operand = Which.Scalar;
    uint64_t *Read = &Result.PerLane[First];
    if (Given.IsUniform)
      std::fill_n(Read, WarpSize, Given.Scalar);
    else
      for (unsigned Lane = 0; Lane < WarpSize; ++Lane)
        Read[Lane] =
            Given.PerLane[First + sourceLane(Kind, Lane, Operand, *Width)];
    return;
  }

  std::array<int, WarpSize> Sources;
  Sources.fill(-1);
  uint32_t Absent = 0;
  forEachLane(Call.Callers, [&](unsigned Lane) {
    unsigned Source = sourceLane(Kind, Lane, Which.bits(First + Lane), *Width);
    UndefinedTag Undefined = Which.undefined(First + Lane);
    if (!Undefined) {
      Sources[Lane] = Source;
      Absent |= (1u << Source) & ~Roll.Members;
    }
    // In place of an undefined value a lane keeps its own.
    unsigned From = First + (hasLane(Roll.Members, Source) ? Source : Lane);
    Result.PerLane[First + Lane] = Given.bits(From);
    Result.setUndefined(First + Lane, State.Threads,
                        Undefined ? Undefined : Given.undefined(From));
  });

  // Lanes that are gone for good, then those that are only elsewhere.
  for (bool Elsewhere : {false, true}) {
    uint32_t Culprits = Absent & (Elsewhere ? Roll.Missing : ~Roll.Missing);
    if (!Culprits)
      continue;
    Fault Read = Judge->snapshot(Fault::UndefinedSource, Call.Site,
                                 LaneSet::ofWarp(Call.Warp, Call.Callers),
                                 LaneSet::ofWarp(Call.Warp, Culprits));
    Read.Mask = Call.Mask;
    Read.Sources.assign(Sources.begin(), Sources.end());
    UndefinedTag Tag =
        Judge->undefinedRead(std::move(Read), Elsewhere ? Roll.Absence : None);
    if (!Tag)
      Result.Marks |= Unknown;
    forEachLane(Tag ? Call.Callers : 0, [&](unsigned Lane) {
      if (Sources[Lane] >= 0 && hasLane(Culprits, Sources[Lane]))
        Result.setUndefined(First + Lane, State.Threads, Tag + Lane);
    });
  }
}

static Op reductionOf(SiteKind Kind) {
  constexpr Op Operations[] = {Op::Add, Op::Min, Op::Max,
                               Op::And, Op::Or,  Op::Xor};
  return Operations[unsigned(Kind) - unsigned(SiteKind::ReduceAdd)];
}

/// Votes, matches and reductions.
void Executor::combine(const Attendance::Group &Call,
                       const Attendance::Roll &Roll) {
  const Instr &I = F[Call.Site];
  SiteKind Kind = Known.siteOf(Call.Site).Kind;
  const Value &Given = (*this)[I.Operands[ValueOperand]];
  unsigned First = Call.Warp * WarpSize, Leader = firstLane(Roll.Members);
  auto LanesWith = [&](uint64_t Bits) {
    uint32_t Lanes = 0;
    forEachLane(Roll.Members, [&](unsigned Lane) {
      Lanes |= uint32_t(Given.bits(First + Lane) == Bits) << Lane;
    });
    return Lanes;
  };
  uint32_t Ballot = Roll.Members & ~LanesWith(0);
  uint64_t Common = Given.bits(First + Leader);
  switch (Kind) {
  case SiteKind::Ballot:
    Common = Ballot;
    break;
  case SiteKind::Any:
    Common = Ballot != 0;
    break;
  case SiteKind::All:
    Common = Ballot == Roll.Members;
    break;
  case SiteKind::Unanimous:
    Common = !Ballot || Ballot == Roll.Members;
    break;
  case SiteKind::MatchAny:
    break;
  case SiteKind::MatchAll:
    Common = LanesWith(Common) == Roll.Members ? Roll.Members : 0;
    break;
  default:
    if (Kind > SiteKind::ReduceXor) {
      Result.Marks |= Unknown;
      break;
    }
    forEachLane(Roll.Members & ~(1u << Leader), [&](unsigned Lane) {
      Common = evaluate(reductionOf(Kind), I.Ty, I.Ty, 0, Common,
                        Given.bits(First + Lane))
                   .Bits;
    });
  }
  if (Roll.Missing)
    Result.Marks |= Unknown;

  // A ballot keeps the lanes apart, so its defined bits may be the ones read.
  UndefinedTag Undefined = 0;
  if (Kind != SiteKind::Ballot && Kind != SiteKind::WarpOpaque)
    forEachLane(Roll.Members, [&](unsigned Lane) {
      Undefined = Undefined ? Undefined : Given.undefined(First + Lane);
    });
  else if (!Given.Undefined.empty())
    Result.Marks |= Unknown;
  uint32_t Gone = Call.Mask & ~Roll.Members & ~Roll.Missing;
  if (Kind == SiteKind::WarpFoldAll && Gone) {
    Fault Read = Judge->snapshot(Fault::UndefinedSource, Call.Site,
                                 LaneSet::ofWarp(Call.Warp, Call.Callers),
                                 LaneSet::ofWarp(Call.Warp, Gone));
    Read.Mask = Call.Mask;
    if (UndefinedTag Tag = Judge->undefinedRead(std::move(Read), None))
      Undefined = Tag + Leader;
  }
  forEachLane(Roll.Members, [&](unsigned Lane) {
    uint64_t Own = Kind == SiteKind::MatchAny
                       ? LanesWith(Given.bits(First + Lane))
                       : Common;
    Result.PerLane[First + Lane] = normalise(I.Ty, Own);
    Result.setUndefined(First + Lane, State.Threads, Undefined);
  });
}

} // namespace warplint
