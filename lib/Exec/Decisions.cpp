// The interpreter's record of what the inputs decided, from which the search
// learns which of them to change, and to what.

#include "Analysis/Feasibility.h"
#include "Exec/Interpreter.h"
#include "IR/Arithmetic.h"

namespace warplint {
using namespace ir;

constexpr size_t MaxDataConstants = 4, MaxBlockPeriods = 2;

static bool testsEquality(const Instr &Test) {
  return Test.Code == Op::Eq || Test.Code == Op::Ne;
}

void Interpreter::noteDeciding(const Value &Deciding) {
  Summary.DataMattered |= Deciding.is(mark::Loaded);
  if (Deciding.Inputs && !Storage.DecidedBlocks.contains(Current))
    Log.Decisions.push_back({Deciding.Inputs});
}

/// A flag may have been kept in an integer.
static const Instr &comparisonBehind(const Function &F, ValueId Condition) {
  const Instr *Test = &F[Condition];
  while (Test->Code == Op::Convert)
    Test = &F[Test->Operands[0]];
  return *Test;
}

void Interpreter::noteBranch(ValueId Condition) {
  const Value &Tested = operand(Condition);
  if (Tested.is(mark::Loaded)) {
    Summary.DataMattered = true;
    recordDataConstants(comparisonBehind(F, Condition));
  }
  // A host's loop may compare one dimension of two shapes in each round.
  auto ComparesOtherInputs = [&] {
    return !isParallel() && Log.choices().TellsHostRoundsApart &&
           testsEquality(comparisonBehind(F, Condition)) &&
           llvm::none_of(Log.Decisions, [&](const Decision &Each) {
             return Each.Loc == F.terminator(Current).Loc &&
                    Each.Inputs == Tested.Inputs;
           });
  };
  if (Tested.Inputs &&
      (Storage.DecidedBlocks.insert(Current) || ComparesOtherInputs() ||
       comparesNextListed(comparisonBehind(F, Condition))))
    recordDecision(Condition);
}

/// Whether a host's loop compares an input with a further number of a short
/// list, each of which the search should try.
bool Interpreter::comparesNextListed(const Instr &Test) {
  constexpr long MaxListed = 16;
  if (isParallel() || !testsEquality(Test))
    return false;
  auto IsItem = [&](ValueId Id) {
    return F[F.stripConversions(Id)].Code == Op::Load && !operand(Id).Inputs;
  };
  return llvm::any_of(Test.Operands, IsItem) &&
         llvm::any_of(
             Test.Operands,
             [&](ValueId Id) { return operand(Id).is(mark::Unchanged); }) &&
         llvm::count_if(Log.Decisions, [&](const Decision &Each) {
           return Each.Loc == F.terminator(Current).Loc;
         }) < MaxListed;
}

void Interpreter::recordDecision(ValueId Condition) {
  const Instr *Test = &F[Condition];
  while (Test->Code == Op::Convert && F[Test->Operands[0]].Code != Op::Rem &&
         F[Test->Operands[0]].isArithmetic())
    Test = &F[Test->Operands[0]];
  Decision Record{operand(Condition).Inputs};
  Record.Loc = F.terminator(Current).Loc;
  Record.TestsData = operand(Condition).is(mark::Loaded);
  if (Test->isArithmetic() && isInteger(F[Test->Operands[0]].Ty))
    recordCompared(*Test, Record);
  Env.decide(*Test, Record);
  Log.Decisions.push_back(Record);
}

/// A modulus decides which threads come to one place, and a stride keeps them
/// apart.
void Interpreter::recordScaling(const Instr &I) {
  // A conversion under a branch is no more uniform than the branch.
  auto IsOfGrid = [&](ValueId Id) {
    return Facts.Uniform.OfValue[F.stripConversions(Id)] == Scope::Grid;
  };
  if (I.Code == Op::Rem) {
    const Value &Index = operand(I.Operands[0]),
                &Modulus = operand(I.Operands[1]);
    if ((Index.Inputs & Log.OfBlockIndex) && Modulus.IsUniform &&
        Log.BlockPeriods.size() < MaxBlockPeriods)
      if (uint64_t Period =
              Modulus.Scalar / (Index.IsUniform ? 1 : State.Threads);
          Period > 1)
        Log.BlockPeriods.insert(Period);
    InputSet New = operand(I.Operands[1]).Inputs & ~Log.Moduli;
    if (New && IsOfGrid(I.Operands[1])) {
      Log.Moduli |= New;
      Log.Decisions.push_back({New});
    }
  } else if (I.Code == Op::Mul) {
    for (unsigned Side : {0, 1})
      if (IsOfGrid(I.Operands[Side]) && !F.constant(I.Operands[!Side]))
        Log.Factors |= operand(I.Operands[Side]).Inputs;
  }
}

void Interpreter::recordDataConstants(const Instr &Test) {
  auto &Constants = testsEquality(Test) ? Log.DataConstants : Log.DataBounds;
  if (!Test.isComparison() || Constants.size() >= MaxDataConstants)
    return;
  for (ValueId Operand : Test.Operands)
    if (std::optional<uint64_t> Bits = F.constant(Operand))
      Constants.insert(convert(Type::I64, F[Operand].Ty, *Bits));
}

void Interpreter::recordCompared(const Instr &Test, Decision &Record) {
  unsigned Thread = State.ActiveThreads.front();
  const Value &Left = operand(Test.Operands[0]);
  Record.Left = Left.bits(Thread);
  if (Test.isComparison()) {
    const Value &Right = operand(Test.Operands[1]);
    Record.Right = Right.bits(Thread);
    Record.IsEquality = testsEquality(Test);
    Record.ComparesNumbers = true;
    if (testsEquality(Test) && Record.Left == Record.Right &&
        !(Left.Inputs && Right.Inputs) &&
        (Left.is(mark::Unchanged) || Right.is(mark::Unchanged)))
      Log.Pinned |= Record.Inputs;
  }
  const Instr &Part = F[F.stripConversions(Test.Operands[0])];
  if (Part.Code == Op::Rem)
    Record.Modulus = operand(Part.Operands[1]).bits(Thread);
  if (Test.isComparison() && Record.Left == Record.Right &&
      (!Record.Left || !testsEquality(Test)))
    for (ValueId Side : Test.Operands)
      recordZeroQuotient(Side, Record);
}

/// The number itself, or the quotient in the end of an unrolled loop:
/// `start + count / step * step`.
static const Instr &quotientIn(const Function &F, ValueId Number) {
  const Instr &Whole = F[F.stripConversions(Number)];
  if (Whole.Code == Op::Add)
    for (ValueId Term : Whole.Operands)
      if (const Instr &Product = F[F.stripConversions(Term)];
          Product.Code == Op::Mul)
        if (const Instr &Quotient = F[Product.Operands[0]];
            Quotient.Code == Op::Div &&
            isSameExpression(F, Quotient.Operands[1], Product.Operands[1]))
          return Quotient;
  return Whole;
}

/// A quotient of zero does not tell how far its terms are from giving more, so
/// they are recorded in its place.
void Interpreter::recordZeroQuotient(ValueId Number, Decision &Record) {
  const Instr &Quotient = quotientIn(F, Number);
  if (Quotient.Code != Op::Div || !isInteger(Quotient.Ty))
    return;
  const Value &Dividend = operand(Quotient.Operands[0]),
              &Divisor = operand(Quotient.Operands[1]);
  // No input moves a warp's number.
  if (!Divisor.IsUniform ||
      (!Dividend.IsUniform && &Quotient == &F[F.stripConversions(Number)]))
    return;
  if (uint64_t Own = Dividend.bits(State.ActiveThreads.front());
      Own && Own < Divisor.Scalar) {
    Record.Left = Own;
    Record.Right = Divisor.Scalar;
    Record.IsEquality = false;
  }
}

/// Only the divisor is to blame.
void Interpreter::divideByZero(ValueId Divisor) {
  size_t Before = Log.Decisions.size();
  invalidate(operand(Divisor).Inputs, operand(Divisor).Marks);
  if (Log.Decisions.size() > Before)
    recordZeroQuotient(Divisor, Log.Decisions.back());
}

} // namespace warplint
