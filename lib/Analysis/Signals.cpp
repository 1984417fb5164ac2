#include "Analysis/Signals.h"
#include "Analysis/Feasibility.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

namespace {

/// Finds the values that conditions are computed from.
class Deciders {
public:
  explicit Deciders(const FunctionFacts &Facts) : Facts(Facts), F(Facts.F) {
    for (BlockId Branch : Facts.Flow.Branches)
      JoinedAt[Facts.Flow.Regions[Branch].Join].push_back(Branch);
  }

  /// Of the branches that end a loop, within that loop.
  llvm::DenseSet<ValueId> ofLoop(uint32_t Number) const {
    const Loop &Around = Facts.Flow.Loops[Number];
    llvm::SetVector<ValueId> Found;
    for (BlockId Where = Around.Header; Where <= Around.Latch; ++Where)
      if (Facts.Flow.LoopOf[Where] == Number &&
          F.terminator(Where).Code == Op::Branch &&
          Facts.Flow.Regions[Where].contains(Around.Header))
        Found.insert(F.Blocks[Where].Body.back());
    for (size_t At = 0; At < Found.size(); ++At)
      if (Around.contains(Facts.Flow.BlockOf[Found[At]]))
        addSources(Found[At], Found);
    return {Found.begin(), Found.end()};
  }

  /// Of any branch, also by way of locals and shared memory.
  llvm::DenseSet<ValueId> ofAll() const {
    llvm::SetVector<ValueId> Found;
    for (BlockId Branch : Facts.Flow.Branches)
      Found.insert(F.Blocks[Branch].Body.back());
    OriginSet Read;
    for (size_t At = 0; At < Found.size();) {
      for (; At < Found.size(); ++At) {
        addSources(Found[At], Found);
        if (F[Found[At]].Code == Op::Load &&
            Facts.accessed(Found[At]).mayBe(Origin::Local | Origin::Shared))
          Read.insert(Facts.accessed(Found[At]));
      }
      F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
        if (I.Code == Op::Store && Read.mayAlias(Facts.accessed(Id)))
          Found.insert(I.Operands[1]);
      });
    }
    return {Found.begin(), Found.end()};
  }

private:
  void addSources(ValueId Id, llvm::SetVector<ValueId> &Found) const {
    if (F[Id].accessesMemory())
      return;
    Found.insert(F[Id].Operands.begin(), F[Id].Operands.end());
    if (F[Id].Code == Op::Phi)
      for (BlockId Branch : JoinedAt.lookup(Facts.Flow.BlockOf[Id]))
        Found.insert(F.Blocks[Branch].Body.back());
  }

  const FunctionFacts &Facts;
  const Function &F;
  llvm::DenseMap<BlockId, llvm::SmallVector<BlockId, 2>> JoinedAt;
};

/// What a loop holds outside its inner loops.
struct LoopContents {
  bool HasBarrier = false, HasFence = false, HasStore = false;
};

} // namespace

static std::vector<LoopContents> contentsOfLoops(const FunctionFacts &Facts) {
  std::vector<LoopContents> Contents(Facts.Flow.Loops.size());
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
    if (Facts.Flow.LoopOf[Where] == None)
      return;
    LoopContents &Held = Contents[Facts.Flow.LoopOf[Where]];
    Held.HasBarrier |=
        I.Code == Op::Collective &&
        has(Facts.siteOf(Id).Kind, trait::InBlock | trait::MayWait);
    Held.HasFence |= I.Code == Op::Fence;
    Held.HasStore |=
        I.Code == Op::Store && !Facts.accessed(Id).isOnly(Origin::Local);
  });
  return Contents;
}

/// Whether something later puts back what the compare-and-swap looks for.
static bool isReleased(const FunctionFacts &Facts, ValueId Swap) {
  const Function &F = Facts.F;
  bool IsPast = false, Found = false;
  uint32_t Inside = Facts.Flow.LoopOf[Facts.Flow.BlockOf[Swap]];
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
    bool Writes =
        I.Code == Op::Store ||
        (I.Code == Op::Atomic && AtomicFunction(I.Imm) != AtomicFunction::Load);
    Found |= IsPast && Writes &&
             F.constant(I.Operands[1]) == F.constant(F[Swap].Operands.back()) &&
             (isSameExpression(F, I.Operands[0], F[Swap].Operands[0]) ||
              (Facts.Flow.Loops[Inside].contains(Where) &&
               Facts.accessed(Id).Object == Facts.accessed(Swap).Object));
    IsPast |= Id == Swap;
  });
  return Found;
}

/// Whether each round tries to put a loaded key into another slot of a table.
static bool probesTable(const FunctionFacts &Facts, ValueId Swap) {
  const Function &F = Facts.F;
  const ControlFlow &Flow = Facts.Flow;
  BlockId Header = Flow.Loops[Flow.LoopOf[Flow.BlockOf[Swap]]].Header;
  return llvm::any_of(ingredientsOf(F, F[Swap].Operands[0]),
                      [&](ValueId Id) {
                        return F[Id].Code == Op::Phi &&
                               Flow.BlockOf[Id] == Header;
                      }) &&
         llvm::any_of(ingredientsOf(F, F[Swap].Operands[1]),
                      [&](ValueId Id) {
                        return F[Id].Code == Op::Load &&
                               Flow.BlockOf[Id] < Header;
                      }) &&
         !isReleased(Facts, Swap);
}

static uint8_t roleOfWait(const FunctionFacts &Facts, ValueId Id,
                          bool EndsLoop) {
  const Function &F = Facts.F;
  const Instr &I = F[Id];
  if (I.Code == Op::Load)
    return EndsLoop ? SignalRoles::Waits | SignalRoles::Polls : 0;
  using A = AtomicFunction;
  if (llvm::is_contained({A::Add, A::Sub, A::Increment, A::Decrement},
                         A(I.Imm)) &&
      F.constant(I.Operands[1]) != 0u)
    return SignalRoles::Waits | SignalRoles::DrawsTicket;
  if (!EndsLoop)
    return SignalRoles::Waits;
  const Instr &Compared = F[F.stripConversions(I.Operands.back())];
  return A(I.Imm) == A::CompareAndSwap &&
                 (Compared.Code != Op::Const || probesTable(Facts, Id))
             ? SignalRoles::Retries
             : SignalRoles::Waits | SignalRoles::Polls;
}

bool isWatchedByLoop(const FunctionFacts &Facts, ValueId Read, ValueId Write) {
  const Function &F = Facts.F;
  const ControlFlow &Flow = Facts.Flow;
  auto IsVolatileLoad = [&](ValueId Id) {
    return F[Id].Code == Op::Load && F[Id].has(Volatile);
  };
  if (!IsVolatileLoad(Read) || F[Write].Code != Op::Store ||
      !F[Write].has(Volatile))
    return false;
  std::vector<LoopContents> Contents = contentsOfLoops(Facts);
  Deciders Finder(Facts);
  for (uint32_t Number = Flow.LoopOf[Flow.BlockOf[Read]]; Number != None;
       Number = Flow.Loops[Number].Parent) {
    const Loop &Around = Flow.Loops[Number];
    if (Around.contains(Flow.BlockOf[Write]) || Contents[Number].HasBarrier)
      return false;
    bool Polls = false, Counts = false;
    for (ValueId Id : Finder.ofLoop(Number)) {
      Polls |= IsVolatileLoad(Id) && Around.contains(Flow.BlockOf[Id]);
      Counts |= F[Id].Code == Op::Phi && Flow.BlockOf[Id] == Around.Header;
    }
    if (Polls && !Counts)
      return true;
  }
  return false;
}

SignalRoles::SignalRoles(const FunctionFacts &Facts) {
  const Function &F = Facts.F;
  std::vector<LoopContents> Contents = contentsOfLoops(Facts);
  llvm::SmallVector<ValueId> Candidates;
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
    uint32_t Inside = Facts.Flow.LoopOf[Where];
    // A fence in a loop that only reads has the value read afresh.
    bool MayPoll = I.Code == Op::Load && Inside != None &&
                   !Contents[Inside].HasBarrier &&
                   (I.has(Volatile) ||
                    (Contents[Inside].HasFence && !Contents[Inside].HasStore));
    if (MayPoll || I.Code == Op::Atomic)
      Candidates.push_back(Id);
  });
  if (Candidates.empty() || !Facts.Flow.IsStructured)
    return;

  Deciders Finder(Facts);
  llvm::DenseSet<ValueId> Deciding = Finder.ofAll();
  llvm::DenseMap<uint32_t, llvm::DenseSet<ValueId>> Ending;
  OriginSet Awaited, Polled;
  for (ValueId Id : Candidates) {
    if (!Deciding.contains(Id))
      continue;
    uint32_t Inside = Facts.Flow.LoopOf[Facts.Flow.BlockOf[Id]];
    if (Inside != None && !Ending.contains(Inside))
      Ending[Inside] = Finder.ofLoop(Inside);
    uint8_t Plays =
        roleOfWait(Facts, Id, Inside != None && Ending[Inside].contains(Id));
    if (Plays)
      Roles[Id] = Plays;
    if (Plays & Waits)
      Awaited.insert(Facts.accessed(Id));
    if (Plays & Polls)
      Polled.insert(Facts.accessed(Id));
  }
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    bool WritesAtomically =
        I.Code == Op::Atomic && AtomicFunction(I.Imm) != AtomicFunction::Load;
    if (WritesAtomically ? Awaited.mayAlias(Facts.accessed(Id))
                         : I.Code == Op::Store && !I.has(Presumed) &&
                               Polled.mayAlias(Facts.accessed(Id)))
      Roles[Id] |= Signals;
    if (Roles.contains(Id) || (I.Code == Op::Fence && !Roles.empty()))
      Members.push_back(Id);
  });
  // These roles alone make no member.
  for (ValueId Id : Candidates)
    if (F[Id].Code == Op::Load && !Roles.contains(Id) &&
        llvm::any_of(Members, [&](ValueId Poll) {
          return has(Poll, Polls) &&
                 Facts.Flow.LoopOf[Facts.Flow.BlockOf[Poll]] ==
                     Facts.Flow.LoopOf[Facts.Flow.BlockOf[Id]] &&
                 isSameExpression(F, F[Poll].Operands[0], F[Id].Operands[0]);
        }))
      Roles[Id] = Rereads;
  for (const Instr &I : F.Values)
    for (ValueId Operand : I.Operands)
      if (F[Operand].Code == Op::Atomic)
        Roles[Operand] |= Answered;
}

bool addsUp(const Function &F, const Instr &Atomic) {
  if (AtomicFunction(Atomic.Imm) != AtomicFunction::Add)
    return AtomicFunction(Atomic.Imm) == AtomicFunction::Increment;
  std::optional<uint64_t> Added = F.constant(Atomic.Operands[1]);
  return !Added || !isInteger(Atomic.Ty) ||
         llvm::SignExtend64(*Added, 8 * sizeOf(Atomic.Ty)) >= 0;
}

bool countsByOne(const Function &F, const Instr &Atomic) {
  using A = AtomicFunction;
  return A(Atomic.Imm) == A::Increment ||
         (llvm::is_contained({A::Add, A::Sub}, A(Atomic.Imm)) &&
          F.constant(Atomic.Operands[1]) == 1u);
}

static bool countsUp(const Function &F, const Instr &Write) {
  if (Write.Code == Op::Store ||
      AtomicFunction(Write.Imm) == AtomicFunction::Exchange)
    return F[F.stripConversions(Write.Operands[1])].Code == Op::Add;
  return addsUp(F, Write);
}

/// A loop that also reads data tries again until a version stands still.
static bool readsNothingElse(const FunctionFacts &Facts, ValueId Poll) {
  const Function &F = Facts.F;
  const Loop &Around =
      Facts.Flow.Loops[Facts.Flow.LoopOf[Facts.Flow.BlockOf[Poll]]];
  for (BlockId Where = Around.Header; Where <= Around.Latch; ++Where)
    for (ValueId Id : F.Blocks[Where].Body)
      if (F[Id].Code == Op::Load && F[Id].has(Volatile) &&
          !isSameExpression(F, F[Id].Operands[0], F[Poll].Operands[0]))
        return false;
  return true;
}

std::vector<ValueId> readsOfTurns(const FunctionFacts &Facts,
                                  const SignalRoles &Roles) {
  const Function &F = Facts.F;
  auto HaveOneAddress = [&](ValueId A, ValueId B) {
    return isSameExpression(F, F[A].Operands[0], F[B].Operands[0]);
  };
  auto IsTurn = [&](ValueId Poll) {
    bool IsCounted = false;
    for (ValueId Id : Roles.all()) {
      if (F[Id].Code == Op::Fence || !HaveOneAddress(Poll, Id))
        continue;
      if (Roles.has(Id, SignalRoles::Polls) && !readsNothingElse(Facts, Id))
        return false;
      IsCounted |= Roles.has(Id, SignalRoles::Signals) && countsUp(F, F[Id]);
    }
    return IsCounted;
  };
  llvm::SmallVector<ValueId> Polls;
  for (ValueId Id : Roles.all())
    if (Roles.has(Id, SignalRoles::Polls) && IsTurn(Id))
      Polls.push_back(Id);
  std::vector<ValueId> Reads;
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if ((I.Code == Op::Load || I.Code == Op::Atomic) &&
        llvm::any_of(Polls,
                     [&](ValueId Poll) { return HaveOneAddress(Poll, Id); }))
      Reads.push_back(Id);
  });
  return Reads;
}

} // namespace warplint
