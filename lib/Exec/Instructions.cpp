// The interpreter's values, and its instructions that touch no memory.

#include "Exec/Interpreter.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

static Spread declaredSpread(const Instr &I) {
  return I.has(Varying) ? Spread::ByThread : Spread::ByOperands;
}

void Interpreter::defineFloating(ValueId Id) {
  Value Computed = floating(F[Id]);
  registerOf(Id).takeFrom(Computed);
  Storage.SetRegisters.insert(Storage.RegisterOf[Id]);
}

Value Interpreter::floating(const Instr &I) {
  switch (I.Code) {
  case Op::Const:
    return Value::uniform({I.Imm});
  case Op::Function:
    return Value::uniform({addressOfFunction(I.Imm)});
  case Op::Param:
    return parameter(I.Imm, I.Ty);
  case Op::Special:
    return Env.special(Special(I.Imm));
  case Op::Slot:
    return Value::uniform({Store.addressOf(
        {subKey(SlotKeys, I.Imm), Space::Local, F.Slots[I.Imm].Size})});
  case Op::Global:
    return Value::uniform({globalAddress(I.Imm)});
  default:
    // Such as a variable whose initialiser did not parse.
    if (I.Code == Op::Undef && !isParallel() && isInteger(I.Ty))
      return Value::uniform(Store.input(
          subKey(OpaqueKeys, &I - F.Values.data()), InputKind::Opaque, I.Ty));
    // Either it is undefined, or this run went around its definition.
    Value Lacking =
        Value::uniform({0, isParallel() ? mark::Unknown : mark::Opaque});
    Lacking.IsUnset = I.Code == Op::Undef;
    return Lacking;
  }
}

Value Interpreter::parameter(unsigned Position, Type Ty) {
  const Parameter &Declared = Facts.Root.Parameters[Position];
  if (Declared.Default)
    return Value::uniform({*Declared.Default});
  if (Declared.FromTemplate)
    return unknownConstant(subKey(ParameterKeys, Position), Ty);
  return Env.parameter(Position, Ty);
}

Value Interpreter::freeParameter(unsigned Position, Type Ty) {
  Key Name = subKey(ParameterKeys, Position);
  if (const Parameter &Declared = Facts.Root.Parameters[Position];
      Declared.AggregateSize)
    return Value::uniform({Store.addressOf(
        {Name, Space::Host, 0,
         Declared.HasInvariant ? Background::Opaque : Background::Inputs})});
  return Value::uniform(Store.input(Name, InputKind::Free, Ty));
}

static bool writesGlobal(const FunctionFacts &Facts, unsigned Number) {
  OriginSet Variable;
  for (auto [Id, I] : llvm::enumerate(Facts.F.Values))
    if (I.Code == Op::Global && I.Imm == Number)
      Variable.insert(Facts.Origins[Id]);
  bool Writes = false;
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    Writes |= I.writesMemory() && Variable.mayAlias(Facts.accessed(Id));
  });
  return Writes;
}

uint64_t Interpreter::globalAddress(unsigned Number) {
  const Global &Variable = Facts.M.Globals[Number];
  Key Name = subKey(GlobalKeys, Number);
  if (Store.has(Name) || Store.isCarried(Name))
    return Store.addressOf({Name});
  // A kernel that only reads it comes after the one that has set it.
  if (Variable.IsSetByKernels && isParallel() && !writesGlobal(Facts, Number))
    return Store.addressOf(
        {Name, Variable.Where, Variable.Size, Background::Data});
  Background Unwritten = Background::Opaque;
  if (Variable.Initialiser == Global::Known)
    Unwritten = Background::Zero;
  else if (Variable.Initialiser == Global::NoInitialiser &&
           Variable.Where == Space::Global && Traits.Processor == Side::Device)
    Unwritten = Background::Data;
  // One lane's guess would make the value of all its lanes opaque.
  else if (Variable.Where == Space::Shared && Log.TrustsGuesses &&
           Facts.Root.IsKernel)
    Unwritten = Background::Data;
  uint64_t Address =
      Store.addressOf({Name, Variable.Where, Variable.Size, Unwritten});
  Store.locate(Address).Object->IsSetByHost = Variable.Where == Space::Global;
  for (const Global::Datum &Each : Variable.Data)
    Store.store(Store.locate(Address + Each.Offset), 0, sizeOf(Each.Ty),
                {Each.Bits});
  Work += Variable.Data.size();
  return Address;
}

void Interpreter::define(ValueId Id, Value &Computed) {
  assert(Slice.Needs[Id] != Need::Skipped &&
         "would overwrite the opaque register");
  Value &Held = registerOf(Id);
  if (Slice.Needs[Id] != Need::Exact)
    Computed.Marks |= mark::Unknown;
  // Lanes that have left the loop keep the value that they left it with.
  uint32_t Outlived = Flow.OutlivesLoop[Id];
  bool HasLeavers = Outlived != None && Storage.Loops[Outlived].EntryThreads !=
                                            State.ActiveThreads.size();
  if (Storage.SetRegisters.insert(Storage.RegisterOf[Id]) ||
      !(HasLeavers || SharesRegisters))
    return Held.takeFrom(Computed);
  if (State.IsInterleaved && Held.IsUniform && Computed.IsUniform &&
      Held.Scalar == Computed.Scalar && Held.Marks == Computed.Marks &&
      Held.Undefined == Computed.Undefined) {
    Held.Inputs |= Computed.Inputs;
    return;
  }
  if (Held.IsUniform)
    Held.PerLane.assign(State.Threads, Held.Scalar);
  Held.IsUniform = Held.IsUnset = false;
  for (unsigned Thread : State.ActiveThreads)
    Held.setLane(Thread, Computed.cell(Thread));
  if (Held.is(mark::Opaque))
    Held.Marks |= mark::SplitsWarp;
}

void Interpreter::execute(ValueId Id) {
  const Instr &I = F[Id];
  Log.Loc = I.Loc;
  Log.Instr = Id;
  Result.assign({});
  if (Slice.CarriesUndefined && Slice.Consumes[Id])
    for (ValueId Operand : I.Operands)
      use(operand(Operand).Undefined, Id);
  if (I.isArithmetic()) {
    arithmetic(Id);
    if (Slice.WatchesAny && Slice.IsWatched[Id])
      Env.test(Id);
  } else if (I.writesMemory() || I.Code == Op::Load) {
    accessMemory(Id);
  } else if (I.Code == Op::Opaque) {
    unknownFunction(I);
  } else if (I.Code == Op::Free) {
    freeNumber(Id);
  } else if (I.Code == Op::External) {
    external(Id);
  } else if (I.Code == Op::Fence) {
    Env.fence(Id);
  } else if (I.Code == Op::Launch) {
    Env.launch(Id);
  } else {
    assert(I.Code == Op::Collective && "instruction has no meaning");
    Env.collective(Id);
  }
  if (I.Ty != Type::Void)
    define(Id, Result);
}

uint8_t Interpreter::spreadOf(const Value &Source) const {
  uint8_t Marks = Source.Marks & mark::AnySpread;
  if (Source.IsUniform || (Marks & (mark::Varying | mark::SplitsWarp)))
    return Marks;
  unsigned Previous = State.ActiveThreads.front();
  for (unsigned Thread : State.ActiveThreads) {
    if (Source.PerLane[Thread] != Source.PerLane[Previous]) {
      if (Thread / WarpSize == Previous / WarpSize)
        return Marks | mark::SplitsWarp;
      Marks |= mark::ByWarp;
    }
    Previous = Thread;
  }
  return Marks;
}

/// An unknown whole number may be the flag that discards the other factor. But
/// a value of an unknown type stands as one too, and is more often a scale.
static bool mayBeFlag(const Function &F, const Instr &Product, ValueId Factor) {
  const Instr &Source = F[F.stripConversions(Factor)];
  return isInteger(Source.Ty) &&
         !(Source.Code == Op::Opaque && Source.Ty == Type::I32 &&
           isFloat(Product.Ty));
}

/// Passes the operands' provenance, and their undefined lanes, to the result.
void Interpreter::inherit(const Instr &I) {
  for (auto [Position, Operand] : llvm::enumerate(I.Operands)) {
    const Value &Source = operand(Operand);
    Result.Marks |= Source.Marks;
    Result.Inputs |= Source.Inputs;
    if (Source.Undefined.empty())
      continue;
    // A comparison or a clamp would have made a number of it.
    bool MayBeNaN =
        Slice.MayBeNaN && F[Operand].Code == Op::Load && isFloat(I.Ty);
    bool MayDiscard = I.Code == Op::And || (I.Code == Op::Mul && !MayBeNaN);
    const Value *Factor =
        MayDiscard ? &operand(I.Operands[!Position]) : nullptr;
    bool MayBeZero = Factor && Factor->is(mark::Opaque) &&
                     mayBeFlag(F, I, I.Operands[!Position]);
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

/// `(1 << lane) - 1` overflows in lane 31, and is how such a mask is written.
static bool makesBitMask(const Function &F, const Instr &I) {
  return I.Code == Op::Sub && F[I.Operands[0]].Code == Op::Shl &&
         F.constant(I.Operands[1]) == 1u;
}

void Interpreter::arithmetic(ValueId Id) {
  const Instr &I = F[Id];
  inherit(I);
  if (Slice.Needs[Id] != Need::Exact)
    return;
  const Value &A = operand(I.Operands.front()), &B = operand(I.Operands.back());
  Type Input = F[I.Operands.front()].Ty;
  if ((I.Code == Op::Eq || I.Code == Op::Ne) && !isParallel() &&
      A.bits(0) == B.bits(0) && llvm::popcount(A.Inputs ^ B.Inputs) == 2 &&
      !llvm::is_contained(Log.EqualPairs, A.Inputs ^ B.Inputs))
    Log.EqualPairs.push_back(A.Inputs ^ B.Inputs);
  // A bound against an unknown limit leaves a size free.
  if (I.Code == Op::Min && !isParallel() &&
      A.is(mark::Opaque) != B.is(mark::Opaque))
    if (const Value &Size = A.is(mark::Opaque) ? B : A; Size.Inputs)
      return Result.assign(
          {Size.bits(0), uint8_t(Size.Marks & ~mark::Unchanged), Size.Inputs});
  // A free number that is cast to a pointer is a handle to a free object.
  if (I.Code == Op::Convert && I.Ty == Type::Ptr && isInteger(Input) &&
      !isParallel() && A.is(mark::Unchanged) && A.Scalar)
    for (const warplint::Input &Handle : Log.all())
      if (Handle.Bit == A.Inputs)
        return Result.assign(Store.input(subKey(HandleKeys, Handle.Name),
                                         InputKind::Free, Type::Ptr));
  // Two pointers are the ends of a range. Its length is free if they are.
  if (I.Code == Op::Sub && Input == Type::Ptr && !isParallel() &&
      !Memory::inSameObject(A.Scalar, B.Scalar)) {
    constexpr int64_t UsualBytes = 1024;
    bool IsFree = A.is(mark::Unchanged) && B.is(mark::Unchanged);
    return Result.assign(Log.read(subKey(subKey(RangeKeys, A.Scalar), B.Scalar),
                                  IsFree ? InputKind::Free : InputKind::Opaque,
                                  I.Ty, UsualBytes));
  }
  if (Slice.WatchesAny)
    recordScaling(I);
  unsigned First = State.ActiveThreads.front();
  if (Input == Type::Ptr &&
      (I.Code == Op::Lt || I.Code == Op::Le || I.Code == Op::Sub) &&
      !Memory::inSameObject(A.bits(First), B.bits(First)))
    Result.Marks |= mark::Opaque;
  if (Result.is(mark::Opaque) && !Result.is(mark::Varying | mark::SplitsWarp))
    Result.Marks |= spreadOf(A) | spreadOf(B);

  if (auto Does = MathFunction(I.Imm);
      I.Code == Op::Math && isOnAddresses(Does))
    return convertSharedAddress(Does, A);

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
  if (!Defined && !I.has(Wraps) && !makesBitMask(F, I) &&
      !Result.is(mark::Opaque) && Result.Undefined.empty()) {
    if ((I.Code == Op::Div || I.Code == Op::Rem) && !B.bits(First))
      divideByZero(I.Operands[1]);
    else
      invalidate(Result.Inputs, Result.Marks);
  }
  if (I.Code == Op::Offset)
    checkIndex(Id, B);
}

/// The bytes of the row that the pointer was made from, or 0.
static uint64_t rowSizeOf(const Function &F, ValueId Pointer) {
  if (F[Pointer].Code != Op::Offset || !F[Pointer].has(ToRow))
    return 0;
  const Instr &Bytes = F[F[Pointer].Operands[1]];
  return Bytes.Code == Op::Mul ? F.constant(Bytes.Operands[1]).value_or(0) : 0;
}

/// Threads may walk over a tile's rows on purpose, each by its own index.
/// Made-up data would leave few valid runs, so its overruns are only skipped.
void Interpreter::checkIndex(ValueId Offset, const Value &Bytes) {
  const Instr &I = F[Offset];
  const Origin &Within = Facts.Origins[Offset];
  uint64_t MaxBytes = I.Imm ? I.Imm : rowSizeOf(F, I.Operands[0]);
  if (!MaxBytes)
    return;
  if (I.Imm && I.has(InMember)) {
    if (Within.isOnly(Origin::Shared))
      checkBound(MaxBytes, Bytes, Overrun::Invalid);
    else if (Within.isOnly(Origin::Global))
      checkBound(MaxBytes, Bytes, Overrun::Skipped);
  } else if (I.Imm && Traits.ChecksRows) {
    checkBound(MaxBytes, Bytes, Overrun::Invalid);
  } else if (I.has(ToElement) && Within.isOnly(Origin::Shared)) {
    if (Bytes.is(mark::Loaded))
      checkBound(MaxBytes - 1, Bytes, Overrun::Skipped);
    else if (!I.Imm && Bytes.IsUniform && int64_t(Bytes.Scalar) > 0 &&
             !operand(I.Operands[0]).IsUniform)
      checkBound(MaxBytes - 1, Bytes, Overrun::Invalid);
  }
}

/// A run that goes on all the same must not touch the next row or member.
void Interpreter::checkBound(uint64_t MaxBytes, const Value &Bytes,
                             Overrun Is) {
  if (Bytes.is(mark::Opaque))
    return;
  for (unsigned Thread : State.ActiveThreads) {
    if (Bytes.bits(Thread) <= MaxBytes || Bytes.undefined(Thread))
      continue;
    if (Is == Overrun::Invalid && !State.isGuessed(Thread))
      invalidate(Bytes.Inputs, Bytes.Marks);
    (Result.IsUniform ? Result.Scalar : Result.PerLane[Thread]) = 0;
  }
}

void Interpreter::convertSharedAddress(MathFunction Does, const Value &Given) {
  auto Convert = [&](uint64_t Bits) {
    switch (Does) {
    case MathFunction::ToShared:
      return Store.toShared(Bits);
    case MathFunction::FromShared:
      return Store.fromShared(Bits);
    case MathFunction::FromDescriptor:
      return Store.fromDescriptor(Bits);
    case MathFunction::FromTensorAddress:
      return Store.fromTensorAddress(Bits);
    case MathFunction::AllocatedColumn:
      return Store.columnAllocatedAt(Bits);
    default:
      llvm_unreachable("no function of addresses");
    }
  };
  Result.Scalar = Convert(Given.bits(State.ActiveThreads.front()));
  if (Does == MathFunction::FromDescriptor && !Result.Scalar)
    Result.Marks |= mark::Opaque;
  if (Given.IsUniform)
    return;
  Result.vary(State.Threads);
  for (unsigned Thread : State.ActiveThreads)
    Result.PerLane[Thread] = Convert(Given.PerLane[Thread]);
  Work += State.ActiveThreads.size();
}

/// The first operand that holds loaded data, if the instruction is a pure
/// function of known values. Otherwise None.
ValueId Interpreter::dataOperandOf(const Instr &I) {
  if (I.has(Varying) || I.Ty == Type::Ptr ||
      llvm::any_of(I.Operands, [&](ValueId Each) {
        return F[Each].Ty == Type::Ptr || operand(Each).is(mark::Opaque);
      }))
    return None;
  const auto *Data = llvm::find_if(
      I.Operands, [&](ValueId Each) { return operand(Each).is(mark::Loaded); });
  return Data == I.Operands.end() ? None : *Data;
}

Value Interpreter::unknownConstant(Key Name, Type Ty) {
  Cell Chosen = Store.input(Name, InputKind::Opaque, Ty);
  if (Traits.Processor == Side::Device && isInteger(Ty)) {
    Log.Constants |= Chosen.Inputs;
    if (Log.TrustsGuesses)
      Chosen.Marks = 0;
  }
  return Value::uniform(Chosen);
}

void Interpreter::unknownFunction(const Instr &I) {
  // One without a name stands for any unknown size.
  if (isParallel() && I.Operands.empty() && I.Imm && !I.has(Varying) &&
      isInteger(I.Ty)) {
    Value Constant = unknownConstant(
        subKey(subKey(OpaqueKeys, I.Imm), unsigned(I.Ty)), I.Ty);
    return Result.takeFrom(Constant);
  }
  ValueId Data = isParallel() ? dataOperandOf(I) : None;
  Log.GuessedFromData |= Data != None;
  // What passes for data goes through all its patterns.
  if (Data != None && Log.TrustsGuesses) {
    Result.vary(State.Threads);
    for (unsigned Thread : State.ActiveThreads)
      Result.PerLane[Thread] =
          convert(I.Ty, F[Data].Ty, operand(Data).bits(Thread));
    Work += State.ActiveThreads.size();
    return inherit(I);
  }
  guess(I, nameOfResult(I), declaredSpread(I));
  InputSet OtherGuesses = Log.opaqueInputs() & ~Result.Inputs;
  inherit(I);
  if (Slice.ComparesValues && I.Ty != Type::Ptr && I.Ty != Type::Bool)
    guessByOperands(I);
  // They do not change this guess, and would keep a test from settling it.
  if (!isParallel())
    Result.Inputs &= ~OtherGuesses;
}

/// Threads that pass the same operands get the same number, and most others do
/// not. The order of two is ignored, since a butterfly of sums or maxima gives
/// them to its lanes both ways round.
void Interpreter::guessByOperands(const Instr &I) {
  constexpr unsigned Numbers = 127;
  Result.vary(State.Threads);
  for (unsigned Thread : State.ActiveThreads) {
    Key Hash = 0;
    for (ValueId Operand : I.Operands)
      if (uint64_t Bits = operand(Operand).bits(Thread); I.Operands.size() == 2)
        Hash += subKey(0, Bits);
      else
        Hash = subKey(Hash, Bits);
    Result.PerLane[Thread] = convert(I.Ty, Type::U64, 1 + Hash % Numbers);
  }
  Work += State.ActiveThreads.size();
}

/// Host code may settle a guess by testing it, and that must not settle what
/// the same function gives for other arguments.
uint64_t Interpreter::nameOfResult(const Instr &I) {
  uint64_t Name = I.Imm;
  if (!isParallel())
    for (ValueId Operand : I.Operands)
      if (const Value &Given = operand(Operand);
          !(Given.Inputs & ~Log.opaqueInputs()))
        Name =
            subKey(Name, Given.is(mark::Opaque) ? Given.Inputs : Given.bits(0));
  return Name;
}

void Interpreter::guess(const Instr &I, uint64_t Name, Spread Varies) {
  if (I.Ty == Type::Void)
    return;
  Cell Chosen = Store.input(subKey(subKey(OpaqueKeys, Name), unsigned(I.Ty)),
                            InputKind::Opaque, I.Ty);
  uint8_t OfOperands = 0;
  for (ValueId Operand : I.Operands)
    OfOperands |= spreadOf(operand(Operand));
  bool MayVary = Varies == Spread::ByThread ||
                 (OfOperands & (mark::Varying | mark::SplitsWarp));
  Result.IsUniform = true;
  Result.Scalar = Chosen.Bits;
  Result.Inputs |= Chosen.Inputs;
  Result.Marks |= mark::Opaque | (OfOperands & mark::ByWarp);
  if (!MayVary || !isParallel())
    return;
  Result.Marks |= mark::Varying;
  if (Log.choices().OpaqueIsLane && isInteger(I.Ty)) {
    Result.vary(State.Threads);
    for (unsigned Thread : State.ActiveThreads)
      Result.PerLane[Thread] = convert(I.Ty, Type::U32, Thread % WarpSize);
  }
}

void Interpreter::freeNumber(ValueId Id) {
  const Instr &I = F[Id];
  Key Name = subKey(CommandLineKeys, I.Imm ? I.Imm : Id);
  for (ValueId Operand : I.Operands)
    Name = subKey(Name, operand(Operand).bits(State.ActiveThreads.front()));
  Result.assign(Log.read(Name, InputKind::Free, I.Ty));
}

void Interpreter::use(llvm::ArrayRef<UndefinedTag> Undefined, ValueId User) {
  if (!Undefined.empty())
    for (unsigned Thread : State.ActiveThreads)
      if (Undefined[Thread])
        Env.useUndefined(Undefined[Thread], User, Thread);
}

void Interpreter::useControl(ValueId User) { use(Control.undefined(), User); }

void Interpreter::external(ValueId Id) {
  const Instr &I = F[Id];
  guess(I, nameOfResult(I), declaredSpread(I));
  for (ValueId Operand : I.Operands) {
    // The user's own function may be what decides which values are allowed.
    if (I.has(MaySynchronise) && F[Operand].Ty != Type::Ptr)
      Result.Inputs |= operand(Operand).Inputs;
    use(operand(Operand).Undefined, Id);
  }
  useControl(Id);
  Env.unknownCall(Id);
}

} // namespace warplint
