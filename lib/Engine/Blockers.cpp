#include "Engine/Blockers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint {
using namespace ir;
using llvm::Twine;

/// The cause of a doubt is seldom farther from its site.
constexpr size_t MaxValuesFollowed = 400;

static ValueId baseOf(const Function &F, ValueId Address) {
  while (F[Address].Code == Op::Offset || F[Address].Code == Op::Convert)
    Address = F[Address].Operands[0];
  return Address;
}

namespace {

/// What some values are computed from, the nearest first.
struct Sources {
  /// The first instruction whose result is not computed.
  ValueId Unknown = None;
  /// The first load of shared memory, which others may have written.
  ValueId SharedLoad = None;
  llvm::SmallSetVector<unsigned, 4> Parameters;

  Sources(const FunctionFacts &Facts, llvm::ArrayRef<ValueId> Roots) {
    const Function &F = Facts.F;
    llvm::SmallSetVector<ValueId, 16> Seen(Roots.begin(), Roots.end());
    for (size_t At = 0; At < std::min(Seen.size(), MaxValuesFollowed); ++At) {
      ValueId Id = Seen[At];
      const Instr &I = F[Id];
      if (isUnknown(Facts, Id)) {
        Unknown = Id;
        return;
      }
      if (I.Code == Op::Param)
        Parameters.insert(I.Imm);
      if (I.Code == Op::Load && SharedLoad == None &&
          Facts.accessed(Id).isOnly(Origin::Shared))
        SharedLoad = Id;
      Seen.insert(I.Operands.begin(), I.Operands.end());
      if (I.Code == Op::Slot)
        F.forEachInstr([&](ValueId Write, const Instr &Each, BlockId) {
          if (Each.writesMemory() && baseOf(F, Each.Operands[0]) == Id)
            Seen.insert(Write);
        });
    }
  }

  static bool isUnknown(const FunctionFacts &Facts, ValueId Id) {
    const Instr &I = Facts.F[Id];
    if (I.Code == Op::Load) {
      const Instr &Base = Facts.F[baseOf(Facts.F, I.Operands[0])];
      return Base.Code == Op::Global && I.Ty != Type::Ptr &&
             Facts.M.Globals[Base.Imm].Where != Space::Shared &&
             Facts.M.Globals[Base.Imm].Initialiser == Global::Unknown;
    }
    if (I.Code == Op::Collective)
      return has(Facts.siteOf(Id).Kind, trait::UnknownResult) &&
             !Facts.siteOf(Id).Adds;
    // Where an array lies decides nothing.
    return I.Loc && I.Ty != Type::Ptr &&
           (I.Code == Op::Opaque || I.Code == Op::External ||
            I.Code == Op::Clobber);
  }
};

} // namespace

/// The token at a place, as in "'tile_count'", or Otherwise.
static std::string nameAt(const SourceView &Source, SourceRef Where,
                          llvm::StringRef Otherwise) {
  std::string Token = Source.quote(Where, Where);
  return Token.empty() || !(llvm::isAlpha(Token[0]) || Token[0] == '_')
             ? Otherwise.str()
             : "'" + Token + "'";
}

/// Only in the host code does an assertion make a value known.
static Blocker describeUnknown(const FindingExplainer &Explainer, ValueId Id,
                               Side Where) {
  const Instr &I = Explainer.Facts.F[Id];
  Location Place = Explainer.Source.locate(Explainer.userLoc(Id));
  std::string Name =
      nameAt(Explainer.Source, Explainer.userLoc(Id), "the expression");
  std::string Assert = Where == Side::Host
                           ? "assert its value, as in 'assert(size == 128)'"
                           : "pass its value as an argument of the kernel";
  if (I.Code == Op::Load)
    return {"the value of " + Explainer.accessedName(Id, Name) +
                " is not known",
            Place, Assert + ", or make it a constant"};
  if (I.Code == Op::Collective || Name == "'asm'")
    return {"what " + Name + " gives is not computed", Place};
  return {"what " + Name + " gives is not known", Place,
          Assert + ", or include its definition, with -I if need be"};
}

/// "'reduce'", or "a lambda in 'reduce'".
static std::string nameEntry(const FindingExplainer &Explainer) {
  if (Explainer.Facts.Root.Name != "lambda")
    return "'" + Explainer.Facts.Root.Name + "'";
  return "a lambda in '" +
         Explainer.Source.scopeOf(Explainer.Facts.F.Frames[0].Callee).Name +
         "'";
}

Blocker unfollowedCallOf(const FindingExplainer &Explainer) {
  const Signature &Root = Explainer.Facts.Root;
  return {nameEntry(Explainer) + " may have a call that was not followed",
          Explainer.Source.locate(Root.PatternLoc),
          "mend the errors in its callers, or call it by name from a kernel "
          "that is instantiated and launched"};
}

Blocker missingInstantiationOf(llvm::StringRef Name, const Location &Where) {
  return {("nothing instantiates " + Name).str(), Where,
          "add an instantiation with real arguments: a launch or a call in a "
          "'.cu' file that includes it"};
}

Blocker BlockerFinder::atEntry(const Twine &What, const Twine &Remedy) const {
  return {What.str(), Explainer.Source.locate(Facts.Root.PatternLoc),
          Remedy.str()};
}

llvm::SmallVector<ValueId> BlockerFinder::branchesAbove(ValueId Site) const {
  BlockId Where = Facts.Flow.BlockOf[Site];
  llvm::SmallVector<ValueId> Above;
  for (BlockId Branch : llvm::reverse(Facts.Flow.Branches))
    if (const Region &Arms = Facts.Flow.Regions[Branch];
        Arms.contains(Where) || (Arms.HasExit && Branch < Where))
      Above.push_back(Facts.F.Blocks[Branch].Body.back());
  return Above;
}

std::optional<Blocker> BlockerFinder::unknownArgument(unsigned Position) const {
  const Parameter &Declared = Facts.Root.Parameters[Position];
  if (Launches.Routes.empty() ||
      (Declared.Ty == Type::Ptr && !Declared.AggregateSize))
    return std::nullopt;
  const LaunchRoute &Route = Launches.Routes.front();
  const FunctionFacts &Host = Route.Host->Facts;
  llvm::ArrayRef<ValueId> Operands = Host.F[Route.Launch].Operands;
  if (ArgumentOperands + Position >= Operands.size())
    return std::nullopt;
  ValueId Unknown =
      Sources(Host, Operands[ArgumentOperands + Position]).Unknown;
  if (Unknown == None)
    return std::nullopt;
  return describeUnknown(FindingExplainer(Explainer.Source, Host), Unknown,
                         Side::Host);
}

std::optional<Blocker> BlockerFinder::unknownOperandOf(ValueId User) const {
  const Instr &I = Facts.F[User];
  llvm::SmallVector<ValueId> Deciding(I.Operands.begin(), I.Operands.end());
  if (I.accessesMemory())
    Deciding.truncate(1);
  else if (I.Code == Op::Collective && !isProtocolStep(Facts.siteOf(User).Kind))
    Deciding.erase(Deciding.begin() + ValueOperand);
  Sources Found(Facts, Deciding);
  if (Found.Unknown != None)
    return describeUnknown(Explainer, Found.Unknown, Side::Device);
  for (unsigned Position : Found.Parameters)
    if (std::optional<Blocker> OnHost = unknownArgument(Position))
      return OnHost;
  if (Found.SharedLoad == None)
    return std::nullopt;
  return Blocker{"what is read from " +
                     Explainer.accessedName(Found.SharedLoad, "shared memory") +
                     " is not known",
                 Explainer.Source.locate(Explainer.userLoc(Found.SharedLoad))};
}

std::optional<Blocker>
BlockerFinder::unknownBehind(llvm::ArrayRef<ValueId> Users) {
  for (ValueId User : Users) {
    auto [Entry, IsNew] = Unknowns.try_emplace(User);
    if (IsNew)
      Entry->second = unknownOperandOf(User);
    if (Entry->second)
      return Entry->second;
  }
  return std::nullopt;
}

std::optional<Blocker> BlockerFinder::untakenBranch(ValueId Site) const {
  if (Searched.Coverage.empty())
    return std::nullopt;
  std::vector<bool> LeadsThere =
      blocksThatReach(Facts.F, Facts.Flow.BlockOf[Site], Rounds::This);
  for (ValueId Branch : branchesAbove(Site)) {
    BlockId Where = Facts.Flow.BlockOf[Branch];
    if (uint8_t Taken = Searched.Coverage[Where];
        (Taken == TookFirst || Taken == TookSecond) &&
        !LeadsThere[Facts.F.Blocks[Where].Succs[Taken == TookSecond]])
      return Blocker{
          Explainer.condition(Branch) +
              (Facts.F[Branch].has(SwitchCase) ? " never picked the case"
               : Taken == TookFirst            ? " was true in every run"
                                               : " was false in every run"),
          Explainer.Source.locate(Explainer.userLoc(Branch)),
          ("add a launch of '" + Facts.Root.Name +
           "' with constant arguments that turn it, in a function that nothing "
           "needs to call")};
  }
  return std::nullopt;
}

std::optional<Blocker> BlockerFinder::unfollowedLaunch() const {
  if (!Facts.Root.IsKernel)
    return std::nullopt;
  const SourceView &Source = Explainer.Source;
  std::string Kernel = "'" + Facts.Root.Name + "'";
  if (!Launches.Gap.empty())
    return atEntry(
        "a launch of " + Kernel + " was not followed: " + Launches.Gap,
        Launches.HasTooMany ? ""
                            : "launch it by name, and mend any errors in its "
                              "launchers with -I or -D");
  if (Searched.FollowedLaunch || Launches.Routes.empty())
    return std::nullopt;
  std::string Remedy =
      "add a launch of " + Kernel +
      " with typical constant arguments, in a function that nothing needs to "
      "call";
  for (const BlockedRoute &Each : Searched.Blocked)
    if (Each.Test && Source.isUserCode(Each.Test))
      return Blocker{"no input that was tried passes this test on the way to " +
                         Kernel,
                     Source.locate(Each.Test), Remedy};
  const LaunchRoute &Route = Launches.Routes.front();
  FindingExplainer Host(Source, Route.Host->Facts);
  return Blocker{"no run came to this launch of " + Kernel + " without a guess",
                 Source.locate(Host.userLoc(Route.Launch)), Remedy};
}

std::optional<Blocker> BlockerFinder::longLoop(ValueId Site) const {
  auto Branches = branchesAbove(Site);
  for (ValueId Branch : llvm::reverse(Branches))
    if (Facts.F[Branch].has(LoopTest))
      return Blocker{"the loop on " + Explainer.condition(Branch) +
                         " is too long to run",
                     Explainer.Source.locate(Explainer.userLoc(Branch)),
                     "add a launch with small constant sizes, in a function "
                     "that nothing needs to call"};
  return std::nullopt;
}

std::optional<Blocker> BlockerFinder::unknownOrdering() const {
  std::optional<Blocker> First;
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    bool MayOrder = I.Code == Op::Collective
                        ? Facts.siteOf(Id).Kind == SiteKind::Fence
                        : I.Code == Op::External && I.has(MaySynchronise);
    if (First || !MayOrder)
      return;
    SourceRef Where = Explainer.userLoc(Id);
    First = {nameAt(Explainer.Source, Where, "this call") +
                 " may synchronise, and is not understood",
             Explainer.Source.locate(Where),
             I.Code == Op::External
                 ? "include its definition, with -I if need be"
                 : ""};
  });
  return First;
}

std::optional<Blocker> BlockerFinder::find(ValueId Site, Doubt Kind) {
  if (Kind == Doubt::None)
    return std::nullopt;
  const Signature &Root = Facts.Root;
  if (Root.IsPattern)
    return missingInstantiationOf(nameEntry(Explainer),
                                  Explainer.Source.locate(Root.PatternLoc));
  std::optional<Blocker> Found;
  switch (Kind) {
  case Doubt::CallNotFollowed:
    return unfollowedCallOf(Explainer);
  case Doubt::NotReachedFromCaller:
    return atEntry("no path in the host code launches '" + Root.Name + "'",
                   "add a launch with typical constant arguments, in a "
                   "function that nothing needs to call");
  case Doubt::LaunchNotFollowed:
    return unfollowedLaunch();
  case Doubt::OpaqueOperand:
    Found = unknownBehind(llvm::ArrayRef(Site));
    [[fallthrough]];
  case Doubt::OpaqueBranch:
    return Found ? Found : unknownBehind(branchesAbove(Site));
  case Doubt::NotReached:
  case Doubt::GuessedPath:
    Found = unfollowedLaunch();
    if (!Found)
      Found = untakenBranch(Site);
    return Found ? Found : unknownBehind(branchesAbove(Site));
  case Doubt::OutOfWork:
  case Doubt::LoopCutShort:
  case Doubt::AfterShortenedLoop:
    return longLoop(Site);
  case Doubt::UnknownOrdering:
    return unknownOrdering();
  default:
    return std::nullopt;
  }
}

} // namespace warplint
