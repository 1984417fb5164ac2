#include "Parse/LiveInstantiator.h"
#include "Frontend/CallGraph.h"
#include "Frontend/Guesses.h"
#include "Frontend/Libraries.h"
#include "Model/StageTimer.h"
#include "Parse/BrokenLaunches.h"
#include "Parse/FewInstances.h"
#include "Parse/GuessedInstances.h"
#include "Parse/LiveNames.h"
#include "Parse/SalvageInstance.h"
#include "Parse/SharedObjects.h"
#include "Parse/TemplateKeyword.h"
#include "Parse/UncalledHelpers.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace warplint {
namespace {

/// Of the dozens of forms of a kernel that a launcher may choose from, a guess
/// takes so many, evenly spread.
constexpr size_t MaxKernelsPerGuess = 3;

class LiveInstantiator : public SemaConsumer {
public:
  LiveInstantiator(Instantiation Policy, const Unit &Parsed,
                   std::vector<LackedClass> &Lacked)
      : Policy(Policy), Parsed(Parsed), Lacked(Lacked) {}

  void InitializeSema(Sema &Semantics) override { Actions = &Semantics; }

  /// Clang calls it for each instantiated function too.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    llvm::append_range(Unread, Group);
    for (Decl *Each : Group)
      if (auto *Function = dyn_cast<FunctionDecl>(Each);
          Function && Function->isTemplateInstantiation()) {
        Instances.push_back(Function);
        completeSharedObjects(*Actions, *Function);
      } else {
        supplyTemplateKeywords(*Each);
        leaveSharedObjectsUnbuilt(*Each);
      }
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *Variable) override {
    Unread.push_back(Variable);
  }

  /// Takes the request that Clang has just queued. Kernels and their launchers
  /// are left to it, since they are analysed wherever they are named.
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    auto &Queue = Actions->PendingInstantiations;
    if (Queue.empty() || Queue.back().first != Function)
      return;
    bool MayPassOver = Policy == Instantiation::Few && !HasPicked &&
                       Function->getPrimaryTemplate() && isUsers(Function);
    if (isKernel(Function) ? IsGuessing || MayPassOver
                           : MayPassOver && isLauncher(*Function)) {
      Dispatched[Function->getPrimaryTemplate()].push_back(
          {Function, Queue.back().second});
      return Queue.pop_back();
    }
    if (Policy == Instantiation::All || !Function->hasAttr<CUDADeviceAttr>() ||
        Function->hasAttr<CUDAHostAttr>() || !isUsers(Function))
      return;
    Waiting.push_back({Function, Queue.back().second});
    Queue.pop_back();
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    StageTimer Timer("instantiate");
    // Clang has closed the unit's scope, where it declares built-in functions.
    llvm::SaveAndRestore Reopened(Actions->TUScope, Actions->getCurScope());
    instantiateFewKernels();
    instantiateLive();
    requestCalleesOfUnusedTemplates();
    instantiateLive();
    salvageFailures();
    if (Context.getDiagnostics().hasErrorOccurred())
      instantiateForBrokenLaunches(Context);
    if (!Waiting.empty() && mayReachUncalledHelper(Context, waitingPatterns()))
      while (instantiate([](const FunctionDecl &) { return true; })) {
      }
    Lacked =
        instantiateUnusedKernels(*Actions, Parsed, [&](FunctionDecl &Function) {
          return instantiateWithCallees(Function);
        });
  }

private:
  struct Request {
    FunctionDecl *Function;
    SourceLocation Where;
  };

  void define(const Request &Wanted) {
    Actions->InstantiateFunctionDefinition(
        Wanted.Where, Wanted.Function, /*Recursive=*/true,
        /*DefinitionRequired=*/false, /*AtEndOfTU=*/true);
  }

  bool isLauncher(const FunctionDecl &Instance) {
    auto [Known, IsNew] = Launches.try_emplace(Instance.getPrimaryTemplate());
    if (IsNew)
      Known->second = namesKernel(Instance);
    return Known->second;
  }

  /// The launchers come first, since they name the kernels to pick from.
  void instantiateFewKernels() {
    auto IsLauncher = [](const auto &Each) {
      return !isKernel(Each.first->getTemplatedDecl());
    };
    while (llvm::any_of(Dispatched, IsLauncher)) {
      auto *Next = llvm::find_if(Dispatched, IsLauncher);
      std::vector<Request> All = std::move(Next->second);
      Dispatched.erase(Next);
      defineFew(All);
    }
    HasPicked = true;
    for (const auto &[Template, All] : std::exchange(Dispatched, {}))
      defineFew(All);
  }

  void defineFew(ArrayRef<Request> All) {
    std::vector<const FunctionDecl *> Functions;
    for (const Request &Each : All)
      Functions.push_back(Each.Function);
    for (auto [Each, IsPicked] : llvm::zip(All, pickInstances(Functions)))
      if (IsPicked)
        define(Each);
      else
        markPassedOver(*Each.Function);
  }

  void instantiateLive() {
    auto MayRun = [&](const FunctionDecl &Each) { return !Names.isDead(Each); };
    // A template with no instantiation would be analysed without its types.
    auto IsFirst = [&](const FunctionDecl &Each) {
      return !Instantiated.contains(Each.getTemplateInstantiationPattern());
    };
    while (!Waiting.empty() && (instantiate(MayRun) || instantiate(IsFirst))) {
    }
  }

  /// What is salvaged may call further templates, which may fail in turn.
  void salvageFailures() {
    llvm::DenseSet<const FunctionDecl *> Tried;
    while (!Instances.empty()) {
      for (FunctionDecl *Each : std::exchange(Instances, {}))
        if (Each->isInvalidDecl() && isUsers(Each) && Tried.insert(Each).second)
          salvageInstance(*Actions, *Each);
      if (Tried.empty())
        return;
      Actions->PerformPendingInstantiations();
      instantiateLive();
    }
  }

  void instantiateForBrokenLaunches(ASTContext &Context) {
    CallGraph Graph(Context);
    for (ir::FunctionId Id = 0; Id < Graph.size(); ++Id)
      if (Graph[Id].LeadsToKernel)
        for (FunctionDecl *Kernel :
             resolveBrokenLaunches(*Actions, *Graph[Id].Decl))
          Actions->MarkFunctionReferenced(Kernel->getLocation(), Kernel);
    Actions->PerformPendingInstantiations();
    instantiateLive();
    salvageFailures();
  }

  /// The list grows as they call further templates.
  void salvageGuessedLaunchers() {
    llvm::DenseSet<const FunctionDecl *> Tried;
    for (size_t At = 0; At < Instances.size(); ++At)
      if (FunctionDecl *Each = Instances[At];
          Each->isInvalidDecl() && isUsers(Each) && !isDeviceCode(Each) &&
          Tried.insert(Each).second) {
        salvageInstance(*Actions, *Each);
        Actions->PerformPendingInstantiations();
      }
  }

  std::vector<FunctionDecl *> instantiateWithCallees(FunctionDecl &Function) {
    // What the unit itself has asked for must not pass for part of a guess.
    Instances.clear();
    if (!Function.hasBody() && !Function.isInvalidDecl()) {
      llvm::SaveAndRestore Guessing(IsGuessing, true);
      define({&Function, Function.getLocation()});
      salvageGuessedLaunchers();
      for (const auto &[Template, All] : std::exchange(Dispatched, {})) {
        size_t Count = std::min(All.size(), MaxKernelsPerGuess);
        for (size_t At = 0; At < Count; ++At)
          define(All[(2 * At + 1) * All.size() / (2 * Count)]);
      }
      instantiateLive();
    }
    return std::exchange(Instances, {});
  }

  /// A template with no instantiation is analysed as it is written, but Clang
  /// gives no body to a specialisation that only such a template calls.
  void requestCalleesOfUnusedTemplates() {
    readDefinitions();
    for (auto [Template, Named] : Names.takeFixedNames())
      if (!Instantiated.contains(Template) && !Named->hasBody() &&
          isDeviceCode(Template) && isDeviceCode(Named) && isUsers(Named))
        Waiting.push_back({Named, Template->getLocation()});
  }

  void readDefinitions() {
    for (const Decl *Definition : std::exchange(Unread, {})) {
      Names.add(*Definition);
      if (const auto *Function = dyn_cast<FunctionDecl>(Definition))
        Instantiated.insert(Function->getTemplateInstantiationPattern());
    }
  }

  llvm::SmallVector<const FunctionDecl *, 0> waitingPatterns() const {
    llvm::SetVector<const FunctionDecl *> Patterns;
    for (const Request &Each : Waiting)
      if (const auto *Pattern =
              Each.Function->getTemplateInstantiationPattern())
        Patterns.insert(Pattern);
    return Patterns.takeVector();
  }

  /// Gives whether any was wanted.
  bool instantiate(llvm::function_ref<bool(const FunctionDecl &)> IsWanted) {
    readDefinitions();
    bool Any = false;
    for (const Request &Each : std::exchange(Waiting, {})) {
      if (!IsWanted(*Each.Function)) {
        Waiting.push_back(Each);
        continue;
      }
      Any = true;
      Instantiated.insert(Each.Function->getTemplateInstantiationPattern());
      define(Each);
    }
    return Any;
  }

  Instantiation Policy;
  const Unit &Parsed;
  std::vector<LackedClass> &Lacked;
  Sema *Actions = nullptr;
  std::vector<Request> Waiting;
  bool IsGuessing = false, HasPicked = false;
  llvm::DenseMap<const FunctionTemplateDecl *, bool> Launches;
  /// The kernels that the current guess names, or the kernels and launchers to
  /// pick from.
  llvm::MapVector<const FunctionTemplateDecl *, std::vector<Request>>
      Dispatched;
  /// The definitions that Names has yet to see.
  std::vector<const Decl *> Unread;
  /// The latest instantiations, whether or not they have errors.
  std::vector<FunctionDecl *> Instances;
  LiveNames Names;
  llvm::DenseSet<const FunctionDecl *> Instantiated;
};

} // namespace

std::unique_ptr<ASTConsumer>
makeLiveInstantiator(Instantiation Policy, const Unit &Parsed,
                     std::vector<LackedClass> &Lacked) {
  return std::make_unique<LiveInstantiator>(Policy, Parsed, Lacked);
}

} // namespace warplint
