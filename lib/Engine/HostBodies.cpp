#include "Engine/HostBodies.h"
#include "IR/Arithmetic.h"
#include "IR/LateCalls.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

/// Host helpers that round a size are small. Larger ones stay opaque, unless
/// they may check their arguments or have no loop to compute data with.
constexpr size_t MaxHelperValues = 400, MaxCheckerValues = 4000;
/// With all that it calls, a logger or a parser may have a hundred times more.
constexpr uint64_t MaxValuesBelowHelper = 16000;
/// Keeps the recursion well inside a thread's stack.
constexpr unsigned MaxDepth = 512;

static bool holds(const Function &F, Op Code) {
  return llvm::any_of(F.Values, [&](const Instr &I) { return I.Code == Code; });
}

static bool hasLoop(const Function &F) {
  for (auto [Id, Each] : llvm::enumerate(F.Blocks))
    for (BlockId Succ : Each.Succs)
      if (Succ <= Id)
        return true;
  return false;
}

bool HostBodies::mayLaunch(const Instr &I) {
  return I.Code == Op::Launch || isLate(I, CallThroughPointer) ||
         (I.Code == Op::Call &&
          (Source.leadsToKernel(I.Imm) || launchesArgument(I.Imm)));
}

/// No run enters the code that reports a failed check, and a logger's templates
/// may be most of a host program.
const Function *HostBodies::withoutErrorReports(FunctionId Id) {
  if (auto Known = Pruned.find(Id); Known != Pruned.end())
    return &Known->second;
  const Function *Body = Source.body(Id);
  if (!Body || !holds(*Body, Op::Trap))
    return Body;
  llvm::SetVector<BlockId> Live;
  Body->forEachInstr([&](ValueId, const Instr &I, BlockId Where) {
    if (I.Code == Op::Return || I.Code == Op::Exit || mayLaunch(I) ||
        llvm::any_of(I.Operands, [&](ValueId Each) {
          return (*Body)[Each].Code == Op::Function;
        }))
      Live.insert(Where);
  });
  for (size_t At = 0; At < Live.size(); ++At)
    for (BlockId Pred : Body->Blocks[Live[At]].Preds)
      Live.insert(Pred);
  if (Live.empty())
    return Body;
  Function &F = Pruned[Id] = *Body;
  for (auto [Where, Each] : llvm::enumerate(F.Blocks))
    for (ValueId Call : Each.Body)
      // A number may yet be passed to a virtual method that launches.
      if (F[Call].Code == Op::Call && !Live.contains(Where) &&
          !isInteger(F[Call].Ty))
        F[Call].Flags |= Presumed;
  return &F;
}

const Function *HostBodies::candidate(FunctionId Id) {
  if (auto Known = Bodies.find(Id); Known != Bodies.end())
    return Known->second;
  const Function *Body = withoutErrorReports(Id);
  bool IsWanted =
      Body && (Body->Values.size() <= MaxHelperValues ||
               Source.leadsToKernel(Id) || holds(*Body, Op::Launch) ||
               (Body->Values.size() <= MaxCheckerValues &&
                (holds(*Body, Op::Trap) || !hasLoop(*Body))));
  return Bodies[Id] = IsWanted ? Body : nullptr;
}

/// Of a helper that has too much below it, the largest calls are made opaque.
/// Its own checks stay.
uint64_t HostBodies::inlinedSize(FunctionId Id) {
  // Functions that all call each other would be inlined in every order.
  constexpr size_t MaxCycleLength = 2;
  if (auto [Known, IsNew] = Sizes.try_emplace(Id, 0); !IsNew)
    return llvm::is_contained(llvm::ArrayRef(Callers).drop_back(
                                  std::min(Callers.size(), MaxCycleLength)),
                              Id)
               ? MaxValuesBelowHelper
               : Known->second;
  const Function *Body = Callers.size() < MaxDepth ? candidate(Id) : nullptr;
  if (!Body)
    return 0;
  bool IsHelper = !Source.leadsToKernel(Id);
  uint64_t Size = Body->Values.size();
  std::vector<std::pair<uint64_t, ValueId>> Calls;
  Callers.push_back(Id);
  for (auto [Call, I] : llvm::enumerate(Body->Values))
    if (I.Code == Op::Call && !I.has(Presumed) &&
        (IsHelper || Size <= MaxCounted)) {
      uint64_t Below = inlinedSize(I.Imm);
      Size += Below;
      if (IsHelper && !mayLaunch(I))
        Calls.emplace_back(Below, Call);
    }
  Callers.pop_back();
  if (Size > MaxValuesBelowHelper && !Calls.empty()) {
    Function &F = Pruned.try_emplace(Id, *Body).first->second;
    Bodies[Id] = &F;
    for (llvm::sort(Calls); Size > MaxValuesBelowHelper && !Calls.empty();
         Calls.pop_back()) {
      Size -= Calls.back().first;
      F[Calls.back().second].Flags |= Presumed;
    }
  }
  return Sizes[Id] = Size;
}

bool HostBodies::launchesArgument(FunctionId Id,
                                  std::optional<unsigned> Position) {
  if (auto [Known, IsNew] = LaunchedArguments.try_emplace(Id); IsNew) {
    llvm::SmallVector<unsigned, 1> Found;
    const Function *Body = Source.body(Id);
    for (const Instr &I :
         Body ? llvm::ArrayRef(Body->Values) : llvm::ArrayRef<Instr>())
      for (auto [At, Operand] : llvm::enumerate(I.Operands))
        if ((I.Code == Op::Launch || I.Code == Op::Call) &&
            (*Body)[Operand].Code == Op::Param &&
            (*Body)[Operand].Ty == Type::Ptr &&
            (I.Code == Op::Launch ? At == KernelOperand
                                  : launchesArgument(I.Imm, At)))
          Found.push_back((*Body)[Operand].Imm);
    LaunchedArguments[Id] = std::move(Found);
  }
  const auto &Positions = LaunchedArguments[Id];
  return Position ? llvm::is_contained(Positions, *Position)
                  : !Positions.empty();
}

const Function *HostBodies::toInline(FunctionId Id) {
  return inlinedSize(Id) ? candidate(Id) : nullptr;
}

} // namespace warplint
