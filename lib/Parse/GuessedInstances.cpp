#include "Parse/GuessedInstances.h"
#include "Frontend/CallGraph.h"
#include "Frontend/FunctionParts.h"
#include "Frontend/Guesses.h"
#include "Frontend/Libraries.h"
#include "Parse/BrokenLaunches.h"
#include "Parse/GuessedArguments.h"
#include "Parse/InstanceClosure.h"
#include "Parse/Specialise.h"
#include "Support/Paths.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace clang;

namespace warplint {

/// No further guess is begun once so many functions have been instantiated.
constexpr size_t MaxFunctions = 1500;
/// The lists with other values that one guess may try.
constexpr size_t MaxVariations = 24;

/// The name of the member that S may be. Empty if it is none.
static DeclarationName memberNameIn(const Stmt &S) {
  return llvm::TypeSwitch<const Stmt *, DeclarationName>(&S)
      .Case([](const OverloadExpr *E) { return E->getName(); })
      .Case([](const CXXDependentScopeMemberExpr *E) { return E->getMember(); })
      .Case([](const DependentScopeDeclRefExpr *E) { return E->getDeclName(); })
      .Case(
          [](const MemberExpr *E) { return E->getMemberNameInfo().getName(); })
      .Case([](const DeclRefExpr *E) { return E->getNameInfo().getName(); })
      .Default(DeclarationName());
}

/// Null unless the name is that of a function with a body.
static const FunctionDecl *definitionOf(const NamedDecl &Name) {
  const FunctionDecl *Function = Name.getUnderlyingDecl()->getAsFunction();
  return Function ? Function->getDefinition() : nullptr;
}

namespace {

/// Patterns, each by its definition.
using TemplateSet = llvm::SmallSetVector<const FunctionDecl *, 16>;

class Guesser {
public:
  Guesser(Sema &Actions, const Unit &Parsed, Instantiator Instantiate)
      : Actions(Actions), Parsed(Parsed), Instantiate(Instantiate) {}

  std::vector<LackedClass> run() {
    collect(*Actions.Context.getTranslationUnitDecl());
    // A unit with kernels of its own only happens to include the others, unless
    // it answers for their header.
    if (HasKernels)
      llvm::erase_if(Templates,
                     [&](const FunctionDecl *Each) { return !isOwned(*Each); });
    findWantedKernels();
    if (Wanted.empty())
      return {};
    for (const FunctionDecl *Pattern : Patterns)
      readUses(*Pattern);

    DiagnosticsEngine &Diagnostics = Actions.getDiagnostics();
    bool WereSuppressed = Diagnostics.getSuppressAllDiagnostics();
    Diagnostics.setSuppressAllDiagnostics(true);
    for (const FunctionDecl *Each : hostTemplatesFromOutermost())
      if (leadsToUnusedKernel(*Each) && isUnused(*Each))
        guessLauncher(*Each);
    for (const FunctionDecl *Each : Templates)
      if (isUnusedKernel(*Each))
        guessKernel(*Each);
    Diagnostics.setSuppressAllDiagnostics(WereSuppressed);
    finish();
    return std::move(Lacked);
  }

private:
  /// A template's name in the text of another.
  struct Use {
    const OverloadExpr *Name;
    /// Null if it is not launched there.
    CUDAKernelCallExpr *Launch;
  };

  const std::string &pathOf(const Decl &Named) {
    const SourceManager &Sources = Actions.getSourceManager();
    SourceLocation Where = Sources.getExpansionLoc(Named.getLocation());
    auto [Known, IsNew] = Paths.try_emplace(Sources.getFileID(Where));
    if (IsNew)
      Known->second = canonicalPath(Sources.getFilename(Where));
    return Known->second;
  }

  bool isOwned(const Decl &Named) {
    const SourceManager &Sources = Actions.getSourceManager();
    return Sources.isInMainFile(Sources.getExpansionLoc(Named.getLocation())) ||
           Parsed.owns(pathOf(Named));
  }

  void addClass(CXXRecordDecl &Class) {
    if (Class.isThisDeclarationADefinition() && !Class.isInvalidDecl() &&
        Class.getDeclContext()->isFileContext() &&
        !isa<ClassTemplateSpecializationDecl>(Class))
      Classes.push_back(&Class);
  }

  void collect(const DeclContext &Scope) {
    for (Decl *Each : Scope.noload_decls()) {
      if (!isUsers(Each))
        continue;
      if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(Each))
        collect(*cast<DeclContext>(Each));
      if (auto *Class = dyn_cast<CXXRecordDecl>(Each))
        addClass(*Class);
      if (const auto *Class = dyn_cast<ClassTemplateDecl>(Each)) {
        addClass(*Class->getTemplatedDecl());
        collect(*Class->getTemplatedDecl());
      }
      const FunctionDecl *Function = Each->getAsFunction();
      if (!Function || !Function->doesThisDeclarationHaveABody())
        continue;
      HasKernels |= isKernel(Function) &&
                    !(isa<FunctionTemplateDecl>(Each) && isUnused(*Function));
      if (Function->isInvalidDecl())
        continue;
      // An error leaves a name unresolved too.
      if (Function->isDependentContext() ||
          Actions.getDiagnostics().hasErrorOccurred())
        Patterns.push_back(Function);
      if (!parametersOf(*Function))
        continue;
      Templates.push_back(Function);
      if (isa<CXXMethodDecl>(Each) && !isDeviceCode(Function))
        Methods[Function->getDeclName()].push_back(Function);
    }
  }

  void readUses(const FunctionDecl &Pattern) {
    llvm::DenseMap<const Expr *, CUDAKernelCallExpr *> Launches;
    forEachPart(Pattern, [&](Stmt &S) {
      if (auto *Launch = dyn_cast<CUDAKernelCallExpr>(&S))
        Launches[Launch->getCallee()->IgnoreParens()] = Launch;
      if (const auto *Name = dyn_cast<OverloadExpr>(&S))
        for (const NamedDecl *Each : Name->decls())
          if (const FunctionDecl *Named = definitionOf(*Each);
              Named && Named->getDescribedFunctionTemplate()) {
            Uses[Named].push_back({Name, Launches.lookup(Name)});
            Callees[&Pattern].push_back(Named);
          }
      // The class is not known yet, so any method of that name may be meant.
      if (DeclarationName Name = memberNameIn(S); !isDeviceCode(&Pattern))
        if (auto Found = Methods.find(Name); Found != Methods.end())
          llvm::append_range(Callees[&Pattern], Found->second);
    });
  }

  /// Callers mostly stand below what they call, but a method may stand
  /// anywhere.
  std::vector<const FunctionDecl *> hostTemplatesFromOutermost() const {
    llvm::DenseSet<const FunctionDecl *> Called;
    for (const auto &[Caller, Named] : Callees)
      for (const FunctionDecl *Each : Named)
        if (Each != Caller && isa<CXXMethodDecl>(Caller))
          Called.insert(Each);
    std::vector<const FunctionDecl *> OnHost, Inner;
    for (const FunctionDecl *Each : llvm::reverse(Templates))
      if (!isDeviceCode(Each))
        (isa<CXXMethodDecl>(Each) && Called.contains(Each) ? Inner : OnHost)
            .push_back(Each);
    llvm::append_range(OnHost, Inner);
    return OnHost;
  }

  bool isUnused(const FunctionDecl &Template) const {
    return llvm::none_of(instancesOf(Template), [&](FunctionDecl *Each) {
      return Made.contains(Each) ? Made.lookup(Each) != 0
                                 : Each->hasBody() || Each->isInvalidDecl();
    });
  }

  bool isUnusedKernel(const FunctionDecl &Template) const {
    return Wanted.contains(&Template) && isUnused(Template);
  }

  /// Instantiating is slow, and tells little of a kernel with no primitive and
  /// no shared memory.
  void findWantedKernels() {
    std::optional<CallGraph> Graph;
    for (const FunctionDecl *Each : Templates) {
      if (!isKernel(Each) || !isUnused(*Each))
        continue;
      if (!Graph)
        Graph.emplace(Actions.Context);
      if ((*Graph)[Graph->idOf(Each)].HasSites)
        Wanted.insert(Each);
    }
  }

  /// The template, and those that its text leads to.
  TemplateSet reachedFrom(const FunctionDecl &Start) const {
    TemplateSet Reached;
    Reached.insert(&Start);
    for (size_t At = 0; At < Reached.size(); ++At)
      if (auto Found = Callees.find(Reached[At]); Found != Callees.end())
        Reached.insert_range(Found->second);
    return Reached;
  }

  bool leadsToUnusedKernel(const FunctionDecl &Start) const {
    return llvm::any_of(reachedFrom(Start), [&](const auto *Each) {
      return isUnusedKernel(*Each);
    });
  }

  /// By guess. Where several classes fit, the guesses differ in that too.
  std::array<ClassChoices, GuessCount>
  chooseClasses(const FunctionDecl &Template) {
    AskedMembers Asked;
    for (const FunctionDecl *Each : reachedFrom(Template))
      if (isUsers(Each))
        addAskedMembers(*Each, Asked);
    std::array<ClassChoices, GuessCount> Choices;
    for (const NamedDecl *Param : *parametersOf(Template)) {
      auto Members = Asked.find(nameOf(Param));
      if (!isa<TemplateTypeParmDecl>(Param) || Members == Asked.end())
        continue;
      std::vector<CXXRecordDecl *> Fitting =
          findFittingClasses(Classes, Members->second);
      if (Fitting.empty())
        Lacked.push_back({pathOf(Template), Members->second});
      else
        for (auto [Guess, Own] : llvm::enumerate(Choices))
          Own[Param] = Fitting[Guess % Fitting.size()];
    }
    return Choices;
  }

  /// Only a launcher is given classes, since it knows the block that goes with
  /// their constants. They bring much code, so one unit of a run tries them.
  void guessLauncher(const FunctionDecl &Template) {
    bool NeedsClasses = isOwned(Template);
    for (unsigned Guess = 0; Guess < GuessCount; ++Guess)
      if (const FunctionDecl *Instance = instantiate(Template, {}, Guess))
        NeedsClasses = NeedsClasses && !InstanceClosure(*Instance).HasKernel;
    if (!NeedsClasses)
      return;
    std::array<ClassChoices, GuessCount> Choices = chooseClasses(Template);
    for (auto [Guess, Own] : llvm::enumerate(Choices))
      if (!Own.empty())
        instantiate(Template, {}, Guess, Own);
  }

  /// A kernel whose launches stay as they are written. Each is made to name one
  /// instantiation, so it must leave no value to be guessed.
  void guessKernel(const FunctionDecl &Kernel) {
    llvm::SmallVector<Use, 1> Named = Uses.lookup(&Kernel);
    if (llvm::none_of(Named, std::mem_fn(&Use::Launch))) {
      for (unsigned Guess = 0; Guess < GuessCount; ++Guess)
        instantiate(Kernel, {}, Guess);
      return;
    }
    if (!llvm::all_of(Named, [&](const Use &Each) {
          return Each.Launch && Each.Name->getNumDecls() == 1 &&
                 spellsAllValues(*parametersOf(Kernel),
                                 Each.Name->template_arguments());
        }))
      return;
    for (const Use &Each : Named)
      if (FunctionDecl *Instance =
              instantiate(Kernel, Each.Name->template_arguments(), 0))
        Retargeted.emplace_back(Each.Launch, Instance);
  }

  /// Gives the first instantiation that compiles, else the first whose kernels
  /// do, else null. A launcher's errors are mostly those of absent libraries.
  FunctionDecl *instantiate(const FunctionDecl &Template,
                            ArrayRef<TemplateArgumentLoc> Spelt, unsigned Guess,
                            const ClassChoices &Choices = ClassChoices()) {
    const TemplateParameterList &Params = *parametersOf(Template);
    std::vector<ArgumentList> Lists =
        guessArguments(Actions, Params, Spelt, Guess, Choices);
    size_t OfTypes = Lists.size();
    // The fewest errors that a list had, and its position.
    std::pair<unsigned, size_t> Nearest(UINT_MAX, 0);
    bool MayWantOtherValues = false;
    FunctionDecl *Flawed = nullptr;
    for (size_t At = 0; Made.size() <= MaxFunctions; ++At) {
      if (At == OfTypes && MayWantOtherValues)
        llvm::append_range(
            Lists, varyValues(Actions, Params, Spelt, Lists[Nearest.second]));
      if (At == std::min(Lists.size(), OfTypes + MaxVariations))
        break;
      DiagnosticErrorTrap Errors(Actions.getDiagnostics());
      FunctionDecl *Instance = specialise(Actions, Template, Lists[At]);
      if (!Instance)
        continue;
      for (FunctionDecl *New : Instantiate(*Instance))
        Made.insert({New, 0});
      InstanceClosure Reached(*Instance);
      Nearest = std::min(Nearest,
                         {Reached.DeviceErrors + Reached.BrokenAssertions, At});
      // One that only asks for a kernel's occupancy tells nothing of its block.
      if (!Choices.empty() && Reached.HasKernel && !Reached.HasLaunch)
        break;
      // A launcher may refuse the values without an assertion.
      bool IsRefused = !Choices.empty() && !Reached.HasKernel;
      MayWantOtherValues |= Reached.BrokenAssertions || IsRefused;
      if (Errors.hasErrorOccurred())
        Failed.insert(Instance);
      if (Reached.DeviceErrors || Reached.BrokenAssertions || IsRefused ||
          !Instance->hasBody())
        continue;
      if (!Reached.HostErrors && !Failed.contains(Instance))
        return keep(*Instance, Guess);
      if (!Flawed && Reached.HostErrors && Reached.HasKernel)
        Flawed = Instance;
    }
    return Flawed ? keep(*Flawed, Guess) : nullptr;
  }

  FunctionDecl *keep(FunctionDecl &Instance, unsigned Guess) {
    for (const FunctionDecl *Each : InstanceClosure(Instance).Functions)
      if (auto *Found = Made.find(const_cast<FunctionDecl *>(Each));
          Found != Made.end())
        Found->second |= ir::GuessSet(1) << Guess;
    return &Instance;
  }

  /// Marks what the guesses that compiled lead to, and takes back the rest.
  void finish() {
    for (auto [Function, Guesses] : Made) {
      if (!Guesses && isUsers(Function)) {
        Function->setBody(nullptr);
        Function->setInvalidDecl(false);
      }
      for (unsigned Guess = 0; Guess < GuessCount; ++Guess)
        if (Guesses >> Guess & 1)
          addGuess(*Function, Guess);
    }
    for (auto [Launch, Instance] : Retargeted)
      retarget(*Launch, *Instance);
  }

  Sema &Actions;
  const Unit &Parsed;
  Instantiator Instantiate;
  std::map<FileID, std::string> Paths;
  /// The user's, outside other classes. For a template, its text.
  std::vector<CXXRecordDecl *> Classes;
  std::vector<LackedClass> Lacked;
  /// The unit has some that are no unused templates.
  bool HasKernels = false;
  /// The user's functions that may name a template without instantiating it.
  std::vector<const FunctionDecl *> Patterns;
  /// The templates that may be instantiated here.
  std::vector<const FunctionDecl *> Templates;
  /// Those of them that are a class template's methods for the host.
  llvm::DenseMap<DeclarationName, llvm::SmallVector<const FunctionDecl *, 1>>
      Methods;
  /// The kernels among them that are worth a guess.
  llvm::DenseSet<const Decl *> Wanted;
  llvm::DenseMap<const Decl *, llvm::SmallVector<Use, 1>> Uses;
  llvm::DenseMap<const FunctionDecl *, llvm::SmallVector<const FunctionDecl *>>
      Callees;
  /// All that was instantiated here, with the guesses that need it.
  llvm::MapVector<FunctionDecl *, ir::GuessSet> Made;
  /// Clang reports an error only the first time.
  llvm::DenseSet<const FunctionDecl *> Failed;
  std::vector<std::pair<CUDAKernelCallExpr *, FunctionDecl *>> Retargeted;
};

} // namespace

std::vector<LackedClass> instantiateUnusedKernels(Sema &Actions,
                                                  const Unit &Parsed,
                                                  Instantiator Instantiate) {
  return Guesser(Actions, Parsed, Instantiate).run();
}

} // namespace warplint
