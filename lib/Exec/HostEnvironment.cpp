#include "Exec/HostEnvironment.h"

namespace warplint {
using namespace ir;

/// Loops that compute a launch halve or double; longer ones fill in data.
constexpr unsigned MaxIterations = 70;
/// A loop that launches again and again soon shows all its shapes.
constexpr size_t MaxLaunchesPerRun = 12;
/// Smaller numbers are ranks and type codes rather than sizes.
constexpr int64_t SmallestSize = 8;

LaunchGoal::LaunchGoal(const FunctionFacts &Host, ValueId Instr,
                       FunctionId Kernel)
    : Instr(Instr), Kernel(Kernel), LeadsThere(Host.F.Blocks.size()) {
  assert(Host.F[Instr].Code == Op::Launch && "the goal is no launch");
  LeadsThere[Host.Flow.BlockOf[Instr]] = true;
  LeadsThere = blocksThatReach(Host.F, std::move(LeadsThere));
}

namespace {

EnvironmentTraits hostTraits() {
  EnvironmentTraits Traits;
  Traits.MaxIterations = MaxIterations;
  Traits.BranchesPassInputs = true;
  return Traits;
}

class HostEnvironment final : public Environment {
public:
  HostEnvironment(Machine &Host, InputLog &Log, const LaunchGoal &Goal)
      : Facts(Host.Facts), Log(Log), Goal(Goal),
        Run(Host, Log, *this, hostTraits()) {}

  HostRun run() {
    BlockId Furthest = Run.run().Furthest;
    return {std::move(Launches), Furthest};
  }

private:
  Value special(Special) override { return Run.unknown(); }

  Value parameter(unsigned Position, Type Ty) override {
    return Run.freeParameter(Position, Ty);
  }

  void finishLoad(const Instr &, const Value &, Value &Loaded) override {
    Loaded.Marks &= ~mark::Varying;
  }

  bool mayEnter(BlockId Where) const override { return Goal.LeadsThere[Where]; }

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
    std::optional<unsigned> Required = requiredSuccessor();
    if (!Required)
      return std::nullopt;
    if (Condition.is(mark::Opaque)) {
      Doubtful |= Condition.Inputs;
      return Required;
    }
    if (!Log.Choices.isSteered())
      return std::nullopt;
    return Run.force(*Required, Took, Left);
  }

  void decide(const Decision &Branch) override {
    bool FixesSize = Branch.Left == Branch.Right &&
                     Branch.Left >= SmallestSize &&
                     (Log.Pinned & Branch.Inputs);
    if ((Branch.Modulus > 1 || FixesSize) && requiredSuccessor())
      Constrained |= Branch.Inputs;
  }

  void launch(ValueId Id) override {
    if (Id != Goal.Instr)
      return;
    const Instr &I = Facts.F[Id];
    const Value &Kernel = Run.operand(I.Operands[KernelOperand]);
    bool IsGoalKernel = Kernel.Scalar == addressOfFunction(Goal.Kernel);
    if (!IsGoalKernel && !Kernel.is(mark::Opaque))
      return;
    // A tensor's sizes hang together in ways that are not seen here.
    Doubtful |= Log.sizesBeside(Constrained);
    KernelLaunch &Launch = Launches.emplace_back();
    Launch.IsGuessed = Run.Control.isAnyGuessedForGood() || !IsGoalKernel;
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      Launch.Grid[Axis] = passed(I.Operands[GridOperands + Axis]);
      Launch.Block[Axis] = passed(I.Operands[BlockOperands + Axis]);
    }
    Launch.Arguments.emplace();
    for (auto [Position, Operand] :
         llvm::enumerate(llvm::drop_begin(I.Operands, ArgumentOperands)))
      Launch.Arguments->push_back(argument(Position, Operand));
    if (Launches.size() == MaxLaunchesPerRun ||
        Facts.Flow.LoopOf[Run.currentBlock()] == None)
      Run.finish();
  }

  /// An operand of the launch, with what the way there has shown of its inputs.
  Cell passed(ValueId Operand) {
    Cell Given = Run.operand(Operand).cell(0);
    if (Given.Inputs & Doubtful)
      Given.Marks |= mark::Opaque;
    if (Given.Inputs & Log.Pinned)
      Given.Marks &= ~mark::Unchanged;
    return Given;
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
  /// Inputs that had to be a certain size, or a multiple of one.
  InputSet Constrained = 0;
};

} // namespace

HostRun runHost(Machine &Host, InputLog &Log, const LaunchGoal &Goal) {
  return HostEnvironment(Host, Log, Goal).run();
}

} // namespace warplint
