// The executor's loads and writes.

#include "IR/Arithmetic.h"
#include "Witness/Executor.h"

namespace warplint {
using namespace ir;

/// A longer copy or fill only makes its target opaque.
constexpr uint64_t MaxRangeWords = 32768;
/// What an access to memory costs, against one for arithmetic.
constexpr unsigned AccessCost = 6;

inline Memory::Place Executor::locate(const Value &Address, unsigned Thread,
                                      uint64_t Bytes) {
  Memory::Place At = Store->locate(Address.bits(Thread));
  if (!At.Object || Address.undefined(Thread))
    return {};
  if (At.holds(Bytes))
    return At;
  if (!Address.is(mark::Opaque) && !State.Guessed.has(Thread))
    invalidate(Address.Inputs);
  return {};
}

/// No object, unless all lanes have one address and it is valid.
Memory::Place Executor::commonPlace(const Value &Address,
                                    uint64_t Bytes) const {
  if (!Address.IsUniform || !Address.Undefined.empty())
    return {};
  Memory::Place At = Store->locate(Address.Scalar);
  return At.Object && At.holds(Bytes) ? At : Memory::Place();
}

/// Whether the thread's accesses are known well enough to witness a race.
bool Executor::isTrusted(unsigned Thread) const {
  return !State.Guessed.has(Thread) && !Judge->unsettled().has(Thread);
}

/// A load or a store of which only the place matters.
void Executor::access(ValueId Id, unsigned Bytes) {
  const Value &Address = (*this)[F[Id].Operands[0]];
  bool IsWatched = Races && Races->watches(Id);
  Work += AccessCost * State.ActiveThreads.size();
  if (!IsWatched && commonPlace(Address, Bytes).Object)
    return;
  for (unsigned Thread : State.ActiveThreads) {
    Memory::Place At = locate(Address, Thread, Bytes);
    if (!IsWatched || !At.Object || !isTrusted(Thread))
      continue;
    if (F[Id].Code == Op::Load)
      Races->read({Id, Thread, At, Bytes, Address});
    else if (At.Object->Where != Space::Local)
      Races->write({Id, Thread, At, Bytes, Address});
  }
}

void Executor::load(ValueId Id) {
  const Instr &I = F[Id];
  const Value &Address = (*this)[I.Operands[0]];
  use(Address, Id);
  bool IsWatched = Races && Races->watches(Id);
  if (IsWatched) {
    Races->tick();
    if (Address.is(mark::Opaque))
      Seen->Unjudged.try_emplace(Id, Obstacle::OpaqueOperand);
    else
      Seen->Reached.insert(Id);
  }
  if (Address.is(mark::Opaque)) {
    guess(I, Goal ? Address.Scalar : Id, false);
    return;
  }

  if (!needsValues(Id))
    return access(Id, sizeOf(I.Ty));

  Memory::Place First =
      Store->locate(Address.bits(State.ActiveThreads.front()));
  bool IsSame = Address.IsUniform && Address.Undefined.empty() &&
                First.Object && First.Object->Where != Space::Local &&
                !IsWatched;
  bool Agree = true;
  Cell Read;
  Result.vary(State.Threads);
  for (unsigned Thread : State.ActiveThreads) {
    if (!IsSame || Thread == State.ActiveThreads.front()) {
      Memory::Place At = locate(Address, Thread, sizeOf(I.Ty));
      Read = At.Object ? Store->load(At, Thread, I.Ty) : Registers[0].cell(0);
      Work += AccessCost;
      if (IsWatched && At.Object && isTrusted(Thread))
        Races->read({Id, Thread, At, sizeOf(I.Ty), Address});
      if (Read.Undefined && !HasOutput && At.Object->Where == Space::Shared)
        Judge->useUndefined(Read.Undefined, Id, Thread);
    }
    Result.setLane(Thread, Read);
    Agree &= Read.Bits == Result.PerLane[State.ActiveThreads.front()];
  }
  // So may a member of the object that a helper is called on.
  if (Log->Choices.OpaqueIsLane && Shape && !Known.Root.IsKernel &&
      Address.IsUniform && Result.is(mark::Unchanged) && isInteger(I.Ty) &&
      I.Ty != Type::Bool) {
    Result = special(Special::ThreadX);
    return;
  }
  Result.IsUniform = Agree;
  Result.Scalar = Read.Bits;
  Result.Inputs |= Goal ? 0 : Address.Inputs;
  Result.Marks |= Address.Marks & (mark::Loaded | mark::Atomic | mark::Shape);
  if (Goal)
    Result.Marks &= ~mark::Varying;
  else if (Result.is(mark::Opaque) && !Address.IsUniform)
    Result.Marks |= mark::Varying;
}

void Executor::write(ValueId Id) {
  const Instr &I = F[Id];
  const Value &Address = (*this)[I.Operands[0]];
  bool HasValue = I.Code == Op::Store || I.Code == Op::Atomic;
  const Value &Given = HasValue ? (*this)[I.Operands[1]] : Registers[0];
  uint64_t Bytes = HasValue ? sizeOf(F[I.Operands[1]].Ty) : I.Imm;
  use(Address, Id);
  if (Known.accessed(Id).isOnly(Origin::Global) && !Goal) {
    use(Given, Id);
    useControl(Id);
  }
  bool IsWatched = Races && Races->watches(Id);
  if (IsWatched)
    Races->tick();
  if (I.Code == Op::Atomic) {
    Result.vary(State.Threads);
    Result.Marks = mark::Atomic;
  }

  if (I.Code == Op::Store && !needsValues(Id) && !Address.is(mark::Opaque))
    return access(Id, Bytes);

  // An array of registers, which loops fill again and again.
  if (Memory::Place At = commonPlace(Address, Bytes);
      At.Object && At.Object->Where == Space::Local && I.Code == Op::Store &&
      !Address.is(mark::Opaque) && ControlUndefined.empty()) {
    At.Object->WrittenAt = Work += AccessCost * State.ActiveThreads.size();
    return Store->storeLanes(At, State.ActiveThreads, Bytes, Given,
                             ControlMarks);
  }

  // Nobody reads back global memory that is not needed exactly.
  bool IsKept = Cut.Needs[Id] == Need::Exact || I.Code == Op::Atomic;
  for (unsigned Thread : State.ActiveThreads) {
    Memory::Place At =
        locate(Address, Thread, I.Code == Op::Clobber ? 0 : Bytes);
    if (At.Object && Address.is(mark::Opaque))
      Memory::forgetAll(*At.Object);
    if (!At.Object || Address.is(mark::Opaque)) {
      if (I.Code == Op::Atomic)
        Result.setLane(Thread, Registers[0].cell(0));
      continue;
    }
    Work += AccessCost;
    At.Object->WrittenAt = Work;
    Cell Stored = Given.cell(Thread);
    Stored.Marks |= ControlMarks;
    if (!Stored.Undefined && !ControlUndefined.empty())
      Stored.Undefined = ControlUndefined[Thread];
    if (At.Object->Where == Space::Global && Stored.Undefined)
      Judge->useUndefined(std::exchange(Stored.Undefined, 0), Id, Thread);
    // Each thread has its own copy of an argument, and the model has one.
    if (At.Object->Where == Space::Host && !Goal &&
        (!Given.IsUniform || State.ActiveThreads.size() != State.Threads))
      Stored = Registers[0].cell(0);
    if (IsWatched && isTrusted(Thread) && At.Object->Where != Space::Local)
      Races->write({Id, Thread, At, unsigned(Bytes), Address});

    if (I.Code == Op::Atomic)
      atomic(I, At, Thread, Stored);
    else if (!HasValue)
      writeRange(I, At, Thread);
    else if (IsKept || At.Object->Where != Space::Global)
      Store->store(At, Thread, Bytes, Stored);
  }
}

void Executor::writeRange(const Instr &I, Memory::Place At, unsigned Thread) {
  uint64_t Words = I.Imm / 4;
  if (!I.Imm || Words * State.ActiveThreads.size() > MaxRangeWords)
    return Memory::forgetAll(*At.Object);
  Work += Words * AccessCost;
  if (I.Code == Op::Zero) {
    for (uint64_t Done = 0; Done < I.Imm; Done += 4)
      Store->store({At.Object, int64_t(At.Offset + Done)}, Thread,
                   std::min<uint64_t>(4, I.Imm - Done), {});
    return;
  }
  if (I.Code == Op::Copy && !(*this)[I.Operands[1]].is(mark::Opaque))
    if (Memory::Place From = locate((*this)[I.Operands[1]], Thread, I.Imm);
        From.Object)
      return Store->copy(At, From, Thread, I.Imm);
  Store->forget(At, Thread, I.Imm);
}

void Executor::atomic(const Instr &I, Memory::Place At, unsigned Thread,
                      Cell Given) {
  Type Ty = F[I.Operands[1]].Ty;
  Cell Old = Store->load(At, Thread, Ty);
  Cell Compared = (*this)[I.Operands.back()].cell(Thread);
  Store->store(
      At, Thread, sizeOf(Ty),
      {evaluateAtomic(AtomicFunction(I.Imm), Ty, Old.Bits, Given.Bits,
                      Compared.Bits),
       uint8_t(((Old.Marks | Given.Marks | Compared.Marks) & ~mark::Unchanged) |
               mark::Atomic),
       Old.Inputs | Given.Inputs, std::max(Old.Undefined, Given.Undefined)});
  Old.Marks &= ~mark::Unchanged;
  Result.setLane(Thread, Old);
}

} // namespace warplint
