// cuda-check-then-set: several threads must not test one location and then
// write it, unless one atomic does both.

#include "Checks/RaceCheck.h"
#include "Model/SiteNouns.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SetVector.h"
#include <unordered_map>

namespace warplint {
using namespace ir;

namespace {

constexpr Rule TestThenWrite{CheckId::CheckThenSet, "test-then-write",
                             Rule::Race};

constexpr Mildness WritesOneConstant{Gravity::OftenHarmless,
                                     "every thread writes the same constant"};

/// A test farther than this from its load is a computation, not a check.
constexpr unsigned MaxTestSize = 24;
/// Enough conflicts in one launch to find a serious one among them.
constexpr size_t MaxConflicts = 4096;
/// Enough of a thread's other writes to find one that it shares.
constexpr size_t MaxGuardedWrites = 8;

/// After a test with a `return`, every later write is guarded. So a test is
/// paired with its nearest writes only, and a write with its nearest tests.
constexpr size_t MaxPartners = 4;
/// Enough of what else a test guards to tell that it does more than set a flag.
constexpr size_t MaxAlsoGuarded = 32;

/// A location is loaded and tested, and the test decides a write to it.
struct TestAndSet {
  ValueId Load;
  /// A branch, a minimum or a maximum.
  ValueId Test;
  ValueId Write;
  bool WritesConstant = false;
  /// For a constant write: the calls and other writes that the test guards.
  std::vector<ValueId> AlsoGuarded;
  bool ExpectsCollisions = false;
};

class TestAndSetFinder {
public:
  explicit TestAndSetFinder(const FunctionFacts &Facts)
      : Facts(Facts), F(Facts.F), Shape(F.Values.size()) {}

  std::vector<TestAndSet> run() {
    numberValues();
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if ((!I.writesMemory() && I.Code != Op::External) || I.has(Presumed))
        return;
      if (I.Code != Op::External && Facts.accessed(Id).isOnly(Origin::Local))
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
    size_t Extrema = Found.size();
    for (BlockId Branch : llvm::reverse(Facts.Flow.Branches)) {
      size_t Later = Found.size();
      findGuardedWrites(Branch);
      std::reverse(Found.begin() + Later, Found.end());
    }
    std::reverse(Found.begin() + Extrema, Found.end());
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
    llvm::SmallSetVector<ValueId, 8> Parts;
    Parts.insert(Value);
    for (size_t At = 0; At < Parts.size() && At < MaxTestSize; ++At) {
      const Instr &I = F[Parts[At]];
      if (I.Code == Op::Load)
        Loads.push_back(Parts[At]);
      else if (Follows(I))
        Parts.insert(I.Operands.begin(), I.Operands.end());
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
    const Region &Loop = Facts.Flow.Regions[Branch];
    return Loop.contains(Branch) && llvm::none_of(Effects, [&](ValueId Id) {
             return Loop.contains(Facts.Flow.BlockOf[Id]);
           });
  }

  /// The first block to which threads may come without passing the branch.
  BlockId endOfArmAround(BlockId Branch) const {
    BlockId End = F.Blocks.size();
    for (BlockId Outer : Facts.Flow.Branches)
      if (const Region &Arms = Facts.Flow.Regions[Outer];
          Outer < Branch && Arms.contains(Branch) &&
          Arms.Join > Facts.Flow.Regions[Branch].Join)
        End = std::min(End, Arms.Join);
    return End;
  }

  /// Whether two values change places, as in a sort, and neither place is the
  /// whole block's. No atomic does that.
  bool areSwapped(llvm::ArrayRef<ValueId> Loads) const {
    auto Replaces = [&](ValueId New, ValueId Old) {
      auto Writes = WritesTo.find(addressShape(Old));
      return Writes != WritesTo.end() &&
             Facts.Uniform.OfValue[F[Old].Operands[0]] > Scope::Block &&
             llvm::any_of(Writes->second, [&](ValueId Write) {
               return Shape[F.stripConversions(F[Write].Operands[1])] ==
                      Shape[New];
             });
    };
    return llvm::any_of(Loads, [&](ValueId A) {
      return llvm::any_of(Loads, [&](ValueId B) {
        return Shape[A] != Shape[B] && Replaces(A, B) && Replaces(B, A);
      });
    });
  }

  void findGuardedWrites(BlockId Branch) {
    ValueId Test = F.Blocks[Branch].Body.back();
    const Region &Controlled = Facts.Flow.Regions[Branch];
    auto Loads = loadsBehind(F[Test].Operands[0], [](const Instr &I) {
      return I.isArithmetic() || I.Code == Op::Phi || I.Code == Op::Opaque;
    });
    if (areSwapped(Loads))
      return;
    for (ValueId Load : Loads) {
      auto Writes = WritesTo.find(addressShape(Load));
      if (Writes == WritesTo.end())
        continue;
      BlockId End = Controlled.HasExit   ? F.Blocks.size()
                    : isSpinLoop(Branch) ? endOfArmAround(Branch)
                                         : Controlled.Join;
      auto IsGuarded = [&](ValueId Id) {
        BlockId Where = Facts.Flow.BlockOf[Id];
        return Where > Branch && Where < End;
      };
      size_t Before = Found.size();
      for (ValueId Write : Writes->second) {
        ValueId Value = F.stripConversions(F[Write].Operands[1]);
        bool Chosen = F[Value].Code == Op::Phi &&
                      Facts.Flow.BlockOf[Value] == Controlled.Join;
        // An exchange whose result is read decides again.
        if ((!IsGuarded(Write) && !Chosen) || isResultUsed(Write))
          continue;
        if (TestsOf[Write]++ >= MaxPartners &&
            Found.size() - Before >= MaxPartners)
          continue;
        TestAndSet Candidate{Load, Test, Write, F[Value].Code == Op::Const};
        if (Candidate.WritesConstant)
          for (ValueId Id : Effects)
            if (Candidate.AlsoGuarded.size() < MaxAlsoGuarded &&
                IsGuarded(Id) &&
                (F[Id].Code == Op::External ||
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

  const FunctionFacts &Facts;
  const Function &F;
  std::vector<size_t> Shape;
  std::vector<ValueId> Effects;
  std::unordered_map<size_t, llvm::SmallVector<ValueId, 2>> WritesTo;
  /// By write: how many tests after the current one guard it.
  llvm::DenseMap<ValueId, size_t> TestsOf;
  std::vector<TestAndSet> Found;
};

class CheckThenSet final : public RaceCheck {
public:
  using RaceCheck::RaceCheck;

  void suspect(SiteSurvey &Survey) override {
    Candidates = TestAndSetFinder(Facts).run();
    // Only a helper's caller knows whether its threads share a pointer.
    llvm::erase_if(Candidates, [&](const TestAndSet &Each) {
      return !Facts.accessed(Each.Load).mayBe(Origin::Global |
                                              Origin::Shared) ||
             isMeantForOneThread(Each.Load);
    });
    if (Candidates.empty())
      return;
    SuspectSet &Request = Survey.Request;
    Request.SpansBlocks = true;
    auto Watch = [&](ValueId Each) -> Role & {
      Request.Watched.push_back(Each);
      (F[Each].accessesMemory() ? Request.Located : Request.Needed)
          .push_back(Each);
      return Roles[Each];
    };
    for (auto [Number, Each] : llvm::enumerate(Candidates)) {
      Each.ExpectsCollisions = !atomicsOnArrayOf(Each.Write).empty();
      Survey.Suspected.push_back({Each.Test, Id, TestNoun});
      Watch(Each.Load).Loads.push_back(Number);
      Watch(Each.Test);
      Watch(Each.Write).Writes.push_back(Number);
      for (ValueId Effect : Each.AlsoGuarded)
        Watch(Effect).IsGuardedBy.push_back(Number);
    }
    // Whoever branches on an atomic may hold a lock.
    F.forEachInstr([&](ValueId Each, const Instr &I, BlockId) {
      if (I.Code == Op::Atomic)
        Request.Needed.push_back(Each);
    });
  }

  void onLaunchBegin() override {
    Passes.clear();
    LastWriter.clear();
    Conflicts.clear();
  }

  void onBlockBegin() override { Current.clear(); }

  void onAccess(const BlockState &State, const Access &Event) override {
    auto Entry = Roles.find(Event.Instr);
    if (Entry == Roles.end())
      return;
    if (Event.Address.is(mark::Opaque))
      for (unsigned Candidate : Entry->second.Loads)
        Faults.addDoubt(State, Candidates[Candidate].Test,
                        Doubt::OpaqueOperand);
    for (const ThreadPlace &Each : Event.Places) {
      // That two threads get here is more than a guess can show.
      if (State.Guessed.atLeast(Guess::Warps).has(Each.Thread))
        continue;
      Spot Touched = spotOf(State, Each.At);
      if (!Event.IsWrite)
        load(Entry->second, {State.Index, Each.Thread}, Touched);
      else if (Each.At.Object->Where != Space::Local)
        write(Entry->second, State, Each.Thread, Touched, Event.Address);
    }
  }

  void onUnknownCall(const BlockState &State, ValueId Call) override {
    for (unsigned Candidate : Roles.lookup(Call).IsGuardedBy)
      for (unsigned Thread : State.ActiveThreads)
        if (Pass *Own = Current.lookup({Candidate, Thread}))
          Own->MadeCall = true;
  }

  // What else a test guards is known only once the threads have run on.
  void onLaunchEnd() override {
    for (const Conflict &Each : Conflicts) {
      const TestAndSet &Candidate = Candidates[Each.Candidate];
      const Mildness *Mild = mildnessOf(Each);
      if (Faults.contains(TestThenWrite, Candidate.Test, Mild))
        continue;
      Fault Race{&TestThenWrite, Candidate.Test, Mild};
      Race.Other = Candidate.Write;
      Race.First = Each.First->By;
      Race.Second = Each.Second->By;
      Race.Inputs = Each.Inputs;
      Faults.add(std::move(Race));
    }
  }

  // A barrier would not cure another race with the same write.
  bool supersedes(const Fault &Own, const Fault &Other) const override {
    if (!Other.Broken->has(Rule::Race) ||
        (Own.Other != Other.Other && Own.Other != Other.Site))
      return false;
    return Own.gravity() <= Other.gravity() ||
           llvm::any_of(Candidates, [&](const TestAndSet &Each) {
             return Each.Write == Other.Other &&
                    (Each.Write == Other.Site ||
                     (Each.Load == Other.Site && isOnlyTested(Each)));
           });
  }

  /// If not, a thread that reads too late computes with the other value.
  bool isOnlyTested(const TestAndSet &Candidate) const {
    llvm::DenseSet<ValueId> Derived{Candidate.Load};
    bool HasOtherUse = false;
    F.forEachInstr([&](ValueId Each, const Instr &I, BlockId) {
      if (llvm::none_of(I.Operands,
                        [&](ValueId Used) { return Derived.contains(Used); }))
        return;
      if (I.isArithmetic() || I.Code == Op::Phi)
        Derived.insert(Each);
      else
        HasOtherUse |= I.Code != Op::Branch && Each != Candidate.Write;
    });
    return !HasOtherUse;
  }

  std::optional<Draft> explain(const Witness &Run) const override {
    const Fault &Race = Run.What;
    Draft Warning =
        Explainer.start(Id, Race.Site,
                        "several threads test " +
                            Explainer.accessedName(Race.Other, "one location") +
                            " and then write it; each can pass the test "
                            "before another's write lands");
    Warning.SiteNoun = TestNoun;
    Explainer.note(Warning, Race.Other, "the write is here");
    auto Name = [&](const ThreadId &Who) {
      return "thread " + std::to_string(Who.Thread) +
             (Race.First.Block == Race.Second.Block
                  ? ""
                  : " of block " + nameIndex(Who.Block));
    };
    Explainer.noteExample(Warning, Run,
                          ", " + Name(Race.First) + " and " +
                              Name(Race.Second) + " both test and both write");
    Explainer.note(Warning, Race.Site, adviceFor(F[Race.Site]));
    return Warning;
  }

private:
  /// The candidates in which an instruction plays each part.
  struct Role {
    llvm::SmallVector<unsigned, 1> Loads, Writes, IsGuardedBy;
  };
  /// An object and an offset.
  using Spot = std::pair<Key, int64_t>;
  /// One thread's way through one candidate.
  struct Pass {
    ThreadId By;
    Spot Tested{};
    Moment TestedAt;
    bool HasWritten = false;
    llvm::SmallVector<Spot, 2> AlsoWrote;
    bool MadeCall = false;
  };
  struct Conflict {
    unsigned Candidate;
    const Pass *First, *Second;
    bool IsFromData, IsFromShape;
    InputSet Inputs;
  };

  static Spot spotOf(const BlockState &State, Memory::Place At) {
    Key Object = At.Object->Name;
    if (At.Object->Where == Space::Shared)
      for (uint32_t Coordinate : State.Index)
        Object = subKey(Object, Coordinate);
    return {Object, At.Offset};
  }

  void load(const Role &Plays, ThreadId By, Spot Tested) {
    for (unsigned Candidate : Plays.Loads) {
      Pass *&Own = Current[{Candidate, By.Thread}];
      if (!Own || Own->HasWritten)
        Own = &Passes.emplace_back();
      *Own = {By, Tested, Order.now()};
    }
  }

  void write(const Role &Plays, const BlockState &State, unsigned Thread,
             Spot Written, const Value &Address) {
    for (unsigned Candidate : Plays.IsGuardedBy)
      if (Pass *Own = Current.lookup({Candidate, Thread});
          Own && Own->AlsoWrote.size() < MaxGuardedWrites)
        Own->AlsoWrote.push_back(Written);
    for (unsigned Candidate : Plays.Writes) {
      Pass *Own = Current.lookup({Candidate, Thread});
      if (!Own || Own->HasWritten || Own->Tested != Written ||
          State.Arbitrated.has(Thread))
        continue;
      Own->HasWritten = true;
      const Pass *Rival = std::exchange(LastWriter[{Candidate, Written}], Own);
      if (!Rival || Order.haveMet(Rival->TestedAt, Rival->By.Thread, Thread))
        continue;
      Ordering How = Order.relate(Rival->TestedAt, Rival->By.Thread, Thread);
      if (How == Ordering::Unknown && Rival->By.Block == Own->By.Block)
        Faults.addDoubt(State, Candidates[Candidate].Test,
                        Doubt::UnknownOrdering);
      else if (How != Ordering::Ordered && Conflicts.size() < MaxConflicts)
        Conflicts.push_back(
            {Candidate, Rival, Own, Address.is(mark::Loaded | mark::Atomic),
             mayMeetByShapeAlone(State, Rival->By, Own->By), Address.Inputs});
    }
  }

  const Mildness *mildnessOf(const Conflict &Pair) const {
    if (Pair.IsFromData && !Candidates[Pair.Candidate].ExpectsCollisions)
      return &AddressFromData;
    if (Pair.IsFromShape)
      return &ParticularStride;
    bool SharesMore = (Pair.First->MadeCall && Pair.Second->MadeCall) ||
                      llvm::any_of(Pair.First->AlsoWrote, [&](const Spot &At) {
                        return llvm::is_contained(Pair.Second->AlsoWrote, At);
                      });
    return Candidates[Pair.Candidate].WritesConstant && !SharesMore
               ? &WritesOneConstant
               : nullptr;
  }

  const char *adviceFor(const Instr &Test) const {
    if (Test.Code == Op::Max)
      return "use 'atomicMax', or a loop around 'atomicCAS' for a "
             "floating-point type";
    if (Test.Code == Op::Min)
      return "use 'atomicMin', or a loop around 'atomicCAS' for a "
             "floating-point type";
    Op Comparison = F[Test.Operands[0]].Code;
    if ((Comparison == Op::Lt || Comparison == Op::Le) && !Test.has(LoopTest))
      return "let one atomic test and write: 'atomicMax', 'atomicMin' or a "
             "loop around 'atomicCAS'";
    return "let 'atomicCAS' or 'atomicExch' pick the one thread that goes on, "
           "or "
           "leave the work to one thread";
  }

  std::vector<TestAndSet> Candidates;
  llvm::DenseMap<ValueId, Role> Roles;

  // Of the current launch, since blocks race with each other too.
  std::deque<Pass> Passes;
  /// By candidate and thread, in the running block.
  llvm::DenseMap<std::pair<unsigned, unsigned>, Pass *> Current;
  /// By candidate and spot.
  llvm::DenseMap<std::pair<unsigned, Spot>, const Pass *> LastWriter;
  std::vector<Conflict> Conflicts;
};

} // namespace

std::unique_ptr<Check> createCheckThenSet(const CheckContext &Context) {
  return std::make_unique<CheckThenSet>(Context);
}

} // namespace warplint
