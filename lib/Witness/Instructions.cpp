// The executor's values, and its instructions that touch no memory.

#include "IR/Arithmetic.h"
#include "Witness/Executor.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

/// A host loop that launches again and again soon shows all its shapes.
constexpr size_t MaxLaunchesPerRun = 12;

void Executor::defineFloating(ValueId Id) {
  Value Made = floating(F[Id]);
  Registers[RegisterOf[Id]].takeFrom(Made);
  SetInRun[RegisterOf[Id]] = RunNumber;
}

Value Executor::floating(const Instr &I) {
  Value Made;
  switch (I.Code) {
  case Op::Const:
    Made.Scalar = I.Imm;
    break;
  case Op::Function:
    Made.Scalar = I.Imm + 1;
    break;
  case Op::Param:
    return parameter(I.Imm, I.Ty);
  case Op::Special:
    return Shape ? special(Special(I.Imm)) : Registers[0];
  case Op::Slot:
    Made.Scalar = Store->addressOf(
        {subKey(SlotKeys, I.Imm), Space::Local, F.Slots[I.Imm].Size});
    break;
  case Op::Global:
    Made.Scalar = globalAddress(I.Imm);
    break;
  default:
    Made.Marks = mark::Opaque | (Goal ? 0 : mark::Varying);
  }
  return Made;
}

Value Executor::special(Special Which) const {
  unsigned Axis = unsigned(Which) % 3;
  Value Made;
  if (Which >= Special::GridDimX && Which <= Special::GridDimZ) {
    Made.assign(Shape->Grid[Axis]);
  } else if (Which >= Special::BlockDimX && Which <= Special::BlockDimZ) {
    Made.assign(Shape->Block[Axis]);
    Made.Marks |= mark::Shape;
  } else if (Which >= Special::BlockX && Which <= Special::BlockZ) {
    Cell Choice = Log->read(BlockIndexKey, InputKind::BlockIndex, Type::U32, 0);
    Log->OfBlockIndex = Choice.Inputs;
    Made.assign(
        {State.Index[Axis], 0, Choice.Inputs | Shape->Grid[Axis].Inputs});
    // Past the first block, an unknown grid has unknown indices.
    if (State.Index[Axis])
      Made.Marks = Shape->Grid[Axis].Marks & mark::Opaque;
  } else {
    unsigned Stride = 1, Extent = WarpSize;
    if (Which != Special::Lane) {
      for (unsigned Faster = 0; Faster < Axis; ++Faster)
        Stride *= Shape->Block[Faster].Bits;
      Extent = Shape->Block[Axis].Bits;
    }
    for (const Cell &Dimension : Shape->Block)
      Made.Inputs |= Dimension.Inputs;
    Made.Marks = mark::Shape;
    if (Extent > 1) {
      Made.vary(State.Threads);
      for (unsigned Thread = 0; Thread < State.Threads; ++Thread)
        Made.PerLane[Thread] = Thread / Stride % Extent;
    }
  }
  Made.Marks &= ~mark::Unchanged;
  return Made;
}

Value Executor::parameter(unsigned Position, Type Ty) {
  const Parameter &Declared = Known.Root.Parameters[Position];
  Key Name = subKey(ParameterKeys, Position);
  Value Made;
  if (Declared.Default) {
    Made.Scalar = *Declared.Default;
  } else if (Declared.FromTemplate) {
    Made.assign(Store->input(Name, InputKind::Opaque, Ty));
  } else if (!Shape || !Shape->Arguments) {
    if (Declared.AggregateSize)
      Made.Scalar =
          Store->addressOf({Name, Space::Host, 0, Background::Inputs});
    else
      Made.assign(Store->input(Name, InputKind::Free, Ty));
    // A helper's argument may well be the thread's own number.
    if (Log->Choices.OpaqueIsLane && Shape && !Known.Root.IsKernel &&
        isInteger(Ty) && Ty != Type::Bool)
      return special(Special::ThreadX);
  } else if (const Argument *Passed = Position < Shape->Arguments->size()
                                          ? &(*Shape->Arguments)[Position]
                                          : nullptr;
             Declared.AggregateSize) {
    MemoryObject Copy{subKey(Name, 0)};
    if (Passed && Passed->Pointee)
      Copy = *Passed->Pointee;
    Copy.Where = Space::Host;
    Copy.Size = 0;
    Made.Scalar =
        Store->adopt(std::move(Copy)) + (Passed ? Passed->PointeeOffset : 0);
  } else if (Ty == Type::Ptr) {
    Made.assign(Store->fromHost(Passed ? Passed->Given : Cell{1}, Position));
  } else if (Passed && Passed->Ty != Type::Void) {
    Made.assign(Passed->Given);
    Made.Scalar = convert(Ty, Passed->Ty, Made.Scalar);
  } else {
    Made.assign(Store->input(subKey(Name, 0), InputKind::Opaque, Ty));
  }
  return Made;
}

uint64_t Executor::globalAddress(unsigned Number) {
  const Global &Variable = Known.M.Globals[Number];
  Background Unwritten = Background::Opaque;
  if (Variable.Initialiser == Global::Known)
    Unwritten = Background::Zero;
  else if (Variable.Initialiser == Global::NoInitialiser && !Goal &&
           Variable.Where == Space::Global)
    Unwritten = Background::Data;
  Key Name = subKey(GlobalKeys, Number);
  bool IsNew = !Store->has(Name);
  uint64_t Address =
      Store->addressOf({Name, Variable.Where, Variable.Size, Unwritten});
  if (IsNew) {
    for (const Global::Datum &Each : Variable.Data)
      Store->store(Store->locate(Address + Each.Offset), 0, sizeOf(Each.Ty),
                   {Each.Bits});
    Work += Variable.Data.size();
  }
  return Address;
}

void Executor::define(ValueId Id, Value &Computed) {
  uint32_t Register = RegisterOf[Id];
  Value &Held = Registers[Register];
  if (Cut.Needs[Id] != Need::Exact)
    Computed.Marks |= mark::Opaque | mark::Varying;
  // Lanes that have left the loop keep the value that they left it with.
  uint32_t Outlived = Flow.OutlivesLoop[Id];
  if (std::exchange(SetInRun[Register], RunNumber) != RunNumber ||
      Outlived == None ||
      LoopStates[Outlived].EntryThreads == State.ActiveThreads.size())
    return Held.takeFrom(Computed);
  if (Held.IsUniform)
    Held.PerLane.assign(State.Threads, Held.Scalar);
  Held.IsUniform = false;
  for (unsigned Thread : State.ActiveThreads)
    Held.setLane(Thread, Computed.cell(Thread));
}

void Executor::execute(ValueId Id) {
  const Instr &I = F[Id];
  Result.assign({});
  if (I.isArithmetic()) {
    arithmetic(Id);
    if (Races && (I.Code == Op::Min || I.Code == Op::Max))
      Seen->Reached.insert(Id);
  } else if (I.writesMemory()) {
    write(Id);
  } else if (I.Code == Op::Load) {
    load(Id);
  } else if (I.Code == Op::Opaque) {
    guess(I, I.Imm, I.has(Varying));
    inherit(I);
  } else if (I.Code == Op::Free) {
    Result.assign(
        Log->read(subKey(CommandLineKeys, Id), InputKind::Free, I.Ty));
  } else if (I.Code == Op::External) {
    external(Id);
  } else if (Goal && Id == Goal->Instr) {
    launch(Id);
  } else if (I.Code == Op::Collective && Judge) {
    collective(Id);
  }
  if (I.Ty != Type::Void)
    define(Id, Result);
}

/// Passes the operands' provenance, and their undefined lanes, to the result.
void Executor::inherit(const Instr &I) {
  for (auto [Position, Operand] : llvm::enumerate(I.Operands)) {
    const Value &Source = (*this)[Operand];
    Result.Marks |= Source.Marks;
    Result.Inputs |= Source.Inputs;
    if (Source.Undefined.empty())
      continue;
    const Value *Factor = I.Code == Op::Mul || I.Code == Op::And
                              ? &(*this)[I.Operands[!Position]]
                              : nullptr;
    // An unknown whole number may be the flag that discards it.
    bool MayBeZero = Factor && Factor->is(mark::Opaque) &&
                     isInteger(F[F.stripConversions(I.Operands[!Position])].Ty);
    for (unsigned Thread : State.ActiveThreads) {
      bool Discarded =
          Factor && !Factor->undefined(Thread) &&
          (MayBeZero || (!Factor->bits(Thread) && !Factor->is(mark::Opaque)));
      if (!Result.undefined(Thread) && !Discarded)
        Result.setUndefined(Thread, State.Threads, Source.Undefined[Thread]);
    }
    Work += State.ActiveThreads.size();
  }
  if (I.Code != Op::Convert && I.Code != Op::Bitcast)
    Result.Marks &= ~mark::Unchanged;
}

void Executor::arithmetic(ValueId Id) {
  const Instr &I = F[Id];
  inherit(I);
  if (Cut.Needs[Id] != Need::Exact)
    return;
  const Value &A = (*this)[I.Operands.front()], &B = (*this)[I.Operands.back()];
  Type Input = F[I.Operands.front()].Ty;
  unsigned First = State.ActiveThreads.front();
  if (Input == Type::Ptr &&
      (I.Code == Op::Lt || I.Code == Op::Le || I.Code == Op::Sub) &&
      !Memory::inSameObject(A.bits(First), B.bits(First)))
    Result.Marks |= mark::Opaque;

  // The default shape must not be one that overruns the rows of a tile.
  if (I.Code == Op::Offset && I.Imm && Shape && !Shape->Arguments &&
      !B.is(mark::Opaque) &&
      llvm::any_of(State.ActiveThreads,
                   [&](unsigned Thread) { return B.bits(Thread) > I.Imm; }))
    invalidate(B.Inputs);

  bool Defined = true;
  if (A.IsUniform && B.IsUniform) {
    Computed Same = evaluate(I.Code, I.Ty, Input, I.Imm, A.Scalar, B.Scalar);
    Result.Scalar = Same.Bits;
    Defined = Same.Defined;
  } else {
    Result.vary(State.Threads);
    Defined = evaluateLanes(
        I, Input, {A.IsUniform ? &A.Scalar : A.PerLane.data(), A.IsUniform},
        {B.IsUniform ? &B.Scalar : B.PerLane.data(), B.IsUniform},
        State.ActiveThreads, Result.PerLane.data());
    Work += State.ActiveThreads.size();
  }
  if (!Defined && !I.has(Wraps) && !Result.is(mark::Opaque) &&
      Result.Undefined.empty())
    invalidate(Result.Inputs);
}

/// Sets the result to a guess, named so that it is the same wherever it recurs.
void Executor::guess(const Instr &I, uint64_t Name, bool MayVary) {
  if (I.Ty == Type::Void)
    return;
  Cell Guess = Store->input(subKey(subKey(OpaqueKeys, Name), unsigned(I.Ty)),
                            InputKind::Opaque, I.Ty);
  for (ValueId Operand : I.Operands)
    MayVary |=
        !(*this)[Operand].IsUniform || (*this)[Operand].is(mark::Varying);
  Result.IsUniform = true;
  Result.Scalar = Guess.Bits;
  Result.Inputs |= Guess.Inputs;
  Result.Marks |= mark::Opaque;
  if (!MayVary || Goal)
    return;
  Result.Marks |= mark::Varying;
  if (Log->Choices.OpaqueIsLane && isInteger(I.Ty)) {
    Result.vary(State.Threads);
    for (unsigned Thread : State.ActiveThreads)
      Result.PerLane[Thread] = convert(I.Ty, Type::U32, Thread % WarpSize);
  }
}

void Executor::use(const Value &Used, ValueId User) {
  if (!Used.Undefined.empty())
    for (unsigned Thread : State.ActiveThreads)
      if (Used.Undefined[Thread])
        Judge->useUndefined(Used.Undefined[Thread], User, Thread);
}

void Executor::useControl(ValueId User) {
  if (!ControlUndefined.empty())
    for (unsigned Thread : State.ActiveThreads)
      if (ControlUndefined[Thread])
        Judge->useUndefined(ControlUndefined[Thread], User, Thread);
}

void Executor::external(ValueId Id) {
  const Instr &I = F[Id];
  guess(I, I.Imm, I.has(Varying));
  for (ValueId Operand : I.Operands) {
    // The user's own function may be what decides which values are allowed.
    if (I.has(MaySynchronise) && F[Operand].Ty != Type::Ptr)
      Result.Inputs |= (*this)[Operand].Inputs;
    use((*this)[Operand], Id);
  }
  if (Goal)
    return;
  useControl(Id);
  if (Races->watches(Id))
    Races->call(Id);
  if (I.has(MaySynchronise))
    orderCallers();
}

void Executor::launch(ValueId Id) {
  const Instr &I = F[Id];
  const Value &Kernel = (*this)[I.Operands[KernelOperand]];
  if (Kernel.Scalar != Goal->Kernel + 1 && !Kernel.is(mark::Opaque))
    return;
  // A tensor's sizes hang together in ways that are not seen here.
  Doubtful |= Log->sizesBeside(Constrained);
  auto Operand = [&](unsigned Position) {
    Cell Given = (*this)[I.Operands[Position]].cell(0);
    if (Given.Inputs & Doubtful)
      Given.Marks |= mark::Opaque;
    if (Given.Inputs & Log->Pinned)
      Given.Marks &= ~mark::Unchanged;
    return Given;
  };
  Launch &Made = Launched->emplace_back();
  Made.Guessed = GuessedForGood.any() || Kernel.Scalar != Goal->Kernel + 1;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Made.Grid[Axis] = Operand(GridOperands + Axis);
    Made.Block[Axis] = Operand(BlockOperands + Axis);
  }
  Made.Arguments.emplace();
  const auto &Declared = Known.M.Signatures[Goal->Kernel].Parameters;
  for (unsigned Position = ArgumentOperands; Position < I.Operands.size();
       ++Position) {
    size_t Number = Made.Arguments->size();
    Argument &Passed = Made.Arguments->emplace_back();
    Passed.Ty = F[I.Operands[Position]].Ty;
    Passed.Given = Operand(Position);
    if (Number >= Declared.size() || !Declared[Number].AggregateSize)
      continue;
    Memory::Place At = Store->locate(Passed.Given.Bits);
    if (At.Object && !(Passed.Given.Marks & mark::Opaque)) {
      Passed.Pointee = *At.Object;
      Passed.PointeeOffset = At.Offset;
    }
  }
  if (Launched->size() == MaxLaunchesPerRun || Flow.LoopOf[Current] == None)
    Ended = Ending::Finished;
}

} // namespace warplint
