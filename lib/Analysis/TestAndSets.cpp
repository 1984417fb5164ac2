#include "Analysis/Suspects.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SetVector.h"
#include <unordered_map>

namespace warplint {
using namespace ir;

namespace {

/// A test farther than this from its load is a computation, not a check.
constexpr unsigned MaxTestSize = 24;

class TestAndSetFinder {
public:
  explicit TestAndSetFinder(const Facts &Known)
      : Known(Known), F(Known.F), Shape(F.Values.size()) {}

  std::vector<TestAndSet> run() {
    numberValues();
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if ((!I.writesMemory() && I.Code != Op::External) || I.has(Presumed))
        return;
      if (I.Code != Op::External && Known.accessed(Id).isOnly(Origin::Local))
        return;
      if (I.Code == Op::Store || I.Code == Op::Atomic || I.Code == Op::External)
        Effects.push_back(Id);
      if (I.Code == Op::Store ||
          (I.Code == Op::Atomic &&
           AtomicFunction(I.Imm) == AtomicFunction::Exchange)) {
        WritesTo[addressShape(Id)].push_back(Id);
        findExtremum(Id);
      }
    });
    for (BlockId Branch : Known.Flow.Branches)
      findGuardedWrites(Branch);
    return std::move(Found);
  }

private:
  /// Gives expressions that are written alike the same number.
  void numberValues() {
    auto Number = [&](ValueId Id, const Instr &I, BlockId) {
      if (I.Code == Op::Phi || I.hasEffect()) {
        Shape[Id] = llvm::hash_value(Id);
        return;
      }
      Shape[Id] = llvm::hash_combine(I.Code, I.Imm);
      for (ValueId Operand : I.Operands)
        Shape[Id] = llvm::hash_combine(Shape[Id], Shape[Operand]);
    };
    for (ValueId Id = 0; Id < F.Values.size(); ++Id)
      if (F[Id].isFloating())
        Number(Id, F[Id], None);
    F.forEachInstr(Number);
  }

  size_t addressShape(ValueId Access) const {
    return Shape[F[Access].Operands[0]];
  }

  /// The loads that Value is computed from by instructions that pass Follows.
  template <class Predicate>
  llvm::SmallVector<ValueId> loadsBehind(ValueId Value,
                                         Predicate Follows) const {
    llvm::SmallVector<ValueId> Loads;
    llvm::SmallSetVector<ValueId, 8> Seen;
    Seen.insert(Value);
    for (size_t At = 0; At < Seen.size() && At < MaxTestSize; ++At) {
      const Instr &I = F[Seen[At]];
      if (I.Code == Op::Load)
        Loads.push_back(Seen[At]);
      else if (Follows(I))
        Seen.insert(I.Operands.begin(), I.Operands.end());
    }
    return Loads;
  }

  void findExtremum(ValueId Write) {
    auto IsExtremum = [](const Instr &I) {
      return I.Code == Op::Min || I.Code == Op::Max;
    };
    ValueId Value = F.stripConversions(F[Write].Operands[1]);
    if (!IsExtremum(F[Value]))
      return;
    for (ValueId Load : loadsBehind(Value, [&](const Instr &I) {
           return IsExtremum(I) || I.Code == Op::Convert;
         }))
      if (addressShape(Load) == addressShape(Write))
        Found.push_back({Load, Value, Write});
  }

  /// Whether the branch keeps threads in a loop that does nothing but wait.
  bool isSpinLoop(BlockId Branch) const {
    const Region &Loop = Known.Flow.Regions[Branch];
    return Loop.contains(Branch) && llvm::none_of(Effects, [&](ValueId Id) {
             return Loop.contains(Known.Flow.BlockOf[Id]);
           });
  }

  void findGuardedWrites(BlockId Branch) {
    ValueId Test = F.Blocks[Branch].Body.back();
    const Region &Controlled = Known.Flow.Regions[Branch];
    for (ValueId Load : loadsBehind(F[Test].Operands[0], [](const Instr &I) {
           return I.isArithmetic() || I.Code == Op::Phi || I.Code == Op::Opaque;
         })) {
      auto Writes = WritesTo.find(addressShape(Load));
      if (Writes == WritesTo.end())
        continue;
      bool GuardsTheRest = Controlled.HasExit || isSpinLoop(Branch);
      auto IsGuarded = [&](ValueId Id) {
        BlockId Where = Known.Flow.BlockOf[Id];
        return Where > Branch && (Where < Controlled.Join || GuardsTheRest);
      };
      for (ValueId Write : Writes->second) {
        ValueId Value = F.stripConversions(F[Write].Operands[1]);
        bool Chosen = F[Value].Code == Op::Phi &&
                      Known.Flow.BlockOf[Value] == Controlled.Join;
        // An exchange whose result is read decides again.
        if ((!IsGuarded(Write) && !Chosen) || isResultUsed(Write))
          continue;
        TestAndSet Candidate{Load, Test, Write, F[Value].Code == Op::Const};
        if (Candidate.WritesConstant)
          for (ValueId Id : Effects)
            if (IsGuarded(Id) && (F[Id].Code == Op::External ||
                                  addressShape(Id) != addressShape(Load)))
              Candidate.AlsoGuarded.push_back(Id);
        Found.push_back(std::move(Candidate));
      }
    }
  }

  bool isResultUsed(ValueId Write) const {
    return F[Write].Code == Op::Atomic &&
           llvm::any_of(F.Values, [&](const Instr &User) {
             return llvm::is_contained(User.Operands, Write);
           });
  }

  const Facts &Known;
  const Function &F;
  std::vector<size_t> Shape;
  std::vector<ValueId> Effects;
  std::unordered_map<size_t, llvm::SmallVector<ValueId, 2>> WritesTo;
  std::vector<TestAndSet> Found;
};

} // namespace

std::vector<TestAndSet> findTestAndSets(const Facts &Known) {
  return TestAndSetFinder(Known).run();
}

} // namespace warplint
