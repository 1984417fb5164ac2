#include "Monitors/ShadowMemory.h"

namespace warplint {
using namespace ir;

/// Whoever writes a word is in another warp than one of its last few readers.
constexpr unsigned MaxReaders = 4;
/// A reader must find its own write among those of all warps.
constexpr unsigned MaxWriters = 2 * MaxWarps + 2;
/// Of a longer copy or fill, only the start is compared, unless it is
/// asynchronous.
constexpr unsigned MaxAccessBytes = 256;

void ShadowMemory::clear() {
  Records.clear();
  Touches.assign(1, {});
  Pages.clear();
  PageNumbers.clear();
  OpenPage = None;
}

/// In a cluster, it tells whose shared memory the object is.
Key ShadowMemory::nameOf(const MemoryObject &Object) const {
  if (!Clustered || Object.Where != Space::Shared)
    return Object.Name;
  auto [Name, Rank] =
      Object.Mirrors.value_or(std::pair(Object.Name, PlaceInCluster.second));
  for (unsigned Coordinate : PlaceInCluster.first)
    Name = subKey(Name, Coordinate);
  return subKey(Name, Rank);
}

ShadowMemory::History &ShadowMemory::historyOf(const MemoryObject &Object,
                                               int64_t Word) {
  std::pair Name(nameOf(Object), Word >> PageBits);
  if (OpenPage == None || Name != OpenName) {
    OpenName = Name;
    OpenPage = PageNumbers.try_emplace(Name, Pages.size()).first->second;
    if (OpenPage == Pages.size())
      Pages.emplace_back();
  }
  return Pages[OpenPage][Word & ((1 << PageBits) - 1)];
}

/// Calls Visit(Offset, Bytes) for the part of the range in each word, with one
/// bit a byte.
template <class Visitor>
static void forEachWord(int64_t Offset, unsigned Size, Visitor Visit) {
  for (int64_t End = Offset + Size; Offset < End;) {
    unsigned Skip = byteInWord(Offset);
    unsigned Count = std::min<int64_t>(End - Offset, WordBytes - Skip);
    Visit(Offset, uint8_t(((1u << Count) - 1) << Skip));
    Offset += Count;
  }
}

bool ShadowMemory::isUnwritten(Memory::Place At, unsigned Bytes) {
  bool IsWritten = false;
  forEachWord(At.Offset, Bytes, [&](int64_t Offset, uint8_t Part) {
    const History &Past = historyOf(*At.Object, wordOf(Offset));
    IsWritten |=
        (Past.WrittenBytes & Part) && Past.FirstWritten != Order.now().Time;
  });
  return !IsWritten;
}

void ShadowMemory::tell(const BlockState &State, const Conflict &Pair) const {
  for (auto [Of, Each] : Observers)
    if (Of == Watched)
      Each->onConflict(State, Pair);
}

void ShadowMemory::checkProxyFence(const BlockState &State,
                                   const Touch &Written, const Touch &New,
                                   Memory::Place At) {
  const AccessRecord &Earlier = Records[Written.Record];
  unsigned Writer = Written.Warp * WarpSize + Written.Lanes.first(),
           Issuer = New.Warp * WarpSize + New.Lanes.first();
  if ((Written.Bytes & New.Bytes) && !Order.isFenced(Earlier.When, Writer) &&
      Order.relate(Earlier.When, Writer, Issuer) == Ordering::Ordered)
    tell(State, {Earlier, Records.back(), Writer, Issuer, At,
                 Ordering::Unfenced, /*IsBetweenWrites=*/false,
                 /*ValuesDiffer=*/false, /*LacksProxyFence=*/true});
}

void ShadowMemory::compare(const BlockState &State, const Touch &Old,
                           const Touch &New, Memory::Place At,
                           bool IsBetweenWrites) {
  const AccessRecord &Earlier = Records[Old.Record];
  const Instr &Began = F[Earlier.Instr];
  bool InWarp =
      Order.isInWarp(Earlier.When, Old.Warp * WarpSize, New.Warp * WarpSize);
  for (unsigned Lane : New.Lanes) {
    for (unsigned OldLane : Old.Lanes) {
      unsigned First = Old.Warp * WarpSize + OldLane,
               Second = New.Warp * WarpSize + Lane;
      Ordering How = Began.Code == Op::Transfer
                         ? Order.relateCopy(Earlier.When, First,
                                            CopyQueue(Began.Imm), Second)
                         : Order.relate(Earlier.When, First, Second);
      if (How != Ordering::Ordered) {
        uint32_t Differing = 0;
        for (unsigned Byte = 0; Byte < WordBytes; ++Byte)
          if (Old.Bytes & New.Bytes & 1 << Byte)
            Differing |= uint8_t((Old.Bits ^ New.Bits) >> 8 * Byte);
        Conflict Pair{Earlier, Records.back(),  First,         Second, At,
                      How,     IsBetweenWrites, Differing != 0};
        return tell(State, Pair);
      }
      // Between warps, one lane nearly always stands for the others.
      if (!InWarp)
        return;
    }
  }
}

void ShadowMemory::findConflicts(const BlockState &State, const History &Past,
                                 Touch New, Memory::Place At) {
  const AccessRecord &Now = Records.back();
  auto ForEach = [&](Kind List, auto Visit) {
    for (uint32_t Next = Past.Latest[List]; Next && !isObsolete(Touches[Next]);
         Next = Touches[Next].Next)
      if (Touches[Next].Bytes & New.Bytes)
        Visit(Touches[Next], Records[Touches[Next].Record]);
  };
  bool IsCopy = F[Now.Instr].Code == Op::Transfer;
  auto Compare = [&](const Touch &Old, const AccessRecord &) {
    compare(State, Old, New, At, false);
  };
  if (Now.IsWrite) {
    ForEach(Reads, Compare);
    ForEach(CopiesOut, Compare);
  }
  // Two copies into one place mostly bring the same data.
  if (!IsCopy || !Now.IsWrite)
    ForEach(CopiesIn, Compare);
  if (IsCopy) {
    ForEach(Writes, Compare);
    ForEach(Atomics, Compare);
    uint32_t Written = Past.Latest[Writes], Copied = Past.Latest[CopiesIn];
    if (!Now.IsWrite && Written &&
        (!Copied || Touches[Copied].Record < Touches[Written].Record))
      checkProxyFence(State, Touches[Written], New, At);
    return;
  }
  ForEach(Atomics, [&](const Touch &Old, const AccessRecord &Then) {
    bool AreStrong =
        Now.IsAtomic &&
        (Then.When.Block == Now.When.Block ||
         !(F[Then.Instr].has(BlockScoped) || F[Now.Instr].has(BlockScoped)));
    if (!AreStrong && (Then.IsWrite || Now.IsWrite))
      compare(State, Old, New, At, false);
  });

  Touch Own = New;
  Own.Lanes = {};
  if (!Now.IsWrite)
    ForEach(Writes, [&](const Touch &Old, const AccessRecord &Then) {
      if (Old.Warp == New.Warp && Own.Lanes.empty() &&
          Then.When.Block == Now.When.Block &&
          !Order.isBeforeBlockBarrier(Then.When)) {
        Own.Lanes = Old.Lanes & New.Lanes;
        Own.Bits = Old.Bits;
      }
    });
  New.Lanes -= Own.Lanes;
  ForEach(Writes, [&](const Touch &Old, const AccessRecord &) {
    if (Old.Record == New.Record && F[Now.Instr].Code == Op::Scratch &&
        ScratchUse(F[Now.Instr].Imm) != ScratchUse::EachWarpAlone)
      return;
    compare(State, Old, New, At, Now.IsWrite && !Now.IsAtomic);
    compare(State, Old, Own, At, true);
  });
}

/// Puts it first in the list, in place of what it makes needless.
void ShadowMemory::remember(uint32_t &List, Touch New, unsigned Capacity) {
  const Moment &Now = Records.back().When;
  ValueId Id = Records.back().Instr;
  const Instr &Latest = F[Id];
  // Threads that all set a flag do each other no harm, so such a store does not
  // stand for the one that cleared it.
  bool SetsFlag = Latest.Code == Op::Store && F.constant(Latest.Operands[1]);
  uint32_t *Replaced = nullptr, *Spare = nullptr;
  unsigned Length = 0;
  for (uint32_t *Link = &List; *Link && !Replaced;
       Link = &Touches[*Link].Next) {
    Touch &Old = Touches[*Link];
    const Moment &Then = Records[Old.Record].When;
    bool IsNear = Then.Block == Now.Block && Old.Warp == New.Warp;
    if (IsNear && Old.Record == New.Record && Old.Bytes == New.Bytes &&
        Old.Bits == New.Bits) {
      Old.Lanes |= New.Lanes;
      return;
    }
    // The other warps of a library's call have yet to meet the old one.
    bool Supersedes = IsNear && Latest.Code != Op::Scratch &&
                      !(SetsFlag && Records[Old.Record].Instr != Id);
    if (isObsolete(Old) ||
        (Supersedes && Then.hasPhasesOf(Now) &&
         (Old.Lanes - New.Lanes).empty() && !(Old.Bytes & ~New.Bytes)))
      Replaced = Link;
    // What is far from the new one tells most.
    else if (!Spare || IsNear)
      Spare = Link;
    ++Length;
  }
  if (!Replaced && Length >= Capacity)
    Replaced = Spare;
  uint32_t Position = Replaced ? *Replaced : Touches.size();
  if (Replaced)
    *Replaced = Touches[Position].Next;
  else
    Touches.emplace_back();
  New.Next = std::exchange(List, Position);
  Touches[Position] = New;
}

void ShadowMemory::add(const BlockState &State, Memory::Place At, WarpLanes Who,
                       uint64_t Bits) {
  const AccessRecord &Now = Records.back();
  bool IsCopy = F[Now.Instr].Code == Op::Transfer;
  Kind List = IsCopy         ? (Now.IsWrite ? CopiesIn : CopiesOut)
              : Now.IsAtomic ? Atomics
              : Now.IsWrite  ? Writes
                             : Reads;
  forEachWord(At.Offset, Now.Bytes, [&](int64_t Offset, uint8_t Bytes) {
    History &Past = historyOf(*At.Object, wordOf(Offset));
    if (Now.IsWrite) {
      Past.WrittenBytes |= Bytes;
      Past.FirstWritten = Past.FirstWritten ? Past.FirstWritten : Now.When.Time;
    }
    if (Offset - At.Offset >= MaxAccessBytes && !IsCopy)
      return;
    Touch New{uint32_t(Records.size() - 1),
              0,
              Who.Lanes,
              0,
              uint8_t(Who.Warp),
              Bytes};
    if (Bits)
      New.Bits = uint32_t(Bits >> 8 * (Offset - At.Offset))
                 << 8 * byteInWord(Offset);
    if (Past.Latest[Writes] || Past.Latest[Atomics] || Past.Latest[CopiesIn] ||
        (Now.IsWrite && (Past.Latest[Reads] || Past.Latest[CopiesOut])))
      findConflicts(State, Past, New, At);
    if (List == Writes && !Who.Lanes.isSingle())
      compare(State, New, New, At, true);
    remember(Past.Latest[List], New, List == Writes ? MaxWriters : MaxReaders);
  });
}

/// Whether the thread touches a library's storage.
static bool usesScratch(const Instr &I, unsigned Thread) {
  return ScratchUse(I.Imm) == ScratchUse::FirstThread ? Thread == 0
                                                      : Thread % WarpSize == 0;
}

void ShadowMemory::onAccess(const BlockState &State, const Access &Event) {
  const Instr &I = F[Event.Instr];
  if (I.has(Presumed) || Event.Places.empty() ||
      (I.Code == Op::Transfer && Watched != Space::Shared))
    return;
  if (Clustered)
    PlaceInCluster = State.placeInCluster();
  Records.push_back({Event.Instr,
                     Order.now(),
                     State.Index,
                     Event.IsWrite,
                     I.Code == Op::Atomic,
                     State.Guessed.atLeast(Guess::Extent).meets(State.Active),
                     State.Guessed.atLeast(Guess::Warps).meets(State.Active),
                     Event.IsByAnyThread,
                     Event.Places.front().Thread / WarpSize !=
                         Event.Places.back().Thread / WarpSize,
                     Event.Address.Marks,
                     State.ControlMarks,
                     Event.Bytes,
                     Event.Address.Inputs,
                     {Event.Rounds.begin(), Event.Rounds.end()}});
  auto BitsOf = [&](unsigned Thread) {
    return ComparesValues && I.Code == Op::Store ? Event.Data.bits(Thread) : 0;
  };
  // Neighbouring lanes that do just the same go together.
  for (llvm::ArrayRef<ThreadPlace> Rest = Event.Places; !Rest.empty();) {
    auto [Thread, At] = Rest.front();
    WarpLanes Who{Thread / WarpSize, {}};
    for (; !Rest.empty() && Rest[0].At.Offset == At.Offset &&
           Rest[0].At.Object == At.Object &&
           Rest[0].Thread / WarpSize == Who.Warp &&
           BitsOf(Rest[0].Thread) == BitsOf(Thread);
         Rest = Rest.drop_front())
      if (I.Code != Op::Scratch || usesScratch(I, Rest[0].Thread))
        Who.Lanes |= LaneMask::only(Rest[0].Thread % WarpSize);
    if (At.Object->Where == Watched && Who.Lanes.any())
      add(State, At, Who, BitsOf(Thread));
  }
}

} // namespace warplint
