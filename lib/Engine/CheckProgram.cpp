#include "Engine/CheckProgram.h"
#include "Engine/EntryChecker.h"
#include "Engine/Flattener.h"
#include "Engine/GuessedTemplate.h"
#include "Engine/Reproduce.h"
#include "IR/LateCalls.h"
#include "Model/Merge.h"
#include "Model/StageTimer.h"
#include "llvm/ADT/MapVector.h"

namespace warplint {
using namespace ir;

/// The work, in lanes times instructions, for varying one kernel's inputs: some
/// 10 ms. A template's instantiations share a few times as much.
constexpr uint64_t KernelBudget = 4'000'000;
constexpr uint64_t TemplateBudget = 3 * KernelBudget;
/// One deep search finds more than many shallow ones of the same code. So a few
/// instantiations that show new code each get a kernel's budget.
constexpr unsigned MaxDeepInstantiations = 2;

namespace {

class ProgramChecker {
public:
  ProgramChecker(Program &Source, const CheckSelection &Selection)
      : Source(Source), Selection(Selection), Results(Source, Selection),
        Hosts(Source), Inlining(Source) {}

  UnitReport run() {
    std::vector<Entry> Entries = Source.entries();
    for (const Entry &Start : Entries)
      Instantiations[signatureOf(Start.Id).PatternLoc] +=
          !Start.IsSparePattern && !Start.IsPassedOver;
    for (Entry &Start : Entries) {
      const Signature &Root = signatureOf(Start.Id);
      // The kernels come first.
      if (!Root.IsKernel)
        Start.HasLostLaunch =
            Start.HasLostLaunch &&
            (HasUnknownCall ||
             (Root.Name == "lambda" && !Followed.contains(Root.PatternLoc)));
      if (Start.IsPassedOver)
        ++PassedOver;
      else if (Start.IsSparePattern)
        checkSparePattern(Start);
      else if (Root.IsKernel || Start.HasLostLaunch ||
               !Followed.contains(Root.PatternLoc))
        checkEntry(Start);
    }
    UnitReport Report = finish();
    Report.PassedOver = PassedOver;
    for (Finding &Found : Report.Findings)
      setArchitecture(Found);
    return Report;
  }

private:
  UnitReport finish() {
    if (Guessed.empty())
      return Results.finish();
    std::vector<UnitReport> Reports{Results.finish()};
    for (auto &[Where, Template] : Guessed)
      Reports.push_back(Template.finish(Source.locate(Where), Selection));
    return mergeUnits(Reports);
  }

  /// A reproducer compiles all the unit's kernels.
  void setArchitecture(Finding &Found) const {
    for (Finding &Follower : Found.Followers)
      setArchitecture(Follower);
    if (!Found.Proof)
      return;
    unsigned Parsed = Source.module().Architecture;
    Found.Proof->Architecture = std::max(Parsed, Needed.Version);
    Found.Proof->IsSpecific = Needed.IsSpecific;
  }

  void checkEntry(const Entry &Start) {
    // Lowering adds signatures, which moves this one.
    GuessSet Guesses = signatureOf(Start.Id).Guesses;
    SourceRef Template = signatureOf(Start.Id).PatternLoc;
    if (!Guesses)
      return check(Results, Start);
    Ledger Own(Source, Selection);
    check(Own, Start);
    Guessed[Template].addInstance(Guesses, Own.finish());
    if (Start.IsLaunched)
      LaunchedGuesses.insert(Template);
  }

  const Signature &signatureOf(FunctionId Id) const {
    return Source.module().Signatures[Id];
  }

  /// Whether an instantiation has a site, an access or a branch that none
  /// before it had.
  bool showsNewCode(const Function &Flat) {
    SourceRef Template = signatureOf(Flat.Frames[0].Callee).PatternLoc;
    std::vector<Key> Paths;
    Paths.reserve(Flat.Frames.size());
    for (const Frame &Each : Flat.Frames)
      Paths.push_back(Paths.empty() ? Template
                                    : subKey(Paths[Each.Parent], Each.CallLoc));
    size_t Before = Shown.size();
    Shown.insert(Template);
    Flat.forEachInstr([&](ValueId, const Instr &I, BlockId) {
      if (I.Code == Op::Collective || I.Code == Op::Branch ||
          I.accessesMemory())
        Shown.insert(subKey(Paths[I.Frame], I.Loc));
    });
    return Shown.size() > Before;
  }

  void check(Ledger &Into, const Entry &Start) {
    StageTimer Timer("dataflow");
    bool IsListed = signatureOf(Start.Id).IsKernel;
    if (!Source.body(Start.Id)) {
      if (IsListed)
        Into.addKernel(Start.Id, Start.Problem, nullptr);
      return;
    }
    Flattened Flat = Inlining.flatten(Start.Id);
    bool IsNew = &Into == &Results && showsNewCode(Flat.Body);
    if (Selection.IsQuick && &Into == &Results && !IsNew) {
      ++PassedOver;
      return;
    }
    for (const Frame &Each : llvm::drop_begin(Flat.Body.Frames))
      Followed.insert(signatureOf(Each.Callee).PatternLoc);
    if (const Signature &Root = signatureOf(Start.Id);
        Root.IsKernel && !Root.IsPattern)
      Needed.add(Source.module(), Flat.Body);
    if (const Signature &Root = signatureOf(Start.Id); Root.Guesses)
      addTypedCode(Flat.Body, Guessed[Root.PatternLoc]);
    HasUnknownCall |= llvm::any_of(Flat.Body.Values, hasUnknownTarget);
    if (IsListed)
      Into.addKernel(Start.Id,
                     Start.Problem.empty() ? problemOf(Flat) : Start.Problem,
                     &Flat.Body);
    SourceRef Template = signatureOf(Start.Id).PatternLoc;
    uint64_t Budget = IsNew && Deep[Template]++ < MaxDeepInstantiations
                          ? KernelBudget
                          : TemplateBudget / Instantiations[Template];
    EntryChecker(Source, Selection, Hosts, Into, Start, std::move(Flat.Body))
        .run(std::min(KernelBudget, Budget), Spent[Template]);
  }

  void addTypedCode(const Function &Flat, GuessedTemplate &Template) const {
    llvm::DenseSet<SourceRef> Calls, Accesses;
    for (const Frame &Each : Flat.Frames)
      if (Calls.insert(Each.CallLoc).second)
        Template.addCall(Source.locate(Each.CallLoc));
    Flat.forEachInstr([&](ValueId, const Instr &I, BlockId) {
      if (I.accessesMemory() && Accesses.insert(I.Loc).second)
        Template.addAccess(Source.locate(I.Loc));
    });
  }

  std::string problemOf(const Flattened &Flat) const {
    for (const Frame &Each : Flat.Body.Frames)
      if (const Signature &Callee = signatureOf(Each.Callee); Callee.HasErrors)
        return "some of '" + Callee.Name +
               "' did not parse, and is taken as opaque";
    if (Flat.LeftOut.empty())
      return "";
    return "calls of '" + signatureOf(Flat.LeftOut.front()).Name +
           "' were not followed: they are recursive, or past the size limit";
  }

  void checkSparePattern(const Entry &Start) {
    SourceRef Where = signatureOf(Start.Id).PatternLoc;
    if (auto *Template = Guessed.find(Where); Template != Guessed.end()) {
      Entry AsWritten = Start;
      AsWritten.IsSparePattern = false;
      AsWritten.IsLaunched = LaunchedGuesses.contains(Where);
      AsWritten.HasPlainLauncher &= AsWritten.IsLaunched;
      Ledger Own(Source, Selection);
      check(Own, AsWritten);
      return Template->second.setPattern(Own.finish());
    }
    const Function *Body = Source.body(Start.Id);
    if (Body && llvm::any_of(Body->Values, [&](const Instr &I) {
          return EntryChecker::isWorthCheckingIfDiscarded(Source.module(),
                                                          *Body, I);
        }))
      EntryChecker(Source, Selection, Hosts, Results, Start,
                   Inlining.flatten(Start.Id).Body)
          .runOnDiscardedSites(KernelBudget);
  }

  Program &Source;
  const CheckSelection &Selection;
  Ledger Results;
  Launchers Hosts;
  Flattener Inlining;
  /// By template.
  llvm::DenseMap<SourceRef, unsigned> Instantiations, Deep;
  llvm::DenseMap<SourceRef, WorkSpent> Spent;
  llvm::MapVector<SourceRef, GuessedTemplate> Guessed;
  llvm::DenseSet<SourceRef> LaunchedGuesses;
  /// The functions that have been checked as part of a caller.
  llvm::DenseSet<SourceRef> Followed;
  /// Some device code calls through a pointer that may lead anywhere.
  bool HasUnknownCall = false;
  NeededArchitecture Needed;
  /// For a quick run: the code that instantiations have shown, and the number
  /// of those that were passed over.
  llvm::DenseSet<Key> Shown;
  unsigned PassedOver = 0;
};

} // namespace

UnitReport checkProgram(Program &Source, const CheckSelection &Selection) {
  return ProgramChecker(Source, Selection).run();
}

} // namespace warplint
