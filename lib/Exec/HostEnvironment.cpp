#include "Exec/HostEnvironment.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/MapVector.h"

namespace warplint {
using namespace ir;

/// Loops that compute a launch halve or double; longer ones fill in data.
constexpr unsigned MaxIterations = 70;
constexpr uint64_t MaxLoopWork = 40'000;
/// Of a loop that launches again and again, the first rounds are run, those
/// with a new block, and the last.
constexpr size_t FirstLaunches = 6, MaxLaunchesPerRun = 16;

LaunchGoal::LaunchGoal(const FunctionFacts &Host, ValueId Instr,
                       FunctionId Kernel)
    : Instr(Instr), Kernel(Kernel), Block(Host.Flow.BlockOf[Instr]) {
  assert(Host.F[Instr].Code == Op::Launch && "the goal is no launch");
  LeadsThere = blocksThatReach(Host.F, Block, Rounds::Any);
  LeadsStraightThere = blocksThatReach(Host.F, Block, Rounds::This);
  for (uint32_t Around = Host.Flow.LoopOf[Block]; Around != None;
       Around = Host.Flow.Loops[Around].Parent)
    Loop = Around;
}

namespace {

EnvironmentTraits hostTraits(ValueId Goal) {
  EnvironmentTraits Traits;
  Traits.Goal = Goal;
  Traits.MaxIterations = MaxIterations;
  Traits.MaxLoopWork = MaxLoopWork;
  Traits.BranchesPassInputs = true;
  return Traits;
}

class HostEnvironment final : public Environment {
public:
  HostEnvironment(Machine &Host, InputLog &Log, const LaunchGoal &Goal)
      : Facts(Host.Facts), Log(Log), Goal(Goal),
        Run(Host, Log, *this, hostTraits(Goal.Instr)) {}

  HostRun run() {
    Run.Storage.AskedBlocks.clear();
    Run.Storage.AskedBlocks.insert(0);
    BlockId Furthest = Run.run().Furthest;
    if (!Launches.empty())
      return {std::move(Launches), progressTo(Facts.F.Blocks.size())};
    if (!Setback)
      return {{}, FailedInLoop.value_or(progressTo(Furthest))};
    Log.Decisions.resize(Setback->Decisions);
    return {{}, progressTo(Setback->Where)};
  }

private:
  /// Orders places by block. A place in a loop gives the loop's latch as Where,
  /// and is ordered by its round, then by its own block.
  uint64_t progressTo(uint64_t Where, unsigned Round = 0,
                      BlockId InRound = 0) const {
    assert(Round <= MaxIterations && "the rounds spill over");
    return (Where * (MaxIterations + 1) + Round) * Facts.F.Blocks.size() +
           InRound;
  }

  /// A loop may make the same checks of one tensor after another.
  void noteFailure() {
    BlockId Here = Run.currentBlock();
    uint32_t Inside = Facts.Flow.LoopOf[Here];
    // Only the first round of a test is on record.
    for (uint32_t Around = Inside; Around != None;
         Around = Facts.Flow.Loops[Around].Parent)
      if (Run.roundOf(Around)) {
        Run.recordDecision(Facts.F.terminator(Here).Operands[0]);
        break;
      }
    if (Inside == None || Facts.Flow.Loops[Inside].Parent != None ||
        Inside == Goal.Loop)
      return;
    // Where inputs decide the rounds, as over options, fewer are as good.
    for (BlockId Branch : Facts.Flow.Branches)
      if (Facts.Flow.LoopOf[Branch] == Inside &&
          Facts.F.terminator(Branch).has(LoopTest) &&
          Run.Storage.DecidedBlocks.contains(Branch))
        return;
    unsigned Round =
        std::min(Run.Storage.Loops[Inside].Iterations, MaxIterations);
    FailedInLoop = progressTo(Facts.Flow.Loops[Inside].Latch, Round, Here);
  }

  /// A branch to blame if the run launches nothing, however far it gets.
  struct Turn {
    BlockId Where;
    size_t Decisions;
    InputSet Inputs;
  };

  Turn turnHere(const Value &Condition) const {
    return {Run.currentBlock(), Log.Decisions.size(), Condition.Inputs};
  }

  const Instr &currentTest() const {
    return Facts.F[Facts.F.stripConversions(
        Facts.F.terminator(Run.currentBlock()).Operands[0])];
  }

  Value special(Special) override { return Run.unknown(); }

  Value parameter(unsigned Position, Type Ty) override {
    // Each further argument costs a round of every loop over the options.
    constexpr int64_t UsualArgumentCount = 4;
    if (Position == 0 && Facts.Root.Name == "main")
      return Value::uniform(Log.read(subKey(ParameterKeys, 0), InputKind::Free,
                                     Ty, UsualArgumentCount));
    return Run.freeParameter(Position, Ty);
  }

  void finishLoad(const Instr &, const Value &, Value &Loaded) override {
    Loaded.Marks &= ~mark::AnySpread;
  }

  bool mayEnter(BlockId Where) const override {
    Run.Storage.AskedBlocks.insert(Where);
    return Goal.LeadsThere[Where];
  }
  bool leadsStraightThere(BlockId Where) const {
    Run.Storage.AskedBlocks.insert(Where);
    return Goal.LeadsStraightThere[Where];
  }

  /// The successor that must be taken to reach the goal, unless both lead
  /// there.
  std::optional<unsigned> requiredSuccessor() const {
    const auto &Succs = Facts.F.Blocks[Run.currentBlock()].Succs;
    if (!mayEnter(Succs[0]))
      return 1;
    return mayEnter(Succs[1]) ? std::nullopt : std::optional(0u);
  }

  std::optional<unsigned> overrule(const Value &Condition,
                                   const ThreadSet &Took,
                                   const ThreadSet &Left) override {
    if (std::optional<unsigned> Out = endOfUnknownLoop(Condition))
      return Out;
    std::optional<unsigned> Required = requiredSuccessor();
    unsigned Natural = !Took.any();
    const auto &Succs = Facts.F.Blocks[Run.currentBlock()].Succs;
    if (bool Holds = leadsStraightThere(Succs[0]);
        Holds != leadsStraightThere(Succs[1]))
      Needed[&currentTest()] = Holds;
    if (!Required)
      return passOrEnterRound(Condition, Natural, Took, Left);
    // What only guesses have decided is a guess too.
    if (Condition.is(mark::Opaque) ||
        (Condition.Inputs && !(Condition.Inputs & ~Log.opaqueInputs()))) {
      Doubtful |= doubtedBy(Condition);
      if (Natural != *Required)
        Contradicted.push_back(turnHere(Condition));
      return Required;
    }
    if (BlockId Here = Run.currentBlock();
        Facts.Flow.LoopOf[Here] != None &&
        !Facts.F.terminator(Here).has(LoopTest))
      CheckedInLoops[Here] |= Condition.Inputs;
    if (!Log.choices().isSteered()) {
      if (Natural != *Required)
        noteFailure();
      return std::nullopt;
    }
    return Run.force(*Required, Condition, Took, Left);
  }

  // The rounds that are left out might have rejected what the others checked.
  void cutLoop(const Loop &Shortened, const Value &) override {
    for (auto [Where, Checked] : CheckedInLoops)
      if (Shortened.contains(Where))
        Doubtful |= Checked;
  }

  /// Whether it rests on a number that each round gets from outside.
  bool isReadAnew(const Value &Condition, uint32_t Loop) const {
    return llvm::any_of(Log.all(), [&](const Input &Each) {
      return (Each.Bit & Condition.Inputs) && Each.Reader != None &&
             Facts.F[Each.Reader].Code == Op::Free &&
             Facts.Flow.Loops[Loop].contains(Facts.Flow.BlockOf[Each.Reader]);
    });
  }

  /// An input never changes, so `while (getopt(...) != -1)` would never end.
  /// One round is as possible as any other number.
  std::optional<unsigned> endOfUnknownLoop(const Value &Condition) const {
    BlockId Here = Run.currentBlock();
    uint32_t Inside = Facts.Flow.LoopOf[Here];
    if (Inside == None || !Run.Storage.Loops[Inside].Iterations ||
        !Facts.F.terminator(Here).has(LoopTest) ||
        !(leavesValuesKnown(Condition) || isReadAnew(Condition, Inside)))
      return std::nullopt;
    for (auto [Position, Succ] : llvm::enumerate(Facts.F.Blocks[Here].Succs))
      if (!Facts.Flow.Loops[Inside].contains(Succ) && mayEnter(Succ))
        return Position;
    return std::nullopt;
  }

  /// In a loop, a branch around the launch still leads to it, in the next
  /// round.
  std::optional<unsigned> passOrEnterRound(const Value &Condition,
                                           unsigned Natural,
                                           const ThreadSet &Took,
                                           const ThreadSet &Left) {
    const auto &Succs = Facts.F.Blocks[Run.currentBlock()].Succs;
    if (leadsStraightThere(Succs[Natural]) ||
        !leadsStraightThere(Succs[!Natural]) || !Launches.empty())
      return std::nullopt;
    if (leavesValuesKnown(Condition))
      return !Natural;
    if (Log.choices().isSteered())
      return Run.force(!Natural, Condition, Took, Left);
    if (!Setback)
      Setback = turnHere(Condition);
    return std::nullopt;
  }

  /// The inputs that an opaque test may restrict in ways that are not seen.
  InputSet doubtedBy(const Value &Condition) {
    const Instr &Test = currentTest();
    if (Test.Code != Op::Lt && Test.Code != Op::Le)
      return Condition.Inputs;
    // A bound against an unknown limit leaves a size free.
    InputSet Inputs = 0;
    for (ValueId Operand : Test.Operands)
      if (const Value &Side = Run.operand(Operand); Side.is(mark::Opaque))
        Inputs |= Side.Inputs;
    return Inputs;
  }

  // Such as `if (!strcmp(argv[1], "-n"))` or `if (verbose())`.
  bool leavesValuesKnown(const Value &Condition) const override {
    if (!Condition.is(mark::Opaque) || (Condition.Inputs & ~Log.opaqueInputs()))
      return false;
    const Function &F = Facts.F;
    const Instr *Tested = &currentTest();
    if ((Tested->Code == Op::Eq || Tested->Code == Op::Ne) &&
        F.constant(Tested->Operands[1]))
      Tested = &F[F.stripConversions(Tested->Operands[0])];
    return Tested->Code == Op::Opaque || Tested->Code == Op::External;
  }

  void decide(const Instr &Test, Decision &Branch) override {
    if ((Test.Code != Op::Eq && Test.Code != Op::Ne) ||
        Branch.Left != Branch.Right || Branch.Modulus ||
        !isInteger(Facts.F[Test.Operands[0]].Ty))
      return;
    InputSet Left = Run.operand(Test.Operands[0]).Inputs,
             Right = Run.operand(Test.Operands[1]).Inputs;
    if (requiredSuccessor() != unsigned(Test.Code == Op::Ne))
      return;
    Branch.IsTie = llvm::has_single_bit(Left) && llvm::has_single_bit(Right);
    // An unknown that has to equal a number is known from here on.
    if (InputSet Unknown = Branch.Inputs & Log.opaqueInputs();
        !(Left && Right) && Branch.Left > 0 && llvm::has_single_bit(Unknown))
      Solved |= Unknown;
    // One that has to equal a product of sizes counts their elements.
    for (auto [Count, Sizes] : {std::pair(Left, Right), {Right, Left}})
      if (llvm::has_single_bit(Count) && (Count & Log.opaqueInputs()) &&
          llvm::popcount(Sizes) > 1 && !(Sizes & Log.opaqueInputs()))
        Solved |= Count | Sizes;
  }

  /// Whether the launch agrees with the tests on the way to it. An opaque test
  /// is passed whatever its guess says, which is wrong if the launch uses that
  /// guess, unless another guess that it does not use could turn the test.
  bool isConsistent(const Instr &Launch) {
    InputSet Sizes = 0, Used = 0, Relied = 0;
    for (const Input &Each : Log.all())
      Sizes |= Each.isOpaqueSize() ? Each.Bit : 0;
    for (auto [Position, Operand] : llvm::enumerate(Launch.Operands)) {
      Type Ty = Facts.F[Operand].Ty;
      if (Position < BlockOperands ||
          (Position >= SharedOperand && Position < ArgumentOperands) ||
          Ty == Type::Ptr)
        continue;
      const Value &Given = Run.operand(Operand);
      // An unknown number stays unknown, whichever flag has chosen it.
      if (Given.is(mark::Opaque) && sizeOf(Ty) > 1)
        Used |= Given.Inputs & Sizes;
      else
        Relied |= Given.Inputs & Log.opaqueInputs();
    }
    InputSet Spare = Sizes & ~Used;
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      Spare &= ~Run.operand(Launch.Operands[GridOperands + Axis]).Inputs;
    for (const Turn &Each : Contradicted)
      if ((Each.Inputs & Relied) ||
          ((Each.Inputs & Used) && !(Each.Inputs & Spare))) {
        Setback = Each;
        return false;
      }
    return true;
  }

  /// The tests that picked another kernel for the pointer may lie far back.
  void blameChoiceOf(const Value &Kernel) {
    if (Setback || !Kernel.Inputs)
      return;
    for (size_t At = 0, End = Log.Decisions.size(); At < End; ++At)
      if (Decision Test = Log.Decisions[At];
          Test.Inputs && !(Test.Inputs & ~Kernel.Inputs))
        Log.Decisions.push_back(Test);
    Setback = turnHere(Kernel);
  }

  void launch(ValueId Id) override {
    if (Id != Goal.Instr)
      return;
    const Instr &I = Facts.F[Id];
    const Value &Kernel = Run.operand(I.Operands[KernelOperand]);
    bool IsGoalKernel = Kernel.Scalar == addressOfFunction(Goal.Kernel);
    // Where guesses are varied, so are those that have picked another kernel.
    bool MayBePicked = Log.TrustsGuesses && !Log.choices().isSteered() &&
                       Kernel.Inputs && Kernel.Scalar &&
                       !Run.Store.locate(Kernel.Scalar).Object;
    if (!IsGoalKernel && (!Kernel.is(mark::Opaque) || MayBePicked))
      return blameChoiceOf(Kernel);
    bool Agrees = isConsistent(I);
    if (!Agrees && !Log.choices().isSteered())
      return Run.refuse();
    Log.Doubtful = Log.TrustsGuesses ? 0 : Doubtful & ~Solved;
    if (Launches.size() > FirstLaunches && !isLastBlockNew())
      Launches.pop_back();
    KernelLaunch &Launch = Launches.emplace_back();
    Launch.IsGuessed = (Run.Control.isAnyGuessedForGood() &&
                        (!Log.TrustsGuesses || Log.Forced)) ||
                       !IsGoalKernel || !Agrees;
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      Launch.Grid[Axis] = passed(I.Operands[GridOperands + Axis]);
      Launch.Block[Axis] = extent(I.Operands[BlockOperands + Axis]);
      Launch.Cluster[Axis] = passed(I.Operands[ClusterOperands + Axis]);
    }
    Launch.IsGridPassedOn =
        (Launch.Grid[1].Marks & Launch.Grid[2].Marks & mark::Unchanged) &&
        isOneObject(llvm::ArrayRef(I.Operands).slice(GridOperands, 3));
    Launch.SharedBytes = passed(I.Operands[SharedOperand]);
    Launch.Arguments.emplace();
    for (auto [Position, Operand] :
         llvm::enumerate(llvm::drop_begin(I.Operands, ArgumentOperands)))
      Launch.Arguments->push_back(argument(Position, Operand));
    if (Launches.size() == MaxLaunchesPerRun ||
        Facts.Flow.LoopOf[Run.currentBlock()] == None)
      Run.finish();
  }

  /// Whether these are read from the three members of one `dim3`.
  bool isOneObject(llvm::ArrayRef<ValueId> Axes) const {
    const Function &F = Facts.F;
    auto PlaceOf = [&](ValueId Load) {
      const Instr &Address = F[F[Load].Operands[0]];
      if (Address.Code == Op::Offset)
        if (std::optional<uint64_t> Bytes = F.constant(Address.Operands[1]))
          return std::pair(Address.Operands[0], *Bytes);
      return std::pair(F[Load].Operands[0], uint64_t(0));
    };
    return llvm::all_of(std::array{0, 1, 2}, [&](size_t Axis) {
      if (F[Axes[Axis]].Code != Op::Load || F[Axes[Axis]].Ty != Type::U32)
        return false;
      auto [Base, Bytes] = PlaceOf(Axes[Axis]);
      return PlaceOf(Axes[0]) ==
             std::pair(Base, Bytes - Axis * sizeOf(Type::U32));
    });
  }

  bool isLastBlockNew() const {
    return llvm::none_of(
        llvm::drop_end(Launches), [&](const KernelLaunch &Each) {
          return extentOf(Each.Block) == extentOf(Launches.back().Block);
        });
  }

  /// An operand of the launch, with what the way there has shown of its inputs.
  Cell passed(ValueId Operand) {
    Cell Given = Run.operand(Operand).cell(0);
    Given.Marks = marksAtLaunch(Given.Marks, Given.Inputs);
    return Given;
  }

  /// A run that was forced into `case 16` of a switch on the extent has 16.
  Cell extent(ValueId Operand) {
    const Function &F = Facts.F;
    Cell Given = passed(Operand);
    for (auto [Test, Holds] : Needed)
      if (Test->Code == (Holds ? Op::Eq : Op::Ne) &&
          F.stripConversions(Test->Operands[0]) == F.stripConversions(Operand))
        if (std::optional<uint64_t> Number = F.constant(Test->Operands[1]);
            Number && (*Number != Given.Bits || (Given.Marks & mark::Opaque)))
          return {*Number};
    return Given;
  }

  uint8_t marksAtLaunch(uint8_t Marks, InputSet Inputs) const {
    if (Log.TrustsGuesses && (Inputs & (Log.opaqueInputs() | Doubtful)) &&
        !(Inputs & Log.Forced))
      return Marks & ~(mark::Opaque | mark::Unchanged);
    if (InputSet Unknown = Inputs & Log.opaqueInputs();
        Unknown && !(Unknown & ~Solved))
      Marks &= ~mark::Opaque;
    if (Inputs & (Log.Doubtful | Log.Forced))
      Marks |= mark::Opaque;
    if (Inputs & Log.Pinned)
      Marks &= ~mark::Unchanged;
    return Marks;
  }

  Argument argument(size_t Position, ValueId Operand) {
    Argument Passed{Facts.F[Operand].Ty, passed(Operand)};
    const auto &Declared = Facts.M.Signatures[Goal.Kernel].Parameters;
    if (Position >= Declared.size() || !Declared[Position].AggregateSize)
      return Passed;
    Memory::Place At = Run.Store.locate(Passed.Given.Bits);
    if (At.Object && !(Passed.Given.Marks & mark::Opaque)) {
      Passed.Pointee = *At.Object;
      Passed.PointeeOffset = At.Offset;
      Passed.Pointee->Words.forEachWord([&](int64_t, Word &Field) {
        if (!Field.Rest)
          Field.Marks = marksAtLaunch(Field.Marks, Field.Inputs);
      });
    }
    return Passed;
  }

  const FunctionFacts &Facts;
  InputLog &Log;
  const LaunchGoal &Goal;
  Interpreter Run;
  std::vector<KernelLaunch> Launches;
  /// Inputs that a condition of unknown meaning let through.
  InputSet Doubtful = 0;
  /// By block: the inputs of a test in a loop that the launch depends on.
  llvm::SmallDenseMap<BlockId, InputSet> CheckedInLoops;
  /// Opaque inputs whose guess a test has shown to be right.
  InputSet Solved = 0;
  /// The opaque tests that were passed against their guess.
  std::vector<Turn> Contradicted;
  /// The tests on the way, with the outcome that leads to the launch.
  llvm::MapVector<const Instr *, bool> Needed;
  std::optional<Turn> Setback;
  std::optional<uint64_t> FailedInLoop;
};

} // namespace

HostRun runHost(Machine &Host, InputLog &Log, const LaunchGoal &Goal) {
  return HostEnvironment(Host, Log, Goal).run();
}

} // namespace warplint
