#include "Parse/GuessedInstances.h"
#include "Frontend/CallGraph.h"
#include "Frontend/Guesses.h"
#include "Frontend/Libraries.h"
#include "Parse/BrokenLaunches.h"
#include "Parse/FunctionParts.h"
#include "Parse/GuessedArguments.h"
#include "Support/Paths.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateDeduction.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace warplint {

/// No further guess is begun once so many functions have been instantiated.
constexpr size_t MaxFunctions = 1500;
/// The lists of arguments that one guess may try.
constexpr size_t MaxAttempts = 16;

namespace {

using FunctionSet = llvm::SmallSetVector<const FunctionDecl *, 16>;

/// Where the function has an expression or a declaration with an error.
llvm::DenseSet<SourceLocation> errorsIn(const FunctionDecl &Function) {
  llvm::DenseSet<SourceLocation> Places;
  forEachPart(Function, [&](const Stmt &S) {
    if (isa<RecoveryExpr>(S))
      Places.insert(S.getBeginLoc());
    else if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
      for (const Decl *Each : Declarations->decls())
        if (Each->isInvalidDecl())
          Places.insert(Each->getLocation());
  });
  return Places;
}

/// An error that the template's text has already says nothing about a guess.
bool hasErrorOfItsOwn(const FunctionDecl &Instance) {
  if (Instance.isInvalidDecl())
    return true;
  llvm::DenseSet<SourceLocation> Own = errorsIn(Instance);
  const FunctionDecl *Pattern = Instance.getTemplateInstantiationPattern();
  return !Own.empty() &&
         !(Pattern && llvm::set_is_subset(Own, errorsIn(*Pattern)));
}

/// The user's instantiations that one leads to, and whether they compiled.
struct Closure {
  explicit Closure(const FunctionDecl &Root) {
    Functions.insert(&Root);
    for (size_t At = 0; At < Functions.size(); ++At) {
      const FunctionDecl &Each = *Functions[At];
      (isDeviceCode(&Each) ? HasDeviceErrors : HasHostErrors) |=
          hasErrorOfItsOwn(Each);
      HasKernel |= isKernel(&Each) && Each.hasBody();
      forEachPart(Each, [&](const Stmt &S) { read(S); });
    }
  }

  FunctionSet Functions;
  bool HasDeviceErrors = false, HasHostErrors = false;
  bool BreaksAssertion = false;
  bool HasKernel = false;

private:
  void add(const Decl *Named) {
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Named);
        Function && Function->isTemplateInstantiation() && isUsers(Function))
      Functions.insert(Function);
  }

  void read(const Stmt &S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
      add(Name->getDecl());
    } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
      add(Member->getMemberDecl());
    } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S)) {
      add(Construction->getConstructor());
      add(Construction->getConstructor()->getParent()->getDestructor());
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *Each : Declarations->decls()) {
        const auto *Assertion = dyn_cast<StaticAssertDecl>(Each);
        BreaksAssertion |= Assertion && Assertion->isFailed();
      }
    }
  }
};

class Guesser {
public:
  Guesser(Sema &Actions, Instantiator Instantiate)
      : Actions(Actions), Instantiate(Instantiate) {}

  void run(const Unit &Parsed) {
    collect(*Actions.Context.getTranslationUnitDecl());
    // A unit with kernels of its own only happens to include the others, unless
    // it answers for their header.
    const SourceManager &Sources = Actions.getSourceManager();
    llvm::DenseMap<FileID, bool> IsOwned;
    if (HasKernels)
      llvm::erase_if(Templates, [&](const FunctionTemplateDecl *Each) {
        SourceLocation Where = Sources.getExpansionLoc(Each->getLocation());
        auto [Owned, IsNew] = IsOwned.try_emplace(Sources.getFileID(Where));
        if (IsNew)
          Owned->second =
              Parsed.owns(canonicalPath(Sources.getFilename(Where)));
        return !Sources.isInMainFile(Where) && !Owned->second;
      });
    findWantedKernels();
    if (Wanted.empty())
      return;
    for (const FunctionDecl *Pattern : Patterns)
      readUses(*Pattern);

    DiagnosticsEngine &Diagnostics = Actions.getDiagnostics();
    bool WereSuppressed = Diagnostics.getSuppressAllDiagnostics();
    Diagnostics.setSuppressAllDiagnostics(true);
    // Callers mostly stand below what they call.
    for (FunctionTemplateDecl *Each : llvm::reverse(Templates))
      if (!isDeviceCode(Each->getTemplatedDecl()) && isUnused(*Each) &&
          leadsToUnusedKernel(*Each))
        guessFreely(*Each);
    for (FunctionTemplateDecl *Each : Templates)
      if (isUnusedKernel(*Each))
        guessKernel(*Each);
    Diagnostics.setSuppressAllDiagnostics(WereSuppressed);
    finish();
  }

private:
  /// A template's name in the text of another.
  struct Use {
    const OverloadExpr *Name;
    /// Null if it is not launched there.
    CUDAKernelCallExpr *Launch;
  };

  void collect(const DeclContext &Scope) {
    for (Decl *Each : Scope.noload_decls()) {
      if (!isUsers(Each))
        continue;
      if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(Each))
        collect(*cast<DeclContext>(Each));
      if (const auto *Class = dyn_cast<ClassTemplateDecl>(Each))
        collect(*Class->getTemplatedDecl());
      const FunctionDecl *Function = Each->getAsFunction();
      if (!Function || !Function->doesThisDeclarationHaveABody())
        continue;
      auto *Template = dyn_cast<FunctionTemplateDecl>(Each);
      HasKernels |= isKernel(Function) && !(Template && isUnused(*Template));
      if (Function->isInvalidDecl())
        continue;
      // An error leaves a name unresolved too.
      if (Function->isDependentContext() ||
          Actions.getDiagnostics().hasErrorOccurred())
        Patterns.push_back(Function);
      if (Template && !Template->getDeclContext()->isDependentContext())
        Templates.push_back(Template);
    }
  }

  void readUses(const FunctionDecl &Pattern) {
    llvm::DenseMap<const Expr *, CUDAKernelCallExpr *> Launches;
    forEachPart(Pattern, [&](Stmt &S) {
      if (auto *Launch = dyn_cast<CUDAKernelCallExpr>(&S))
        Launches[Launch->getCallee()->IgnoreParens()] = Launch;
      if (const auto *Name = dyn_cast<OverloadExpr>(&S))
        for (const NamedDecl *Each : Name->decls()) {
          const Decl *Named = Each->getUnderlyingDecl()->getCanonicalDecl();
          Uses[Named].push_back({Name, Launches.lookup(Name)});
          if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Named))
            Callees[&Pattern].push_back(Template);
        }
    });
  }

  bool isUnused(const FunctionTemplateDecl &Template) const {
    return llvm::none_of(Template.specializations(), [&](FunctionDecl *Each) {
      return Each->isTemplateInstantiation() &&
             (Made.contains(Each) ? Made.lookup(Each) != 0
                                  : Each->hasBody() || Each->isInvalidDecl());
    });
  }

  bool isUnusedKernel(const FunctionTemplateDecl &Template) const {
    return Wanted.contains(Template.getCanonicalDecl()) && isUnused(Template);
  }

  /// Instantiating is slow, and tells little of a kernel with no primitive and
  /// no shared memory.
  void findWantedKernels() {
    std::optional<CallGraph> Graph;
    for (const FunctionTemplateDecl *Each : Templates) {
      const FunctionDecl *Pattern = Each->getTemplatedDecl();
      if (!isKernel(Pattern) || !isUnused(*Each))
        continue;
      if (!Graph)
        Graph.emplace(Actions.Context);
      if ((*Graph)[Graph->idOf(Pattern)].HasSites)
        Wanted.insert(Each->getCanonicalDecl());
    }
  }

  bool leadsToUnusedKernel(const FunctionTemplateDecl &Start) const {
    llvm::SmallSetVector<const FunctionTemplateDecl *, 16> Reached;
    Reached.insert(&Start);
    for (size_t At = 0; At < Reached.size(); ++At) {
      if (isUnusedKernel(*Reached[At]))
        return true;
      if (auto Found =
              Callees.find(Reached[At]->getTemplatedDecl()->getDefinition());
          Found != Callees.end())
        Reached.insert(Found->second.begin(), Found->second.end());
    }
    return false;
  }

  void guessFreely(FunctionTemplateDecl &Template) {
    for (unsigned Guess = 0; Guess < GuessCount; ++Guess)
      instantiate(Template, {}, Guess);
  }

  /// A kernel whose launches stay as they are written. Each is made to name one
  /// instantiation, so it must leave no value to be guessed.
  void guessKernel(FunctionTemplateDecl &Kernel) {
    llvm::SmallVector<Use, 1> Named = Uses.lookup(Kernel.getCanonicalDecl());
    if (llvm::none_of(Named, std::mem_fn(&Use::Launch)))
      return guessFreely(Kernel);
    if (!llvm::all_of(Named, [&](const Use &Each) {
          return Each.Launch && Each.Name->getNumDecls() == 1 &&
                 spellsAllValues(Kernel, Each.Name->template_arguments());
        }))
      return;
    for (const Use &Each : Named)
      if (FunctionDecl *Instance =
              instantiate(Kernel, Each.Name->template_arguments(), 0))
        Retargeted.emplace_back(Each.Launch, Instance);
  }

  /// Gives the first instantiation that compiles, else the first whose kernels
  /// do, else null. A launcher's errors are mostly those of absent libraries.
  FunctionDecl *instantiate(FunctionTemplateDecl &Template,
                            ArrayRef<TemplateArgumentLoc> Spelt,
                            unsigned Guess) {
    std::vector<ArgumentList> Lists =
        guessArguments(Actions, Template, Spelt, Guess);

    bool MayWantOtherValues = false;
    FunctionDecl *Flawed = nullptr;
    for (auto [Attempt, Arguments] : llvm::enumerate(Lists)) {
      if (Attempt == MaxAttempts || Made.size() > MaxFunctions ||
          (Attempt >= ListsOfTypes && !MayWantOtherValues))
        break;
      DiagnosticErrorTrap Errors(Actions.getDiagnostics());
      FunctionDecl *Instance = specialise(Template, Arguments);
      if (!Instance)
        continue;
      for (FunctionDecl *New : Instantiate(*Instance))
        Made.insert({New, 0});
      Closure Reached(*Instance);
      MayWantOtherValues |= Reached.BreaksAssertion;
      if (Errors.hasErrorOccurred())
        Failed.insert(Instance);
      if (Reached.HasDeviceErrors || Reached.BreaksAssertion ||
          !Instance->hasBody())
        continue;
      if (!Reached.HasHostErrors && !Failed.contains(Instance))
        return keep(*Instance, Guess);
      if (!Flawed && Reached.HasHostErrors && Reached.HasKernel)
        Flawed = Instance;
    }
    return Flawed ? keep(*Flawed, Guess) : nullptr;
  }

  FunctionDecl *keep(FunctionDecl &Instance, unsigned Guess) {
    for (const FunctionDecl *Each : Closure(Instance).Functions)
      if (auto *Found = Made.find(const_cast<FunctionDecl *>(Each));
          Found != Made.end())
        Found->second |= GuessSet(1) << Guess;
    return &Instance;
  }

  FunctionDecl *specialise(FunctionTemplateDecl &Template,
                           const ArgumentList &Arguments) {
    SourceLocation Where = Template.getLocation();
    TemplateArgumentListInfo Given(Where, Where);
    for (const TemplateArgumentLoc &Each : Arguments)
      Given.addArgument(Each);
    sema::TemplateDeductionInfo Info(Where);
    FunctionDecl *Instance = nullptr;
    if (Actions.DeduceTemplateArguments(&Template, &Given, Instance, Info,
                                        /*IsAddressOfFunction=*/true) !=
            TemplateDeductionResult::Success ||
        Instance->getTemplateSpecializationKind() == TSK_ExplicitSpecialization)
      return nullptr;
    return Instance;
  }

  /// Marks what the guesses that compiled lead to, and takes back the rest.
  void finish() {
    for (auto [Function, Guesses] : Made) {
      if (!Guesses && isUsers(Function)) {
        Function->setBody(nullptr);
        Function->setInvalidDecl(false);
      }
      for (unsigned Guess = 0; Guess < GuessCount; ++Guess)
        if (Guesses >> Guess & 1 && isDeviceCode(Function))
          addGuess(*Function, Guess);
    }
    for (auto [Launch, Instance] : Retargeted)
      retarget(*Launch, *Instance);
  }

  Sema &Actions;
  Instantiator Instantiate;
  /// The unit has some that are no unused templates.
  bool HasKernels = false;
  /// The user's functions that may name a template without instantiating it.
  std::vector<const FunctionDecl *> Patterns;
  /// The templates that may be instantiated here.
  std::vector<FunctionTemplateDecl *> Templates;
  /// The kernels among them that are worth a guess.
  llvm::DenseSet<const Decl *> Wanted;
  llvm::DenseMap<const Decl *, llvm::SmallVector<Use, 1>> Uses;
  llvm::DenseMap<const FunctionDecl *,
                 llvm::SmallVector<const FunctionTemplateDecl *>>
      Callees;
  /// All that was instantiated here, with the guesses that need it.
  llvm::MapVector<FunctionDecl *, GuessSet> Made;
  /// Clang reports an error only the first time.
  llvm::DenseSet<const FunctionDecl *> Failed;
  std::vector<std::pair<CUDAKernelCallExpr *, FunctionDecl *>> Retargeted;
};

} // namespace

void instantiateUnusedKernels(Sema &Actions, const Unit &Parsed,
                              Instantiator Instantiate) {
  Guesser(Actions, Instantiate).run(Parsed);
}

} // namespace warplint
