// The interpreter's loads and writes.

#include "Analysis/Members.h"
#include "Analysis/Signals.h"
#include "Exec/Interpreter.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

/// A longer copy or fill only makes its target opaque.
constexpr uint64_t MaxRangeWords = 32768;
/// What an access to memory costs, against one for arithmetic.
constexpr unsigned AccessCost = 6;

static bool storesValue(const Instr &I) {
  return I.Code == Op::Store || I.Code == Op::Atomic;
}

inline Memory::Place Interpreter::locate(const Value &Address, unsigned Thread,
                                         uint64_t Bytes) {
  Memory::Place At = Store.locate(Address.bits(Thread));
  if (!At.Object && (Address.Inputs & Log.NullPointers))
    invalidate(Address.Inputs & Log.NullPointers);
  if (!At.Object || Address.undefined(Thread))
    return {};
  if (At.holds(Bytes))
    return At;
  if (!Address.is(mark::Opaque) && !State.isGuessed(Thread))
    invalidate(Address.Inputs, Address.Marks);
  return {};
}

/// No object, unless all lanes have one address and it is valid.
Memory::Place Interpreter::commonPlace(const Value &Address,
                                       uint64_t Bytes) const {
  if (!Address.IsUniform || !Address.Undefined.empty())
    return {};
  Memory::Place At = Store.locate(Address.Scalar);
  return At.Object && At.holds(Bytes) ? At : Memory::Place();
}

void Interpreter::accessMemory(ValueId Id) {
  const Instr &I = F[Id];
  const Value &Address = operand(I.Operands[0]);
  if (I.Code == Op::Transfer)
    return transfer(Id, Address);
  uint64_t Bytes = I.Code == Op::Scratch ? 1 : lengthOf(F, I);
  use(Address.Undefined, Id);
  if (I.Code == Op::Copy && Slice.IsWatched[Id])
    readSource(Id);
  Places.clear();
  if (I.Code == Op::Load)
    load(Id, Address);
  else if (I.Code == Op::Scratch && !Address.is(mark::Opaque))
    touch(Id, Address, Bytes);
  else
    write(Id, Address, Bytes);
  if (I.Code == Op::Copy && !Result.Undefined.empty())
    followCopy(I, Address);
  if (Slice.IsWatched[Id])
    Env.access(Id, AccessSide::Target, Bytes, Address, Places);
}

void Interpreter::readSource(ValueId Copy) {
  const Value &Source = operand(F[Copy].Operands[1]);
  Places.clear();
  if (!Source.is(mark::Opaque))
    touch(Copy, Source, F[Copy].Imm);
  size_t Touched = Places.size();
  if (F[Copy].has(ReachesPeers))
    llvm::erase_if(Places, [](const ThreadPlace &Each) {
      return Each.At.Object->Mirrors.has_value();
    });
  // An unknown length leaves the site in doubt.
  Env.access(Copy, AccessSide::Source,
             Places.size() == Touched ? F[Copy].Imm : 0, Source, Places);
}

/// An observer has tagged what the copy read, as if that were its result.
void Interpreter::followCopy(const Instr &Copy, const Value &Target) {
  for (unsigned Thread : State.ActiveThreads)
    if (Memory::Place At = locate(Target, Thread, Copy.Imm);
        At.Object && Result.undefined(Thread))
      for (uint64_t Done = 0; Done + WordBytes <= Copy.Imm; Done += WordBytes)
        Store.store({At.Object, int64_t(At.Offset + Done)}, Thread, WordBytes,
                    {0, mark::Unknown, 0, Result.undefined(Thread)});
}

/// The copy's data is not followed: it is opaque, or free if guesses are
/// trusted. Where the threads' sizes differ, the least stands for all.
void Interpreter::transfer(ValueId Id, const Value &Address) {
  constexpr uint64_t MaxBytes = 256 << 10, WordsPerWork = 4;
  const Value &Size = operand(F[Id].Operands[1]);
  uint64_t Bytes = MaxBytes;
  for (unsigned Thread : State.ActiveThreads)
    Bytes = std::min(Bytes, Size.bits(Thread));
  if (Size.is(mark::Opaque) || Bytes == MaxBytes)
    Bytes = 0;
  else if (!Bytes)
    return;
  use(Address.Undefined, Id);
  Places.clear();
  for (unsigned Thread : State.ActiveThreads) {
    if (F[Id].isTransfer(CopyQueue::WarpGroupOperands) &&
        Thread % (F[Id].has(ByEveryWarp) ? WarpSize : WarpGroupSize))
      continue;
    Memory::Place At = locate(Address, Thread, Bytes);
    if (!At.Object)
      continue;
    Work += AccessCost + Bytes / WordBytes / WordsPerWork;
    if (!Address.is(mark::Opaque))
      Places.push_back({Thread, At});
    if (F[Id].isOutwardTransfer() || !needsValues(Id))
      continue;
    At.Object->WrittenAt = Work;
    Log.CopiedData = true;
    if (Address.is(mark::Opaque))
      Memory::forgetAll(*At.Object);
    // A tensor map may hide all but the first byte.
    else if (Bytes <= 1)
      Memory::forgetRange(*At.Object, At.Offset, UINT64_MAX);
    else if (Log.TrustsGuesses)
      Store.fillWithData(At, Bytes);
    else
      Store.forget(At, Thread, Bytes);
  }
  if (Slice.IsWatched[Id])
    Env.access(Id, AccessSide::Target, Bytes, Address, Places);
}

/// A load or a store of which only the place matters.
void Interpreter::touch(ValueId Id, const Value &Address, unsigned Bytes) {
  bool IsWatched = Slice.IsWatched[Id];
  Work += AccessCost * State.ActiveThreads.size();
  if (!IsWatched && commonPlace(Address, Bytes).Object)
    return;
  for (unsigned Thread : State.ActiveThreads)
    if (Memory::Place At = locate(Address, Thread, Bytes);
        IsWatched && At.Object)
      Places.push_back({Thread, At});
}

void Interpreter::load(ValueId Id, const Value &Address) {
  const Instr &I = F[Id];
  // Two reads of one place get one guess. A lone thread's address is one
  // number.
  if (Address.is(mark::Opaque))
    return guess(I, isParallel() ? Storage.nameOfLoad(Id) : Address.Scalar,
                 Facts.accessed(Id).mayBe(Origin::Local) ? Spread::ByThread
                                                         : Spread::ByOperands);
  if (!needsValues(Id))
    return touch(Id, Address, sizeOf(I.Ty));

  bool IsWatched = Slice.IsWatched[Id];
  unsigned Leader = State.ActiveThreads.front();
  Memory::Place First = Store.locate(Address.bits(Leader));
  bool IsSame = Address.IsUniform && Address.Undefined.empty() &&
                First.Object && First.Object->Where != Space::Local &&
                !IsWatched;
  bool Agree = true;
  Cell Read;
  Result.vary(State.Threads);
  for (unsigned Thread : State.ActiveThreads) {
    if (!IsSame || Thread == Leader) {
      Memory::Place At = locate(Address, Thread, sizeOf(I.Ty));
      Log.UsualSize = I.Imm;
      Read = At.Object ? Store.load(At, Thread, I.Ty) : unknown().cell(0);
      Log.UsualSize = 0;
      if (Slice.ReadsTurn[Id] && startsAtZero(Id, Read))
        Read = {};
      Work += AccessCost;
      if (IsWatched && At.Object)
        Places.push_back({Thread, At});
      // A kernel with no output yet is being written: what its threads pass on
      // through shared memory is meant to be used.
      if (Read.Undefined && !Storage.HasOutput &&
          At.Object->Where == Space::Shared)
        Env.useUndefined(Read.Undefined, Id, Thread);
    }
    Result.setLane(Thread, Read);
    Agree &= Read.Bits == Result.PerLane[Leader];
  }
  // Threads that read one place get one value, whoever wrote it.
  if (Result.is(mark::Opaque) && First.Object &&
      (First.Object->Where == Space::Shared ||
       First.Object->Where == Space::Global))
    Result.Marks &= ~mark::AnySpread;
  Result.IsUniform = Agree;
  Result.Scalar = Read.Bits;
  Result.Marks |= Address.Marks & (mark::Loaded | mark::Atomic | mark::Shape);
  Env.finishLoad(I, Address, Result);
}

/// Whether each thread puts an unknown real of its own into shared memory, as
/// before a sort or the search for a maximum.
static bool sharesUnknownReals(const FunctionFacts &Facts, ValueId Id,
                               const Value &Address, const Value &Given) {
  const Instr &I = Facts.F[Id];
  return I.Code == Op::Store && Given.is(mark::Opaque) && !Address.IsUniform &&
         isFloat(Facts.F[I.Operands[1]].Ty) &&
         Facts.Uniform.OfValue[I.Operands[1]] > Scope::Block &&
         Facts.accessed(Id).isOnly(Origin::Shared);
}

void Interpreter::write(ValueId Id, const Value &Address, uint64_t Bytes) {
  const Instr &I = F[Id];
  const Value &Given = storesValue(I) ? operand(I.Operands[1]) : unknown();
  if (Facts.accessed(Id).isOnly(Origin::Global)) {
    use(Given.Undefined, Id);
    useControl(Id);
  }
  if (I.Code == Op::Atomic) {
    Result.vary(State.Threads);
    Result.Marks = mark::Atomic;
  }

  if (I.Code == Op::Store && !Address.is(mark::Opaque)) {
    if (!needsValues(Id))
      return touch(Id, Address, Bytes);
    // An array of registers, which loops fill again and again.
    if (Memory::Place At = commonPlace(Address, Bytes);
        At.Object && At.Object->Where == Space::Local &&
        Control.undefined().empty()) {
      At.Object->WrittenAt = Work += AccessCost * State.ActiveThreads.size();
      return Store.storeLanes(At, State.ActiveThreads, Bytes, Given,
                              Control.marks());
    }
  }

  bool IsWatched = Slice.IsWatched[Id];
  bool PassesForData = Slice.WatchesAny && Slice.Needs[Id] == Need::Exact &&
                       sharesUnknownReals(Facts, Id, Address, Given);
  Log.GuessedFromData |= PassesForData;
  std::optional<MemberRange> Member =
      Address.is(mark::Opaque) ? memberWrittenBy(Facts, Id) : std::nullopt;
  if (Member)
    Memory::forgetRange(*Store.locate(globalAddress(Member->Variable)).Object,
                        Member->Begin, Member->End);
  for (unsigned Thread : State.ActiveThreads) {
    Memory::Place At =
        locate(Address, Thread, I.Code == Op::Clobber ? 0 : Bytes);
    if (At.Object && Address.is(mark::Opaque) && !Member)
      Memory::forgetAll(*At.Object);
    if (!At.Object || Address.is(mark::Opaque)) {
      if (I.Code == Op::Atomic)
        Result.setLane(Thread, unknown().cell(0));
      continue;
    }
    At.Object->WrittenAt = Work += AccessCost;
    Cell Stored = storedBy(Thread, Id, Given, At.Object->Where);
    if (IsWatched)
      Places.push_back({Thread, At});
    // An address means nothing to the next block.
    At.Object->HoldsSignals |= IsWatched && storesValue(I) &&
                               Slice.Needs[Id] == Need::Exact &&
                               F[I.Operands[1]].Ty != Type::Ptr;

    if (I.Code == Op::Atomic)
      atomic(Id, At, Thread, Stored);
    else if (I.Code != Op::Store)
      writeRange(I, At, Thread);
    else if (PassesForData && Log.TrustsGuesses && !Stored.Undefined)
      Store.fillWithData(At, Bytes);
    // Nobody reads back global memory that is not needed exactly.
    else if (Slice.Needs[Id] == Need::Exact ||
             At.Object->Where != Space::Global)
      Store.store(At, Thread, Bytes, Stored);
  }
}

/// What one thread's write leaves in memory.
inline Cell Interpreter::storedBy(unsigned Thread, ValueId Id,
                                  const Value &Given, Space Into) {
  Cell Stored = Given.cell(Thread);
  Stored.Marks |= Control.marks();
  if (Traits.BranchesPassInputs && isParallel())
    for (const OpenBranches::Branch &Above : Control.all())
      Stored.Inputs |= Above.Inputs;
  if (!Stored.Undefined && !Control.undefined().empty())
    Stored.Undefined = Control.undefined()[Thread];
  // What reads it back may lie on a path that this run does not take.
  bool IsHandedOn = Into == Space::Shared && Storage.Slice.ReportsTests &&
                    Stored.Undefined >= FirstFollowedTag;
  if ((Into == Space::Global && Stored.Undefined) || IsHandedOn)
    Env.useUndefined(std::exchange(Stored.Undefined, 0), Id, Thread);
  // Each thread has its own copy of an argument, and the model has one.
  if (Into == Space::Host && isParallel() &&
      (!Given.IsUniform || State.ActiveThreads.size() != State.Threads))
    return unknown().cell(0);
  return Stored;
}

void Interpreter::writeRange(const Instr &I, Memory::Place At,
                             unsigned Thread) {
  uint64_t Words = I.Imm / WordBytes;
  if (!I.Imm || Words * State.ActiveThreads.size() > MaxRangeWords)
    return Memory::forgetAll(*At.Object);
  Work += Words * AccessCost;
  if (I.Code == Op::Zero) {
    for (uint64_t Done = 0; Done < I.Imm; Done += WordBytes)
      Store.store({At.Object, int64_t(At.Offset + Done)}, Thread,
                  std::min<uint64_t>(WordBytes, I.Imm - Done), {});
    return;
  }
  if (I.Code == Op::Copy && !operand(I.Operands[1]).is(mark::Opaque))
    if (Memory::Place From = locate(operand(I.Operands[1]), Thread, I.Imm);
        From.Object)
      return Store.copy(At, From, Thread, I.Imm);
  Store.forget(At, Thread, I.Imm);
}

/// A counter or a lock works only from the value that the host gives it, which
/// is nearly always zero.
bool Interpreter::startsAtZero(ValueId Access, Cell Old) {
  const Instr &I = F[Access];
  if (!Slice.CarriesSignals || Old.Marks != (mark::Loaded | mark::Unchanged) ||
      operand(I.Operands[0]).is(mark::Loaded))
    return false;
  if (Slice.ReadsTurn[Access])
    return true;
  using A = AtomicFunction;
  A Does = A(I.Imm);
  return Does == A::CompareAndSwap ? F.constant(I.Operands.back()) == 0u
                                   : addsUp(F, I) || Does == A::Exchange;
}

bool Interpreter::countsBlock(const Instr &Atomic) const {
  return State.ActiveThreads.size() == 1 && Flow.LoopOf[Current] == None &&
         countsByOne(F, Atomic) && addsUp(F, Atomic);
}

void Interpreter::atomic(ValueId Id, Memory::Place At, unsigned Thread,
                         Cell Given) {
  const Instr &I = F[Id];
  Type Ty = F[I.Operands[1]].Ty;
  Cell Old = Store.load(At, Thread, Ty);
  if (startsAtZero(Id, Old))
    Old = {};
  if (Log.LastTicket && !(Old.Marks & (mark::Loaded | mark::Opaque)) &&
      At.Object->Where == Space::Global && countsBlock(I))
    Old.Bits = Log.LastTicket;
  Cell Compared = operand(I.Operands.back()).cell(Thread);
  Cell New;
  New.Bits = evaluateAtomic(AtomicFunction(I.Imm), Ty, Old.Bits, Given.Bits,
                            Compared.Bits);
  New.Marks = ((Old.Marks | Given.Marks | Compared.Marks) & ~mark::Unchanged) |
              mark::Atomic;
  New.Inputs = Old.Inputs | Given.Inputs;
  New.Undefined = std::max(Old.Undefined, Given.Undefined);
  Store.store(At, Thread, sizeOf(Ty), New);
  Old.Marks &= ~mark::Unchanged;
  Result.setLane(Thread, Old);
}

} // namespace warplint
