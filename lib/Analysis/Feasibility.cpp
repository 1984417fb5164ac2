#include "Analysis/Feasibility.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

/// A larger expression is no guard that a reader could see through either.
constexpr unsigned MaxDepth = 8;
/// Values are tried this far to either side of zero and of each constant.
constexpr int64_t Window = 1024;

namespace {

/// The guards that depend on one unknown and on nothing else.
struct UnknownGuards {
  Type Ty = Type::Void;
  std::vector<Guard> Guards;
  llvm::SmallSetVector<int64_t, 8> Constants;
};

struct Leaves {
  ValueId Unknown = None;
  llvm::SmallVector<int64_t> Constants;
};

/// Returns false unless the value is arithmetic on constants and one unknown.
bool collectLeaves(const Function &F, ValueId Id, Leaves &Found,
                   unsigned Depth = 0) {
  const Instr &I = F[Id];
  if (!isInteger(I.Ty) || Depth > MaxDepth)
    return false;
  if (I.Code == Op::Const) {
    Found.Constants.push_back(I.Imm);
    return true;
  }
  if (!I.isArithmetic()) {
    ValueId Earlier = std::exchange(Found.Unknown, Id);
    return Earlier == None || Earlier == Id;
  }
  return llvm::all_of(I.Operands, [&](ValueId Operand) {
    return collectLeaves(F, Operand, Found, Depth + 1);
  });
}

uint64_t valueWith(const Function &F, ValueId Id, uint64_t Argument) {
  const Instr &I = F[Id];
  if (!I.isArithmetic())
    return I.Code == Op::Const ? I.Imm : Argument;
  uint64_t First = valueWith(F, I.Operands.front(), Argument);
  uint64_t Last =
      I.Operands.size() > 1 ? valueWith(F, I.Operands.back(), Argument) : First;
  return evaluate(I.Code, I.Ty, F[I.Operands.front()].Ty, I.Imm, First, Last)
      .Bits;
}

bool canHold(const Function &F, UnknownGuards Tests) {
  Tests.Constants.insert(0);
  for (uint64_t Centre : Tests.Constants)
    for (int64_t Step = -Window; Step <= Window; ++Step) {
      uint64_t Argument = convert(Tests.Ty, Type::I64, Centre + Step);
      if (llvm::all_of(Tests.Guards, [&](const Guard &Each) {
            return (valueWith(F, Each.Condition, Argument) != 0) ==
                   Each.MustHold;
          }))
        return true;
    }
  return false;
}

} // namespace

bool isSameExpression(const Function &F, ValueId A, ValueId B, unsigned Depth) {
  constexpr unsigned MaxCompared = 12;
  const Instr &First = F[A], &Second = F[B];
  if (A == B)
    return true;
  return Depth < MaxCompared && First.Code == Second.Code &&
         First.Imm == Second.Imm && First.Code != Op::Phi &&
         !First.hasEffect() &&
         std::equal(
             First.Operands.begin(), First.Operands.end(),
             Second.Operands.begin(), Second.Operands.end(),
             [&](ValueId X, ValueId Y) {
               return isSameExpression(F, X, Y, Depth + 1);
             });
}

llvm::SmallVector<ValueId> summandsOf(const Function &F, ValueId Sum) {
  constexpr size_t MaxSteps = 256;
  llvm::SmallVector<ValueId> Found, Pending{Sum};
  for (size_t Steps = 0; !Pending.empty() && Steps < MaxSteps; ++Steps) {
    ValueId Id = F.stripConversions(Pending.pop_back_val());
    const Instr &I = F[Id];
    if (I.Code == Op::Offset || I.Code == Op::Add)
      llvm::append_range(Pending, llvm::ArrayRef(I.Operands).take_front(2));
    else if (I.Code == Op::Mul && I.has(Wraps) && I.Ty == Type::I64)
      Pending.push_back(I.Operands[0]);
    else if (I.Code != Op::Global && F.constant(Id) != 0u)
      Found.push_back(Id);
  }
  return Found;
}

llvm::SmallSetVector<ValueId, 8> ingredientsOf(const Function &F, ValueId Id,
                                               size_t MaxSteps) {
  llvm::SmallSetVector<ValueId, 8> Sources;
  Sources.insert(Id);
  for (size_t At = 0; At < std::min(Sources.size(), MaxSteps); ++At)
    Sources.insert(F[Sources[At]].Operands.begin(),
                   F[Sources[At]].Operands.end());
  return Sources;
}

static bool leadsToTrap(const Function &F, BlockId Id) {
  while (F.Blocks[Id].Succs.size() == 1 && F.Blocks[Id].Succs[0] > Id)
    Id = F.Blocks[Id].Succs[0];
  return F.terminator(Id).Code == Op::Trap;
}

std::vector<Guard> guardsOf(const Function &F, BlockId Target) {
  std::vector<bool> Leads = blocksThatReach(F, Target, Rounds::This);
  std::vector<Guard> Guards;
  // No edge so far jumps past this block, so all paths come through it.
  BlockId Furthest = 0;
  for (BlockId Id = 0; Id < Target; ++Id) {
    if (!Leads[Id])
      continue;
    const auto &Succs = F.Blocks[Id].Succs;
    if (Furthest == Id && Succs.size() == 2 &&
        Leads[Succs[0]] != Leads[Succs[1]])
      Guards.push_back({F.terminator(Id).Operands[0], Leads[Succs[0]],
                        leadsToTrap(F, Succs[Leads[Succs[0]]])});
    for (BlockId Succ : Succs)
      if (Leads[Succ])
        Furthest = std::max(Furthest, Succ);
  }
  return Guards;
}

static bool needsOnlyThread(const Function &F, ValueId Id, unsigned Depth = 0) {
  const Instr &I = F[Id];
  if (I.Code == Op::Special)
    return Special(I.Imm) == Special::ThreadX ||
           Special(I.Imm) == Special::Lane;
  return I.Code == Op::Const ||
         (I.isArithmetic() && isInteger(I.Ty) && Depth < MaxDepth &&
          llvm::all_of(
              I.Operands,
              [&](ValueId Operand) {
                return needsOnlyThread(F, Operand, Depth + 1);
              }));
}

std::optional<uint64_t> valueInThread(const Function &F, ValueId Id,
                                      unsigned Thread) {
  assert(Thread < WarpSize && "its two numbers may differ");
  if (!needsOnlyThread(F, Id))
    return std::nullopt;
  return valueWith(F, Id, Thread);
}

bool picksOneNumber(const Function &F, const Guard &Test) {
  const Instr &I = F[Test.Condition];
  if (Test.MustHold)
    return I.Code == Op::Eq ||
           (I.Code == Op::Lt && F.constant(I.Operands[1]) == 1u);
  return I.Code == Op::Ne ||
         (I.Code == Op::Convert && F[I.Operands[0]].Ty != Type::Bool);
}

SecondRound secondRoundOf(const FunctionFacts &Facts, const Loop &Rounds) {
  const Function &F = Facts.F;
  const Instr &Branch = F.terminator(Rounds.Header);
  if (!Branch.has(LoopTest) || F[Branch.Operands[0]].Code != Op::Lt)
    return SecondRound::Unknown;
  const Instr &Test = F[Branch.Operands[0]];
  std::optional<uint64_t> Bound = F.constant(Test.Operands[1]);
  ValueId Counter = F.stripConversions(Test.Operands[0]);
  if (!Bound || !Facts.isLoopCounter(Counter))
    return SecondRound::Unknown;
  const Instr &Next = F[F.stripConversions(F[Counter].Operands.back())];
  if (Next.Code != Op::Add || !F.constant(Next.Operands[1]))
    return SecondRound::UpToStep;
  std::optional<uint64_t> Start = F.constant(F[Counter].Operands[0]);
  if (Start.value_or(0) + *F.constant(Next.Operands[1]) < *Bound)
    return SecondRound::Likely;
  return Start ? SecondRound::Never : SecondRound::UpToStep;
}

std::optional<bool> outcomeOf(const Function &F, ValueId Condition,
                              llvm::ArrayRef<Guard> Guards) {
  for (const Guard &Each : Guards)
    if (isSameExpression(F, Each.Condition, Condition))
      return Each.MustHold;
  return std::nullopt;
}

static llvm::MapVector<ValueId, UnknownGuards>
guardsByUnknown(const FunctionFacts &Facts, ValueId Id) {
  llvm::MapVector<ValueId, UnknownGuards> ByUnknown;
  for (const Guard &Each : guardsOf(Facts.F, Facts.Flow.BlockOf[Id])) {
    Leaves Found;
    if (!collectLeaves(Facts.F, Each.Condition, Found) || Found.Unknown == None)
      continue;
    UnknownGuards &Tests = ByUnknown[Found.Unknown];
    Tests.Ty = Facts.F[Found.Unknown].Ty;
    Tests.Guards.push_back(Each);
    Tests.Constants.insert(Found.Constants.begin(), Found.Constants.end());
  }
  return ByUnknown;
}

bool hasContradictoryGuards(const FunctionFacts &Facts, ValueId Id) {
  return llvm::any_of(guardsByUnknown(Facts, Id), [&](const auto &Entry) {
    return Facts.F[Entry.first].Code == Op::Param &&
           !canHold(Facts.F, Entry.second);
  });
}

bool hasExclusiveGuards(const FunctionFacts &Facts, ValueId Id) {
  return llvm::any_of(guardsByUnknown(Facts, Id), [&](const auto &Entry) {
    const UnknownGuards &Tests = Entry.second;
    return !canHold(Facts.F, Tests) &&
           llvm::all_of(Tests.Guards, [&](const Guard &Each) {
             return canHold(Facts.F, {Tests.Ty, {Each}, Tests.Constants});
           });
  });
}

} // namespace warplint
