#include "Search/Trial.h"
#include "Exec/DeviceEnvironment.h"
#include "IR/Arithmetic.h"
#include "Search/Candidates.h"
#include "Search/FurtherBlocks.h"

namespace warplint {
using namespace ir;

bool Outcome::shows(const Fault &Sought) const {
  return llvm::any_of(Launches, [&](const LaunchOutcome &Each) {
    return Each.Faults.containsLike(Sought);
  });
}

bool Outcome::comesTo(ValueId Site) const {
  return llvm::any_of(Launches, [&](const LaunchOutcome &Each) {
    return Each.Sites.wasVisited(Site);
  });
}

bool Outcome::racesAt(ValueId Site) const {
  return llvm::any_of(Launches, [&](const LaunchOutcome &Launch) {
    return llvm::any_of(Launch.Faults.all(), [&](const Fault &Each) {
      return Each.Pair && Each.Site == Site;
    });
  });
}

bool Outcome::hasOneBlock() const {
  return !Launches.empty() &&
         llvm::all_of(Launches, [](const LaunchOutcome &Each) {
           return Each.Setup.Grid == Dim3{1, 1, 1};
         });
}

InputSet Outcome::raggedSizes() const {
  InputSet Ragged = 0;
  for (const Input &Each : Inputs)
    if (Each.isFreeSize() && (Each.Number <= 0 || Each.Number % WarpSize))
      Ragged |= Each.Bit;
  return Ragged;
}

InputSet Outcome::opaqueInputs() const {
  InputSet Opaque = 0;
  for (const Input &Each : Inputs)
    if (Each.Kind == InputKind::Opaque)
      Opaque |= Each.Bit;
  return Opaque;
}

InputSet Outcome::shapeInputs() const {
  InputSet OfShape = 0;
  for (const Decision &Each : Decisions)
    if (Each.IsShape)
      OfShape |= Each.Inputs;
  return OfShape;
}

InputSet Outcome::testedInputs() const {
  InputSet Tested = 0;
  for (const Decision &Each : Decisions)
    Tested |= Each.Inputs;
  return Tested;
}

const Fault *Outcome::findLike(const Fault &Sought) const {
  const Fault *Best = nullptr;
  for (const LaunchOutcome &Launch : Launches)
    for (const Fault &Each : Launch.Faults.all())
      if (Each.Broken == Sought.Broken && Each.Site == Sought.Site &&
          !Each.isGuessed() && (!Best || Each.gravity() < Best->gravity()))
        Best = &Each;
  return Best;
}

llvm::SmallVector<Input> Outcome::inputsIn(InputSet Set) const {
  llvm::SmallVector<Input> Members;
  for (const Input &Each : Inputs)
    if (Set & Each.Bit)
      Members.push_back(Each);
  return Members;
}

llvm::SmallVector<Input> Outcome::sizesIn(InputSet Set) const {
  llvm::SmallVector<Input> Sizes = inputsIn(Set);
  llvm::erase_if(Sizes, [](const Input &Each) {
    return !Each.isFreeSize() && !Each.isOpaqueSize();
  });
  return Sizes;
}

InputSet Attempt::withTied(InputSet Set, Ties Kept) const {
  for (InputSet Before = 0; std::exchange(Before, Set) != Set;) {
    for (InputSet Pair : Ran.EqualPairs)
      if (Kept == Ties::Compared && (Pair & Set))
        Set |= Pair;
    for (const Decision &Each : Ran.Decisions)
      if (Each.IsTie && (Each.Inputs & Set))
        Set |= Each.Inputs;
  }
  return Set;
}

Scenario Attempt::with(Key Name, int64_t Number, Ties Kept) const {
  Scenario Changed = Choices.with(Name, Number);
  auto Own = llvm::find_if(
      Ran.Inputs, [&](const Input &Each) { return Each.Name == Name; });
  assert(Own != Ran.Inputs.end() && "the run did not read it");
  InputSet Alone = Own->Bit;
  if (Kept == Ties::Required &&
      llvm::none_of(decisionsSince(*Own, Ran.Decisions),
                    [&](const Decision &Each) {
                      return Each.IsTie && (Each.Inputs & Alone);
                    }))
    return Changed;
  for (const Input &Each : Ran.inputsIn(withTied(Alone, Kept) & ~Alone))
    if (Each.Number == Own->Number)
      Changed.Chosen[Each.Name] = Number;
  return Changed;
}

Scenario Attempt::withSizes(int64_t Size) const {
  return withSizes(Size, ~Ran.shapeInputs());
}

Scenario Attempt::withSizes(int64_t Size, InputSet Set) const {
  Scenario Changed = Choices;
  for (const Input &Each : Ran.sizesIn(withTied(Set, Ties::Compared)))
    Changed.Chosen[Each.Name] = Size;
  return Changed;
}

TrialRunner::TrialRunner(Machine &Kernel, const SuspectSet &Suspects,
                         Judge &Checks, LaunchSource Source)
    : Kernel(Kernel), Facts(Kernel.Facts), Suspects(Suspects), Checks(Checks),
      Source(Source), Shape(Facts, Kernel.Slice),
      ParameterMatters(Facts.Root.Parameters.size()) {
  assert(!(Source.Route && Source.IsGuess) && "a route is no guess");
  for (auto [Id, I] : llvm::enumerate(Facts.F.Values))
    if (I.Code == Op::Param && Kernel.Slice.Needs[Id] == Need::Exact)
      ParameterMatters[I.Imm] = true;
  if (Source.Route)
    Host.emplace(*Source.Route, Facts.F.Frames[0].Callee);
}

/// A hash of all that the kernel's run depends on.
uint64_t TrialRunner::fingerprint(const KernelLaunch &Launch,
                                  const Scenario &Choices) const {
  Key Hash = unsigned(Choices.Data) << 3 | Choices.VariesArrays << 2 |
             Choices.OpaqueIsLane << 1 | Launch.IsGuessed;
  Hash = subKey(subKey(Hash, Choices.DataNumber), Choices.IsPatient);
  if (Choices.Target)
    Hash = subKey(Hash, Choices.Target->Site);
  if (Choices.isSteered())
    for (BlockId Target : *Choices.NextTarget)
      Hash = subKey(Hash, Target);
  for (const Cell &Dimension :
       llvm::concat<const Cell>(Launch.Block, Launch.Grid, Launch.Cluster))
    Hash = subKey(Hash, Dimension.Bits);
  for (auto [Name, Number] : Choices.Chosen)
    if (KernelInputs.contains(Name))
      Hash = subKey(Hash ^ Name, Number);
  if (!Launch.Arguments)
    return Hash;
  for (auto [Matters, Passed] :
       llvm::zip(ParameterMatters, *Launch.Arguments)) {
    if (!Matters)
      continue;
    Hash = subKey(Hash, Passed.Ty == Type::Ptr ? Passed.Given.Bits != 0
                                               : Passed.Given.Bits);
    if (Passed.Pointee)
      Passed.Pointee->Words.forEachWord([&](int64_t Index, const Word &Each) {
        Hash += subKey(Index, Each.Bits);
      });
  }
  return Hash;
}

InputSet TrialRunner::inputsOf(const KernelLaunch &Launch) const {
  InputSet Given = 0;
  for (const Cell &Extent :
       llvm::concat<const Cell>(Launch.Grid, Launch.Block, Launch.Cluster))
    Given |= Extent.Inputs;
  if (!Launch.Arguments)
    return ~InputSet();
  for (auto [Matters, Passed] :
       llvm::zip(ParameterMatters, *Launch.Arguments)) {
    if (!Matters)
      continue;
    Given |= Passed.Given.Inputs;
    if (Passed.Pointee)
      Passed.Pointee->Words.forEachWord([&](int64_t, const Word &Each) {
        Given |= Each.Rest ? 0 : Each.Inputs;
      });
  }
  return Given;
}

bool TrialRunner::holdsGuess(const KernelLaunch &Launch) const {
  auto IsOpaque = [](const Cell &Each) { return Each.Marks & mark::Opaque; };
  if (llvm::any_of(
          llvm::concat<const Cell>(Launch.Grid, Launch.Block, Launch.Cluster),
          IsOpaque))
    return true;
  for (auto [Matters, Passed] : llvm::zip(ParameterMatters, *Launch.Arguments))
    if (Matters && (Passed.Ty == Type::Ptr ? Passed.Pointee.has_value()
                                           : IsOpaque(Passed.Given)))
      return true;
  return false;
}

Example TrialRunner::describe(const KernelLaunch &Launch, InputLog &Log) const {
  Example Setup{extentOf(Launch.Grid), extentOf(Launch.Block)};
  for (auto [Position, Declared] : llvm::enumerate(Facts.Root.Parameters)) {
    if (!ParameterMatters[Position] || !isInteger(Declared.Ty) ||
        Declared.FromTemplate || Declared.Name.empty())
      continue;
    Cell Given{0, mark::Opaque};
    if (!Launch.Arguments)
      Given = Log.read(subKey(ParameterKeys, Position), InputKind::Free,
                       Declared.Ty);
    else if (Position < Launch.Arguments->size())
      Given = (*Launch.Arguments)[Position].Given;
    if (!(Given.Marks & mark::Opaque))
      Setup.Arguments.emplace_back(Declared.Name, Given.Bits);
  }
  if (!Facts.Root.ClusterBlocks[0])
    Setup.Cluster = clusterExtentOf(Launch).value_or(Setup.Cluster);
  Setup.IsGridPassedOn = Launch.IsGridPassedOn;
  if (Source.Route)
    Setup.LaunchLoc = Source.Route->Host->Facts.F[Source.Route->Launch].Loc;
  return Setup;
}

/// Many faults show only in a loop's second round.
static void discountUnfinishedLoops(const FunctionFacts &Facts,
                                    const RunSummary &Run, Reach &Sites) {
  for (uint32_t Number : Run.UnfinishedLoops)
    for (ValueId Site : Sites.Reached)
      if (Facts.Flow.Loops[Number].contains(Facts.Flow.BlockOf[Site]) &&
          Sites.Judged.erase(Site))
        Sites.addSetback(Site, Doubt::LoopCutShort);
  for (uint32_t Number : Run.RaggedLoops)
    for (ValueId Site : Sites.Reached)
      if (Facts.F[Site].Code == Op::Collective &&
          Facts.Flow.Loops[Number].contains(Facts.Flow.BlockOf[Site]) &&
          Sites.Judged.erase(Site))
        Sites.addSetback(Site, Doubt::AfterShortenedLoop);
}

/// Whether no input can move the end of the data into a block that is run.
static bool hasFixedSizes(const KernelLaunch &Launch) {
  return Launch.Arguments &&
         llvm::none_of(*Launch.Arguments, [](const Argument &Each) {
           return isInteger(Each.Ty) && Each.Given.Inputs;
         });
}

/// How far a block has come. If it missed its aim, the test that turned it away
/// is made the last decision, since all after that was in vain.
static uint64_t progressOf(const FunctionFacts &Facts, const RunSummary &Block,
                           InputLog &Log, Outcome &Result) {
  const Aim *Target = Log.choices().Target.get();
  if (!Target)
    return Block.Furthest;
  if (Log.HasReachedAim || Block.How != Ending::Invalid)
    return Facts.F.Blocks.size() + Block.Furthest;
  const auto &Miss = Log.NearestMiss;
  if (!Miss || (Block.Violation && *Block.Violation > Miss->Where &&
                Target->LeadsStraightThere[*Block.Violation]))
    return Block.Violation.value_or(0);
  Log.Decisions.resize(Miss->Decisions);
  const auto &Succs = Facts.F.Blocks[Miss->Where].Succs;
  Result.MissedEdge = {Miss->Where,
                       Succs[!Target->LeadsStraightThere[Succs[0]]]};
  return Miss->Where;
}

/// Returns whether the execution is valid.
bool TrialRunner::runLaunch(const KernelLaunch &Launch, InputLog &Log,
                            Outcome &Result) {
  const ObserverList &Observers = Checks.observers();
  Observers.notify(&Observer::onLaunchBegin);
  Reach Sites;
  bool DataMattered = false, WasCut = false;
  llvm::SmallVector<Dim3> Blocks =
      Shape.blocksToRun(Launch, Log.choices(), Suspects);
  std::map<Dim3, uint64_t> WorkOf;
  CarriedObjects Signals;
  std::map<Dim3, uint64_t> Tickets;
  if (Suspects.CountsBlocks)
    Tickets = lastBlocksOf(Launch);
  auto Add = [&](Dim3 Index) {
    if (!llvm::is_contained(Blocks, Index))
      Blocks.push_back(Index);
  };
  llvm::for_each(llvm::make_first_range(Tickets), Add);
  VisitMap OfFirst;
  for (size_t At = 0; At < Blocks.size(); ++At) {
    Reach OfBlock;
    // What an earlier block has left may be the result of a shortened loop.
    OfBlock.IsPastCut = WasCut && !Signals.empty();
    uint64_t Before = Kernel.Work;
    Log.LastTicket = Tickets.count(Blocks[At]) ? Tickets.at(Blocks[At]) : 0;
    RunSummary Block =
        runBlock(Kernel, Log, Launch, Blocks[At], Observers, OfBlock, Signals);
    WorkOf[Blocks[At]] = Kernel.Work - Before;
    if (At + 1 == Blocks.size() && !Suspects.Collectives.empty() &&
        !DataMattered && !Block.DataMattered && hasFixedSizes(Launch))
      if (std::optional<Dim3> Next = nextTowardsBoundary(WorkOf))
        Blocks.push_back(*Next);
    // A remainder may bring a later block to the places of the first.
    if (Suspects.CarriesSignals && !(Launch.Grid[0].Marks & mark::Opaque))
      for (uint64_t Period : Log.BlockPeriods)
        if (Period < Launch.Grid[0].Bits)
          Add({uint32_t(Period)});
    if (Suspects.CarriesSignals && Blocks[At] == Dim3{})
      OfFirst = OfBlock.Visits;
    else if (std::optional<Dim3> Partner = findFarPartner(
                 Facts.F, Launch, OfFirst, Blocks[At], OfBlock.Visits))
      Add(*Partner);
    discountUnfinishedLoops(Facts, Block, OfBlock);
    Sites.add(OfBlock);
    DataMattered |= Block.DataMattered;
    Result.DataMattered |= DataMattered;
    Result.OutOfWork |= Block.How == Ending::OutOfWork;
    WasCut |= OfBlock.IsPastCut;
    Result.WasCutShort |= Result.OutOfWork || WasCut;
    Result.OfSingleRounds |= Block.OfSingleRounds;
    Result.OfLongLoops |= Block.OfLongLoops;
    Result.Progress += progressOf(Facts, Block, Log, Result) + 1;
    if (Block.How == Ending::Invalid) {
      // An invalid execution witnesses nothing.
      Checks.takeFaults();
      return false;
    }
  }
  Observers.notify(&Observer::onLaunchEnd);
  Example Setup = describe(Launch, Log);
  for (const Input &Each : Log.all())
    if (Log.choices().fills(Each))
      Setup.Filled.emplace_back(Each.Reader, Log.describeFillingOf(Each));
  if (DataMattered || !Setup.Filled.empty())
    Setup.Data = describeData(Log.choices());
  FaultList Faults = Checks.takeFaults();
  Sites.add(Faults.Unjudged);
  Sites.settleCuts();
  // An assumed block that lacks the warps for a barrier is not the real one.
  bool LacksWarps = llvm::is_contained(llvm::make_second_range(Sites.Obstacles),
                                       Doubt::LaunchNotFollowed);
  if (Launch.IsGuessed || LacksWarps || Log.choices().isSteered())
    Sites.demoteObstacles();
  if (Launch.IsGuessed)
    for (ValueId Site : Sites.Reached)
      Sites.Setbacks[Site] = Doubt::LaunchNotFollowed;
  Result.Launches.push_back({std::move(Setup), std::move(Sites),
                             std::move(Faults),
                             Shape.hasRows(Launch) ? Launch.Block[0].Inputs : 0,
                             Launch.IsExtentFree});
  return true;
}

std::vector<KernelLaunch> TrialRunner::runHostCode(InputLog &Log,
                                                   Outcome &Result) {
  HostRun Ran = Host->run(Log);
  Result.Progress = Ran.Progress;
  return std::move(Ran.Launches);
}

Outcome TrialRunner::run(const Scenario &Choices, Repeats Policy) {
  auto Run = [&] { return runAfresh(Choices, Policy); };
  return Policy == Repeats::Run ? Memo.recall(Choices, {}, Run) : Run();
}

Outcome TrialRunner::runAfresh(const Scenario &Choices, Repeats Policy) {
  InputLog Log(Choices);
  Log.TrustsGuesses = Source.VariesOpaque;
  Outcome Result;
  std::vector<KernelLaunch> Launches;
  if (Source.Route)
    Launches = runHostCode(Log, Result);
  Result.SawVariableGuess = llvm::any_of(
      Launches, [&](const KernelLaunch &Each) { return holdsGuess(Each); });
  size_t HostInputs = Log.all().size();
  if (!Source.Route) {
    Launches.push_back(Shape.defaultLaunch(Log));
    Launches.back().IsGuessed = Source.IsGuess;
  }

  // A launch that fails leaves the others of a host loop valid.
  llvm::erase_if(Launches,
                 [&](KernelLaunch &Each) { return !Shape.settle(Each, Log); });
  Result.IsValid = Result.ReachedKernel = !Launches.empty();
  Result.FollowedLaunch =
      !llvm::all_of(Launches, std::mem_fn(&KernelLaunch::IsGuessed));
  std::vector<uint8_t> CoveredBefore = Kernel.Coverage;
  uint64_t WorkBefore = Kernel.Work;
  for (const KernelLaunch &Launch : Launches) {
    for (const Cell &Extent : Launch.Grid)
      Result.OfGrid |= Extent.Inputs;
    Result.OfKernel |= inputsOf(Launch);
    if (Policy == Repeats::Skip &&
        AlreadyRun.count(fingerprint(Launch, Choices)))
      continue;
    Result.IsValid = runLaunch(Launch, Log, Result);
    if (Result.IsValid)
      Result.Launches.back().Setup.Round = &Launch - Launches.data();
    for (const Input &Each : llvm::drop_begin(Log.all(), HostInputs))
      KernelInputs.insert(Each.Name);
    if (!Result.IsValid) {
      Result.Launches.clear();
      Kernel.Coverage = CoveredBefore;
      break;
    }
    AlreadyRun.insert(fingerprint(Launch, Choices));
  }
  for (const Input &Each : llvm::drop_begin(Log.all(), HostInputs))
    Result.OfKernel |= Each.Bit;
  Result.Work = Kernel.Work - WorkBefore;
  Result.TookNewPath = Kernel.Coverage != CoveredBefore;
  // A launch is tried again in any case, without its host code.
  Result.SawVariableGuess |= Log.GuessedFromData || Log.ReadUnseenMemory ||
                             Log.Constants || (Log.CopiedData && !Source.Route);
  Result.HasMadeUpMemory = Log.ReadUnseenMemory && Log.TrustsGuesses;
  Result.HasMadeUpData = Log.CopiedData && Log.TrustsGuesses;
  Result.MadeUpConstants = Log.TrustsGuesses ? Log.Constants : 0;
  Result.Pinned = Log.Pinned;
  Result.Forced = Log.Forced;
  Result.Factors = Log.Factors;
  Result.Tables = Log.Tables;
  Result.Moduli = Log.Moduli & ~Log.Factors;
  Result.Inputs = Log.all();
  for (Input &Each : Result.Inputs)
    if (Source.VariesOpaque && Each.isOpaqueSize())
      Each.Kind = InputKind::Free;
  llvm::append_range(Result.DataConstants, Log.DataConstants);
  llvm::append_range(Result.DataBounds, Log.DataBounds);
  Result.EqualPairs = std::move(Log.EqualPairs);
  Result.Decisions = std::move(Log.Decisions);
  return Result;
}

} // namespace warplint
