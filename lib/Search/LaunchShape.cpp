#include "Search/LaunchShape.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace warplint {
using namespace ir;

// CUDA's limits on a launch.
constexpr uint64_t MaxBlockDepth = 64, MaxClusterBlocks = 16;
constexpr uint64_t MaxGridWidth = INT32_MAX, MaxGridHeight = UINT16_MAX;
// A block of unknown size is kept small, since work grows with it.
constexpr uint64_t MaxGuessedWidth = 256, MaxGuessedHeight = 4;

LaunchShape::LaunchShape(const FunctionFacts &Facts, const ProgramSlice &Slice)
    : MaxThreads(Facts.Root.MaxThreads
                     ? std::min(Facts.Root.MaxThreads, MaxBlockThreads)
                     : MaxBlockThreads),
      IsBlockFixed(Facts.Root.BlockThreads[0]),
      FillsBounds(Facts.Root.MaxThreads && Slice.HasProtocol),
      SpansBlocks(Slice.CarriesSignals) {
  for (auto [Id, I] : llvm::enumerate(Facts.F.Values)) {
    if (I.Code == Op::Special) {
      // A group's rank does not say that the kernel has a second dimension.
      if (!I.has(Presumed))
        Reads.set(I.Imm);
      else if (vectorOf(Special(I.Imm)) == SpecialVector::ThreadIdx)
        ReadsRank = true;
      BlockIndexMatters |= Slice.Needs[Id] == Need::Exact &&
                           vectorOf(Special(I.Imm)) == SpecialVector::BlockIdx;
    } else if ((I.Code == Op::Eq || I.Code == Op::Ne) &&
               Slice.Needs[Id] == Need::Exact &&
               Facts.F.constant(I.Operands[1]).value_or(0)) {
      const Instr &Index = Facts.F[Facts.F.stripConversions(I.Operands[0])];
      if (Index.Code == Op::Special &&
          vectorOf(Special(Index.Imm)) == SpecialVector::BlockIdx)
        GivesRoles.set(axisOf(Special(Index.Imm)));
    } else if (I.Code == Op::Collective && Facts.siteOf(Id).BlockThreads[0]) {
      llvm::copy(Facts.siteOf(Id).BlockThreads, RequiredBlock.begin());
    }
  }
  if (IsBlockFixed)
    llvm::copy(Facts.Root.BlockThreads, RequiredBlock.begin());
  llvm::copy(Facts.Root.ClusterBlocks, RequiredCluster.begin());
}

bool LaunchShape::spans(unsigned Axis) const {
  return reads(Special::ThreadX, Axis) || reads(Special::BlockDimX, Axis);
}

// Two warps, and two of everything else, are the fewest that can clash.
KernelLaunch LaunchShape::defaultLaunch(InputLog &Log) const {
  KernelLaunch Launch;
  unsigned Room = MaxThreads;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    unsigned Extent = Axis ? 2 : spans(1) || spans(2) ? WarpSize : 2 * WarpSize;
    // Its roles need all their warps.
    if (FillsBounds && !spans(1) && !spans(2))
      Extent = MaxThreads;
    else if (Axis == 1 && isWrittenForBounds() && !spans(2))
      Extent = Room;
    Extent = std::min(Extent,
                      Room < WarpSize || Axis ? Room : Room - Room % WarpSize);
    if (RequiredBlock[0]) {
      Launch.Block[Axis].Bits = RequiredBlock[Axis];
    } else if (Axis && !spans(Axis)) {
      Launch.Block[Axis].Bits = 1;
    } else {
      Launch.Block[Axis] =
          Log.read(subKey(BlockDimKeys, Axis),
                   Axis ? InputKind::BlockHeight : InputKind::BlockWidth,
                   Type::U32, Extent);
      Room /= Extent;
    }
    Launch.Grid[Axis] = reads(Special::BlockX, Axis)
                            ? Log.read(subKey(GridDimKeys, Axis),
                                       InputKind::GridDim, Type::U32, 2)
                            : Cell{1};
  }
  return Launch;
}

/// Such a guess may have picked the launch, which then has no other extent.
static bool restsOnChangedGuess(const Cell &Extent, const InputLog &Log) {
  return !Log.TrustsGuesses && llvm::any_of(Log.all(), [&](const Input &Each) {
    return (Each.Bit & Extent.Inputs & Log.opaqueInputs()) &&
           Log.choices().Chosen.count(Each.Name);
  });
}

void LaunchShape::guessExtent(KernelLaunch &Launch, unsigned Axis,
                              uint64_t ThreadsSoFar,
                              const InputLog &Log) const {
  uint64_t &Extent = Launch.Block[Axis].Bits;
  uint64_t MaxHeight = spans(Axis) || ReadsRank ? MaxGuessedHeight : 1;
  uint64_t Usual = Axis ? std::clamp<uint64_t>(Extent, 1, MaxHeight)
                        : std::clamp<uint64_t>(llvm::PowerOf2Ceil(Extent),
                                               WarpSize, MaxGuessedWidth);
  uint64_t Room = std::max<uint64_t>(MaxThreads / ThreadsSoFar, 1);
  uint64_t Computed = std::exchange(
      Extent, RequiredBlock[0] ? RequiredBlock[Axis] : std::min(Room, Usual));
  // The kernel may be given the sizes that the extent was computed from.
  Launch.IsGuessed |=
      Extent != Computed &&
      ((Launch.Block[Axis].Inputs & ~Log.opaqueInputs() & ~Log.Doubtful) ||
       restsOnChangedGuess(Launch.Block[Axis], Log));
  // Other dimensions may have been computed to suit the unknown one.
  Launch.IsGuessed |=
      Axis ? Launch.Block[1].Bits != 1 : Extent != WarpSize && hasRows(Launch);
}

/// A kernel that never asks for its block's size is written for one size, and
/// its launch bounds nearly always tell which. If they are wider, a tile is
/// overrun, but nothing shows that the block has run into the next one's data.
bool LaunchShape::isWrittenForBounds() const {
  return MaxThreads < MaxBlockThreads && !SpansBlocks && !RequiredBlock[0] &&
         !reads(Special::BlockDimX, 0) && !reads(Special::BlockDimX, 1);
}

/// Gives the block that size, if the host code computes it from unknowns alone.
void LaunchShape::fillBounds(KernelLaunch &Launch, const InputLog &Log) const {
  auto IsUnknown = [&](const Cell &Extent) {
    return ((Extent.Marks & mark::Opaque) ||
            (Log.TrustsGuesses && Extent.Inputs)) &&
           !(Extent.Inputs & ~Log.opaqueInputs());
  };
  auto &[Width, Height, Depth] = Launch.Block;
  if (!isWrittenForBounds() || Depth.Bits != 1 ||
      !(IsUnknown(Width) || IsUnknown(Height)))
    return;
  uint64_t Columns = Width.Bits, Rows = Height.Bits;
  if (!IsUnknown(Height))
    Columns = MaxThreads / std::max<uint64_t>(Rows, 1);
  else if (IsUnknown(Width))
    Columns = spans(1) ? WarpSize : MaxThreads;
  if (IsUnknown(Height))
    Rows = MaxThreads / std::max<uint64_t>(Columns, 1);
  if (Columns * Rows == MaxThreads) {
    Launch.IsGuessed |=
        Columns != Width.Bits && restsOnChangedGuess(Width, Log);
    Width = {Columns};
    Height = {Rows};
    Launch.IsExtentFree = true;
  }
}

bool LaunchShape::hasRows(const KernelLaunch &Launch) const {
  const Cell &Height = Launch.Block[1];
  return Height.Bits != 1 || (Height.Inputs && reads(Special::ThreadX, 1));
}

/// The number of threads that a refused block has, and what it should have.
std::optional<Decision> LaunchShape::objectionTo(const KernelLaunch &Launch,
                                                 uint64_t Threads,
                                                 AxisSet Assumed) const {
  auto Should = [&](int64_t Instead, int64_t Modulus = 0) {
    return Decision{0, int64_t(Threads), Instead, Modulus};
  };
  if (!Threads || Threads > MaxThreads || Launch.Block[2].Bits > MaxBlockDepth)
    return Should(Threads ? MaxThreads : WarpSize);
  // Bounds under a warp leave no usual size.
  if (Assumed.none() || (MaxThreads < WarpSize && Threads == MaxThreads))
    return std::nullopt;
  unsigned Required = RequiredBlock[0] * RequiredBlock[1] * RequiredBlock[2];
  if (Required && Threads != Required)
    return Should(Required);
  if (uint64_t Width = Launch.Block[0].Bits;
      !Required && Assumed[0] && Width < WarpSize)
    return Decision{0, int64_t(Width), WarpSize};
  if (!Required && !llvm::isPowerOf2_64(Threads))
    return Should(llvm::PowerOf2Ceil(Threads));
  if (Threads % WarpSize)
    return Should(WarpSize, WarpSize);
  return std::nullopt;
}

/// Returns false if the host code asks for clusters that the runtime refuses.
bool LaunchShape::settleCluster(KernelLaunch &Launch, InputLog &Log) const {
  if (RequiredCluster[0]) {
    for (auto [Extent, Blocks] : llvm::zip(Launch.Cluster, RequiredCluster))
      Extent = {Blocks};
    return true;
  }
  if (!clusterExtentOf(Launch))
    return true;
  std::optional<Decision> Objection;
  uint64_t Blocks = 1;
  InputSet Inputs = 0;
  for (auto [Extent, Grid] : llvm::zip(Launch.Cluster, Launch.Grid)) {
    Blocks *= std::min(Extent.Bits, MaxClusterBlocks + 1);
    Inputs |= Extent.Inputs;
    if (int64_t Rest = Grid.Bits % Extent.Bits;
        Rest && !(Grid.Marks & mark::Opaque))
      Objection = {Grid.Inputs | Extent.Inputs, Rest, 0, int64_t(Extent.Bits)};
  }
  // Two blocks are the fewest that can clash.
  if (Blocks > MaxClusterBlocks)
    Objection = {Inputs, int64_t(Launch.Cluster[0].Bits), 2};
  if (!Objection)
    return true;
  if (Log.choices().isSteered()) {
    Launch.Cluster = {};
    return true;
  }
  Objection->IsViolation = true;
  Log.Decisions.push_back(*Objection);
  return false;
}

bool LaunchShape::settle(KernelLaunch &Launch, InputLog &Log) const {
  InputSet BlockInputs = 0, Tested = 0;
  for (const Decision &Each : Log.Decisions)
    Tested |= Each.IsShape ? 0 : Each.Inputs;
  AxisSet Assumed;
  uint64_t Threads = 1, Blocks = 1;
  fillBounds(Launch, Log);
  bool IsBlockPassedOn =
      Launch.Block[1].Marks & Launch.Block[2].Marks & mark::Unchanged;
  // A `dim3` that is passed on whole, or that is made up, has the dimensions
  // that the kernel reads.
  if (Launch.IsGridPassedOn ||
      (Log.TrustsGuesses && llvm::all_of(Launch.Grid, [&](const Cell &Extent) {
         return Extent.Inputs & Log.opaqueInputs();
       })))
    for (unsigned Axis : {0, 1, 2})
      if (!reads(Special::BlockX, Axis))
        Launch.Grid[Axis] = {1};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Cell &Grid = Launch.Grid[Axis], &Block = Launch.Block[Axis];
    // Kernels count their blocks in 32 bits.
    if (!Grid.Bits || Grid.Bits > MaxGridWidth / Blocks ||
        (Axis && Grid.Bits > MaxGridHeight)) {
      // The kernel may be given the size that the search has made too large.
      bool WasEnlarged =
          Grid.Bits && llvm::any_of(Log.all(), [&](const Input &Each) {
            return (Each.Bit & Grid.Inputs) &&
                   Each.Number > int64_t(MaxGridHeight);
          });
      if ((!(Grid.Marks & mark::Opaque) || WasEnlarged) &&
          (!Log.choices().isSteered() || !Grid.Inputs)) {
        Log.Decisions.push_back({Grid.Inputs, int64_t(Grid.Bits), 1});
        return false;
      }
      Launch.IsGuessed |= !(Grid.Marks & mark::Opaque);
      Grid.Bits = 1;
    }
    Blocks *= Grid.Bits;
    if (IsBlockFixed)
      Block = {RequiredBlock[Axis]};
    else if (Axis && (Block.Marks & mark::Unchanged) && !spans(Axis) &&
             (!ReadsRank || IsBlockPassedOn) && !(Block.Inputs & Tested))
      Block = {RequiredBlock[0] ? RequiredBlock[Axis] : 1};
    if (Block.Marks & mark::Opaque)
      guessExtent(Launch, Axis, Threads, Log);
    Assumed[Axis] = Block.Marks & mark::Unchanged;
    Launch.IsExtentFree |= Block.Marks & (mark::Unchanged | mark::Opaque);
    Block.Marks = 0;
    BlockInputs |= Block.Inputs;
    Threads *= std::min<uint64_t>(Block.Bits, MaxBlockThreads + 1);
  }
  if (!settleCluster(Launch, Log))
    return false;
  if (Log.choices().HasOneThread && !IsBlockFixed) {
    Launch.Block = {Cell{1}, Cell{1}, Cell{1}};
    return true;
  }
  if (std::optional<Decision> Objection =
          objectionTo(Launch, Threads, Assumed)) {
    Objection->Inputs = BlockInputs;
    Objection->IsViolation = true;
    Log.Decisions.push_back(*Objection);
    return false;
  }
  if (BlockInputs)
    Log.Decisions.push_back(
        {BlockInputs, int64_t(Threads), int64_t(Threads), 0, /*IsShape=*/true});
  return true;
}

llvm::SmallVector<Dim3>
LaunchShape::blocksToRun(const KernelLaunch &Launch, const Scenario &Choices,
                         const SuspectSet &Suspects) const {
  Dim3 Last{};
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (!(Launch.Grid[Axis].Marks & mark::Opaque))
      Last[Axis] = Launch.Grid[Axis].Bits - 1;
  llvm::SmallVector<Dim3> Blocks(1);
  if (auto Choice = Choices.Chosen.find(BlockIndexKey);
      Choice != Choices.Chosen.end())
    Blocks[0][0] = std::clamp<int64_t>(Choice->second, 0, Last[0]);
  auto Add = [&](Dim3 Index) {
    if (!llvm::is_contained(Blocks, Index))
      Blocks.push_back(Index);
  };
  // Neighbours along each axis are the likeliest to share a location.
  for (unsigned Axis = 0; Axis < 3 && Suspects.SpansBlocks; ++Axis) {
    Dim3 Neighbour{};
    Neighbour[Axis] = std::min(Last[Axis], 1u);
    Add(Neighbour);
  }
  constexpr unsigned MaxRoles = 4;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    for (Dim3 Role{}; GivesRoles[Axis] && Last[Axis] < MaxRoles &&
                      Role[Axis]++ < Last[Axis];)
      Add(Role);
  // The last block is where a ragged size parts the lanes.
  if (BlockIndexMatters &&
      (!Suspects.Collectives.empty() || Suspects.NeedsLastBlock))
    Add(Last);
  return Blocks;
}

} // namespace warplint
