#include "Witness/Trial.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace warplint {
using namespace ir;

TrialRunner::TrialRunner(const Facts &Known, const Suspects &Wanted,
                         Executor &Runner, const Slice &Cut,
                         std::optional<Route> Way, bool IsGuess)
    : Known(Known), Wanted(Wanted), Runner(Runner), Way(Way), IsGuess(IsGuess),
      ParameterMatters(Known.Root.Parameters.size()) {
  for (auto [Id, I] : llvm::enumerate(Known.F.Values)) {
    bool Matters = Cut.Needs[Id] == Need::Exact;
    if (I.Code == Op::Special) {
      Reads[I.Imm] = true;
      BlockIndexMatters |= Matters && Special(I.Imm) >= Special::BlockX &&
                           Special(I.Imm) <= Special::BlockZ;
    } else if (I.Code == Op::Param && Matters) {
      ParameterMatters[I.Imm] = true;
    } else if (I.Code == Op::Collective && Known.siteOf(Id).BlockThreads[0]) {
      llvm::copy(Known.siteOf(Id).BlockThreads, RequiredBlock.begin());
    }
  }
  if (Way) {
    const Facts &Host = Way->Host->Known;
    std::vector<bool> Target(Host.F.Blocks.size());
    Target[Host.Flow.BlockOf[Way->Launch]] = true;
    Goal = {Way->Launch, Known.F.Frames[0].Callee,
            blocksThatReach(Host.F, std::move(Target))};
  }
}

Launch TrialRunner::defaultLaunch(InputLog &Log) const {
  auto IsRead = [&](Special X, unsigned Axis) {
    return Reads[unsigned(alongAxis(X, Axis))];
  };
  auto Spans = [&](unsigned Axis) {
    return IsRead(Special::ThreadX, Axis) || IsRead(Special::BlockDimX, Axis);
  };
  Launch Made;
  unsigned Room =
      Known.Root.MaxThreads ? Known.Root.MaxThreads : MaxBlockThreads;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    unsigned Extent = Axis ? 2 : Spans(1) || Spans(2) ? WarpSize : 2 * WarpSize;
    Extent = std::min(Extent, Room < WarpSize || Axis ? Room : Room & ~31u);
    if (RequiredBlock[0]) {
      Made.Block[Axis].Bits = RequiredBlock[Axis];
    } else if (Axis && !Spans(Axis)) {
      Made.Block[Axis].Bits = 1;
    } else {
      Made.Block[Axis] =
          Log.read(subKey(BlockDimKeys, Axis),
                   Axis ? InputKind::BlockHeight : InputKind::BlockWidth,
                   Type::U32, Extent);
      Room /= Extent;
    }
    Made.Grid[Axis] = IsRead(Special::BlockX, Axis)
                          ? Log.read(subKey(GridDimKeys, Axis),
                                     InputKind::GridDim, Type::U32, 2)
                          : Cell{1};
  }
  return Made;
}

/// Gives the default shape to dimensions that the host code does not compute.
/// Returns whether the launch is then valid.
bool TrialRunner::settleShape(Launch &Made, InputLog &Log) const {
  bool Steer = Log.Choices.Steer;
  unsigned Limit =
      Known.Root.MaxThreads ? Known.Root.MaxThreads : MaxBlockThreads;
  auto Refuse = [&](InputSet Cause, int64_t Is, int64_t Should,
                    int64_t Modulus = 0) {
    Log.Decisions.push_back({Cause, Is, Should, Modulus});
    return false;
  };
  Made.Guessed |= IsGuess;
  InputSet BlockInputs = 0;
  bool IsAssumed = false;
  uint64_t Threads = 1;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Cell &Grid = Made.Grid[Axis], &Block = Made.Block[Axis];
    if (!Grid.Bits || Grid.Bits > (Axis ? UINT16_MAX : INT32_MAX)) {
      if (!(Grid.Marks & mark::Opaque) && !Steer)
        return Refuse(Grid.Inputs, Grid.Bits, 1);
      Made.Guessed |= !(Grid.Marks & mark::Opaque);
      Grid.Bits = 1;
    }
    if (Block.Marks & mark::Opaque) {
      uint64_t Room = std::max<uint64_t>(Limit / Threads, 1);
      uint64_t Guess = Axis ? Block.Bits : llvm::PowerOf2Ceil(Block.Bits);
      Block.Bits =
          std::min(Room, Axis ? std::clamp<uint64_t>(Guess, 1, 4)
                              : std::clamp<uint64_t>(Guess, WarpSize, 256));
      if (RequiredBlock[0])
        Block.Bits = RequiredBlock[Axis];
      // Other dimensions may have been computed to suit the unknown one.
      Made.Guessed |=
          Made.Block[1].Bits != 1 && (Axis || Block.Bits != WarpSize);
    }
    IsAssumed |= Block.Marks & mark::Unchanged;
    Block.Marks = 0;
    BlockInputs |= Block.Inputs;
    Threads *= std::min<uint64_t>(Block.Bits, MaxBlockThreads + 1);
  }
  if (ForcedThreads) {
    Made.Block = {Cell{ForcedThreads}, Cell{1}, Cell{1}};
    return true;
  }
  if (!Threads || Threads > Limit || Made.Block[2].Bits > 64)
    return Refuse(BlockInputs, Threads, Threads ? Limit : WarpSize);
  unsigned Required = RequiredBlock[0] * RequiredBlock[1] * RequiredBlock[2];
  if (IsAssumed && Required && Threads != Required)
    return Refuse(BlockInputs, Threads, Required);
  if (IsAssumed && !llvm::isPowerOf2_64(Threads) && Threads != Required)
    return Refuse(BlockInputs, Threads, llvm::PowerOf2Ceil(Threads));
  if (IsAssumed && Threads % WarpSize)
    return Refuse(BlockInputs, Threads, WarpSize, WarpSize);
  if (BlockInputs)
    Log.Decisions.push_back(
        {BlockInputs, int64_t(Threads), int64_t(Threads), 0, true});
  return true;
}

uint64_t TrialRunner::fingerprint(const Launch &Made,
                                  const Scenario &Choices) const {
  Key Hash =
      unsigned(Choices.Data) << 3 | Choices.OpaqueIsLane << 1 | Made.Guessed;
  Hash = subKey(Hash, Choices.OddElement);
  if (Choices.Steer)
    for (BlockId Target : Runner.NextTarget)
      Hash = subKey(Hash, Target);
  for (const Cell &Dimension : Made.Block)
    Hash = subKey(Hash, Dimension.Bits);
  for (const Cell &Dimension : Made.Grid)
    Hash = subKey(Hash, Dimension.Bits);
  for (auto [Name, Number] : Choices.Chosen)
    if (KernelInputs.contains(Name))
      Hash = subKey(Hash ^ Name, Number);
  if (!Made.Arguments)
    return Hash;
  for (auto [Matters, Passed] : llvm::zip(ParameterMatters, *Made.Arguments)) {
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

std::vector<Dim3> TrialRunner::blocksToRun(const Launch &Made,
                                           const Scenario &Choices) const {
  Dim3 Last{};
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (!(Made.Grid[Axis].Marks & mark::Opaque))
      Last[Axis] = Made.Grid[Axis].Bits - 1;
  std::vector<Dim3> Blocks;
  auto Add = [&](Dim3 Index) {
    if (!llvm::is_contained(Blocks, Index))
      Blocks.push_back(Index);
  };
  auto Choice = Choices.Chosen.find(BlockIndexKey);
  if (Choice != Choices.Chosen.end())
    Add({uint32_t(std::clamp<int64_t>(Choice->second, 0, Last[0])), 0, 0});
  else
    Add({});
  // Neighbours along each axis are the likeliest to share a location.
  for (unsigned Axis = 0; Axis < 3 && !Wanted.TestAndSets.empty(); ++Axis) {
    Dim3 Neighbour{};
    Neighbour[Axis] = std::min(Last[Axis], 1u);
    Add(Neighbour);
  }
  if (BlockIndexMatters && !Wanted.Collectives.empty())
    Add(Last);
  return Blocks;
}

Example TrialRunner::describe(const Launch &Made, InputLog &Log) const {
  Example Setup;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Setup.Grid[Axis] = Made.Grid[Axis].Bits;
    Setup.Block[Axis] = Made.Block[Axis].Bits;
  }
  for (auto [Position, Declared] : llvm::enumerate(Known.Root.Parameters)) {
    if (!ParameterMatters[Position] || !isInteger(Declared.Ty) ||
        Declared.FromTemplate || Declared.Name.empty())
      continue;
    Cell Given{0, mark::Opaque};
    if (!Made.Arguments)
      Given = Log.read(subKey(ParameterKeys, Position), InputKind::Free,
                       Declared.Ty);
    else if (Position < Made.Arguments->size())
      Given = (*Made.Arguments)[Position].Given;
    if (!(Given.Marks & mark::Opaque))
      Setup.Arguments.emplace_back(Declared.Name, Given.Bits);
  }
  if (Way)
    Setup.LaunchLoc = Way->Host->Known.F[Way->Launch].Loc;
  return Setup;
}

/// Returns whether the execution is valid.
bool TrialRunner::runLaunch(const Launch &Made, InputLog &Log,
                            Outcome &Result) {
  Observations Seen;
  RaceLog Races(Known, Wanted, Seen);
  bool DataMattered = false;
  for (Dim3 Index : blocksToRun(Made, Log.Choices)) {
    Ending How = Runner.runBlock(Log, Made, Index, Seen, Races);
    DataMattered |= Runner.DataMattered;
    Result.DataMattered |= DataMattered;
    Result.OutOfWork |= How == Ending::OutOfWork;
    Result.Progress += Runner.Furthest + 1;
    if (How == Ending::Invalid)
      return false;
  }
  Races.endLaunch();
  Result.Launches.push_back({describe(Made, Log), std::move(Seen)});
  if (DataMattered)
    Result.Launches.back().Setup.Data = describeData(Log.Choices);
  return true;
}

Outcome TrialRunner::run(const Scenario &Choices, bool SkipRepeats) {
  InputLog Log(Choices);
  Outcome Result;
  std::vector<Launch> Launches;
  if (Way) {
    Executor &Host = Way->Host->Runner;
    uint64_t Before = Host.Work;
    Host.runHost(Log, Goal, Launches);
    HostWork += Host.Work - Before;
    Result.Progress =
        Launches.empty() ? Host.Furthest : Way->Host->Known.F.Blocks.size();
  }
  size_t HostInputs = Log.all().size();
  if (!Way)
    Launches.push_back(defaultLaunch(Log));

  // A launch that fails leaves the others of a host loop valid.
  llvm::erase_if(Launches,
                 [&](Launch &Made) { return !settleShape(Made, Log); });
  Result.IsValid = Result.ReachedKernel = !Launches.empty();
  std::vector<uint8_t> CoveredBefore = Runner.Coverage;
  for (const Launch &Made : Launches) {
    if (SkipRepeats && AlreadyRun.count(fingerprint(Made, Choices)))
      continue;
    Result.IsValid = runLaunch(Made, Log, Result);
    for (const Input &Each : llvm::drop_begin(Log.all(), HostInputs))
      KernelInputs.insert(Each.Name);
    if (!Result.IsValid) {
      Result.Launches.clear();
      Runner.Coverage = CoveredBefore;
      break;
    }
    AlreadyRun.insert(fingerprint(Made, Choices));
  }
  Result.TookNewPath = Runner.Coverage != CoveredBefore;
  Result.Inputs = Log.all();
  llvm::append_range(Result.DataConstants, Log.DataConstants);
  Result.Decisions = std::move(Log.Decisions);
  return Result;
}

} // namespace warplint
