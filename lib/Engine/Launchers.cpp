#include "Engine/Launchers.h"
#include "Engine/BareLaunch.h"
#include "Engine/CallPaths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"
#include <set>

namespace warplint {
using namespace ir;

/// Up to this many launches of one kernel are all kept, alike or not.
constexpr size_t MaxUnmergedRoutes = 8;
/// Past this many different ones, each would get too little of the search.
constexpr size_t MaxRoutes = 64;

namespace {

/// Hashes what a value is computed from, so that the copies which inlining and
/// macros make of one expression agree.
class ExpressionHasher {
public:
  explicit ExpressionHasher(const Function &F) : F(F) {}

  Key hash(ValueId Id, unsigned Depth = 0) {
    constexpr unsigned MaxDepth = 64;
    // Within a cycle, a value stands for itself.
    if (auto [Known, IsNew] = Hashes.try_emplace(Id, subKey(0, Id));
        !IsNew || Depth == MaxDepth)
      return Known->second;
    const Instr &I = F[Id];
    Key Hash = subKey(unsigned(I.Code), unsigned(I.Ty));
    if (I.Code != Op::Phi && I.Code != Op::Slot)
      Hash = subKey(Hash, I.Imm);
    for (ValueId Operand : I.Operands)
      Hash = subKey(Hash, hash(Operand, Depth + 1));
    return Hashes[Id] = Hash;
  }

private:
  const Function &F;
  llvm::DenseMap<ValueId, Key> Hashes;
};

} // namespace

/// Equal for launches that give a kernel the same. Unless all their numbers are
/// constants, they must also come from one place in the source by the same
/// calls, since the checks on the way may differ.
static Key identityOf(const SourceView &Source, const LaunchRoute &Route) {
  const Function &F = Route.Host->Facts.F;
  const Instr &Launch = F[Route.Launch];
  ExpressionHasher Expressions(F);
  Key Hash = 0;
  bool IsConstant = true;
  for (auto [Position, Operand] : llvm::enumerate(Launch.Operands)) {
    if (Position == KernelOperand || Position == SharedOperand)
      continue;
    // Where an array lies makes no difference, but a local may be a class.
    if (F[Operand].Ty == Type::Ptr && F[Operand].Code != Op::Slot &&
        !F.constant(Operand)) {
      Hash = subKey(Hash, 0);
      continue;
    }
    Hash = subKey(Hash, Expressions.hash(Operand));
    IsConstant &= F.constant(Operand).has_value();
  }
  if (IsConstant)
    return Hash;
  Hash = subKey(Hash, Source.locate(Launch.Loc).Offset);
  for (FrameId Id = Launch.Frame; Id != 0; Id = F.Frames[Id].Parent)
    Hash = subKey(Hash, Source.locate(F.Frames[Id].CallLoc).Offset);
  return subKey(Hash, F.Frames[0].Callee);
}

static Key blockOf(const LaunchRoute &Route) {
  const Function &F = Route.Host->Facts.F;
  ExpressionHasher Expressions(F);
  Key Hash = 0;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Hash = subKey(
        Hash, Expressions.hash(F[Route.Launch].Operands[BlockOperands + Axis]));
  return Hash;
}

/// Merges equal launches, and puts one of each block's shape first.
static void mergeRoutes(const SourceView &Source, RouteList &List) {
  if (List.Routes.size() <= MaxUnmergedRoutes)
    return;
  std::set<Key> Identities, Blocks;
  std::vector<LaunchRoute> First, Rest;
  for (const LaunchRoute &Route : List.Routes)
    if (Identities.insert(identityOf(Source, Route)).second)
      (Blocks.insert(blockOf(Route)).second ? First : Rest).push_back(Route);
  llvm::append_range(First, Rest);
  List.HasTooMany = First.size() > MaxRoutes;
  if (List.HasTooMany)
    List.Gap =
        "it has more than " + std::to_string(MaxRoutes) + " different launches";
  First.resize(std::min(First.size(), MaxRoutes));
  List.Routes = std::move(First);
}

/// Whether some call of a launcher is not part of the programs so far.
static bool isMissed(const Launcher &Callee, const Signature &Declared,
                     llvm::ArrayRef<const FlatLauncher *> Programs) {
  bool IsInlined = false;
  for (const FlatLauncher *Each : Programs) {
    if (Each->LeftOut.contains(Callee.Id) || Each->Stored.contains(Callee.Id) ||
        Each->Escaped.contains(Callee.Id))
      return true;
    if (Callee.Role == Launcher::DirectAndIndirect &&
        Each->OnlyForwards.count(Declared.Parameters.size()))
      return true;
    IsInlined |= Each->Inlined.contains(Callee.Id);
  }
  return Callee.Role == Launcher::Detached ||
         (Callee.Role == Launcher::Indirect && !IsInlined);
}

/// Whether the calls that may reach a launcher leave its parameters as free as
/// an outermost function's.
static bool isOnlyForwardedTo(const Signature &Callee,
                              llvm::ArrayRef<const FlatLauncher *> Programs) {
  bool IsCalled = false;
  for (const FlatLauncher *Each : Programs)
    if (auto Calls = Each->OnlyForwards.find(Callee.Parameters.size());
        Calls != Each->OnlyForwards.end()) {
      if (!Calls->second)
        return false;
      IsCalled = true;
    }
  return IsCalled;
}

static void addRoutes(const FlatLauncher &Flat, const Entry &Kernel,
                      RouteList &List) {
  llvm::SmallSetVector<ValueId, 8> Launches;
  auto Add = [&](FunctionId Target) {
    for (const auto &Each : llvm::make_range(Flat.Launches.equal_range(Target)))
      Launches.insert(Each.second);
  };
  Add(Kernel.Id);
  bool IsStored = Flat.Stored.contains(Kernel.Id),
       HasEscaped = Flat.Escaped.contains(Kernel.Id);
  if (Launches.empty() || IsStored || HasEscaped || Kernel.IsInTable)
    Add(None);
  if (HasEscaped || (IsStored && Launches.empty()))
    List.Gap = "its address is passed on";
  for (ValueId Launch : Launches)
    List.Routes.push_back({Flat.Host.get(), Launch});
}

/// The launchers that the programs run, and those that only dead code calls.
/// Lowering may have left out the call of any other.
static llvm::DenseSet<FunctionId>
accountedLaunchers(Program &Source, const Entry &Kernel,
                   llvm::ArrayRef<const FlatLauncher *> Programs) {
  llvm::DenseSet<FunctionId> Rest;
  llvm::SmallVector<FunctionId> Callers;
  for (const Launcher &Each : Kernel.Launchers)
    if (llvm::any_of(Programs, [&](const FlatLauncher *Flat) {
          return Flat->Inlined.contains(Each.Id) ||
                 (Flat->Host &&
                  Flat->Host->Facts.F.Frames[0].Callee == Each.Id);
        }))
      Callers.push_back(Each.Id);
    else
      Rest.insert(Each.Id);
  size_t Run = Callers.size();
  for (size_t At = 0; At < Callers.size() && !Rest.empty(); ++At)
    for (FunctionId Callee : Source.calleesOf(Callers[At])) {
      auto CallsIt = [&](const Instr &I) {
        return I.Code == Op::Call && I.Imm == Callee;
      };
      if (Rest.contains(Callee) &&
          (At >= Run ||
           llvm::none_of(Source.body(Callers[At])->Values, CallsIt))) {
        Rest.erase(Callee);
        Callers.push_back(Callee);
      }
    }
  return {Callers.begin(), Callers.end()};
}

/// Why the kernel may have a launch that none of the programs holds.
static std::string gapIn(Program &Source, const Entry &Kernel,
                         llvm::ArrayRef<const FlatLauncher *> Programs,
                         llvm::ArrayRef<FunctionId> Tangled) {
  auto MayLaunchIt = [&](const FlatLauncher *Each) {
    return Each->Launches.count(None) || Each->Launches.count(Kernel.Id);
  };
  if (Kernel.HasLostLaunch)
    return "it did not parse, or stands in a handler";
  llvm::DenseSet<FunctionId> Accounted =
      accountedLaunchers(Source, Kernel, Programs);
  // The innermost launchers stand for all that lead down to them.
  if (llvm::any_of(Programs, MayLaunchIt))
    llvm::set_union(Accounted, launchersBelow(Source, Kernel, Tangled));
  for (const Launcher &Each : Kernel.Launchers)
    if (!Accounted.contains(Each.Id))
      return "no call of '" + Source.module().Signatures[Each.Id].Name +
             "' was followed";
  if (Kernel.IsInTable && llvm::none_of(Programs, MayLaunchIt))
    return "its address stands in a table";
  return "";
}

RouteList Launchers::routesTo(const Entry &Kernel) {
  using Parameters = HostPrograms::Parameters;
  Hosts.aimAt(Kernel.Launchers);
  llvm::SmallSetVector<FunctionId, 4> Tangled;
  for (const Launcher &Each : Kernel.Launchers)
    if (Each.Role != Launcher::Inner && Hosts.isTooLarge(Each.Id) &&
        hasTooManyPaths(Source, Kernel, Each.Id))
      Tangled.insert(Each.Id);
  std::vector<const FlatLauncher *> Programs;
  for (const Launcher &Each : Kernel.Launchers)
    if (Each.Role == Launcher::Outermost && !Tangled.contains(Each.Id))
      Programs.push_back(&Hosts.flattened(Each.Id, Parameters::Free));
  // With opaque parameters, a launcher stands for all of its callers.
  for (const Launcher &Each : llvm::reverse(Kernel.Launchers)) {
    const Signature &Declared = Source.module().Signatures[Each.Id];
    if (Each.Role == Launcher::Outermost || Tangled.contains(Each.Id) ||
        !isMissed(Each, Declared, Programs))
      continue;
    bool IsFree = Each.Role == Launcher::Indirect &&
                  isOnlyForwardedTo(Declared, Programs);
    Programs.push_back(&Hosts.flattened(Each.Id, IsFree ? Parameters::Free
                                                        : Parameters::Opaque));
  }
  if (!Tangled.empty())
    for (FunctionId Innermost : launchersNaming(Source, Kernel))
      Programs.push_back(&Hosts.flattened(Innermost, Parameters::Opaque));

  RouteList List;
  for (const FlatLauncher *Each : Programs)
    addRoutes(*Each, Kernel, List);
  for (const Launcher &Each : llvm::reverse(Kernel.Launchers))
    if (Each.Role == Launcher::Exported && List.Routes.empty() &&
        !Tangled.contains(Each.Id))
      addRoutes(
          *Programs.emplace_back(&Hosts.flattened(Each.Id, Parameters::Free)),
          Kernel, List);
  if (List.Gap.empty())
    List.Gap = gapIn(Source, Kernel, Programs, Tangled.getArrayRef());
  List.IsNeverLaunched = List.Gap.empty() && Kernel.IsLaunched &&
                         List.Routes.empty() && !Kernel.Launchers.empty();
  if (List.Gap.empty() && Kernel.IsLaunched && List.Routes.empty())
    List.Gap = "no path leads to it";
  mergeRoutes(Source, List);
  return List;
}

std::vector<LaunchRoute>
Launchers::innerRoutes(const Entry &Kernel, llvm::ArrayRef<LaunchRoute> Outer,
                       unsigned Depth) {
  llvm::SmallSetVector<FunctionId, 4> Roots;
  bool IsAnyInner = false;
  for (const LaunchRoute &Route : Outer) {
    const Function &F = Route.Host->Facts.F;
    llvm::SmallVector<FunctionId> Chain;
    // A lambda, or a wrapper that is given the kernel, means little alone.
    for (FrameId Id = F[Route.Launch].Frame; Id != 0; Id = F.Frames[Id].Parent)
      if (FunctionId Callee = F.Frames[Id].Callee;
          Source.module().Signatures[Callee].Name != "lambda" &&
          llvm::any_of(Kernel.Launchers,
                       [&](Launcher Each) { return Each.Id == Callee; }))
        Chain.insert(Chain.begin(), Callee);
    IsAnyInner |= !Chain.empty();
    Chain.insert(Chain.begin(), F.Frames[0].Callee);
    Roots.insert(Chain[std::min<size_t>(Depth, Chain.size() - 1)]);
  }
  if (!IsAnyInner)
    return {};
  RouteList List;
  for (FunctionId Root : Roots) {
    size_t Before = List.Routes.size();
    addRoutes(Hosts.flattened(Root, HostPrograms::Parameters::Opaque), Kernel,
              List);
    if (List.Routes.size() == Before)
      return {};
  }
  mergeRoutes(Source, List);
  return List.Gap.empty() ? std::move(List.Routes) : std::vector<LaunchRoute>();
}

/// Whether the block's height and depth are picked from constants.
static bool hasKnownRows(const LaunchRoute &Route) {
  const Function &F = Route.Host->Facts.F;
  for (unsigned Axis : {1, 2})
    for (ValueId Source :
         sourcesOf(F, F[Route.Launch].Operands[BlockOperands + Axis]))
      if (!F.constant(Source))
        return false;
  return true;
}

std::vector<LaunchRoute>
Launchers::bareRoutes(const Entry &Kernel, llvm::ArrayRef<LaunchRoute> Outer) {
  Bare.clear();
  if (!llvm::all_of(Outer, hasKnownRows))
    return {};
  std::vector<LaunchRoute> Routes;
  std::set<Key> Seen;
  for (const LaunchRoute &Route : Outer) {
    Function Alone = bareLaunch(Route.Host->Facts.F, Route.Launch, Kernel.Id);
    ValueId Launch =
        llvm::find_if(Alone.Values,
                      [](const Instr &I) { return I.Code == Op::Launch; }) -
        Alone.Values.begin();
    if (Seen.insert(ExpressionHasher(Alone).hash(Launch)).second)
      Routes.push_back(
          {&Bare.emplace_back(Source.module(), std::move(Alone)), Launch});
  }
  return Routes;
}

bool Launchers::hasOneDimension(const LaunchRoute &Route) {
  const Function &F = Route.Host->Facts.F;
  for (unsigned Extent : {GridOperands, BlockOperands})
    for (unsigned Axis : {1, 2})
      if (F.constant(F[Route.Launch].Operands[Extent + Axis]) != 1u)
        return false;
  return true;
}

std::optional<uint64_t> Launchers::constantThreads(const LaunchRoute &Route) {
  const Function &F = Route.Host->Facts.F;
  uint64_t Threads = 1;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Threads *=
        F.constant(F[Route.Launch].Operands[BlockOperands + Axis]).value_or(0);
  return Threads ? std::optional(Threads) : std::nullopt;
}

bool Launchers::hasOneBlock(const LaunchRoute &Route) {
  const Function &F = Route.Host->Facts.F;
  return hasOneDimension(Route) &&
         F.constant(F[Route.Launch].Operands[GridOperands]) == 1u;
}

bool Launchers::mayHaveFewerThreads(const LaunchRoute &Route,
                                    unsigned Threads) {
  if (std::optional<uint64_t> Constant = constantThreads(Route))
    return *Constant < Threads;
  const Function &F = Route.Host->Facts.F;
  llvm::ArrayRef<ValueId> Block =
      llvm::ArrayRef(F[Route.Launch].Operands).slice(BlockOperands, 3);
  // A size that is passed on or opaque is taken to be the one that is needed.
  return llvm::any_of(Block, [&](ValueId Extent) {
    const Instr &I = F[F.stripConversions(Extent)];
    return I.isArithmetic() || I.Code == Op::Phi;
  });
}

bool Launchers::fillsWholeWarps(const LaunchRoute &Route) {
  const Function &F = Route.Host->Facts.F;
  auto Extent = [&](unsigned Axis) {
    return F[Route.Launch].Operands[BlockOperands + Axis];
  };
  uint64_t Rows =
      F.constant(Extent(1)).value_or(1) * F.constant(Extent(2)).value_or(1);
  return llvm::all_of(sourcesOf(F, Extent(0)), [&](ValueId Width) {
    return F.constant(Width).value_or(1) * Rows % WarpSize == 0;
  });
}

} // namespace warplint
